//! Finds out, once for all gates, what their files, rules and tests give.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use indexmap::IndexMap;

use super::deliverables::Deliverables;
use super::evidence::{Evidence, lost_tests};
use super::fingerprint::Fingerprint;
use super::ledger::{Ledger, PinnedRule};
use super::phase_gate::Gate;
use super::project::Project;
use super::requirement::{RESTORE, Requirement, TESTS_RULE};
use super::standing::{Defect, ItemState, JudgedGate, Shortfall};
use super::trial::{self, Outcomes};
use crate::config::settings::Severity;
use crate::engine::{Commands, Finding, Options, Run, Verdict};
use crate::error::Result;
use crate::plan::{About, PhaseId};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, InputName, Owner, RuleGraph};

pub struct Judge<'a> {
    pub run: &'a Run,
    /// What commands gave earlier. They take long, so they run while others may use the repository.
    pub commands: &'a Outcomes,
}

impl<'a> Judge<'a> {
    pub fn graph(&self) -> &'a RuleGraph {
        self.run.graph()
    }

    pub(super) fn about(&self) -> About {
        let project = &self.run.options().project;
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        About { name: given(&project.name), summary: given(&project.summary) }
    }

    pub fn phase(&self, project: &Project, id: PhaseId) -> Result<JudgedGate> {
        Ok(self.gates(project.ledger(), vec![Gate::of(project, id)?])?.remove(0))
    }

    /// The items of a phase that hold nothing up.
    pub fn optional_items(&self, project: &Project, id: PhaseId) -> Result<JudgedGate> {
        let optional: Vec<_> = project.checklist(id)?.optional.into_iter().map(|item| item.name).collect();
        let mut gate = Gate::with_optional(project, id)?;
        gate.requirements.retain(|requirement| optional.contains(&requirement.name));
        let mut judged = self.gates(project.ledger(), vec![gate])?.remove(0);
        for (requirement, standing) in judged.gate.requirements.iter().zip(&mut judged.standings) {
            if requirement.written.iter().flat_map(|item| &item.boxes).any(|checkbox| !checkbox.ticked) {
                (standing.state, standing.shortfall) = (ItemState::Optional, None);
            }
        }
        Ok(judged)
    }

    /// One walk and one pass of the rules serve them all.
    pub(super) fn gates(&self, ledger: &Ledger, gates: Vec<Gate>) -> Result<Vec<JudgedGate>> {
        let (graph, due) = (self.graph(), || gates.iter().flat_map(Gate::due));
        let suite =
            due().any(|requirement| !requirement.locked_tests.is_empty()).then(|| Binding::of(TESTS_RULE));
        let bindings = due().flat_map(|requirement| requirement.bindings(graph));
        let mut outcomes = trial::verdicts(self.run, bindings.chain(suite.clone()))?;
        for (binding, verdict) in
            outcomes.iter_mut().filter(|(_, verdict)| verdict.outcome == Outcome::NotRun)
        {
            *verdict = self.commands.verdicts.get(binding).unwrap_or(verdict).clone();
        }
        let now = LazyCell::new(|| Fingerprint::of(graph, self.run.repo()));
        if !outcomes.is_empty() {
            self.add_hidden_faults(&mut outcomes, &Fingerprint::BLANK.new_exclusions(&now))?;
        }
        let mut redefinitions = HashMap::new();
        for pinned in due().flat_map(Requirement::pinned_rules) {
            if let Entry::Vacant(unknown) = redefinitions.entry((pinned.binding(), pinned.layer.clone())) {
                unknown.insert(self.redefinition(pinned, ledger, &now)?);
            }
        }
        let evidence = Evidence {
            graph,
            deliverables: Deliverables::new(
                self.run,
                due()
                    .flat_map(|requirement| requirement.path.iter().chain(&requirement.files))
                    .map(String::as_str),
            )?,
            layer: if outcomes.is_empty() { None } else { Some(now.id()) },
            lost_tests: lost_tests(self.run, &gates, suite.and_then(|suite| outcomes.get(&suite)))?,
            outcomes,
            challenges: self.commands,
            redefinitions,
        };
        let judge = |gate: Gate| {
            let standings =
                gate.requirements.iter().map(|requirement| evidence.standing(&gate, requirement)).collect();
            JudgedGate { gate, standings }
        };
        Ok(gates.into_iter().map(judge).collect())
    }

    /// What the repository has done to a rule since it was pinned, if anything.
    fn redefinition(
        &self,
        pinned: &PinnedRule,
        ledger: &Ledger,
        now: &Fingerprint,
    ) -> Result<Option<Shortfall>> {
        let (graph, rule) = (self.graph(), &pinned.rule);
        let by = match pinned.layer.as_ref().map(|id| ledger.layer(id)) {
            None => None,
            Some(then) => match then.redefinition(now, rule, graph) {
                Some(name) => Some(name),
                None if self.is_hidden_from(&pinned.binding(), &then.new_exclusions(now))? => {
                    Some(InputName { owner: Owner::Setting("/exclude".to_owned()), field: String::new() })
                }
                None => return Ok(None),
            },
        };
        let value = by.as_ref().map(|name| format!(" (`{name}`)")).unwrap_or_default();
        let reason = format!("the repository has changed the rule `{rule}` since the gate was pinned{value}");
        let origin = by.as_ref().and_then(|name| graph.origin_of(name));
        let place = origin.map(|origin| (origin.source.name.as_str().into(), Some(origin.line())));
        Ok(Some(Shortfall {
            place,
            ..Shortfall::new(Defect::Redefined { rule: rule.clone(), by }, reason, RESTORE)
        }))
    }

    /// Whether excluding these paths changes what a rule finds or runs. Most exclusions are honest, and do not.
    fn is_hidden_from(&self, binding: &Binding, exclusions: &[String]) -> Result<bool> {
        if exclusions.is_empty() {
            return Ok(false);
        }
        let pairs = self.with_and_without(std::slice::from_ref(binding), exclusions)?;
        Ok(pairs
            .iter()
            .any(|(with, without)| with.outcome != without.outcome || with.commands != without.commands))
    }

    /// A gate's rule examines excluded files itself, but built-in facts, such as the parts, are gathered without them.
    fn add_hidden_faults(
        &self,
        outcomes: &mut IndexMap<Binding, Verdict>,
        exclusions: &[String],
    ) -> Result<()> {
        if exclusions.is_empty() {
            return Ok(());
        }
        let holding = outcomes.iter().filter(|(_, verdict)| verdict.outcome != Outcome::Fail);
        let bindings: Vec<Binding> = holding.map(|(binding, _)| binding.clone()).collect();
        let pairs = self.with_and_without(&bindings, exclusions)?;
        for (binding, (with, without)) in bindings.into_iter().zip(pairs) {
            if without.outcome == Outcome::Fail {
                outcomes.insert(binding, without);
            } else if with.commands != without.commands {
                let message = "the repository's `exclude` hides a part of the project from this rule";
                let help = "stop excluding it, or list the parts that count in `facts.part_folders`";
                let finding = Finding::new(with.id.clone(), Severity::Error, message);
                outcomes.insert(
                    binding,
                    Verdict::of(with.id, vec![Finding { help: Some(help.into()), ..finding }]),
                );
            }
        }
        Ok(())
    }

    /// What each rule makes of the repository with these exclusions and without them. No command runs.
    fn with_and_without(
        &self,
        bindings: &[Binding],
        exclusions: &[String],
    ) -> Result<Vec<(Verdict, Verdict)>> {
        let options = Options { commands: Commands::LeftOut, cache: None, ..self.run.options().clone() };
        let judge =
            |graph: &Arc<RuleGraph>| Run::new(graph, self.run.repo(), options.clone()).judge(bindings);
        let without = judge(&Arc::new(self.graph().without_exclusions(exclusions)?))?;
        Ok(judge(self.run.graph())?.into_iter().zip(without).collect())
    }
}
