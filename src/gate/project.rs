//! A plan and its ledger, with the changes made to them so far.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::active;
use super::ledger::{Ledger, Pin, PinnedItem};
use crate::config::settings::Gates;
use crate::error::{Code, Error, Result};
use crate::plan::{
    Checklist, ItemName, OpenPlan, Phase, PhaseId, Plan, PlanEdit, PlanItem, Specified, Wording,
};
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::rules::RuleGraph;

const NOT_NORMALISED: Code = Code("plan_not_normalised");

/// Nothing is written: `changes` gives what would be.
pub struct Project<'a> {
    pub repo: &'a Repo,
    pub graph: &'a RuleGraph,
    pub ledger_path: RepoPath,
    files: Box<dyn OpenPlan + 'a>,
    ledger: Ledger,
    /// The ledger before the first change to it.
    as_opened: Option<Ledger>,
    status_is_stale: bool,
    /// Optional items that this call is to pin.
    taken_up: Vec<ItemName>,
}

impl<'a> Project<'a> {
    /// The plan whose main file is `wanted`, or else the active one.
    pub fn open(repo: &'a Repo, graph: &'a RuleGraph, wanted: Option<&str>) -> Result<Self> {
        let files = active::find(repo, &graph.config, wanted)?;
        Self::of(repo, graph, files.ok_or_else(|| active::not_found(repo, &graph.config))?)
    }

    /// For a change, which needs a place in each phase to write to.
    pub fn open_editable(repo: &'a Repo, graph: &'a RuleGraph, wanted: Option<&str>) -> Result<Self> {
        let mut project = Self::open(repo, graph, wanted)?;
        project.begin_ledger()?;
        let Some(phase) = project.plan().phases.iter().find(|phase| !phase.is_editable) else {
            return Ok(project);
        };
        Err(Error::new(
            NOT_NORMALISED,
            format!("phase {} of {} has no YAML block", phase.id, project.plan().path),
        )
        .with_help("call plan_project (`overseer plan`), which adds the blocks and keeps all your text"))
    }

    /// Another tool's plan cannot hold a phase's state. So before a box is touched, its ledger notes which
    /// phases are done already, and from then on ticks alone lock none.
    pub(super) fn begin_ledger(&mut self) -> Result<()> {
        let Plan { format, path, phases, .. } = self.plan();
        if !format.is_gated() {
            return Err(Error::new(
                Code::REFUSED,
                format!("{path} belongs to {format}, whose plans are read and never written"),
            )
            .with_help(format!("change it with {format}; `overseer verify` checks what it calls done")));
        }
        if format.is_foreign() && !self.ledger.exists() {
            let done = phases.iter().filter(|phase| phase.is_locked()).map(|phase| phase.id).collect();
            self.ledger_mut().list_adopted(done);
        }
        Ok(())
    }

    /// Opens what only the boxes of another tool's plan call done, so that advancing judges it: the phase that
    /// is named, or all of a finished plan that was never gated.
    pub fn open_unjudged(&mut self, named: Option<PhaseId>) -> Result<()> {
        let plan = self.plan();
        let is_all = named.is_none() && plan.current().is_none() && self.ledger.phases.is_empty();
        let is_opened = |id: &PhaseId| is_all || Some(*id) == named;
        if !plan.format.is_foreign() || !self.ledger.adopted.iter().any(is_opened) {
            return Ok(());
        }
        self.ledger_mut().adopted.retain(|id| !is_opened(id));
        active::settle(&mut *self.files, &self.ledger)
    }

    pub fn of(repo: &'a Repo, graph: &'a RuleGraph, files: Box<dyn OpenPlan + 'a>) -> Result<Self> {
        let ledger = Ledger::open(repo, &files.plan().key, graph)?;
        Self::with_ledger(repo, graph, files, ledger)
    }

    pub(super) fn with_ledger(
        repo: &'a Repo,
        graph: &'a RuleGraph,
        mut files: Box<dyn OpenPlan + 'a>,
        mut ledger: Ledger,
    ) -> Result<Self> {
        active::settle(&mut *files, &ledger)?;
        if !ledger.lists_adopted() {
            share_waivers_with_twins(&mut ledger, &*files, &graph.config.settings.gates);
        }
        let ledger_path = Ledger::path(&files.plan().key)?;
        Ok(Self {
            repo,
            graph,
            ledger_path,
            files,
            ledger,
            as_opened: None,
            status_is_stale: false,
            taken_up: Vec::new(),
        })
    }

    pub fn plan(&self) -> &Plan {
        self.files.plan()
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub(super) fn ledger_mut(&mut self) -> &mut Ledger {
        self.as_opened.get_or_insert_with(|| self.ledger.clone());
        &mut self.ledger
    }

    pub(super) fn gates(&self) -> &'a Gates {
        &self.graph.config.settings.gates
    }

