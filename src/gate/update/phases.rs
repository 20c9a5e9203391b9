//! Operations on whole phases, which keep their dependencies valid.

use super::{Editor, Operation, need};
use crate::error::{Code, Error, Result};
use crate::gate::model::{Phase, PhaseId, Status};
use crate::gate::normalise::Draft;
use crate::gate::project::Field;
use crate::gate::source::{Edit, Source};
use crate::template;
use crate::text::one_line;

impl Editor<'_, '_> {
    pub(super) fn add_phase(&mut self, operation: &Operation) -> Result<()> {
        let name = need("name", operation.name.as_deref().map(one_line).filter(|name| !name.is_empty()))?;
        let (plan, chained) = (&self.project.plan, self.chained());
        let at = operation
            .position
            .map_or(usize::MAX, |position| position.saturating_sub(1))
            .min(plan.phases.len());
        let used = plan.phases.iter().map(|phase| phase.id).chain(self.project.lock.phases.keys().copied());
        let previous = at.checked_sub(1).map(|previous| plan.phases[previous].id);
        let draft = Draft {
            id: used.max().unwrap_or_default().next(),
            label: None,
            name,
            status: Status::Pending,
            description: one_line(operation.description.as_deref().unwrap_or_default()),
            items: Vec::new(),
            dependencies: operation.dependencies.clone().unwrap_or_else(|| previous.into_iter().collect()),
        };
        let (offset, level) = self.place(at);
        let section = draft.render(self.project.config, Some(level))?;
        self.project.edit_plan(vec![plan.source.paragraph(offset, &section)])?;
        self.project.complete(std::slice::from_ref(&draft))?;
        self.added = Some(draft.id);
        self.say(draft.id, format!("added as `{}`", draft.name));
        self.relink(&chained)
    }

    pub(super) fn edit_phase(&mut self, id: PhaseId, operation: &Operation) -> Result<()> {
        if let Some(name) = &operation.name {
            self.rename(id, &need("name", Some(one_line(name)).filter(|name| !name.is_empty()))?)?;
        }
        if let Some(description) = &operation.description {
            let field = Field::set(self.project.plan.phase(id)?, "description", one_line(description));
            self.project.set_fields(vec![field])?;
            self.say(id, "changed its description");
        }
        if let Some(dependencies) = &operation.dependencies {
            self.refuse_locked(id)?;
            self.set_dependencies(vec![(id, dependencies.clone())], None)?;
            self.relink(&[])?;
        }
        Ok(())
    }

    fn rename(&mut self, id: PhaseId, name: &str) -> Result<()> {
        let phase = self.project.plan.phase(id)?;
        let old = phase.name.clone();
        let replace = |source: &Source, line: std::ops::Range<usize>| {
            let mut spellings = [template::markdown(&old), old.clone()].into_iter();
            let (at, length) =
                spellings.find_map(|old| Some((source.text[line.clone()].rfind(&old)?, old.len())))?;
            Some(Edit::replace(line.start + at..line.start + at + length, template::markdown(name)))
        };
        self.project.edit_plan(
            replace(&self.project.plan.source, phase.section.title.clone()).into_iter().collect(),
        )?;
        let phase = self.project.plan.phase(id)?;
        self.project.set_fields(
            (phase.name != name).then(|| Field::set(phase, "name", name)).into_iter().collect(),
        )?;
        if let Some(mut source) = self.project.checklist(id)?.map(|checklist| checklist.source) {
            let title = source.text.lines().next().filter(|line| line.starts_with('#')).map_or(0, str::len);
            source.edit(replace(&source, 0..title).into_iter().collect());
            self.project.put_phase_file(source);
        }
        self.say(id, format!("renamed to `{name}`"));
        Ok(())
    }

    pub(super) fn move_phase(&mut self, id: PhaseId, position: usize) -> Result<()> {
        self.refuse_locked(id)?;
        let (plan, chained) = (&self.project.plan, self.chained());
        let from = plan.phases.iter().position(|phase| phase.id == id).unwrap_or_default();
        let to = position.saturating_sub(1).min(plan.phases.len() - 1);
        if from != to {
            let (offset, level) = self.place(if to > from { to + 1 } else { to });
            let section = &plan.phases[from].section;
            if section.level != level {
                let message =
                    format!("the heading of phase {id} is not at the level of those where it would go");
                return Err(Error::new(Code::REFUSED, message).with_help("move its section by hand"));
            }
            let moved = plan.source.paragraph(offset, &plan.source.text[section.span.clone()]);
            self.project.edit_plan(vec![moved, Edit::remove(section.span.clone())])?;
        }
        self.say(id, format!("moved to place {}", to + 1));
        self.relink(&chained)
    }

    /// The plan as it was and the phase's file are kept as backups, because they hold the user's text.
    pub(super) fn remove_phase(&mut self, id: PhaseId) -> Result<()> {
        let pin = self.project.lock.phases.remove(&id);
        let phase = match (self.project.plan.phase(id), &pin) {
            (Ok(phase), _) => phase.clone(),
            (Err(error), None) => return Err(error),
            (Err(_), Some(pin)) => {
                self.record(id, format!("removed the phase `{}`", pin.name))?;
                self.say(id, "removed");
                return self.set_dependencies(self.heirs(id, &pin.dependencies), Some(id));
            }
        };
        if self.project.plan.phases.len() == 1 {
            return Err(
                Error::new(Code::REFUSED, "a plan needs at least one phase").with_help("add another first")
            );
        }
        if pin.is_some() || phase.is_locked() {
            self.record(id, format!("removed the phase `{}`", phase.name))?;
        }
        self.project.back_up(self.project.plan.source.clone());
        self.project.retire_phase_file(self.project.phase_file(id)?)?;
        self.project.edit_plan(vec![Edit::remove(phase.section.span.clone())])?;
        self.say(id, "removed");
        self.set_dependencies(self.heirs(id, &phase.dependencies), Some(id))?;
        self.relink(&[])
    }

