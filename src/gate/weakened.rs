//! What a change took away from the gates, for amendments and for `check --base`.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::gate::Gate;
use super::judge::written_bindings;
use super::ledger::{Ledger, Pin, Pinned, PinnedRule, Receipt};
use super::model::{PhaseId, item_key, quoted};
use super::regression::{managed, restore_or_amend};
use crate::config::settings::Severity;
use crate::engine::{Finding, Run};
use crate::error::Result;
use crate::repo::{Repo, RepoPath};
use crate::rules::{Binding, RuleGraph};

/// Each way in which the new gate asks less than the old.
pub(super) fn between(old: &Pin, new: Option<&Pin>) -> Vec<String> {
    let Some(new) = new else { return vec![format!("removed the phase `{}`", old.name)] };
    // An item that named no file is still there if it now names one.
    let any_path = new.items.iter().map(|item| ((item_key(&item.text), None), item));
    let own_path = new.items.iter().map(|item| ((item_key(&item.text), item.path.clone()), item));
    let items: FxHashMap<(String, Option<String>), &Pinned> = any_path.chain(own_path).collect();
    let of_item = |old: &Pinned| {
        let Some(new) = items.get(&(item_key(&old.text), old.path.clone())) else {
            return Some(format!("removed {}", quoted(&old.text)));
        };
        let lost = old.rules.iter().find(|rule| !new.rules.contains(rule));
        match lost.map(|lost| (&lost.rule, new.rules.iter().any(|rule| rule.rule == lost.rule))) {
            _ if new.waived.is_some() => Some(format!("waived {}", quoted(&old.text))),
            Some((rule, true)) => Some(changed_rule(rule, old)),
            Some((rule, false)) => Some(format!("unbound {} from `{rule}`", quoted(&old.text))),
            None => None,
        }
    };
    let dropped = old.dependencies.iter().filter(|id| !new.dependencies.contains(id));
    (old.items.iter().filter(|item| item.waived.is_none()).filter_map(of_item))
        .chain(dropped.map(|id| format!("dropped the dependency on phase {id}")))
        .chain((new.allow_attested && !old.allow_attested).then(|| "allowed attested items".to_owned()))
        .chain((old.receipt.is_some() && new.receipt.is_none()).then(|| "reopened the phase".to_owned()))
        .collect()
}

fn changed_rule(rule: &str, item: &Pinned) -> String {
    format!("changed the rule `{rule}` of {}", quoted(&item.text))
}

/// The pinned rules that differ from their pins, unless they did so in the same way at the base.
fn redefined(
    old: (&Ledger, &RuleGraph),
    (lock, graph): (&Ledger, &RuleGraph),
) -> BTreeSet<(PhaseId, String)> {
    let old_items = old.0.phases.values().flat_map(|pin| &pin.items);
    let earlier: Vec<PinnedRule> =
        old_items.flat_map(|item| item.redefined(old.1)).map(|rule| rule.as_in(old.1)).collect();
    let mut changes = BTreeSet::new();
    for (id, item) in lock.phases.iter().flat_map(|(id, pin)| pin.items.iter().map(|item| (*id, item))) {
        let rules = item.redefined(graph).filter(|rule| !earlier.contains(&rule.as_in(graph)));
        changes.extend(rules.map(|rule| (id, changed_rule(&rule.rule, item))));
    }
    changes
}

/// The gates as the plan has them, and as the lock file does.
struct Gates {
    plan_file: RepoPath,
    written: BTreeMap<PhaseId, Pin>,
    lock: Ledger,
}

impl Gates {
    fn read(repo: &Repo, graph: &RuleGraph) -> Result<Self> {
        let (lock, plan_file) =
            (Ledger::read(repo)?, graph.config.settings.project_defaults.phases_file.clone());
        let Some(project) = managed(repo, &graph.config, lock.clone())? else {
            return Ok(Self { plan_file, written: BTreeMap::new(), lock });
        };
        let mut written = BTreeMap::new();
        for phase in &project.plan.phases {
            let gate = Gate::of(&project, phase.id)?;
            let pinned = |Binding { rule, params }| PinnedRule { rule, params, digest: None };
            let items = gate.items.iter().filter(|item| item.is_written());
            let items = items
                .map(|item| item.to_pinned(written_bindings(graph, item).into_iter().map(pinned).collect()));
            let pin = Pin {
                name: phase.name.clone(),
                receipt: phase.is_locked().then(Receipt::default),
                allow_attested: graph.config.settings.gates.allow_attested,
                dependencies: phase.dependencies.clone(),
                items: items.collect(),
            };
            written.insert(phase.id, pin);
        }
        Ok(Self { plan_file: project.plan.source.path, written, lock })
    }
}

/// What every gate has lost since a base, as findings of `rule`.
pub fn weakened(rule: &str, (base, old_graph): (&Repo, &RuleGraph), run: &Run) -> Vec<Finding> {
    // A plan that could not be read at the base asked nothing, and one that cannot now is reported already.
    let (Ok(old), Ok(new)) = (Gates::read(base, old_graph), Gates::read(run.repo(), run.graph())) else {
        return Vec::new();
    };
    // The value says whether the lock file lost it too.
    let mut losses = BTreeMap::<(PhaseId, String), bool>::new();
    for (id, pin) in &old.written {
        losses.extend(between(pin, new.written.get(id)).into_iter().map(|change| ((*id, change), false)));
    }
    for (id, pin) in &old.lock.phases {
        let unpinned = new.written.contains_key(id).then(Pin::default);
        // Overwriting a plan gives its receipts new ids.
        let moved = || new.lock.phases.values().find(|other| pin.receipt.is_some() && *other == pin);
        let kept = new.lock.phases.get(id);
        losses.extend(
            between(pin, kept.filter(|kept| *kept == pin).or_else(moved).or(kept).or(unpinned.as_ref()))
                .into_iter()
                .map(|change| ((*id, change), true)),
        );
    }
    // An amendment pins the rule anew, so one that still differs has no reason on the record.
    let redefined = redefined((&old.lock, old_graph), (&new.lock, run.graph()));
    losses.extend(redefined.iter().map(|loss| (loss.clone(), true)));
    let recent: Vec<_> =
        new.lock.amendments.iter().filter(|amendment| !old.lock.amendments.contains(amendment)).collect();
    let finding = |((id, change), unpinned): ((PhaseId, String), bool)| {
        let subject = change.split('`').nth(1).unwrap_or(&change);
        let amendment =
            recent.iter().rfind(|amendment| amendment.phase == id && amendment.change.contains(subject));
        let is_redefined = redefined.contains(&(id, change.clone()));
        let (severity, said) = match amendment.filter(|_| !is_redefined) {
            Some(amendment) => (Severity::Warning, format!(", because: {}", amendment.reason)),
            None if unpinned => (Severity::Error, ", with no reason on the record".to_owned()),
            None => (Severity::Warning, String::new()),
        };
        let path = if unpinned { Ledger::path() } else { new.plan_file.clone() };
        let message = format!("this change weakens phase {id}: it {change}{said}");
        let help = is_redefined.then(|| restore_or_amend(id).into());
        Finding { path: Some(path.as_str().into()), help, ..Finding::new(rule, severity, message) }
    };
    losses.into_iter().map(finding).collect()
}
