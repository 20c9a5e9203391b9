//! A long list that expressions see one item at a time.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, ObjectRepr};
use serde::Serialize;

use super::fact::{RepoView, TypedFact};
use crate::error::Result;
use crate::template::{self, Value};

/// An item becomes a template value only while it is looked at, since that takes many times its own memory.
pub struct LazyList<T>(Arc<[T]>);

impl<T: Serialize + Send + Sync + 'static> LazyList<T> {
    pub const fn fact(
        name: &'static str,
        rests_on: &'static [&'static str],
        compute: fn(&dyn RepoView) -> Result<Self>,
    ) -> TypedFact<Self> {
        TypedFact::computed_and_shown(name, rests_on, compute, Self::to_value)
    }

    pub fn to_value(&self) -> Value {
        Value::from_object(Self(self.0.clone()))
    }
}

impl<T> Deref for LazyList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> FromIterator<T> for LazyList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl<T> fmt::Debug for LazyList<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a list of {}", self.len())
    }
}

impl<T: Serialize + Send + Sync> Object for LazyList<T> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, index: &Value) -> Option<Value> {
        self.0.get(index.as_usize()?).map(template::from_serde)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.0.len())
    }
}
