//! What a change took away from the gates, for amendments and for `check --base`.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::settings::Severity;
use crate::engine::Finding;
use crate::error::Result;
use crate::gate::change::GateChange;
use crate::gate::fingerprint::Fingerprint;
use crate::gate::ledger::{Amendment, Ledger, Pin, PinnedItem, PinnedRule, Receipt};
use crate::gate::phase_gate::{Gate, Stage};
use crate::gate::placeholder::{has_real_task, is_placeholder};
use crate::gate::records::RecordedPlans;
use crate::gate::regression::restore_or_amend;
use crate::gate::suite::TESTS_PASS;
use crate::plan::{self, PhaseId, PlanKey, Wording};
use crate::repo::{Repo, RepoPath};
use crate::rules::{Binding, RuleGraph};

pub struct GateLoss {
    pub plan: RepoPath,
    pub phase: PhaseId,
    pub change: GateChange,
    pub grounds: Grounds,
    pub path: RepoPath,
}

#[derive(Default)]
pub struct GateLosses {
    pub since_base: Vec<GateLoss>,
    /// What the change itself first pinned and then let go, which the base never asked for.
    pub since_pinned: Vec<GateLoss>,
    pub had_pins: bool,
}

pub enum Grounds {
    Recorded(Amendment),
    /// Nothing was pinned, so none was needed.
    NotPinned,
    Missing,
    /// The rule differs from its pin, which an amendment would have renewed.
    NotAmended,
}

impl GateLoss {
    pub fn finding(&self, rule: &str) -> Finding {
        let (severity, said) = match &self.grounds {
            Grounds::Recorded(Amendment { reason, .. }) => {
                (Severity::Warning, format!(", because: {reason}"))
            }
            Grounds::NotPinned => (Severity::Warning, String::new()),
            Grounds::Missing | Grounds::NotAmended => {
                (Severity::Error, ", with no reason on the record".to_owned())
            }
        };
        let message = format!("this change weakens phase {}: it {}{said}", self.phase, self.change);
        let help = matches!(self.grounds, Grounds::NotAmended).then(|| restore_or_amend(self.phase).into());
        Finding { path: Some(self.path.as_str().into()), help, ..Finding::new(rule, severity, message) }
    }
}

/// Each way in which a later pin asks less than an earlier one. Each comes with the ledger that it is from.
pub fn between(
    (old, old_ledger): (&Pin, &Ledger),
    (new, new_ledger): (&Pin, &Ledger),
    graph: &RuleGraph,
) -> Vec<GateChange> {
    let gates = &graph.config.settings.gates;
    let is_redefined = |was: &PinnedRule, is: &PinnedRule| match (&was.layer, &is.layer) {
        (Some(then), Some(now)) if then != now => {
            let (then, now) = (old_ledger.layer(then), new_ledger.layer(now));
            redefines(then, now, &was.rule, graph) || !then.new_exclusions(now).is_empty()
        }
        (then, now) => then != now || was.digest != is.digest,
    };
    let of_item = |was: &PinnedItem, is: Option<&PinnedItem>| {
        let item = was.name();
        let Some(is) = is.filter(|is| was.path.is_none() || was.path == is.path) else {
            return Some(GateChange::ItemRemoved { item });
        };
        let is_kept = |rule: &&PinnedRule| {
            old.receipt.is_none() && was.is_offered(rule)
                || is.rules.iter().any(|other| other.is_for(&rule.binding()) && !is_redefined(rule, other))
        };
        match was.rules.iter().find(|rule| !is_kept(rule)).map(|lost| lost.rule.clone()) {
            _ if is.waived.is_some() => Some(GateChange::ItemWaived { item }),
            Some(rule) if is.rules.iter().any(|other| other.rule == rule) => {
                Some(GateChange::RuleChanged { item, rule })
            }
            Some(rule) => Some(GateChange::RuleUnbound { item, rule }),
            None if was.text == is.text || Wording::of(&was.text, gates) == Wording::of(&is.text, gates) => {
                None
            }
            None => Some(GateChange::ItemEdited { item, text: is.text.clone(), rule: None }),
        }
    };
    let pairs = plan::pair(&old.names(), &new.names().iter().collect::<Vec<_>>(), gates);
    let due_now =
        || new.items.iter().filter(|item| item.waived.is_none()).map(|item| (item.list, item.text.as_str()));
    let is_replaced = |was: &PinnedItem, pair: Option<usize>| {
        pair.is_none() && is_placeholder(&was.text, graph) && has_real_task(due_now(), graph)
    };
    let due =
        old.items.iter().zip(pairs).filter(|(was, pair)| was.waived.is_none() && !is_replaced(was, *pair));
    let dropped = old.dependencies.iter().filter(|id| !new.dependencies.contains(id));
    let receipts = old.receipt.iter().zip(&new.receipt);
    let tests = receipts.flat_map(|(was, is)| was.tests.difference(&is.tests)).cloned();
    let is_excused = new.failing_tests_waived.is_some() && old.failing_tests_waived.is_none();
    (due.filter_map(|(was, pair)| of_item(was, pair.map(|at| &new.items[at]))))
        .chain(dropped.map(|id| GateChange::DependencyDropped { on: *id }))
        .chain(tests.map(|test| GateChange::TestDropped { test }))
        .chain(is_excused.then(|| GateChange::ItemWaived { item: plan::ItemName::of(TESTS_PASS) }))
        .chain((new.allow_attested && !old.allow_attested).then_some(GateChange::AttestingAllowed))
        .chain((old.receipt.is_some() && new.receipt.is_none()).then_some(GateChange::Reopened))
        .collect()
}

