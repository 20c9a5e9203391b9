//! How typed Rust supplies a built-in fact, and what it may see of a repository to do so.

use std::any::Any;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::config::{self, Mistake, Settings};
use crate::document::{Document, Format, Tree};
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::repo::ChangedFile;
use crate::template::{self, Value};

/// What rules and templates see as `project`.
#[derive(Debug, Clone, Default, Serialize)]
pub struct ProjectInfo {
    /// If empty, the name of the repository's folder is used.
    pub name: String,
    pub summary: String,
    /// The `id` of the environment that a caller chose.
    pub environment: Option<String>,
}

/// A fact's value, as the engine keeps it for a run.
pub type AnyValue = Arc<dyn Any + Send + Sync>;

/// The files that rules may see, with the settings and facts of one run. The engine implements it.
pub trait RepoView: Sync {
    /// The paths of the files that match, in order.
    fn files(&self, globs: &Globs) -> Result<Vec<String>>;
    /// Whether there is a file or folder at exactly this path.
    fn exists(&self, path: &str) -> Result<bool>;
    /// A file's text, or `None` if it is missing, ignored or binary.
    fn read(&self, path: &str) -> Result<Option<String>>;
    /// A file, read as `format` or else as its name says. A syntax error names its line.
    fn document(&self, path: &str, format: Option<Format>) -> Result<Option<Document>>;
    /// What the change that the run is about has added, modified or deleted, in path order.
    fn changed_files(&self) -> &[ChangedFile];
    /// The repository as it was before that change, under today's rules. `None` if the run is about no change.
    fn base(&self) -> Result<Option<Box<dyn RepoView + '_>>>;
    fn settings(&self) -> &Settings;
    fn project(&self) -> ProjectInfo;
    /// Use [`get`](#method.get), which knows the type.
    fn value_of(&self, fact: &'static dyn AnyFact) -> Result<AnyValue>;
}

impl dyn RepoView + '_ {
    /// A table or computed fact, worked out once in a run.
    pub fn get<T: Send + Sync + 'static>(&self, fact: &'static TypedFact<T>) -> Result<Arc<T>> {
        let has_two_types = |_| Error::new(Code::INTERNAL, format!("facts.{} has two types", fact.name));
        self.value_of(fact)?.downcast().map_err(has_two_types)
    }

    /// Each document of a file as a tree, which takes several times the room.
    pub fn documents(&self, path: &str, format: Option<Format>) -> Result<Option<Vec<Tree>>> {
        Ok(self.document(path, format)?.map(|read| read.roots().map(|root| root.to_tree()).collect()))
    }

    /// The first document of a file that is not empty.
    pub fn load(&self, path: &str, format: Option<Format>) -> Result<Option<Tree>> {
        let document = self.document(path, format)?;
        Ok(document.iter().flat_map(Document::roots).find(|root| !root.is_null()).map(|root| root.to_tree()))
    }

    pub fn glob<S: AsRef<str>>(&self, globs: impl IntoIterator<Item = S>) -> Result<Vec<String>> {
        self.files(&Globs::new(globs).map_err(|cause| Error::new(Code::INVALID_CONFIG, cause))?)
    }
}

/// Gives the merged `data` of another fact, by name.
pub type OtherTables<'a> = &'a dyn Fn(&str) -> Option<Tree>;

type Review<T> = fn(&T, OtherTables) -> Vec<Mistake>;

/// A built-in fact that has a Rust type. It is declared in a file of `rules/` too, with its description.
pub struct TypedFact<T> {
    name: &'static str,
    supply: Supply<T>,
}

enum Supply<T> {
    Table {
        read: fn(&Tree) -> Result<T, Vec<Mistake>>,
        schema: fn(&mut SchemaGenerator) -> Schema,
        review: Review<T>,
    },
    Computed {
        rests_on: &'static [&'static str],
        compute: fn(&dyn RepoView) -> Result<T>,
        show: fn(&T) -> Value,
    },
}

