//! Decides how each item of a gate stands, by its file, its rules or its boxes.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::deliverables::Deliverables;
use super::fingerprint::{self, Fingerprint, FingerprintId};
use super::ledger::{Ledger, PinnedRule};
use super::project::Project;
use super::requirement::{Gate, Requirement, Stage};
use super::standing::{Defect, ItemState, JudgedGate, Shortfall, Standing};
use crate::config::settings::Severity;
use crate::engine::{Cause, Commands, Finding, Options, Run, Verdict};
use crate::error::Result;
use crate::plan::{About, PhaseId};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, InputName, Owner, RuleGraph};

/// What rules gave, by their bindings.
pub type Outcomes = IndexMap<Binding, Verdict>;

const AMEND: &str = "restore it, or call update_phases with `amend` and a reason";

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

    /// One walk and one pass of the rules serve them all.
    pub(super) fn gates(&self, ledger: &Ledger, gates: Vec<Gate>) -> Result<Vec<JudgedGate>> {
        let (graph, due) = (self.graph(), || gates.iter().flat_map(Gate::due));
        let mut outcomes = outcomes(self.run, due().flat_map(|requirement| requirement.bindings(graph)))?;
        for (binding, verdict) in
            outcomes.iter_mut().filter(|(_, verdict)| verdict.outcome == Outcome::NotRun)
        {
            *verdict = self.commands.get(binding).unwrap_or(verdict).clone();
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
                due().filter_map(|requirement| requirement.path.as_deref()),
            )?,
            layer: if outcomes.is_empty() { None } else { Some(now.id()) },
            outcomes,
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
            ..Shortfall::new(Defect::Redefined { rule: rule.clone(), by }, reason, AMEND)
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
    fn add_hidden_faults(&self, outcomes: &mut Outcomes, exclusions: &[String]) -> Result<()> {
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

/// All that was found out for a set of gates.
struct Evidence<'a> {
    graph: &'a RuleGraph,
    deliverables: Deliverables<'a>,
    outcomes: Outcomes,
    /// The repository's layer as it is, if any rule was judged.
    layer: Option<FingerprintId>,
    redefinitions: HashMap<(Binding, Option<FingerprintId>), Option<Shortfall>>,
}

impl Evidence<'_> {
    fn standing(&self, gate: &Gate, requirement: &Requirement) -> Standing {
        let rules = requirement.pinned_rules().to_vec();
        let mut standing =
            Standing { state: ItemState::Waived, rules, verdicts: Vec::new(), shortfall: None };
        if requirement.waiver().is_some() {
            return standing;
        }
        let of_file = |path: &String| Some(Shortfall::of_file(path, self.deliverables.fault(path)?));
        let mut shortfalls: Vec<Shortfall> = requirement.path.iter().filter_map(of_file).collect();
        for binding in requirement.bindings(self.graph) {
            let Some(verdict) = self.outcomes.get(&binding) else { continue };
            let applies = verdict.cause != Some(Cause::WhenFalse);
            match requirement.pinned_rules().iter().find(|pinned| pinned.is_for(&binding)) {
                Some(pinned) => shortfalls.extend(self.of_pinned_rule(pinned, verdict)),
                None if applies => {
                    standing.rules.push(pinned_rule(self.graph, binding.clone(), self.layer.clone()));
                    shortfalls.extend(of_verdict(binding, verdict));
                }
                None => continue,
            }
            standing.verdicts.push(verdict.clone());
        }
        let is_verifiable = requirement.path.is_some() || !standing.rules.is_empty();
        if !is_verifiable {
            shortfalls.extend(of_boxes(gate, requirement));
        }
        standing.shortfall = shortfalls.into_iter().min_by_key(|shortfall| shortfall.defect.is_of_command());
        standing.state = match &mut standing.shortfall {
            None if is_verifiable => ItemState::Verified,
            None => ItemState::Attested,
            Some(shortfall) if shortfall.defect.is_of_command() => ItemState::NotRun,
            Some(shortfall) => {
                if !requirement.is_written() && gate.stage == Stage::Open {
                    shortfall.reason =
                        format!("it is pinned, but was deleted from the plan; {}", shortfall.reason);
                    AMEND.clone_into(&mut shortfall.help);
                }
                ItemState::Unmet
            }
        };
        standing
    }

    fn of_pinned_rule(&self, pinned: &PinnedRule, verdict: &Verdict) -> Option<Shortfall> {
        let redefinition =
            self.redefinitions.get(&(pinned.binding(), pinned.layer.clone())).cloned().flatten();
        let Some(mut shortfall) = of_verdict(pinned.binding(), verdict) else { return redefinition };
        match (&shortfall.defect, redefinition) {
            (Defect::Lapsed(binding), None) => {
                if !pinned.personal.is_subset(&fingerprint::personal_inputs(self.graph, &pinned.rule)) {
                    shortfall.defect = Defect::NeedsPersonalLayer(binding.clone());
                }
            }
            (Defect::Lapsed(_), Some(redefinition)) => shortfall.place = redefinition.place,
            (_, Some(redefinition)) => return Some(redefinition),
            (_, None) => {}
        }
        Some(shortfall)
    }
}

