//! Computes each fact once, when something first asks for it.

use std::collections::HashSet;

use minijinja::value::ValueKind;

use super::budget;
use super::pass::{self, Job};
use super::shared::Shared;
use super::surroundings::KnownFact;
use super::view::View;
use crate::error::{Code, Error, Result};
use crate::rules::{Fact, FactSource, Rule};
use crate::stack::{AnyFact, AnyValue};
use crate::template::{self, Value};
use crate::testing::Workplace;

/// `asker` is the fact that is being computed, if any.
pub(super) fn view<'a>(shared: &'a Shared, asker: Option<&'static dyn AnyFact>) -> View<'a> {
    View { shared, asker, supply: typed }
}

impl Shared {
    /// Where to start a program: in the repository, or in its scratch copy, which is made if need be.
    pub fn workplace(&self) -> Result<Workplace> {
        match &self.options.tests.scratch {
            Some(scratch) => scratch.order(&view(self, None))?.workplace(&self.options.cancel),
            None => Ok(Workplace::in_place(self.files.repo.root())),
        }
    }
}

pub(super) fn typed(shared: &Shared, fact: &'static dyn AnyFact) -> Result<AnyValue> {
    let name = shared.graph.built_in_fact(fact.name());
    let known = &shared.facts[shared.graph.fact_position(name)?];
    let slot = &known.typed;
    if let Some(known) = slot.get() {
        return known.clone();
    }
    let written = || match shared.graph.fact_data(fact.name()) {
        Some(data) => Ok(data),
        None => value(shared, name)
            .and_then(|value| template::to_tree(&value))
            .map_err(|cause| Error::new(Code::INVALID_CONFIG, cause)),
    };
    let supplied = fact.supply(&view(shared, Some(fact)), &written);
    known.may_have_read_change.get_or_init(|| shared.files.has_read_change());
    slot.get_or_init(|| supplied).clone()
}

pub(super) fn value(shared: &Shared, name: &str) -> Result<Value, String> {
    let (index, fact) = shared.graph.fact(name).map_err(|error| error.to_string())?;
    let slot = &shared.facts[index].value;
    if let Some(known) = slot.get() {
        return known.clone();
    }
    // Computed outside the lock: that may use the pool, whose threads may be asking for this fact too.
    let computed = compute(shared, fact, &shared.facts[index])
        .map_err(|cause| if cause.starts_with("facts.") { cause } else { format!("facts.{name}: {cause}") });
    slot.get_or_init(|| computed).clone()
}

fn compute(shared: &Shared, fact: &Fact, known: &KnownFact) -> Result<Value, String> {
    let applies = fact.when.as_ref().map_or(Ok(true), |when| when.holds(shared.globals.clone()))?;
    match &fact.source {
        FactSource::Collected { .. } if !applies => Ok(Vec::<Value>::new().into()),
        _ if !applies => Ok(Value::from(())),
        FactSource::Data(data) => Ok(data.clone()),
        FactSource::Computed(fact) => {
            Ok(fact.show(&typed(shared, *fact).map_err(|error| shared.files.faults.describe(&error))?))
        }
        FactSource::Value(expression) => {
            let value = expression.eval(shared.globals.clone())?;
            if !fact.is_built_in {
                budget::spend_on_fact(shared, &value)?;
            }
            settled(value)
        }
        FactSource::Collected { rule, flatten, unique } => collect(shared, rule, known, *flatten, *unique),
    }
}

/// A lazy sequence would be computed again by everything that reads it.
fn settled(value: Value) -> Result<Value, String> {
    match value.kind() {
        ValueKind::Undefined => Ok(Value::from(())),
        ValueKind::Iterable => Ok(items(&value).into()),
        _ => Ok(value),
    }
}

fn items(list: &Value) -> Vec<Value> {
    list.try_iter().into_iter().flatten().collect()
}

fn collect(
    shared: &Shared,
    rule: &Rule,
    known: &KnownFact,
    flatten: bool,
    unique: bool,
) -> Result<Value, String> {
    let found =
        pass::run(shared, &[Job::whole(rule)]).map_err(|error| error.to_string())?.pop().unwrap_or_default();
    if let Some(finding) = found.findings.first() {
        return Err(finding
            .place()
            .map_or_else(|| finding.message.to_string(), |place| format!("{place}: {}", finding.message)));
    }
    known.omitted.get_or_init(|| found.omitted);
    let mut values = Vec::with_capacity(found.items.len());
    for item in found.items {
        match item.value.kind() {
            ValueKind::Seq | ValueKind::Iterable if flatten => values.extend(items(&item.value)),
            ValueKind::None | ValueKind::Undefined => {}
            _ => values.push(settled(item.value)?),
        }
    }
    if unique {
        let mut seen = HashSet::new();
        values.retain(|value| seen.insert(value.clone()));
    }
    Ok(values.into())
}