    /// An item that is pinned stays required, though the plan may since have called it optional.
    pub(super) fn checklist(&self, id: PhaseId) -> Result<Checklist> {
        let mut checklist = self.files.checklist(id)?;
        if !checklist.optional.is_empty() {
            let pinned = self.ledger.phases.get(&id).map(Pin::names).unwrap_or_default();
            let pinned: FxHashSet<_> =
                pinned.iter().chain(&self.taken_up).map(|name| name.item_id(self.gates())).collect();
            checklist.items.extend(checklist.optional.extract_if(.., |item| pinned.contains(&item.id)));
        }
        Ok(checklist)
    }

    /// Makes an item required if it is optional, so that its pin can keep a proof of it.
    pub(super) fn take_up(&mut self, name: ItemName) {
        self.taken_up.push(name);
    }

    /// The phase of another tool's plan that has the item with this id: the current one, or else the only one.
    pub(super) fn phase_with(&self, id: &str) -> Option<PhaseId> {
        let has_it = |phase: &&Phase| {
            let is_it = |item: &PlanItem| {
                item.name.id.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id.trim()))
            };
            self.files
                .checklist(phase.id)
                .is_ok_and(|checklist| checklist.items.iter().chain(&checklist.optional).any(is_it))
        };
        let plan = Some(self.plan()).filter(|plan| plan.format.is_foreign())?;
        let only = || <[&Phase; 1]>::try_from(plan.phases.iter().filter(has_it).collect::<Vec<_>>()).ok();
        plan.current().filter(has_it).or_else(|| Some(only()?[0])).map(|phase| phase.id)
    }

    pub(super) fn requirements(&self) -> Result<Vec<Specified>> {
        self.files.requirements()
    }

    /// The files of the plan, and its ledger.
    pub(super) fn own_files(&self) -> Result<Vec<RepoPath>> {
        Ok([self.files.files()?, vec![self.ledger_path.clone()]].concat())
    }

    pub fn name(&self) -> String {
        self.ledger.project.name.clone().unwrap_or_else(|| self.repo.name())
    }

    pub fn backup_folder(&self) -> Option<RepoPath> {
        self.files.backup_folder()
    }

    pub fn warning(&self) -> Option<String> {
        Ledger::warning_if_ignored(self.repo, &self.ledger_path)
    }

    pub(super) fn edit(&mut self, edit: PlanEdit) -> Result<()> {
        self.status_is_stale |= edit.changes_status();
        self.files.edit(edit)
    }

    /// Adds to each open phase's checklist what its definition lists, and gives each status document its block.
    pub fn sync(&mut self) -> Result<()> {
        let open = self.plan().phases.iter().filter(|phase| !phase.is_locked() && phase.is_editable);
        for phase in open.map(|phase| phase.id).collect::<Vec<_>>() {
            self.edit(PlanEdit::ListItems { phase, more: &[] })?;
        }
        self.edit(PlanEdit::ShowStatus {
            project_name: &self.name(),
            counts: &self.ledger.counts(),
            add: true,
        })
    }

    /// The ledger is written, in today's version, only if what it says has changed.
    pub fn changes(&mut self) -> Result<ChangeSet> {
        if self.status_is_stale {
            self.edit(PlanEdit::ShowStatus {
                project_name: &self.name(),
                counts: &self.ledger.counts(),
                add: false,
            })?;
        }
        let mut changes = self.files.changes()?;
        let Some(as_opened) = &mut self.as_opened else { return Ok(changes) };
        as_opened.tidy();
        self.ledger.tidy();
        if *as_opened != self.ledger {
            if !self.ledger.lists_adopted() {
                let adopted = self.done_without_a_gate()?;
                self.ledger.list_adopted(adopted);
            }
            self.ledger.save(self.repo, &self.ledger_path, &mut changes)?;
        }
        Ok(changes)
    }

    /// The locked phases that show no sign of ever having been judged.
    fn done_without_a_gate(&self) -> Result<BTreeSet<PhaseId>> {
        let mut done = BTreeSet::new();
        for phase in self.plan().phases.iter().filter(|phase| phase.is_locked()) {
            let was_pinned = self
                .ledger
                .phases
                .get(&phase.id)
                .is_some_and(|pin| pin.receipt.is_some() || pin.is_unfinished());
            if !was_pinned && !self.checklist(phase.id)?.shows_receipt {
                done.insert(phase.id);
            }
        }
        Ok(done)
    }
}

/// Version 1 took items with the same words for one, so its waiver of that is a waiver of each.
fn share_waivers_with_twins(ledger: &mut Ledger, files: &dyn OpenPlan, gates: &Gates) {
    for (id, pin) in
        ledger.phases.iter_mut().filter(|(_, pin)| pin.items.iter().any(|item| item.waived.is_some()))
    {
        let Ok(checklist) = files.checklist(*id) else { continue };
        let with_twins = |pinned: PinnedItem| {
            if pinned.waived.is_none() {
                return vec![pinned];
            }
            let wording = Wording::of(&pinned.text, gates);
            let twins = checklist.items.iter().filter(|item| Wording::of(&item.name.text, gates) == wording);
            let twins: Vec<_> =
                twins.map(|twin| PinnedItem { under: twin.name.under.clone(), ..pinned.clone() }).collect();
            if twins.is_empty() { vec![pinned] } else { twins }
        };
        pin.items = std::mem::take(&mut pin.items).into_iter().flat_map(with_twins).collect();
    }
}
