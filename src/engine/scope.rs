//! The variables that an expression sees: a node's, then its subject's, then the run's.

use std::sync::{Arc, Weak};

use minijinja::value::{Enumerator, Object};

use super::view::View;
use super::{Shared, facts, functions};
use crate::rules::Rule;
use crate::stack::RepoView;
use crate::template::{self, Value};

pub(super) type Locals = Vec<(&'static str, Value)>;

#[derive(Debug)]
struct Scope {
    locals: Locals,
    outer: Value,
}

pub(super) fn within(outer: Value, locals: Locals) -> Value {
    Value::from_object(Scope { locals, outer })
}

/// What a rule sees where it has no one subject.
pub(super) fn of_rule(shared: &Shared, rule: &Rule, mut locals: Locals) -> Value {
    locals.push(("params", rule.params.clone()));
    within(shared.globals.clone(), locals)
}

impl Object for Scope {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        match self.locals.iter().find(|(name, _)| *name == key) {
            Some((_, value)) => Some(value.clone()),
            None => self.outer.as_object()?.get_value_by_str(key),
        }
    }
}

#[derive(Debug)]
struct Layered([Value; 2]);

/// A map of variables over others.
pub(super) fn over(inner: Value, outer: Value) -> Value {
    Value::from_object(Layered([inner, outer]))
}

impl Object for Layered {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.0.iter().find_map(|layer| layer.as_object()?.get_value(key))
    }
}

/// The run owns this, so it must not own the run.
#[derive(Debug)]
struct Globals(Weak<Shared>);

pub(super) fn globals(shared: Weak<Shared>) -> Value {
    Value::from_object(Globals(shared))
}

impl Object for Globals {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let shared = self.0.upgrade()?;
        match key {
            "facts" => Some(Value::from_object(Facts(self.0.clone()))),
            "today" => Some(today().to_string().into()),
            "changes" => shared.options.changes.as_ref().map(|changes| template::from_serde(&changes.files)),
            "project" => Some(template::from_serde(&View { shared: &shared, asker: None }.project())),
            _ => functions::named(key, &self.0)
                .or_else(|| shared.graph.config.visible().as_object()?.get_value_by_str(key)),
        }
    }
}

/// In UTC, so that a verdict is the same in every time zone.
pub(super) fn today() -> jiff::civil::Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

#[derive(Debug)]
struct Facts(Weak<Shared>);

impl Object for Facts {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, name: &str) -> Option<Value> {
        Some(or_failure(facts::value(&*self.0.upgrade()?, name)))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let names =
            |shared: Arc<Shared>| shared.graph.fact_definitions().map(|(name, _)| name.into()).collect();
        Enumerator::Values(self.0.upgrade().map(names).unwrap_or_default())
    }
}

/// An attribute cannot return an error, but a value that holds one stops the expression that touches it.
pub(super) fn or_failure(value: Result<Value, String>) -> Value {
    value.unwrap_or_else(|cause| template::failure(cause).into())
}
