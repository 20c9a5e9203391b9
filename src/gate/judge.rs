//! Decides how each item of a gate stands, by its file, its rules or its boxes.

use indexmap::{IndexMap, IndexSet};

use super::files::Files;
use super::gate::{Gate, Item};
use super::ledger::{About, PinnedRule};
use super::model::PhaseId;
use super::project::Project;
use super::verdict::{Cause, Judged, Shortfall, State, Verdict};
use crate::config::Config;
use crate::engine::{self, Run};
use crate::error::Result;
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};

/// What rules gave, by their bindings.
pub type Outcomes = IndexMap<Binding, engine::Verdict>;

const AMEND: &str = "restore it, or call update_phases with `amend` and a reason";

pub struct Judge<'a> {
    pub run: &'a Run,
    /// What commands gave earlier. They take long, so they run while the repository is not locked.
    pub commands: &'a Outcomes,
}

impl<'a> Judge<'a> {
    pub fn config(&self) -> &'a Config {
        &self.run.graph().config
    }

    pub(super) fn about(&self) -> About {
        let project = &self.run.options().project;
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        About { name: given(&project.name), summary: given(&project.summary) }
    }

    pub fn phase(&self, project: &Project, id: PhaseId) -> Result<Judged> {
        Ok(self.gates(vec![Gate::of(project, id)?])?.remove(0))
    }

    /// One walk and one pass of the rules serve them all.
    pub(super) fn gates(&self, gates: Vec<Gate>) -> Result<Vec<Judged>> {
        let due = || gates.iter().flat_map(|gate| &gate.items).filter(|item| item.waiver().is_none());
        let files = Files::new(self.run, &due().filter_map(|item| item.path.as_deref()).collect::<Vec<_>>())?;
        let mut outcomes = outcomes(self.run, due().flat_map(|item| bindings(self.run.graph(), item)))?;
        for (binding, verdict) in
            outcomes.iter_mut().filter(|(_, verdict)| verdict.outcome == Outcome::NotRun)
        {
            *verdict = self.commands.get(binding).unwrap_or(verdict).clone();
        }
        let judge = |gate: Gate| {
            let verdicts =
                gate.items.iter().map(|item| self.verdict(&gate, item, &files, &outcomes)).collect();
            Judged { gate, verdicts }
        };
        Ok(gates.into_iter().map(judge).collect())
    }

    fn verdict(&self, gate: &Gate, item: &Item, files: &Files, outcomes: &Outcomes) -> Verdict {
        let pinned = item.pinned.as_ref().map(|pinned| pinned.rules.clone()).unwrap_or_default();
        let mut verdict =
            Verdict { state: State::Waived, rules: pinned.clone(), checks: Vec::new(), shortfall: None };
        if item.waiver().is_some() {
            return verdict;
        }
        let mut shortfalls: Vec<Shortfall> =
            item.path.iter().filter_map(|path| files.fault(path)).map(Shortfall::of_file).collect();
        for binding in bindings(self.run.graph(), item) {
            let Some(check) = outcomes.get(&binding) else { continue };
            let digest = self.run.graph().repository_digest(&binding);
            let lapsed = check.cause == Some(engine::Cause::WhenFalse);
            match pinned.iter().find(|pinned| pinned.binding() == binding) {
                None if lapsed => continue,
                None => verdict.rules.push(PinnedRule { rule: binding.rule, params: binding.params, digest }),
                // After the lock, rules may change as code does, and `check` reports it.
                Some(pinned) if pinned.digest != digest && !lapsed && !gate.is_locked => {
                    let reason = format!(
                        "the repository has changed the rule `{}` since the gate was pinned",
                        pinned.rule
                    );
                    shortfalls.push(Shortfall::new(Cause::Rule(binding.rule), reason, AMEND));
                }
                Some(_) => {}
            }
            shortfalls.extend(of_rule(check));
            verdict.checks.push(check.clone());
        }
        let is_verifiable = item.path.is_some() || !verdict.rules.is_empty();
        shortfalls.extend((!is_verifiable).then(|| of_boxes(gate, item)).flatten());
        verdict.shortfall = shortfalls.into_iter().min_by_key(|shortfall| shortfall.cause == Cause::Command);
        verdict.state = match &mut verdict.shortfall {
            None if is_verifiable => State::Verified,
            None => State::Attested,
            Some(shortfall) if shortfall.cause == Cause::Command => State::NotRun,
            Some(shortfall) => {
                if !item.is_written() && !gate.is_locked {
                    shortfall.reason =
                        format!("it is pinned, but was deleted from the plan; {}", shortfall.reason);
                    AMEND.clone_into(&mut shortfall.help);
                }
                State::Unmet
            }
        };
        verdict
    }
}

