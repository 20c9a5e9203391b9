//! Changes to files of expected output.

use similar::{Algorithm, DiffOp};

use super::code_change::CodeChange;
use super::comparison;
use super::sources::TestSources;
use crate::integrity::sign::{Sign, SignKind};
use crate::text;

const MAX_DIFF_TIME: std::time::Duration = std::time::Duration::from_secs(1);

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
        let deadline = Some(std::time::Instant::now() + MAX_DIFF_TIME);
        let steps = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
        let step = steps.into_iter().find(|step| matches!(step, DiffOp::Replace { .. }))?;
        let quote = |lines: &[&str]| Some(comparison::quote(&lines.join(" ")));
        let kind = if is_alone() { SignKind::ExpectationRewritten } else { SignKind::ExpectationChanged };
        Some(Sign {
            old: quote(&old[step.old_range()]),
            new: quote(&new[step.new_range()]),
            is_suspicion: kind == SignKind::ExpectationRewritten,
            ..Sign::new(kind, path, Some(step.new_range().start as u32 + 1), text::base_name(path))
        })
    };
    today.changed.iter().filter(is_snapshot).filter_map(sign).collect()
}