impl<T: DeserializeOwned + JsonSchema> TypedFact<T> {
    /// A fact that is written in YAML, where layers may change it. Their changes must fit the type.
    pub const fn table(name: &'static str) -> Self {
        Self::reviewed_table(name, |_, _| Vec::new())
    }

    /// A table with mistakes that its type cannot find. `review` gives them, at pointers into the table.
    pub const fn reviewed_table(name: &'static str, review: Review<T>) -> Self {
        let schema = SchemaGenerator::subschema_for::<T>;
        Self { name, supply: Supply::Table { read: config::typed, schema, review } }
    }
}

impl<T: Serialize> TypedFact<T> {
    /// A fact that Rust works out, declared in YAML as `computed: true`. `rests_on` names the facts and
    /// settings that `compute` reads, as in `facts.parts`, `conventions.domains` or `environments`,
    /// and the commands of a part by which it decides a built-in rule, as in `part.lint`.
    pub const fn computed(
        name: &'static str,
        rests_on: &'static [&'static str],
        compute: fn(&dyn RepoView) -> Result<T>,
    ) -> Self {
        Self::computed_and_shown(name, rests_on, compute, template::from_serde)
    }
}

impl<T> TypedFact<T> {
    /// A computed fact that expressions see as `show` gives it.
    pub const fn computed_and_shown(
        name: &'static str,
        rests_on: &'static [&'static str],
        compute: fn(&dyn RepoView) -> Result<T>,
        show: fn(&T) -> Value,
    ) -> Self {
        Self { name, supply: Supply::Computed { rests_on, compute, show } }
    }
}

/// A [`TypedFact`] of any type, for the rule graph and the engine.
pub trait AnyFact: Sync {
    fn name(&self) -> &'static str;
    /// What a computed fact reads. A table has `None`.
    fn rests_on(&self) -> Option<&'static [&'static str]>;
    /// The schema of a table.
    fn schema(&self, generator: &mut SchemaGenerator) -> Option<Schema>;
    /// Everything that is wrong with a table as it is written.
    fn mistakes(&self, written: &Tree, others: OtherTables) -> Vec<Mistake>;
    /// Computes the value, or reads it from what `written` gives.
    fn supply(&self, view: &dyn RepoView, written: &dyn Fn() -> Result<Tree>) -> Result<AnyValue>;
    /// A computed value as expressions see it.
    fn show(&self, value: &AnyValue) -> Value;
}

impl<T: Send + Sync + 'static> AnyFact for TypedFact<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn rests_on(&self) -> Option<&'static [&'static str]> {
        match self.supply {
            Supply::Table { .. } => None,
            Supply::Computed { rests_on, .. } => Some(rests_on),
        }
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Option<Schema> {
        match self.supply {
            Supply::Table { schema, .. } => Some(schema(generator)),
            Supply::Computed { .. } => None,
        }
    }

    fn mistakes(&self, written: &Tree, others: OtherTables) -> Vec<Mistake> {
        match self.supply {
            Supply::Table { read, review, .. } => {
                read(written).map_or_else(|mistakes| mistakes, |table| review(&table, others))
            }
            Supply::Computed { .. } => Vec::new(),
        }
    }

    fn supply(&self, view: &dyn RepoView, written: &dyn Fn() -> Result<Tree>) -> Result<AnyValue> {
        let wrong_shape = |mistakes: Vec<Mistake>| {
            let causes: Vec<String> = mistakes.iter().map(Mistake::to_string).collect();
            let message = format!("facts.{} has the wrong shape: {}", self.name, causes.join("; "));
            Error::new(Code::INVALID_CONFIG, message)
        };
        Ok(Arc::new(match self.supply {
            Supply::Table { read, .. } => read(&written()?).map_err(wrong_shape)?,
            Supply::Computed { compute, .. } => compute(view)?,
        }))
    }

    fn show(&self, value: &AnyValue) -> Value {
        match (&self.supply, value.downcast_ref()) {
            (Supply::Computed { show, .. }, Some(value)) => show(value),
            _ => Value::from(()),
        }
    }
}

impl std::fmt::Debug for dyn AnyFact {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "facts.{}", self.name())
    }
}
