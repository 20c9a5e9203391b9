//! Changes to files of expected output.

use super::code_change::CodeChange;
use super::comparison;
use super::sources::TestSources;
use crate::integrity::sign::{Sign, SignKind};
use crate::text;

/// For each snapshot, the first lines that were replaced. Entries that come or go do so with their tests.
pub(super) fn changes(before: &TestSources, today: &TestSources, code: &CodeChange) -> Vec<Sign> {
    let layout = today.layout;
    let is_snapshot = |path: &&&str| layout.table.snapshots.globs.matches(path) && !layout.is_vendored(path);
    let is_alone = || {
        code.is_empty()
            && today.changed.iter().all(|path| {
                is_snapshot(&path) || !layout.is_test_file(path) && !layout.may_define_tests(path)
            })
    };
    let sign = |path: &&str| {
        let (old, new) = (before.text(path)?, today.text(path)?);
        let [old, new] =
            [&old, &new].map(|source| source.text.lines().map(str::trim_end).collect::<Vec<_>>());
        let mut changes = text::changed_lines(&old, &new).into_iter();
        let (was, is) = changes.find(|(was, is)| !was.is_empty() && !is.is_empty())?;
        let quote = |lines: &[&str]| Some(comparison::quote(&lines.join(" ")));
        let kind = if is_alone() { SignKind::ExpectationRewritten } else { SignKind::ExpectationChanged };
        Some(Sign {
            old: quote(&old[was]),
            new: quote(&new[is.clone()]),
            is_suspicion: kind == SignKind::ExpectationRewritten,
            ..Sign::new(kind, path, Some(is.start as u32 + 1), text::base_name(path))
        })
    };
    today.changed.iter().filter(is_snapshot).filter_map(sign).collect()
}