fn redefines(then: &Fingerprint, now: &Fingerprint, rule: &str, graph: &RuleGraph) -> bool {
    then.redefinition(now, rule, graph).is_some()
}

/// The gates of one state of the repository, as the plan has them and as the ledger does.
struct GateSet {
    plan_file: RepoPath,
    ledger_path: RepoPath,
    written: BTreeMap<PhaseId, (Pin, Stage)>,
    ledger: Ledger,
    layer: Fingerprint,
}

impl GateSet {
    fn read((repo, graph): (&Repo, &RuleGraph), plans: &RecordedPlans, key: &PlanKey) -> Result<Self> {
        let records = plans.read(key)?;
        let mut set = Self {
            plan_file: graph.config.settings.project_defaults.phases_file.clone(),
            ledger_path: Ledger::path(key)?,
            written: BTreeMap::new(),
            ledger: records.ledger().clone(),
            layer: Fingerprint::of(graph, repo),
        };
        let Some(project) = records.project() else { return Ok(set) };
        set.plan_file = project.plan().path.clone();
        for phase in &project.plan().phases {
            let gate = Gate::of(project, phase.id)?;
            let unpinned = |Binding { rule, params }| PinnedRule { rule, params, ..PinnedRule::default() };
            let items =
                gate.requirements.iter().filter(|requirement| requirement.is_written()).map(|requirement| {
                    let rules = requirement.written_bindings(graph).into_iter().map(unpinned).collect();
                    PinnedItem { text: requirement.name.text.clone(), ..requirement.to_pinned(rules) }
                });
            let pin = Pin {
                name: phase.name.clone(),
                receipt: phase.is_locked().then(Receipt::default),
                allow_attested: project.gates().allow_attested,
                dependencies: phase.dependencies.clone(),
                items: items.collect(),
                ..Pin::default()
            };
            set.written.insert(phase.id, (pin, gate.stage));
        }
        Ok(set)
    }

    fn is_redefined(&self, rule: &PinnedRule, graph: &RuleGraph) -> bool {
        rule.layer.as_ref().is_none_or(|id| redefines(self.ledger.layer(id), &self.layer, &rule.rule, graph))
    }
}

/// What every gate has lost between two states of a repository.
pub fn losses(earlier: (&Repo, &RuleGraph), later: (&Repo, &RuleGraph)) -> GateLosses {
    let mut losses = GateLosses::default();
    let (old_view, new_view) = (earlier.1.config.plan_view(earlier.0), later.1.config.plan_view(later.0));
    // A plan that could not be read at the base asked nothing, and one that cannot now is reported already.
    let (Ok(old), Ok(new)) = (RecordedPlans::of(&old_view, earlier.1), RecordedPlans::of(&new_view, later.1))
    else {
        return losses;
    };
    let of_plan = |key: &PlanKey| {
        Some((GateSet::read(earlier, &old, key).ok()?, GateSet::read(later, &new, key).ok()?))
    };
    let keys: BTreeSet<&PlanKey> = old.keys().iter().chain(new.keys()).collect();
    for (old, new) in keys.into_iter().filter_map(of_plan) {
        let since_base = losses_of_plan(&old, &new, later.1);
        losses.since_pinned.extend(let_go(&old, &new, &since_base, later.1));
        losses.since_base.extend(since_base);
        losses.had_pins |= !old.ledger.phases.is_empty();
    }
    losses
}

