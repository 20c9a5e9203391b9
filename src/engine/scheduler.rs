//! Takes rules from `when`, through one pass and their commands, to verdicts that respect their edges.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::exempt::{Exempt, Exemptions};
use super::findings::Found;
use super::left_out;
use super::narrowing::{Extent, Narrowing};
use super::options::is_in;
use super::pass::{self, Coverage, Job};
use super::report::{Cause, Exempted, Finding, Report, Verdict};
use super::shared::Shared;
use super::suppression::Suppressions;
use super::{command, gaps, outcomes, proof_checks, scope, set_aside};
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::error::Result;
use crate::process;
use crate::rules::spec::Outcome;
use crate::rules::{Binding, Check, Combinator, Rule};
use crate::template::{Expression, Value};
use crate::testing::TestRuns;
use crate::text;

/// What is asked of a rule.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Demand {
    coverage: Coverage,
    /// It may leave out files that did not change, or lie outside the folder that was named.
    may_narrow: bool,
}

/// One rule with its parameters. Its needs and parts come before it.
struct Step {
    /// `None` once `when` has settled its verdict.
    rule: Option<Arc<Rule>>,
    demand: Demand,
    extent: Extent,
    needs: Vec<usize>,
    parts: Vec<usize>,
    found: Found,
    verdict: Option<Verdict>,
    /// Its own findings are shown.
    is_asked_for: bool,
}

struct Scheduler<'a> {
    shared: &'a Shared,
    steps: Vec<Step>,
    positions: HashMap<(Binding, Demand), usize>,
    narrowing: Option<Narrowing<'a>>,
    /// `None` for a gate, which exempts nothing.
    exemptions: Option<Exemptions<'a>>,
    suppressions: Suppressions<'a>,
}

pub(super) fn report(shared: &Shared, ids: &[&str], exempt: Exempt) -> Result<Report> {
    let mut scheduler = Scheduler::new(shared, Some(exempt))?;
    scheduler.run(&ids.iter().map(|id| Binding::of(*id)).collect::<Vec<_>>(), Coverage::Configured)?;
    // A rule that only serves another is shown if it is why that one could not be checked.
    let shown = scheduler
        .steps
        .into_iter()
        .filter_map(|step| step.verdict.filter(|verdict| step.is_asked_for || verdict.is_incomplete()));
    let mut verdicts: Vec<Verdict> = shown.collect();
    let suppressed = scheduler.suppressions.finish(&mut verdicts);
    let exempted =
        scheduler.exemptions.map(|exemptions| exemptions.finish(&mut verdicts)).unwrap_or_default();
    // A file that a fact cannot read stops many rules, and is mended once.
    let mut told = HashSet::new();
    for verdict in &mut verdicts {
        verdict.findings.retain(|finding| {
            !finding.unchecked
                || finding.line.is_none()
                || told.insert((finding.place(), finding.message.clone()))
        });
    }
    verdicts.extend(outcomes::over_limit(&verdicts));
    verdicts.extend(set_aside::verdicts(&shared.graph));
    let mut report = Report::new(verdicts);
    report.exempted = Exempted { suppressed: suppressed.len(), ..exempted };
    report.suppressed = suppressed;
    Ok(report)
}

