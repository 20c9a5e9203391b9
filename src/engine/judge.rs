//! Takes rules from `when`, through one pass and their commands, to verdicts that respect their edges.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::exempt::{Exempt, Exemptions};
use super::findings::Found;
use super::{Cause, Finding, Report, Shared, Verdict, command, outcomes, pass, scope};
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::error::Result;
use crate::process;
use crate::rules::spec::Outcome;
use crate::rules::{Binding, Check, Rule};
use crate::template::{Expression, Value};
use crate::text;

/// One rule with its parameters. Its needs and parts come before it.
struct Step {
    /// `None` once `when` has settled its verdict.
    rule: Option<Arc<Rule>>,
    needs: Vec<usize>,
    parts: Vec<usize>,
    found: Found,
    verdict: Option<Verdict>,
    /// Its own findings are shown.
    is_asked_for: bool,
}

struct Trial<'a> {
    shared: &'a Shared,
    steps: Vec<Step>,
    positions: HashMap<Binding, usize>,
    /// `None` for a gate, which exempts nothing.
    exemptions: Option<Exemptions<'a>>,
}

pub(super) fn report(shared: &Shared, ids: &[&str], exempt: Exempt) -> Result<Report> {
    let mut trial = Trial::new(shared, Some(exempt))?;
    trial.run(&ids.iter().map(|id| Binding::of(*id)).collect::<Vec<_>>())?;
    // A rule that only serves another is shown if it is why that one could not be checked.
    let shown = trial
        .steps
        .into_iter()
        .filter_map(|step| step.verdict.filter(|verdict| step.is_asked_for || verdict.is_incomplete()));
    let mut verdicts: Vec<Verdict> = shown.collect();
    let exempted = trial.exemptions.map(|exemptions| exemptions.finish(&mut verdicts)).unwrap_or_default();
    let mut report = Report::new(verdicts);
    report.exempted = exempted;
    Ok(report)
}

pub(super) fn verdicts(
    shared: &Shared,
    bindings: &[Binding],
    exempt: Option<Exempt>,
) -> Result<Vec<Verdict>> {
    let mut trial = Trial::new(shared, exempt)?;
    let positions = trial.run(bindings)?;
    Ok(positions.into_iter().filter_map(|position| trial.steps[position].verdict.clone()).collect())
}

pub(super) fn call(shared: &Shared, ids: &[&str], tool: &str, arguments: &Tree) -> Result<Vec<Verdict>> {
    let judge = |id: &&str| {
        Ok(admit(shared, &Binding::of(*id))?.map_or_else(
            |verdict| *verdict,
            |rule| outcomes::own(shared, &rule, pass::call(shared, &rule, tool, arguments)),
        ))
    };
    ids.iter().map(judge).collect()
}

/// The rule to run, or the verdict that its `when` gives it.
pub(super) fn admit(shared: &Shared, binding: &Binding) -> Result<Result<Arc<Rule>, Box<Verdict>>> {
    let id = binding.rule.as_str();
    let refusal = |when: &Expression, scope: Value| match when.holds(scope) {
        Ok(true) => None,
        Ok(false) => {
            let source = text::single_spaced(when.source());
            Some(
                Verdict::new(id, Outcome::Skipped)
                    .because(Some(Cause::WhenFalse), format!("`{}` is false", text::shorten(&source, 100))),
            )
        }
        Err(cause) => Some(Verdict::of(id, vec![Finding::unchecked(id, format!("`when` failed: {cause}"))])),
    };
    if let Some(verdict) =
        shared.graph.file_condition(id).and_then(|when| refusal(when, shared.globals.clone()))
    {
        return Ok(Err(verdict.into()));
    }
    let rule = shared.graph.instance(binding)?;
    let refused =
        rule.when.as_ref().and_then(|when| refusal(when, scope::of_rule(shared, &rule, Vec::new())));
    Ok(refused.map_or(Ok(rule), |verdict| Err(verdict.into())))
}

impl<'a> Trial<'a> {
    fn new(shared: &'a Shared, exempt: Option<Exempt>) -> Result<Self> {
        let exemptions = exempt.map(|exempt| Exemptions::read(shared, exempt)).transpose()?;
        Ok(Self { shared, steps: Vec::new(), positions: HashMap::new(), exemptions })
    }

    /// Gives the position of each binding's step.
    fn run(&mut self, bindings: &[Binding]) -> Result<Vec<usize>> {
        let graph = &self.shared.graph;
        // Rules that will need compiling do it on the pool, while this thread works out their conditions.
        let ahead: Vec<String> = bindings
            .iter()
            .filter(|binding| graph.file_condition(&binding.rule).is_none())
            .map(|binding| binding.rule.clone())
            .collect();
        let graph = graph.clone();
        rayon::spawn(move || ahead.iter().rev().for_each(|id| drop(graph.rule(id))));
        let positions: Vec<usize> = bindings.iter().map(|binding| self.add(binding)).collect();
        positions.iter().for_each(|&position| self.steps[position].is_asked_for = true);
        let examines = |step: &Step| step.rule.clone().filter(|rule| rule.parts().is_empty());
        let (indices, rules): (Vec<usize>, Vec<Arc<Rule>>) =
            self.steps.iter().enumerate().filter_map(|(index, step)| Some((index, examines(step)?))).unzip();
        let found = pass::run(self.shared, &rules.iter().map(Arc::as_ref).collect::<Vec<_>>())?;
        indices.into_iter().zip(found).for_each(|(index, found)| self.steps[index].found = found);
        loop {
            let commands = self.settle_all_but_commands();
            if commands.is_empty() {
                return self.shared.options.cancel.check().map(|()| positions);
            }
            self.run_commands(commands)?;
        }
    }

