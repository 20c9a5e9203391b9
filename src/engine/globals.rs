//! The names that every expression sees: facts, functions and settings.

use std::sync::{Arc, Weak};

use minijinja::value::{Enumerator, Object};

use super::file_object::or_failure;
use super::shared::Shared;
use super::{facts, functions, scope};
use crate::stack::RepoView;
use crate::template::{self, Value};

/// The run owns this, so it must not own the run.
#[derive(Debug)]
struct Globals(Weak<Shared>);

pub(super) fn of(shared: Weak<Shared>) -> Value {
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
            "today" => Some(scope::today().to_string().into()),
            "changes" => shared.options.changes.as_ref().map(|changes| template::from_serde(&changes.files)),
            "project" => Some(template::from_serde(&facts::view(&shared, None).project())),
            _ => functions::named(key, &self.0)
                .or_else(|| shared.graph.config.visible().as_object()?.get_value_by_str(key)),
        }
    }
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
        let names = |shared: Arc<Shared>| shared.graph.public_facts().map(Value::from).collect();
        Enumerator::Values(self.0.upgrade().map(names).unwrap_or_default())
    }
}