pub(super) fn verdicts(
    shared: &Shared,
    bindings: &[Binding],
    exempt: Option<Exempt>,
    coverage: Coverage,
) -> Result<Vec<Verdict>> {
    let mut scheduler = Scheduler::new(shared, exempt)?;
    let positions = scheduler.run(bindings, coverage)?;
    Ok(positions.into_iter().filter_map(|position| scheduler.steps[position].verdict.clone()).collect())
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

impl<'a> Scheduler<'a> {
    fn new(shared: &'a Shared, exempt: Option<Exempt>) -> Result<Self> {
        let exemptions = exempt.map(|exempt| Exemptions::read(shared, exempt)).transpose()?;
        Ok(Self {
            shared,
            steps: Vec::new(),
            positions: HashMap::new(),
            narrowing: Narrowing::of(shared),
            exemptions,
            suppressions: Suppressions::new(shared),
        })
    }

    /// Gives the position of each binding's step.
    fn run(&mut self, bindings: &[Binding], coverage: Coverage) -> Result<Vec<usize>> {
        self.shared.graph.compile_ahead(bindings.iter().map(|binding| binding.rule.as_str()));
        let positions: Vec<usize> =
            bindings.iter().map(|binding| self.add(binding, Demand { coverage, may_narrow: true })).collect();
        positions.iter().for_each(|&position| self.steps[position].is_asked_for = true);
        self.examine()?;
        loop {
            let commands = self.settle_all_but_effects();
            if commands.is_empty() {
                self.shared.options.cancel.check()?;
                return self
                    .shared
                    .memo::<TestRuns>()
                    .conclude(&self.shared.options.tests)
                    .map(|()| positions);
            }
            self.run_effects(commands)?;
        }
    }

    /// One pass for all rules that have a subject.
    fn examine(&mut self) -> Result<()> {
        let mut steps: Vec<&mut Step> = self.steps.iter_mut().collect();
        steps.retain(|step| step.rule.as_ref().is_some_and(|rule| rule.parts().is_empty()));
        fn job(step: &Step) -> Option<Job<'_>> {
            let (rule, Demand { coverage, may_narrow }) = (step.rule.as_deref()?, step.demand);
            Some(Job {
                rule,
                coverage,
                is_restricted: step.extent == Extent::ChangedFiles,
                stays_in_folder: may_narrow
                    && coverage == Coverage::Configured
                    && !rule.check.joins_subjects()
                    && !rule.check.has_effects(),
            })
        }
        let rules: Vec<Job> = steps.iter().filter_map(|step| job(step)).collect();
        let found = pass::run(self.shared, &rules)?;
        steps.into_iter().zip(found).for_each(|(step, found)| step.found = found);
        Ok(())
    }

    fn add(&mut self, binding: &Binding, asked: Demand) -> usize {
        let header = self.shared.graph.header(&binding.rule);
        let is_for_gate = asked.coverage == Coverage::Gate || header.is_gate_only();
        let is_exhaustive = is_for_gate && header.is_exhaustive() && !self.shared.options.edits;
        let demand =
            Demand { coverage: if is_exhaustive { Coverage::Exhaustive } else { asked.coverage }, ..asked };
        if let Some(&position) = self.positions.get(&(binding.clone(), demand)) {
            return position;
        }
        let mut step = Step {
            rule: None,
            demand,
            extent: Extent::Whole,
            needs: Vec::new(),
            parts: Vec::new(),
            found: Found::default(),
            verdict: None,
            is_asked_for: false,
        };
        let id = binding.rule.as_str();
        match admit(self.shared, binding) {
            Ok(Ok(rule)) => self.schedule(&mut step, binding, rule, asked, demand),
            Ok(Err(mut verdict)) => {
                let is_built_in = self.shared.graph.definition(id).is_ok_and(|rule| rule.is_built_in());
                self.shared
                    .files
                    .faults
                    .attribute(&mut verdict, is_built_in && demand.coverage == Coverage::Configured);
                if verdict.outcome == Outcome::Pass {
                    verdict.outcome = Outcome::Skipped;
                }
                step.verdict = Some(self.described(*verdict));
            }
            Err(error) => {
                step.verdict = Some(Verdict::of(id, vec![Finding::unchecked(id, error.to_string())]))
            }
        }
        self.steps.push(step);
        self.positions.insert((binding.clone(), demand), self.steps.len() - 1);
        self.steps.len() - 1
    }

    /// Adds the needs and parts of a rule whose `when` holds. `asked` is what was asked of it, and `demand`
    /// what its own fields make of that.
    fn schedule(
        &mut self,
        step: &mut Step,
        binding: &Binding,
        rule: Arc<Rule>,
        asked: Demand,
        demand: Demand,
    ) {
        let options = &self.shared.options;
        step.extent = match &self.narrowing {
            _ if !demand.may_narrow || options.only_paths.is_none() => Extent::Whole,
            Some(narrowing) if rule.parts().is_empty() => narrowing.extent(&rule),
            _ if rule.is_local() || options.is_focused && rule.examines_files_apart() => Extent::ChangedFiles,
            _ => Extent::Whole,
        };
        if step.extent == Extent::Nothing {
            let verdict = outcomes::nothing_to_examine(&rule, "nothing that it looks at has changed");
            step.verdict = Some(self.described(verdict));
            return;
        }
        // A need is no part of what an exhaustive rule claims.
        let coverage = if asked.coverage == Coverage::Exhaustive { Coverage::Gate } else { asked.coverage };
        let of_needs = Demand { coverage, ..asked };
        // That a part passes on a few files says nothing of `any` or `not`.
        let weighs_parts = matches!(rule.check, Check::Composed(Combinator::Any | Combinator::Not, _));
        let is_narrowed = options.only_paths.is_some() && !options.edits || options.folder.is_some();
        let of_parts = Demand { may_narrow: demand.may_narrow && !(weighs_parts && is_narrowed), ..demand };
        step.needs = rule.needs.iter().map(|id| self.add(&self.inherit(binding, id), of_needs)).collect();
        step.parts = rule.parts().iter().map(|id| self.add(&self.inherit(binding, id), of_parts)).collect();
        step.rule = Some(rule);
    }

    /// A need or part takes those of a binding's parameters that it has too.
    fn inherit(&self, binding: &Binding, id: &str) -> Binding {
        let mut params = binding.params.clone();
        params.retain(|name, _| self.shared.graph.header(id).has_param(name));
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

    /// Gives the rules with effects that are now free to run.
    fn settle_all_but_effects(&mut self) -> Vec<(usize, Arc<Rule>)> {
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
                (None, check)
                    if check.has_effects()
                        && step.found.findings.is_empty()
                        && !step.found.items.is_empty() =>
                {
                    commands.push((index, rule));
                    continue;
                }
                (None, _) if step.found.is_in_other_languages => outcomes::nothing_to_examine(
                    &rule,
                    "its pattern is not code in the language of any of its files",
                ),
                (None, _) => outcomes::own(self.shared, &rule, std::mem::take(&mut step.found)),
            };
            self.settle(index, &rule, verdict);
        }
        commands
    }

    /// On threads of their own: a slow command must not hold up other calls' use of the shared pool.
    fn run_effects(&mut self, commands: Vec<(usize, Arc<Rule>)>) -> Result<()> {
        let pool = process::own_workers(rayon::current_num_threads())?;
        let jobs: Vec<_> = commands
            .into_iter()
            .map(|(index, rule)| (index, std::mem::take(&mut self.steps[index].found.items), rule))
            .collect();
        let shared = self.shared;
        let run = |(index, subjects, rule): (usize, _, Arc<Rule>)| {
            let Check::Command(check) = &rule.check else { return None };
            Some((index, command::run(shared, &rule, check, subjects), rule))
        };
        // Tests may use the service's port or its data, so it starts after them, and serves one probe at a time.
        let (proofs, jobs): (Vec<_>, Vec<_>) =
            jobs.into_iter().partition(|(.., rule)| matches!(rule.check, Check::Proof(_)));
        let mut verdicts = pool.install(|| jobs.into_par_iter().filter_map(run).collect::<Vec<_>>());
        let is_worth_it = !shared.memo::<TestRuns>().is_still_running();
        for (index, _, rule) in proofs {
            let Check::Proof(check) = &rule.check else { continue };
            let verdict = match is_worth_it {
                true => proof_checks::run(shared, &rule, check),
                false => Verdict::new(rule.id.clone(), Outcome::NotRun),
            };
            verdicts.push((index, verdict, rule));
        }
        proof_checks::stop_services(shared);
        for (index, verdict, rule) in verdicts {
            self.settle(index, &rule, verdict);
        }
        Ok(())
    }

    fn settle(&mut self, index: usize, rule: &Rule, mut verdict: Verdict) {
        self.shared.files.faults.attribute(&mut verdict, rule.forgives_limits());
        drop_repeats(&mut verdict.findings);
        let step = &self.steps[index];
        let of_parts = step.parts.iter().filter_map(|&part| self.steps[part].verdict.as_ref());
        verdict.omitted.extend(of_parts.flat_map(|part| &part.omitted).cloned());
        verdict.omitted.extend(gaps::passed_over_by_facts(self.shared, rule));
        if step.demand.coverage != Coverage::Configured {
            verdict.omitted.extend(gaps::hidden_from_facts(self.shared, rule));
        }
        verdict.omitted.sort();
        verdict.omitted.dedup();
        verdict.left_out = left_out::count(&verdict.omitted);
        // Were a part to fail for what it left out, `not` would hold because of it.
        if step.demand.coverage != Coverage::Configured && step.is_asked_for {
            outcomes::fail_for_omissions(&mut verdict);
        }
        if rule.url.is_some() {
            verdict.url.clone_from(&rule.url);
            verdict.findings.iter_mut().for_each(|finding| finding.url.clone_from(&rule.url));
        }
        let exemptions = self.exemptions.as_mut().filter(|_| self.steps[index].is_asked_for);
        // A rule that is off everywhere runs only because something named it, and must then be able to fail.
        if exemptions.is_none() || rule.is_off() {
            let silenced = verdict.findings.iter_mut().filter(|finding| finding.severity == Severity::Off);
            silenced.for_each(|finding| finding.severity = Severity::Error);
        }
        if let Some(exemptions) = exemptions {
            verdict.findings.retain(|finding| finding.severity != Severity::Off);
            if let Some(folder) = &self.shared.options.folder {
                verdict.findings.retain(|finding| {
                    finding.unchecked
                        || finding.path.as_deref().is_none_or(|path| is_in(path, folder.as_str()))
                });
            }
            self.suppressions.apply(rule, &mut verdict.findings);
            exemptions.apply(rule, &mut verdict.findings);
            if verdict.outcome == Outcome::Fail && verdict.findings.is_empty() {
                verdict.outcome = Outcome::Pass;
            }
        }
        self.steps[index].verdict = Some(self.described(verdict));
    }
}

/// What several items say alike of one line, as where services share an anchor, is said once.
fn drop_repeats(findings: &mut Vec<Finding>) {
    let mut seen = HashSet::new();
    findings.retain(|finding| {
        let is_from_item = finding.line.is_some() && finding.end_line.is_none() && finding.edit.is_none();
        !is_from_item
            || seen.insert((finding.path.clone(), finding.line, finding.column, finding.message.clone()))
    });
}
