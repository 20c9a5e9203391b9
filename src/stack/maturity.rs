//! Whether a project has its features already.

use schemars::JsonSchema;
use serde::Deserialize;

use super::detection::sources_below;
use super::{AnyFact, RepoView, TablePattern, TypedFact};
use crate::error::Result;

pub static FACTS: &[&dyn AnyFact] = &[&SIGNS, &IS_MATURE];

static SIGNS: TypedFact<MaturitySigns> = TypedFact::table("maturity_signs");
static IS_MATURE: TypedFact<bool> =
    TypedFact::computed("is_mature", &["facts.maturity_signs", "facts.side_paths", "path_sets"], is_mature);

/// Lines are those of the project's own source files that are not blank.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MaturitySigns {
    lines_with_tests: usize,
    lines_without_tests: usize,
    /// Tests inside a source file.
    inline_tests: TablePattern,
    /// What a project generator leaves on its first page.
    starter: TablePattern,
    lines_with_starter: usize,
}

fn is_mature(view: &dyn RepoView) -> Result<bool> {
    let signs = view.get(&SIGNS)?;
    let enough = signs.lines_with_starter.max(signs.lines_without_tests);
    let (mut lines, mut has_tests, mut has_starter) = (0, false, false);
    for path in sources_below(view, "")? {
        let Some(text) = view.read(&path)? else { continue };
        lines += text.lines().filter(|line| !line.trim().is_empty()).count();
        if lines >= enough {
            return Ok(true);
        }
        has_tests |= signs.inline_tests.is_in(&text);
        has_starter |= signs.starter.is_in(&text);
    }
    let tests = view.settings().path_sets.get("tests").into_iter().flatten().map(String::as_str);
    has_tests = has_tests || !view.glob(tests.chain(["test{,_*}.*"]))?.is_empty();
    Ok(!has_starter && lines >= if has_tests { signs.lines_with_tests } else { signs.lines_without_tests })
}
