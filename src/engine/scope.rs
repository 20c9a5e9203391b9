//! The variables that an expression sees: a node's, then its subject's, then the run's.

use std::sync::Arc;

use minijinja::value::Object;

use super::shared::Shared;
use crate::rules::Rule;
use crate::template::Value;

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

/// In UTC, so that a verdict is the same in every time zone.
pub fn today() -> jiff::civil::Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}
