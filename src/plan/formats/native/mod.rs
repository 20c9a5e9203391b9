//! overseer's own format: PHASES.md with a file for each phase, and the plans that people write in its place.

mod adoption;
mod files;
mod inline;
mod item_edits;
mod linked;
mod listing;
mod locate;
mod mentions;
mod notes;
mod phase_edits;
mod phase_file;
mod plan_file;
mod proof_line;
mod read;
mod status_block;

use files::PlanFiles;
use locate::PlanFinder;
pub use locate::phase_file;
use plan_file::PlanFile;
pub(super) use read::title::{Title, Word};
pub(super) use read::words::{Mark, PhasePart, Words, fold};

use super::text_file::TextFile;
use crate::config::Config;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::edit::{PhaseDraft, PlanEdit};
use crate::plan::format::{OpenPlan, PlanSearch};
use crate::plan::model::{About, Boxes, Checklist, Phase, Plan, Specified};
use crate::repo::{ChangeSet, Repo, RepoPath};

/// `is_foreign` tells a file that another format reads.
pub fn find<'a>(
    repo: &'a Repo,
    config: &'a Config,
    search: PlanSearch,
    is_foreign: &dyn Fn(&RepoPath) -> bool,
) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
    let finder = PlanFinder::new(repo, config);
    let found = match search {
        PlanSearch::Any => finder.any_plan(is_foreign)?,
        PlanSearch::Adopted => finder.adopted_plan()?,
    };
    Ok(found.map(|(plan_file, words)| Box::new(PlanFiles::new(finder, words, plan_file)) as _))
}

impl OpenPlan for PlanFiles<'_> {
    fn plan(&self) -> &Plan {
        &self.main.plan
    }

    fn checklist(&self, phase: PhaseId) -> Result<Checklist> {
        mentions::checklist(self, phase)
    }

    fn boxes(&self) -> Result<Boxes> {
        let checklists = self.main.plan.phases.iter().map(|phase| self.checklist(phase.id));
        let items = checklists.collect::<Result<Vec<_>>>()?.into_iter().flat_map(|checklist| checklist.items);
        Ok(items.flat_map(|item| item.boxes).map(|checkbox| checkbox.ticked).collect())
    }

    fn requirements(&self) -> Result<Vec<Specified>> {
        Ok(Vec::new())
    }

    fn files(&self) -> Result<Vec<RepoPath>> {
        let phase_files = self.main.plan.phases.iter().map(|phase| self.phase_path(phase.id));
        phase_files.chain([Ok(self.main.plan.path.clone())]).collect()
    }

    fn edit(&mut self, edit: PlanEdit) -> Result<()> {
        match edit {
            PlanEdit::Adopt => adoption::adopt(self),
            PlanEdit::Describe(about) => adoption::describe(self, about),
            PlanEdit::ShowStatus { project_name, counts, add } => {
                status_block::show(self, project_name, counts, add)
            }
            PlanEdit::AddPhase { draft, at } => phase_edits::add(self, draft, at),
            PlanEdit::MovePhase { phase, to } => phase_edits::move_to(self, phase, to),
            PlanEdit::RemovePhase(phase) => phase_edits::remove(self, phase),
            PlanEdit::RenamePhase { phase, name } => phase_edits::rename(self, phase, name),
            PlanEdit::SetDescription { phase, description } => {
                phase_edits::describe(self, phase, description)
            }
            PlanEdit::SetDependencies(changes) => phase_edits::set_dependencies(self, changes),
            PlanEdit::SetStates(states) => phase_edits::set_states(self, states),
            PlanEdit::AddItems { phase, items } => item_edits::add(self, phase, items),
            PlanEdit::ReplaceItem { phase, item, new } => item_edits::replace(self, phase, item, new),
            PlanEdit::MoveItem { phase, item, to } => item_edits::move_to(self, phase, item, to),
            PlanEdit::RemoveItem { phase, item } => item_edits::remove(self, phase, item),
            PlanEdit::ListItems { phase, more } => listing::items(self, phase, more),
            PlanEdit::ListArtifacts { phase, paths } => listing::artifacts(self, phase, paths),
            PlanEdit::MarkBoxes { phase, marks } => notes::mark(self, phase, marks),
            PlanEdit::ShowProofs { phase, item, add, remove } => {
                notes::show_proofs(self, phase, |id, _| (id == item).then_some((add, remove)))
            }
            PlanEdit::ShowReceipt { phase, receipt } => listing::receipt(self, phase, receipt.as_ref()),
        }
    }

    fn changes(&self) -> Result<ChangeSet> {
        self.to_changes()
    }

    fn backup_folder(&self) -> Option<RepoPath> {
        self.next_backup_folder()
    }
}

pub struct Created<'a> {
    pub plan: Box<dyn OpenPlan + 'a>,
    /// The phases of the plan that it replaces.
    pub replaced: Vec<Phase>,
}

/// A new plan. `drafts` is told where it will be written. The files of an earlier one go among the
/// backups, with those of `also_keep`.
pub fn create<'a>(
    repo: &'a Repo,
    config: &'a Config,
    about: &About,
    drafts: impl FnOnce(&RepoPath) -> Result<Vec<PhaseDraft>>,
    also_keep: Option<&RepoPath>,
) -> Result<Created<'a>> {
    let (finder, words) = (PlanFinder::new(repo, config), Words::new(&config.settings));
    let old = finder.own_file()?;
    let path = old.as_ref().map_or(&config.settings.project_defaults.phases_file, |old| &old.path).clone();
    let drafts = drafts(&path)?;
    let plan_file = PlanFile::expect(adoption::new_plan(&finder, path, about, &drafts)?, &words)?;
    let mut files = PlanFiles::new(finder, words, plan_file);
    let mut replaced = Vec::new();
    if let Some(old) = old.filter(|old| !old.text.trim().is_empty()) {
        files.back_up(old.clone());
        replaced = PlanFile::expect(old, &files.words).map(|old| old.plan.phases).unwrap_or_default();
        for id in replaced.iter().map(|phase| phase.id).chain(drafts.iter().map(|draft| draft.id)) {
            files.retire_phase_file(id)?;
        }
    }
    if let Some(source) = also_keep.map(|path| TextFile::read(repo, path)).transpose()?.flatten() {
        files.back_up(source);
    }
    adoption::complete(&mut files, &drafts)?;
    Ok(Created { plan: Box::new(files), replaced })
}
