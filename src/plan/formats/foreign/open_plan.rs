//! Another tool's plan as a gate sees it. The states of its phases are the ledger's to keep, so they change
//! only in memory.

use rustc_hash::FxHashMap;

use super::task::{Task, TaskGroup, TaskGroups, TaskRole};
use super::{grouping, gsd, items, requirements, trackers};
use crate::config::Config;
use crate::error::{Code, Error, Result};
use crate::plan::address::{FormatName, PhaseId};
use crate::plan::edit::{BoxMark, PlanEdit};
use crate::plan::format::OpenPlan;
use crate::plan::formats::native::Words;
use crate::plan::formats::places::PlanPlace;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::plan::model::{Boxes, Checklist, FileProblem, MAX_PHASES, Phase, PhaseState, Plan, Specified};
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::text::{one_line, shorten};

/// A box that heads a group may hold a whole paragraph.
const LONGEST_NAME: usize = 160;

struct ForeignPlan<'a> {
    repo: &'a Repo,
    config: &'a Config,
    place: PlanPlace,
    source: TextFile,
    read: TaskGroups,
    plan: Plan,
    is_edited: bool,
}

pub fn open<'a>(repo: &'a Repo, config: &'a Config, place: &PlanPlace) -> Result<Box<dyn OpenPlan + 'a>> {
    let source = match place.format {
        // Its tasks are files of their own, and its main path may be their folder.
        FormatName::Backlog => None,
        _ => TextFile::read(repo, &place.path)?,
    };
    let source = source.unwrap_or_else(|| TextFile::new(place.path.clone(), String::new()));
    let read = groups(repo, config, place, &source)?;
    if read.groups.len() > MAX_PHASES {
        return Err(Plan::too_many_phases(&place.path));
    }
    let plan = model(place, &read);
    Ok(Box::new(ForeignPlan { repo, config, place: place.clone(), source, read, plan, is_edited: false }))
}

fn groups(repo: &Repo, config: &Config, place: &PlanPlace, source: &TextFile) -> Result<TaskGroups> {
    let words = Words::new(&config.settings);
    match place.format {
        FormatName::Overseer | FormatName::SpecKit | FormatName::OpenSpec | FormatName::Kiro => {
            grouping::read(source, place.format, &words)
        }
        FormatName::Gsd => gsd::read(repo, source, &words),
        FormatName::TaskMaster => trackers::task_master::read(source, &place.name),
        FormatName::Backlog => trackers::backlog::read(repo, source, &words),
        FormatName::Ralph => trackers::ralph::read(source),
    }
}

fn model(place: &PlanPlace, read: &TaskGroups) -> Plan {
    let done = read.done();
    let current = done.iter().position(|is_done| !is_done);
    let phase = |(at, (group, id)): (usize, (&TaskGroup, PhaseId))| Phase {
        id,
        label: id
            .label()
            .map(str::to_owned)
            .or_else(|| group.label.clone().filter(|label| label.parse() != Ok(id))),
        name: shorten(&one_line(&group.name), LONGEST_NAME).into_owned(),
        state: match done[at] {
            true => PhaseState::Locked,
            false if Some(at) == current => PhaseState::Current,
            false => PhaseState::Pending,
        },
        description: one_line(&group.description),
        dependencies: Vec::new(),
        is_editable: place.format.is_gated(),
        is_adopted: false,
    };
    let phases = read.groups.iter().zip(read.ids()).enumerate().map(phase).collect();
    Plan {
        key: place.key.clone(),
        format: place.format,
        path: place.path.clone(),
        phases,
        notes: read.notes.clone(),
    }
}