/// The new amendments that explain none of the `known` losses, and the new waivers that have no amendment.
fn let_go(old: &GateSet, new: &GateSet, known: &[GateLoss], graph: &RuleGraph) -> Vec<GateLoss> {
    let gates = &graph.config.settings.gates;
    let loss = |phase, change, grounds| GateLoss {
        plan: new.plan_file.clone(),
        phase,
        change,
        grounds,
        path: new.ledger_path.clone(),
    };
    let is_known = |amendment: &&Amendment| {
        known
            .iter()
            .any(|loss| loss.phase == amendment.phase && amendment.change.explains(&loss.change, gates))
    };
    let recorded = new.ledger.amendments_since(&old.ledger).filter(|one| !one.unpinned && !is_known(one));
    let mut losses: Vec<GateLoss> =
        recorded.map(|one| loss(one.phase, one.change.clone(), Grounds::Recorded(one.clone()))).collect();
    let waived_before: BTreeSet<_> = old
        .ledger
        .phases
        .values()
        .flat_map(|pin| &pin.items)
        .filter_map(|item| Some((&item.text, item.waived.as_ref()?)))
        .collect();
    for (id, pin) in &new.ledger.phases {
        let is_new = |item: &&PinnedItem| {
            item.waived.as_ref().is_some_and(|reason| !waived_before.contains(&(&item.text, reason)))
        };
        for item in pin.items.iter().filter(is_new) {
            let change = GateChange::ItemWaived { item: item.name() };
            if !known
                .iter()
                .chain(&losses)
                .any(|loss| loss.phase == *id && loss.change.explains(&change, gates))
            {
                losses.push(loss(*id, change, Grounds::Missing));
            }
        }
    }
    losses
}

fn losses_of_plan(old: &GateSet, new: &GateSet, graph: &RuleGraph) -> Vec<GateLoss> {
    let compare = |id: PhaseId, was: &Pin, is: Option<&Pin>| {
        let changes = match is {
            Some(is) => between((was, &old.ledger), (is, &new.ledger), graph),
            None => vec![GateChange::PhaseRemoved { name: was.name.clone() }],
        };
        changes.into_iter().map(move |change| (id, change))
    };
    let (mut from_plan, mut from_ledger, nothing) = (BTreeSet::new(), BTreeSet::new(), Pin::default());
    for (id, (pin, stage)) in &old.written {
        let now = new.written.get(id);
        from_plan.extend(compare(*id, pin, now.map(|(pin, _)| pin)));
        if *stage == Stage::Open
            && now.is_some_and(|(_, stage)| !matches!(stage, Stage::Open | Stage::Receipted))
        {
            from_ledger.insert((*id, GateChange::LockedByHand));
        }
    }
    for (id, pin) in &old.ledger.phases {
        let unpinned = new.written.contains_key(id).then_some(&nothing);
        from_ledger.extend(compare(*id, pin, new.ledger.successor(*id, pin).or(unpinned)));
    }
    let redefined = redefined(old, new, graph);
    let recent: Vec<&Amendment> = new.ledger.amendments_since(&old.ledger).collect();
    let loss = |found: &(PhaseId, GateChange)| {
        let ((phase, change), gates) = (found.clone(), &graph.config.settings.gates);
        let amendment = recent.iter().rfind(|one| one.phase == phase && one.change.explains(&change, gates));
        let (grounds, path) = match amendment {
            _ if redefined.contains(found) => (Grounds::NotAmended, &new.ledger_path),
            Some(amendment) => (Grounds::Recorded((*amendment).clone()), &new.ledger_path),
            None if from_ledger.contains(found) => (Grounds::Missing, &new.ledger_path),
            None => (Grounds::NotPinned, &new.plan_file),
        };
        GateLoss { plan: new.plan_file.clone(), phase, change, grounds, path: path.clone() }
    };
    from_plan
        .iter()
        .chain(&from_ledger)
        .chain(&redefined)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .map(loss)
        .collect()
}

/// The rules that differ from their pins, where this change has touched them.
fn redefined(old: &GateSet, new: &GateSet, graph: &RuleGraph) -> BTreeSet<(PhaseId, GateChange)> {
    let mut found = BTreeSet::new();
    for (id, pin) in &new.ledger.phases {
        for item in pin.items.iter().filter(|item| item.waived.is_none()) {
            let is_new = |rule: &&PinnedRule| {
                redefines(&old.layer, &new.layer, &rule.rule, graph) && new.is_redefined(rule, graph)
            };
            let change = |rule: &PinnedRule| {
                (*id, GateChange::RuleChanged { item: item.name(), rule: rule.rule.clone() })
            };
            found.extend(item.rules.iter().filter(is_new).map(change));
        }
    }
    found
}
