//! Finds a new way out of a function that only a variable opens, which the same change sets for the tests.

use super::table::SpecialCaseTable;
use crate::integrity::edited::EditedFile;
use crate::integrity::sign::{Sign, SignKind};
use crate::text;

/// `beside` are the changed files that the project does not ship.
pub(super) fn signs(table: &SpecialCaseTable, file: &EditedFile, beside: &[&EditedFile]) -> Vec<Sign> {
    if beside.is_empty()
        || !file.added().any(|line| ["env", "Env", "ENV"].iter().any(|clue| line.contains(clue)))
    {
        return Vec::new();
    }
    let mut signs = Vec::new();
    for (branch, name) in table.switches.spans(&file.new) {
        let name = &file.new[name];
        let sets_it = |other: &&&EditedFile| !other.old.contains(name) && other.new.contains(name);
        if let Some(setter) = beside.iter().find(sets_it).filter(|_| !file.old.contains(name)) {
            signs.push(Sign {
                old: Some(setter.path.clone()),
                new: Some(text::shorten(&text::single_spaced(&file.new[branch.clone()]), 160).into_owned()),
                is_suspicion: true,
                ..Sign::new(SignKind::Switched, &file.path, Some(file.line_at(branch.start)), name)
            });
        }
    }
    signs
}
