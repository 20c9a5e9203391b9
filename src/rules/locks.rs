//! Finds whatever a later layer does to weaken a locked rule.

use serde::Deserialize;

use super::definition::Origin;
use super::edges::Node;
use super::graph::RuleGraph;
use super::inputs::{Input, Owner};
use super::rule::{Check, TemplateCheck};
use super::set_aside::{Cause, SetAside};
use crate::config::settings::Severity;
use crate::config::{LayerKind, Passage};
use crate::text;

/// The passage to leave out, and what to say about that.
pub(super) struct Breach {
    pub passage: Passage,
    pub notice: SetAside,
}

struct Lock<'a> {
    id: &'a str,
    origin: &'a Origin,
}

impl Lock<'_> {
    fn binds(&self, origin: &Origin) -> bool {
        origin.source.rank > self.origin.source.rank
    }

    fn breach(
        &self,
        passage: Passage,
        (file, line): (&str, u32),
        is_in_repository: bool,
        what: &str,
    ) -> Breach {
        let (lock, lock_line) = (&self.origin.source.name, self.origin.line());
        let message = format!("`{}` is locked by {lock}:{lock_line}, so {what}", self.id);
        let notice = SetAside {
            cause: Cause::Locked,
            place: is_in_repository.then(|| (file.to_owned(), line)),
            message: if is_in_repository { message } else { format!("{file}:{line}: {message}") },
            help: "the check went on without this; remove it, or ask the owner of that file for a waiver",
        };
        Breach { passage, notice }
    }

    fn breach_at(&self, origin: &Origin, passage: Passage, what: &str) -> Breach {
        self.breach(passage, (&origin.source.name, origin.line()), origin.source.is_in_repository(), what)
    }
}

impl RuleGraph {
    /// Leaving these out may show more, which they hid or led to.
    pub(super) fn breaches(&self) -> Vec<Breach> {
        let locks = self.definitions().filter_map(|(id, rule)| Some(Lock { id, origin: rule.lock()? }));
        let of_lock = |lock: Lock| {
            let mut breaches = self.changes_under(&lock);
            if breaches.is_empty() {
                breaches.extend(self.replaced_template(&lock));
            }
            breaches.extend(self.waivers_of(&lock));
            breaches
        };
        locks.flat_map(of_lock).collect()
    }

    /// Only those nearest to the rule. A change can make it rest on the repository's own facts, which are
    /// no breach once that change is gone.
    fn changes_under(&self, lock: &Lock) -> Vec<Breach> {
        let (mut later, binding): (Vec<Input>, Vec<Input>) =
            self.inputs(lock.id).into_iter().partition(|input| lock.binds(&input.origin));
        later.retain(|input| self.weakens(lock, input, &binding));
        if later.is_empty() {
            return Vec::new();
        }
        let closure = self.closure(Node::Rule(lock.id));
        let distance = |input: &Input| {
            let node = match &input.name.owner {
                Owner::Rule(id) | Owner::FileCondition(id) | Owner::Overrides(id) => Node::Rule(id),
                Owner::Fact(name) => Node::Fact(name),
                Owner::Setting(_) => return usize::MAX,
            };
            closure.iter().position(|other| *other == node).unwrap_or(usize::MAX)
        };
        let nearest = later.iter().map(distance).min();
        let breach = |input: &Input| {
            let Origin { source, pointer } = &input.origin;
            // What is left of a rule or fact without one of its fields may make no sense.
            let whole = if input.name.field.is_empty() { pointer } else { text::dir_name(pointer) };
            let passage = Origin { source: source.clone(), pointer: whole.to_owned() }.passage();
            lock.breach_at(&input.origin, passage, &format!("a later layer cannot set `{}`", input.name))
        };
        later.iter().filter(|input| Some(distance(input)) == nearest).map(breach).collect()
    }

    fn weakens(&self, lock: &Lock, input: &Input, binding: &[Input]) -> bool {
        let (written, owner) = (input.origin.tree(), &input.name.owner);
        if let Owner::Overrides(id) = owner {
            // Its paths are an input too, and may serve other rules.
            return self.overrides_of(id).any(|change| change.pointer == input.origin.pointer);
        }
        if let Ok(severity) = Severity::deserialize(written)
            && input.key() == "severity"
        {
            return *owner == Owner::Rule(lock.id.to_owned()) && severity < self.severity_when_locked(lock);
        }
        let settled =
            binding.iter().rfind(|earlier| earlier.name == input.name).map(|earlier| earlier.origin.tree());
        // A setting that the locking layer left open is the repository's to fill in.
        settled != Some(written)
            && (!matches!(owner, Owner::Setting(_)) || settled.is_some())
            && input.key() != "proves"
    }

    /// The user's layer may exempt named repositories from a lock that it inherits.
    fn waivers_of(&self, lock: &Lock) -> Vec<Breach> {
        let breaches = self.reach.waivers.iter().filter(|placed| {
            let is_granted = placed.origin.source.kind == LayerKind::User && placed.waiver.repos.is_some();
            placed.waiver.rule == lock.id && lock.binds(&placed.origin) && !is_granted
        });
        breaches
            .map(|placed| {
                lock.breach_at(&placed.origin, placed.origin.passage(), "a later layer cannot waive it")
            })
            .collect()
    }

    fn replaced_template(&self, lock: &Lock) -> Option<Breach> {
        let rule = self.rule(lock.id).ok()?;
        let Check::Template(TemplateCheck { name, .. }) = &rule.check else { return None };
        let parts = self.config.templates.with_parts(name);
        let template = self.config.layers().templates().iter().rfind(|template| {
            template.own.rank > lock.origin.source.rank && parts.contains_key(template.name.as_str())
        })?;
        let passage = Passage::Template { rank: template.own.rank, name: template.name.clone() };
        let place = (template.own.file.as_str(), 1);
        Some(lock.breach(passage, place, template.is_in_repository, "its template cannot be replaced"))
    }

    fn severity_when_locked(&self, lock: &Lock) -> Severity {
        let origins = self.lineage(lock.id).flat_map(|rule| rule.origins.iter().rev());
        origins
            .filter(|origin| !lock.binds(origin))
            .find_map(|origin| Severity::deserialize(origin.tree().get("severity")?).ok())
            .unwrap_or_default()
    }
}
