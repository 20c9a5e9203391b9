//! Compares a file, or a block of it, with the rendering of a template.

use std::sync::OnceLock;

use crate::engine::generated::{Generated, block_markers};
use crate::engine::shared::Shared;
use crate::rules::TemplateCheck;
use crate::text;

pub(super) struct Difference {
    pub line: Option<u32>,
    pub detail: String,
}

pub(super) fn compare(
    shared: &Shared,
    check: &TemplateCheck,
    path: &str,
    text: &str,
    rendered: &str,
) -> Result<Option<Difference>, String> {
    let Some(name) = &check.block else { return compare_lines(shared, check, path, (text, 0), rendered) };
    let markers = block_markers(&shared.graph.config.settings, path, name)?;
    let detail = match markers.find(text) {
        Some(Some((body, above))) => {
            return compare_lines(shared, check, path, (&body, above), &markers.body(rendered));
        }
        Some(None) => format!("lacks the block `{name}` of the template `{}`", check.name),
        None => format!("the markers of the block `{name}` do not pair up; {}", markers.remedy()),
    };
    Ok(Some(Difference { line: None, detail }))
}

/// `above` counts the file's lines before `text`.
fn compare_lines(
    shared: &Shared,
    check: &TemplateCheck,
    path: &str,
    (text, above): (&str, usize),
    rendered: &str,
) -> Result<Option<Difference>, String> {
    let (mut actual, mut expected) = (text.lines(), rendered.lines());
    let first_difference = (above as u32 + 1..).find_map(|line| match (actual.next(), expected.next()) {
        (None, None) => Some(None),
        (actual, expected) => (actual != expected).then_some(Some((line, expected))),
    });
    let Some((line, expected)) = first_difference.flatten() else { return Ok(None) };
    let template = &check.name;
    if check.allows_edits && !text.trim().is_empty() {
        let memo = shared.memo::<OnceLock<Result<Generated, String>>>();
        if memo.get().is_none() {
            // Read outside the lock: reading may use the pool, whose threads may be asking for it too.
            memo.set(Generated::read(&shared.files.repo).map_err(|error| error.to_string())).ok();
        }
        let is_current = memo.wait().as_ref()?.was(path, check.block.as_deref(), rendered);
        let detail = format!("has not taken in the template `{template}` as it is now");
        return Ok((!is_current).then_some(Difference { line: None, detail }));
    }
    let wanted = expected
        .map_or("ends here".to_owned(), |expected| format!("has `{}` here", text::shorten(expected, 120)));
    Ok(Some(Difference {
        line: Some(line),
        detail: format!("differs from the template `{template}`, which {wanted}"),
    }))
}
