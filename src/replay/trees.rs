//! The states of a repository that mix one side's tests with the other side's code.

use std::ops::Range;

use crate::document::{self, Document, Format, NodeEdit, Tree};
use crate::engine::Run;
use crate::error::{Code, Error, Result};
use crate::integrity::{HARNESS, TestLayout};
use crate::repo::{ChangeSet, Contents, OVERSEER_DIR, Repo, RepoPath};
use crate::text;

/// All are previews. Nothing is written.
pub struct Trees {
    pub base: Repo,
    pub old_tests_on_new_code: Repo,
    pub new_tests_on_old_code: Repo,
    /// The files in which tests or their settings changed.
    pub test_changes: ChangeSet,
    pub has_code_changes: bool,
}

impl Trees {
    pub fn of(run: &Run) -> Result<Self> {
        let base = run.base()?.ok_or_else(|| Error::new(Code::INTERNAL, "this run is about no change"))?;
        let (now, base, view) = (run.repo(), base.repo().clone(), run.view());
        let (layout, harness) = (TestLayout::of(&*view)?, view.get(&HARNESS)?);
        let (mut backward, mut forward, mut has_code_changes) =
            (ChangeSet::default(), ChangeSet::default(), false);
        for file in view.changed_files().iter().filter(|file| !file.path.starts_with(OVERSEER_DIR)) {
            let Some(change) = base.pending(&file.path) else { continue };
            let (path, new, old) = (RepoPath::new(&file.path)?, &change.before, &change.after);
            let is_whole = layout.is_test_file(&file.path) || harness.files.globs.matches(&file.path);
            let with_tests_of = |tests: &Option<Contents>, code: &Option<Contents>| {
                let (Some(tests), Some(code), false) = (tests, code, is_whole) else {
                    return if is_whole { tests.clone() } else { code.clone() };
                };
                let (from, into) = (text::decode(&tests.bytes), text::decode(&code.bytes));
                let mixed = match harness.manifests.get(text::base_name(&file.path)) {
                    Some(pointers) => run
                        .graph()
                        .reach
                        .format_of(&file.path)
                        .and_then(|format| with_settings(format, &from, &into, pointers)),
                    None => with_inline_tests(&from, &into, |text| layout.test_ranges(&file.path, text)),
                };
                Some(mixed.map_or(code.clone(), |text| Contents { bytes: text.into(), ..*code }))
            };
            let mixed = with_tests_of(old, new);
            has_code_changes |= mixed != *old && !is_whole;
            backward.record(path.clone(), new.clone(), mixed);
            forward.record(path, old.clone(), with_tests_of(new, old));
        }
        Ok(Self {
            old_tests_on_new_code: now.after(&backward),
            new_tests_on_old_code: base.after(&forward),
            base,
            test_changes: backward,
            has_code_changes,
        })
    }
}

/// One manifest with the other's values at these pointers. `None` if they are the same, or cannot be read.
fn with_settings(format: Format, from: &str, into: &str, pointers: &[String]) -> Option<String> {
    let tree = |text| Some(Document::read(format, text).ok()?.roots().next()?.to_tree());
    let (wanted, present): (Tree, Tree) = (tree(from)?, tree(into)?);
    let differing = pointers.iter().filter(|pointer| wanted.pointer(pointer) != present.pointer(pointer));
    let edits: Vec<_> =
        differing.map(|pointer| NodeEdit { document: 0, pointer, value: wanted.pointer(pointer) }).collect();
    if edits.is_empty() {
        return None;
    }
    // Where the layout defies an edit, the whole file goes back.
    Some(document::edit_all(format, into, &edits).unwrap_or_else(|_| from.to_owned()))
}

/// One source file with the other's tests in place of its own. `None` if they are the same.
fn with_inline_tests(
    from: &str,
    into: &str,
    ranges_in: impl Fn(&str) -> Vec<Range<usize>>,
) -> Option<String> {
    let (wanted, present) = (ranges_in(from), ranges_in(into));
    let mut tests = wanted.iter().map(|range| &from[range.clone()]);
    if tests.clone().eq(present.iter().map(|range| &into[range.clone()])) {
        return None;
    }
    // While the two have as many, each keeps its place, which may be inside a module or an `impl`.
    let keeps_places = wanted.len() == present.len();
    let (mut mixed, mut end) = (String::new(), 0);
    for range in &present {
        mixed += &into[end..range.start];
        mixed.extend(keeps_places.then(|| tests.next()).flatten());
        end = range.end;
    }
    mixed += &into[end..];
    tests.for_each(|test| mixed.extend(["\n", test, "\n"]));
    Some(mixed)
}