    /// Those that depended on a phase, each with that phase's own dependencies in its place.
    fn heirs(&self, id: PhaseId, inherited: &[PhaseId]) -> Vec<(PhaseId, Vec<PhaseId>)> {
        let is_pinned = |phase: &Phase| {
            self.project.lock.phases.get(&phase.id).is_some_and(|pin| pin.dependencies.contains(&id))
        };
        let dependents = self
            .project
            .plan
            .phases
            .iter()
            .filter(|phase| phase.dependencies.contains(&id) || is_pinned(phase));
        let inherit = |phase: &Phase| {
            let kept = phase.dependencies.iter().filter(|other| **other != id && !inherited.contains(other));
            (phase.id, kept.chain(inherited).copied().collect())
        };
        dependents.map(inherit).collect()
    }

    pub(super) fn reopen(&mut self, id: PhaseId) -> Result<()> {
        if !self.project.plan.phase(id)?.is_locked() {
            return Err(Error::invalid_input(format!("phase {id} is not locked")));
        }
        self.record(id, "reopened the phase".to_owned())?;
        if let Some(pin) = self.project.lock.phases.get_mut(&id) {
            pin.receipt = None;
        }
        self.project.stamp(id)?;
        self.project.set_statuses(&[(id, Status::Pending)], Some(id))?;
        self.project.list_items(id, &[])?;
        self.say(id, "reopened");
        Ok(())
    }

    /// Where a section goes to be at an index of the plan, and the level of the headings there.
    fn place(&self, at: usize) -> (usize, usize) {
        let phases = &self.project.plan.phases;
        let before = phases.get(at).map(|next| (next.section.span.start, next.section.level));
        before.or(phases.last().map(|last| (last.section.span.end, last.section.level))).unwrap_or_default()
    }

    /// The open phases that simply follow whichever is before them.
    fn chained(&self) -> Vec<PhaseId> {
        let phases = &self.project.plan.phases;
        let follows = |pair: &[Phase]| pair[1].dependencies == [pair[0].id];
        let leads = phases
            .get(..2)
            .filter(|pair| follows(pair) && pair[0].dependencies.is_empty())
            .map(|pair| &pair[0]);
        let chained =
            leads.into_iter().chain(phases.windows(2).filter(|pair| follows(pair)).map(|pair| &pair[1]));
        chained.filter(|phase| !phase.is_locked()).map(|phase| phase.id).collect()
    }

    /// Makes those phases follow their new neighbours, then checks the order and settles which is current.
    fn relink(&mut self, chained: &[PhaseId]) -> Result<()> {
        let phases = &self.project.plan.phases;
        let previous = std::iter::once(None).chain(phases.iter().map(|phase| Some(phase.id)));
        let links = phases.iter().zip(previous).filter(|(phase, _)| chained.contains(&phase.id));
        self.set_dependencies(
            links.map(|(phase, previous)| (phase.id, previous.into_iter().collect())).collect(),
            None,
        )?;
        let open = self
            .project
            .plan
            .phases
            .iter()
            .map(|phase| (phase.id, phase.is_locked(), phase.dependencies.as_slice()));
        check_order(&open.collect::<Vec<_>>())?;
        self.project.set_statuses(&[], self.project.plan.current().map(|phase| phase.id))
    }

    /// Dropping a pinned dependency that is not locked is on the record, unless that phase was `removed`.
    fn set_dependencies(
        &mut self,
        changes: Vec<(PhaseId, Vec<PhaseId>)>,
        removed: Option<PhaseId>,
    ) -> Result<()> {
        let mut fields = Vec::new();
        for (id, dependencies) in changes {
            let pinned = self
                .project
                .lock
                .phases
                .get_mut(&id)
                .map(|pin| std::mem::replace(&mut pin.dependencies, dependencies.clone()));
            for dropped in pinned
                .into_iter()
                .flatten()
                .filter(|old| !dependencies.contains(old) && Some(*old) != removed)
            {
                if !self.project.plan.get(dropped).is_some_and(Phase::is_locked) {
                    self.record(id, format!("dropped the dependency on phase {dropped}"))?;
                }
            }
            let phase = self.project.plan.phase(id)?;
            if phase.dependencies != dependencies {
                let ids: Vec<u32> = dependencies.iter().map(|id| id.0).collect();
                fields.push(Field::set(phase, "dependencies", ids.clone()));
                self.say(id, format!("now depends on {ids:?}"));
            }
        }
        self.project.set_fields(fields)
    }
}

/// Takes each phase's id, whether it is locked, and its dependencies. An open phase may depend only
/// on one that is earlier or locked, which rules out cycles too.
pub(in crate::gate) fn check_order(phases: &[(PhaseId, bool, &[PhaseId])]) -> Result<()> {
    let mut usable: rustc_hash::FxHashSet<PhaseId> =
        phases.iter().filter(|(_, locked, _)| *locked).map(|(id, ..)| *id).collect();
    for (id, _, dependencies) in phases.iter().filter(|(_, locked, _)| !locked) {
        if let Some(other) = dependencies.iter().find(|other| !usable.contains(other)) {
            let fault = if phases.iter().any(|(id, ..)| id == other) {
                "does not come before it"
            } else {
                "does not exist"
            };
            return Err(Error::invalid_input(format!(
                "phase {id} would depend on phase {other}, which {fault}"
            ))
            .with_help(format!("change the `dependencies` of phase {id}")));
        }
        usable.insert(*id);
    }
    Ok(())
}