/// The rules that must pass: those pinned, and those named or else proving the item's text.
pub fn bindings(graph: &RuleGraph, item: &Item) -> Vec<Binding> {
    let pinned = item.pinned.iter().flat_map(|pinned| &pinned.rules).map(PinnedRule::binding);
    pinned.chain(written_bindings(graph, item)).collect::<IndexSet<_>>().into_iter().collect()
}

pub(super) fn written_bindings(graph: &RuleGraph, item: &Item) -> Vec<Binding> {
    let named = item.declared.iter().filter_map(|declared| {
        let rule = declared.rule.as_ref()?;
        let captured = graph.bindings(&item.text).into_iter().find(|binding| binding.rule == *rule);
        let mut binding = captured.unwrap_or_else(|| Binding::of(rule));
        binding.params.extend(declared.params.clone());
        Some(binding)
    });
    let named: Vec<Binding> = named.collect();
    let is_prose = named.is_empty() && item.path.is_none() && item.is_written();
    if is_prose { graph.binding(&item.text).into_iter().collect() } else { named }
}

/// Judges those of a gate's rules that have a command.
pub fn run_commands(run: &Run, gate: &Gate) -> Result<Outcomes> {
    let graph = run.graph();
    let due = gate.items.iter().filter(|item| item.waiver().is_none()).flat_map(|item| bindings(graph, item));
    outcomes(run, due.filter(|binding| graph.has_effects(&binding.rule)))
}

fn outcomes(run: &Run, bindings: impl Iterator<Item = Binding>) -> Result<Outcomes> {
    let bindings: Vec<Binding> = bindings.collect::<IndexSet<_>>().into_iter().collect();
    let verdicts = if bindings.is_empty() { Vec::new() } else { run.judge(&bindings)? };
    Ok(bindings.into_iter().zip(verdicts).collect())
}

fn of_rule(check: &engine::Verdict) -> Option<Shortfall> {
    let (rule, why) = (&check.id, check.reason.as_deref().unwrap_or("it did not pass"));
    let explain = || format!("`overseer explain {rule}` says more");
    let failed = Cause::Rule(rule.to_string());
    Some(match (check.outcome, check.cause, check.findings.first()) {
        (Outcome::Pass, ..) => return None,
        (_, Some(engine::Cause::WhenFalse), _) => {
            Shortfall::new(Cause::Lapsed, format!("its pinned rule `{rule}` no longer applies: {why}"), AMEND)
        }
        (_, Some(engine::Cause::CommandsLeftOut), _) => Shortfall::new(
            Cause::Command,
            format!("the command of `{rule}` was not run"),
            "run_phase and advance_phase run it",
        ),
        (_, Some(engine::Cause::Untrusted), _) => {
            let reason = format!("`{rule}` runs a command, and this repository is not trusted");
            Shortfall::new(Cause::Command, reason, "its owner can run `overseer trust`, or pass `--trust`")
        }
        (Outcome::NotRun, ..) => {
            Shortfall::new(Cause::Command, format!("`{rule}` was not run: {why}"), explain())
        }
        (outcome, _, Some(first)) => {
            let place = first.place().map(|place| format!("{place}: ")).unwrap_or_default();
            let more = Some(check.findings.len() - 1)
                .filter(|more| *more > 0)
                .map(|more| format!(" (and {more} more)"));
            let cause = if outcome == Outcome::Error { Cause::Error(rule.to_string()) } else { failed };
            let help = first.help.as_deref().map_or_else(explain, str::to_owned);
            Shortfall::new(cause, format!("{place}{}{}", first.message, more.unwrap_or_default()), help)
        }
        (.., None) => Shortfall::new(failed, format!("`{rule}` proves nothing: {why}"), explain()),
    })
}

impl Judged {
    /// Says again where the open boxes are, after edits that changed no item.
    pub(super) fn relocate_boxes(&mut self) {
        for (item, verdict) in self.gate.items.iter().zip(&mut self.verdicts) {
            if verdict.shortfall.as_ref().is_some_and(|shortfall| shortfall.cause == Cause::Box) {
                verdict.shortfall = of_boxes(&self.gate, item);
            }
        }
    }
}

fn of_boxes(gate: &Gate, item: &Item) -> Option<Shortfall> {
    const TICK: &str = "do it, then tick it with update_phases (`overseer update tick`)";
    let boxes =
        || item.mentions.iter().filter_map(|mention| Some((mention, mention.entry.checkbox.as_ref()?)));
    let (reason, help) = match boxes().find(|(_, checkbox)| !checkbox.ticked) {
        _ if !gate.allow_attested => {
            ("no rule verifies it, and `gates.allow_attested` is false".to_owned(), "bind it to a rule")
        }
        Some((mention, _)) => {
            let file = if mention.in_plan { &gate.plan_file } else { &gate.file };
            (format!("its box is open at {file}:{}", mention.entry.line), TICK)
        }
        None if boxes().next().is_none() => ("it has no box to tick".to_owned(), TICK),
        None => return None,
    };
    Some(Shortfall::new(Cause::Box, reason, help))
}
