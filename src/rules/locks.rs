//! Refuses whatever a later layer does to weaken a locked rule.

use serde::Deserialize;

use super::definition::Origin;
use super::graph::RuleGraph;
use super::inputs::{Input, Owner};
use super::rule::Check;
use crate::config::Mistake;
use crate::config::settings::Severity;
use crate::error::Problem;

impl RuleGraph {
    pub(super) fn broken_locks(&self) -> Vec<Problem> {
        let locks = self.definitions().filter_map(|(id, rule)| Some((id, rule.lock()?)));
        locks.flat_map(|(id, lock)| self.breaches(id, lock)).collect()
    }

    fn breaches(&self, id: &str, lock: &Origin) -> Vec<Problem> {
        let is_later = |origin: &Origin| origin.source.rank > lock.source.rank;
        let (later, binding): (Vec<Input>, Vec<Input>) =
            self.inputs(id).into_iter().partition(|input| is_later(&input.origin));
        let refusal =
            |what: &str| format!("`{id}` is locked by {}:{}, so {what}", lock.source.name, lock.line());
        let help = "remove this, or ask the owner of that file";
        let weakens = |input: &&Input| {
            let settled = binding
                .iter()
                .rev()
                .find(|earlier| earlier.name == input.name)
                .map(|earlier| earlier.origin.tree());
            if let Ok(severity) = Severity::deserialize(input.origin.tree())
                && input.key() == "severity"
            {
                return input.name.owner == Owner::Rule(id.to_owned())
                    && severity < self.severity_when_locked(id, lock);
            }
            // A setting that the locking layer left open is the repository's to fill in.
            settled != Some(input.origin.tree())
                && (!matches!(input.name.owner, Owner::Setting(_)) || settled.is_some())
                && input.key() != "proves"
        };
        let changed = later
            .iter()
            .filter(weakens)
            .map(|input| (&input.origin, format!("a later layer cannot set `{}`", input.name)));
        let waivers =
            self.reach.waivers.iter().filter(|placed| placed.waiver.rule == id && is_later(&placed.origin));
        let breaches =
            changed.chain(waivers.map(|placed| (&placed.origin, "a later layer cannot waive it".to_owned())));
        let mut problems: Vec<_> = breaches
            .map(|(origin, what)| origin.report(Mistake::new("", refusal(&what)).with_help(help)))
            .collect();
        if let Ok(rule) = self.rule(id)
            && let Check::Template(name) = &rule.check
            && let Some(own) = self.config.templates.source_of(name).filter(|own| own.rank > lock.source.rank)
        {
            problems.push(
                Problem::new(&own.file, own.text.clone(), 0..0, refusal("its template cannot be replaced"))
                    .with_help(help),
            );
        }
        problems
    }

    fn severity_when_locked(&self, id: &str, lock: &Origin) -> Severity {
        let origins = self
            .lineage(id)
            .flat_map(|rule| rule.origins.iter().rev())
            .filter(|origin| origin.source.rank <= lock.source.rank);
        origins
            .filter_map(|origin| Severity::deserialize(origin.tree().get("severity")?).ok())
            .next()
            .unwrap_or_default()
    }
}
