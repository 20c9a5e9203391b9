//! What the files that a plan links to add to phases that have no definition yet.

use rustc_hash::FxHashMap;

use super::phase_file::PhaseFile;
use super::plan_file::PlanFile;
use super::read::definition::Declared;
use super::read::lifting::Lifter;
use super::read::words::Words;
use super::read::{self, PhaseSection};
use crate::document::markdown::blocks;
use crate::plan::formats::text_file::TextFile;
use crate::plan::item::List;
use crate::plan::model::PhaseState;
use crate::repo::{Repo, RepoPath};

/// A file with boxes becomes its phase's own file. Of one without, the lists are taken as the section's are.
pub fn follow(main: &mut PlanFile, repo: &Repo, words: &Words) {
    let mut users = FxHashMap::<RepoPath, usize>::default();
    main.sections
        .iter()
        .filter_map(|section| section.link.clone())
        .for_each(|path| *users.entry(path).or_default() += 1);
    if users.is_empty() {
        return;
    }
    for (phase, section) in main.plan.phases.iter().zip(&mut main.sections) {
        // A file that several phases link to is about something else.
        let Some(path) = section.link.take().filter(|path| users[path] == 1) else { continue };
        let note = match TextFile::read(repo, &path) {
            Ok(Some(source)) => take(section, PhaseFile::new(source, words), words),
            Ok(None) => Some("which does not exist".to_owned()),
            Err(error) => Some(format!("which is not read: {}", error.message())),
        };
        main.plan.notes.extend(note.map(|note| format!("phase {} links to {path}, {note}", phase.shown())));
    }
    read::settle_states(&mut main.plan.phases, &main.sections);
}

/// Says what it left out.
fn take(section: &mut PhaseSection, file: PhaseFile, words: &Words) -> Option<String> {
    let required = file.entries.iter().chain(&section.boxes).filter(|entry| !entry.is_put_off(words));
    let ticks: Vec<bool> = required.filter_map(|entry| Some(entry.checkbox.as_ref()?.ticked)).collect();
    if file.entries.iter().any(|entry| entry.checkbox.is_some()) {
        if section.goes_by_boxes {
            section.written_state =
                if ticks.contains(&false) { PhaseState::Pending } else { PhaseState::Locked };
        }
        section.file = Some(file.source.path);
        return None;
    }
    let mut lifter = Lifter::new(words);
    lifter.read(&blocks::outline(&file.source.text), &file.entries);
    let lifted = lifter.finish();
    for item in lifted.items {
        match item.list {
            List::Tasks => section.seeds.push(item),
            List::Deliverables | List::DoneCriteria => {
                section.declared.push(Declared { item, pointer: String::new() })
            }
        }
    }
    let left_out: Vec<String> = lifted.left_out.into_iter().collect();
    (!left_out.is_empty()).then(|| format!("of which these are not required: {}", left_out.join(", ")))
}
