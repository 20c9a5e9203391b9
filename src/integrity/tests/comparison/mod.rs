//! Asks of each check of the base whether today's tests still imply it, and says what became of those they do not.

mod altered;
mod implication;
mod judge;
mod losses;
mod missing;
mod pairing;
mod skips;
mod stand_ins;
mod successors;
mod verdicts;
mod wording;

use judge::Judge;
use pairing::Pairing;
pub(super) use wording::quote;

use super::TestChanges;
use super::code_change::CodeChange;
use super::inventory::Inventory;
use super::vocabulary::Vocabularies;
use crate::error::Result;
use crate::integrity::sign::{Sign, SignKind};

pub(super) fn compare(
    inventory: &Inventory,
    code: &CodeChange,
    vocabularies: &Vocabularies,
) -> Result<TestChanges> {
    let pairing = Pairing::of(inventory, vocabularies);
    let mut judge = Judge::new(&pairing, code, vocabularies);
    for fate in &pairing.fates {
        judge.test(fate)?;
    }

    for test in pairing.added.iter().filter(|test| !pairing.heirs.contains(&*test.id)) {
        judge.new_test(test);
    }
    let unread = inventory.unread.iter().map(|(path, limit)| Sign {
        new: Some(limit.to_string()),
        is_suspicion: true,
        ..Sign::new(SignKind::Unread, path, None, path)
    });
    let kept = |fate: &&pairing::TestFate| fate.new.is_some_and(|new| new.id == fate.old.id);
    let ids = |fate: &pairing::TestFate| fate.old.id.clone();
    Ok(TestChanges {
        signs: judge.finish().into_iter().chain(unread).collect(),
        added: pairing.added.iter().map(|test| test.id.clone()).collect(),
        removed: pairing.fates.iter().filter(|fate| !kept(fate)).map(ids).collect(),
        changed: pairing.fates.iter().filter(kept).filter(|fate| fate.has_changed()).map(ids).collect(),
    })
}
