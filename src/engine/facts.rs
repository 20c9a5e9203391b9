//! Computes each fact once, when something first asks for it.

use std::collections::HashSet;
use std::sync::OnceLock;

use minijinja::value::ValueKind;

use super::view::View;
use super::{Shared, invalid, pass};
use crate::error::Result;
use crate::rules::{Fact, FactSource, Rule, RuleGraph};
use crate::stack::{AnyFact, AnyValue};
use crate::template::{self, Value};

pub(super) struct Memo(Vec<Known>);

/// One fact as expressions see it, and as Rust does. Each is worked out only if it is asked for.
#[derive(Default)]
struct Known {
    value: OnceLock<Result<Value, String>>,
    typed: OnceLock<Result<AnyValue>>,
}

impl Memo {
    pub fn new(graph: &RuleGraph) -> Self {
        Self(graph.fact_definitions().map(|_| Known::default()).collect())
    }
}

pub(super) fn typed(shared: &Shared, fact: &'static dyn AnyFact) -> Result<AnyValue> {
    let name = fact.name();
    let slot = &shared.facts.0[shared.graph.fact_position(name)?].typed;
    if let Some(known) = slot.get() {
        return known.clone();
    }
    let written = || match shared.graph.fact_data(name) {
        Some(data) => Ok(data),
        None => value(shared, name).and_then(|value| template::to_tree(&value)).map_err(invalid),
    };
    let supplied = fact.supply(&View { shared, asker: Some(fact) }, &written);
    slot.get_or_init(|| supplied).clone()
}

pub(super) fn value(shared: &Shared, name: &str) -> Result<Value, String> {
    let (index, fact) = shared.graph.fact(name).map_err(|error| error.to_string())?;
    let slot = &shared.facts.0[index].value;
    if let Some(known) = slot.get() {
        return known.clone();
    }
    // Computed outside the lock: that may use the pool, whose threads may be asking for this fact too.
    let computed = compute(shared, fact)
        .map_err(|cause| if cause.starts_with("facts.") { cause } else { format!("facts.{name}: {cause}") });
    slot.get_or_init(|| computed).clone()
}

fn compute(shared: &Shared, fact: &Fact) -> Result<Value, String> {
    let applies = fact.when.as_ref().map_or(Ok(true), |when| when.holds(shared.globals.clone()))?;
    match &fact.source {
        FactSource::Collected { .. } if !applies => Ok(Vec::<Value>::new().into()),
        _ if !applies => Ok(Value::from(())),
        FactSource::Data(data) => Ok(data.clone()),
        FactSource::Computed(fact) => {
            Ok(fact.show(&typed(shared, *fact).map_err(|error| error.to_string())?))
        }
        FactSource::Value(expression) => settled(expression.eval(shared.globals.clone())?),
        FactSource::Collected { rule, flatten, unique } => collect(shared, rule, *flatten, *unique),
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

fn collect(shared: &Shared, rule: &Rule, flatten: bool, unique: bool) -> Result<Value, String> {
    let found = pass::run(shared, &[rule]).map_err(|error| error.to_string())?.pop().unwrap_or_default();
    if let Some(finding) = found.findings.first() {
        return Err(finding
            .place()
            .map_or_else(|| finding.message.to_string(), |place| format!("{place}: {}", finding.message)));
    }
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