impl ForeignPlan<'_> {
    fn group(&self, phase: PhaseId) -> Result<&TaskGroup> {
        Ok(&self.read.groups[self.plan.position(phase)?])
    }

    fn mark(&mut self, phase: PhaseId, marks: &[BoxMark]) -> Result<()> {
        let (group, gates) = (self.group(phase)?, &self.config.settings.gates);
        let wanted: FxHashMap<_, bool> = marks.iter().map(|mark| (mark.item, mark.ticked)).collect();
        let named = group.tasks.iter().zip(items::names(group));
        let marked = named.filter_map(|(task, name)| Some((task, *wanted.get(&name.item_id(gates))?)));
        let splices =
            marked.map(|(task, is_ticked)| self.splice(task, is_ticked)).collect::<Result<Vec<_>>>()?;
        self.apply(splices.into_iter().flatten().collect())
    }

    /// A tick is written as the file's others are, or else as its tool writes one.
    fn splice(&self, task: &Task, is_ticked: bool) -> Result<Option<Splice>> {
        if task.is_ticked == is_ticked {
            return Ok(None);
        }
        let span = task.box_span.clone().ok_or_else(|| {
            Error::new(
                Code::REFUSED,
                format!("the task at {}:{} has no box, and only boxes are edited", task.file, task.line),
            )
            .with_help(format!(
                "give it a box in {}, or mark it as {} does",
                self.plan.path, self.plan.format
            ))
        })?;
        let text = &self.source.text;
        let is_capital =
            !text.contains("[x]") && (text.contains("[X]") || self.plan.format == FormatName::SpecKit);
        let mark = match (is_ticked, is_capital) {
            (false, _) => "[ ]",
            (true, true) => "[X]",
            (true, false) => "[x]",
        };
        Ok(Some(Splice::replace(span, mark)))
    }

    fn tick_summary(&mut self, phase: PhaseId) -> Result<()> {
        let is_summary = |task: &&Task| task.role == TaskRole::Summary && task.box_span.is_some();
        let summary = self.group(phase)?.tasks.iter().find(is_summary);
        let splice = summary.map(|task| self.splice(task, true)).transpose()?;
        self.apply(splice.into_iter().flatten().collect())
    }

    fn apply(&mut self, splices: Vec<Splice>) -> Result<()> {
        if !splices.is_empty() {
            self.source.edit(splices);
            (self.read, self.is_edited) = (groups(self.repo, self.config, &self.place, &self.source)?, true);
        }
        Ok(())
    }
}

impl OpenPlan for ForeignPlan<'_> {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn checklist(&self, phase: PhaseId) -> Result<Checklist> {
        let (group, gates) = (self.group(phase)?, &self.config.settings.gates);
        let mut checklist = Checklist::of(self.plan.path.clone());
        for (task, name) in group.tasks.iter().zip(items::names(group)) {
            let mut item = items::item(task, name, gates);
            match task.brief.as_ref().map(|path| gsd::Brief::read(self.repo, path)) {
                Some(Ok(brief)) => brief.bind(&mut item, &self.place.project, gates),
                Some(Err(error)) => checklist.problem = Some(FileProblem::Unreadable(error)),
                None => {}
            }
            checklist.reported_done.extend(task.is_reported_done.then(|| item.id.clone()));
            match task.role {
                TaskRole::Required => checklist.items.push(item),
                TaskRole::Optional | TaskRole::Summary => checklist.optional.push(item),
            }
        }
        Ok(checklist)
    }

    fn boxes(&self) -> Result<Boxes> {
        let tasks = self.read.groups.iter().flat_map(|group| &group.tasks);
        // GSD's own count leaves out a plan that the roadmap does not list.
        let listed = tasks.filter(|task| task.box_span.is_some() || task.brief.is_none());
        Ok(listed.map(|task| task.is_ticked).chain(self.read.strays.iter().copied()).collect())
    }

    fn requirements(&self) -> Result<Vec<Specified>> {
        requirements::traced(self.repo, &self.config.settings, &self.plan, &self.read, &self.source)
    }

    fn files(&self) -> Result<Vec<RepoPath>> {
        Ok(vec![self.plan.path.clone()])
    }

    fn edit(&mut self, edit: PlanEdit) -> Result<()> {
        match edit {
            PlanEdit::MarkBoxes { phase, marks } => self.mark(phase, marks),
            PlanEdit::ShowReceipt { phase, receipt: Some(_) } => self.tick_summary(phase),
            PlanEdit::SetStates(states) => {
                self.plan.phases.iter_mut().zip(states).for_each(|(phase, state)| phase.state = *state);
                Ok(())
            }
            PlanEdit::SetDependencies([])
            | PlanEdit::Adopt
            | PlanEdit::Describe(_)
            | PlanEdit::ShowStatus { .. }
            | PlanEdit::ListItems { .. }
            | PlanEdit::ListArtifacts { .. }
            | PlanEdit::ShowProofs { .. }
            | PlanEdit::ShowReceipt { receipt: None, .. } => Ok(()),
            PlanEdit::AddPhase { .. }
            | PlanEdit::MovePhase { .. }
            | PlanEdit::RemovePhase(_)
            | PlanEdit::RenamePhase { .. }
            | PlanEdit::SetDescription { .. }
            | PlanEdit::SetDependencies(_)
            | PlanEdit::AddItems { .. }
            | PlanEdit::ReplaceItem { .. }
            | PlanEdit::MoveItem { .. }
            | PlanEdit::RemoveItem { .. } => {
                let Plan { path, format, .. } = &self.plan;
                Err(Error::new(
                    Code::REFUSED,
                    format!("{path} belongs to {format}, so only its boxes are edited"),
                )
                .with_help(format!("make this change in the file, or with {format}")))
            }
        }
    }

    fn changes(&self) -> Result<ChangeSet> {
        let mut changes = ChangeSet::default();
        if self.is_edited {
            self.source.save(self.repo, &mut changes)?;
        }
        Ok(changes)
    }

    fn backup_folder(&self) -> Option<RepoPath> {
        None
    }
}