    fn add(&mut self, binding: &Binding) -> usize {
        if let Some(&position) = self.positions.get(binding) {
            return position;
        }
        let mut step = Step {
            rule: None,
            needs: Vec::new(),
            parts: Vec::new(),
            found: Found::default(),
            verdict: None,
            is_asked_for: false,
        };
        match admit(self.shared, binding) {
            Ok(Ok(rule)) => {
                step.needs = rule.needs.iter().map(|id| self.add(&self.inherit(binding, id))).collect();
                step.parts = rule.parts().iter().map(|id| self.add(&self.inherit(binding, id))).collect();
                step.rule = Some(rule);
            }
            Ok(Err(verdict)) => step.verdict = Some(self.described(*verdict)),
            Err(error) => {
                step.verdict = Some(Verdict::of(
                    binding.rule.as_str(),
                    vec![Finding::unchecked(binding.rule.as_str(), error.to_string())],
                ))
            }
        }
        self.steps.push(step);
        self.positions.insert(binding.clone(), self.steps.len() - 1);
        self.steps.len() - 1
    }

    /// A need or part takes those of a binding's parameters that it has too.
    fn inherit(&self, binding: &Binding, id: &str) -> Binding {
        let mut params = binding.params.clone();
        params.retain(|name, _| {
            self.shared.graph.fields(id).get("params").is_some_and(|declared| declared.get(name).is_some())
        });
        Binding { rule: id.to_owned(), params }
    }

    fn described(&self, verdict: Verdict) -> Verdict {
        let graph = &self.shared.graph;
        Verdict {
            description: graph.description(&verdict.id).map(Into::into),
            severity: graph.severity(&verdict.id),
            ..verdict
        }
    }

    /// Gives the commands that are now free to run.
    fn settle_all_but_commands(&mut self) -> Vec<(usize, Arc<Rule>)> {
        let mut commands = Vec::new();
        for index in 0..self.steps.len() {
            let (earlier, [step, ..]) = self.steps.split_at_mut(index) else { continue };
            let Some(rule) = step.rule.clone().filter(|_| step.verdict.is_none()) else { continue };
            let verdicts = |steps: &[usize]| -> Option<Vec<(&Verdict, bool)>> {
                steps
                    .iter()
                    .map(|&other| {
                        Some((
                            earlier[other].verdict.as_ref()?,
                            earlier[other].is_asked_for && self.exemptions.is_some(),
                        ))
                    })
                    .collect()
            };
            let (Some(needs), Some(parts)) = (verdicts(&step.needs), verdicts(&step.parts)) else { continue };
            let verdict = match (outcomes::unmet(&rule, &needs, self.exemptions.is_none()), &rule.check) {
                (Some(blocked), _) if self.exemptions.is_none() => blocked,
                (Some(blocked), _) => {
                    let own = outcomes::own(self.shared, &rule, std::mem::take(&mut step.found));
                    outcomes::held_back(&rule, &needs, own, blocked)
                }
                (None, Check::Composed(combinator, _)) => {
                    outcomes::composed(self.shared, &rule, *combinator, &parts)
                }
                (None, Check::Command(_))
                    if step.found.findings.is_empty() && !step.found.items.is_empty() =>
                {
                    commands.push((index, rule));
                    continue;
                }
                (None, _) => outcomes::own(self.shared, &rule, std::mem::take(&mut step.found)),
            };
            self.settle(index, &rule, verdict);
        }
        commands
    }

    /// On threads of their own: a slow command must not hold up other calls' use of the shared pool.
    fn run_commands(&mut self, commands: Vec<(usize, Arc<Rule>)>) -> Result<()> {
        let pool = process::own_workers(rayon::current_num_threads())?;
        let jobs: Vec<_> = commands
            .into_iter()
            .map(|(index, rule)| (index, std::mem::take(&mut self.steps[index].found.items), rule))
            .collect();
        let shared = self.shared;
        let run = |(index, subjects, rule): (usize, _, Arc<Rule>)| match &rule.check {
            Check::Command(check) => Some((index, command::run(shared, &rule, check, subjects), rule)),
            _ => None,
        };
        for (index, verdict, rule) in
            pool.install(|| jobs.into_par_iter().filter_map(run).collect::<Vec<_>>())
        {
            self.settle(index, &rule, verdict);
        }
        Ok(())
    }

    fn settle(&mut self, index: usize, rule: &Rule, mut verdict: Verdict) {
        let exemptions = self.exemptions.as_mut().filter(|_| self.steps[index].is_asked_for);
        // A rule that is off everywhere runs only because something named it, and must then be able to fail.
        if exemptions.is_none() || rule.is_off() {
            let silenced = verdict.findings.iter_mut().filter(|finding| finding.severity == Severity::Off);
            silenced.for_each(|finding| finding.severity = Severity::Error);
        }
        if let Some(exemptions) = exemptions {
            verdict.findings.retain(|finding| finding.severity != Severity::Off);
            exemptions.apply(rule, &mut verdict.findings);
            if verdict.outcome == Outcome::Fail && verdict.findings.is_empty() {
                verdict.outcome = Outcome::Pass;
            }
        }
        self.steps[index].verdict = Some(self.described(verdict));
    }
}
