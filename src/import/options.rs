//! A map of another tool's options. Each is taken out as it is translated, so none is overlooked.

use serde::de::DeserializeOwned;

use crate::config::settings::Many;
use crate::document::Tree;
use crate::rules::spec::Fields;

#[derive(Debug, Clone, Default)]
pub(super) struct Options(pub Fields);

impl Options {
    pub fn of(tree: Tree) -> Result<Self, String> {
        match tree {
            Tree::Object(fields) => Ok(Self(fields)),
            Tree::Null => Ok(Self::default()),
            _ => Err("a map of options is needed".to_owned()),
        }
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, String> {
        let value = self.0.shift_remove(key).filter(|value| !value.is_null());
        value.map(serde_json::from_value).transpose().map_err(|error| format!("`{key}`: {error}"))
    }

    pub fn need<T: DeserializeOwned>(&mut self, key: &str) -> Result<T, String> {
        self.take(key)?.ok_or_else(|| format!("it has no `{key}`"))
    }

    pub fn text(&mut self, key: &str) -> Result<String, String> {
        self.need(key)
    }

    pub fn number(&mut self, key: &str) -> Result<u64, String> {
        self.need(key)
    }

    pub fn flag(&mut self, key: &str) -> Result<bool, String> {
        Ok(self.take(key)?.unwrap_or_default())
    }

    /// One text or several; empty if there is none.
    pub fn list(&mut self, key: &str) -> Result<Vec<String>, String> {
        Ok(self.take::<Many<String>>(key)?.map(|many| many.to_vec()).unwrap_or_default())
    }

    pub fn section(&mut self, key: &str) -> Result<Self, String> {
        Ok(Self(self.take(key)?.unwrap_or_default()))
    }

    /// For options that change no verdict.
    pub fn discard(&mut self, keys: &[&str]) {
        self.0.retain(|key, _| !keys.contains(&key.as_str()));
    }

    /// What to say if any option is left that asks for something.
    pub fn leftovers(&self) -> Option<String> {
        let left = self.0.iter().filter(|(_, value)| !matches!(value, Tree::Null | Tree::Bool(false)));
        let keys: Vec<String> = left.map(|(key, _)| format!("`{key}`")).collect();
        (!keys.is_empty()).then(|| format!("{} has no counterpart here", keys.join(", ")))
    }

    pub fn finish(&self) -> Result<(), String> {
        self.leftovers().map_or(Ok(()), Err)
    }
}