/// A rule as the layers now define it.
pub(super) fn pinned_rule(graph: &RuleGraph, binding: Binding, layer: Option<FingerprintId>) -> PinnedRule {
    let personal = fingerprint::personal_inputs(graph, &binding.rule);
    PinnedRule { rule: binding.rule, params: binding.params, layer, personal, digest: None }
}

/// Judges those of the gates' rules that run a command.
pub fn run_commands(run: &Run, gates: &[Gate]) -> Result<Outcomes> {
    outcomes(run, with_commands(run.graph(), gates))
}

pub fn runs_commands(graph: &RuleGraph, gates: &[Gate]) -> bool {
    with_commands(graph, gates).next().is_some()
}

fn with_commands(graph: &RuleGraph, gates: &[Gate]) -> impl Iterator<Item = Binding> {
    let due = gates.iter().flat_map(Gate::due).flat_map(|requirement| requirement.bindings(graph));
    due.collect::<IndexSet<_>>().into_iter().filter(|binding| graph.has_effects(&binding.rule))
}

fn outcomes(run: &Run, bindings: impl Iterator<Item = Binding>) -> Result<Outcomes> {
    let bindings: Vec<Binding> = bindings.collect::<IndexSet<_>>().into_iter().collect();
    let verdicts = if bindings.is_empty() { Vec::new() } else { run.judge(&bindings)? };
    Ok(bindings.into_iter().zip(verdicts).collect())
}

fn of_verdict(binding: Binding, verdict: &Verdict) -> Option<Shortfall> {
    let (rule, why) = (&verdict.id, verdict.reason.as_deref().unwrap_or("it did not pass"));
    let explain = || format!("`overseer explain {rule}` says more");
    Some(match (verdict.outcome, verdict.cause, verdict.findings.first()) {
        (Outcome::Pass, ..) => return None,
        (_, Some(Cause::WhenFalse), _) => Shortfall::new(
            Defect::Lapsed(binding),
            format!("its pinned rule `{rule}` no longer applies: {why}"),
            AMEND,
        ),
        (_, Some(Cause::CommandsLeftOut), _) => Shortfall::new(
            Defect::CommandLeftOut,
            format!("the command of `{rule}` was not run"),
            "run_phase and advance_phase run it",
        ),
        (_, Some(Cause::Untrusted), _) => Shortfall::new(
            Defect::CommandNotRun(binding),
            format!("`{rule}` runs a command, and this repository is not trusted"),
            "its owner can run `overseer trust`, or pass `--trust`",
        ),
        (Outcome::NotRun, ..) => {
            let help = verdict.help.clone().filter(|help| help != why).unwrap_or_else(explain);
            Shortfall::new(Defect::CommandNotRun(binding), format!("`{rule}` was not run: {why}"), help)
        }
        (outcome, _, Some(first)) => {
            let place = first.place().map(|place| format!("{place}: ")).unwrap_or_default();
            let more = match verdict.findings.len() - 1 {
                0 => String::new(),
                more => format!(" (and {more} more)"),
            };
            Shortfall {
                defect: if outcome == Outcome::Error {
                    Defect::Unchecked(binding)
                } else {
                    Defect::Failed(binding)
                },
                reason: format!("{place}{}{more}", first.message),
                help: first.help.as_deref().map_or_else(explain, str::to_owned),
                place: first.path.clone().map(|path| (path, first.line)),
            }
        }
        (.., None) => {
            Shortfall::new(Defect::Failed(binding), format!("`{rule}` proves nothing: {why}"), explain())
        }
    })
}

pub(super) fn of_boxes(gate: &Gate, requirement: &Requirement) -> Option<Shortfall> {
    const TICK: &str = "do it, then tick it with update_phases (`overseer update tick`)";
    let boxes = requirement.written.as_ref().map_or(&[][..], |item| &item.boxes);
    let open = boxes.iter().find(|checkbox| !checkbox.ticked);
    let (reason, help) = match open {
        _ if !gate.allow_attested => {
            ("no rule verifies it, and `gates.allow_attested` is false".to_owned(), "bind it to a rule")
        }
        Some(open) => (format!("its box is open at {}:{}", open.file, open.line), TICK),
        None if boxes.is_empty() => ("it has no box to tick".to_owned(), TICK),
        None => return None,
    };
    let place = open.map(|open| (open.file.as_str().into(), u32::try_from(open.line).ok()));
    Some(Shortfall { place, ..Shortfall::new(Defect::Unticked, reason, help) })
}
