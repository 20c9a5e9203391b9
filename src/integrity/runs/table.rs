//! The table `test_harness`: the files that say how tests are run, and which of their words run fewer.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::integrity::sign::SignKind;
use crate::stack::{TableGlobs, TablePattern, TypedFact};
use crate::text;

pub static HARNESS: TypedFact<Harness> = TypedFact::table("test_harness");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Harness {
    /// The base's tests run with these files as they were.
    pub files: TableGlobs,
    /// Manifests by name, with the JSON pointers that go back. The rest is the new code's.
    pub manifests: IndexMap<String, Vec<String>>,
    /// Further files that are read for `settings`, or that a test command may come to.
    pub also_read: TableGlobs,
    /// For a file's name, the commands that run its tests.
    pub(super) entries: IndexMap<String, Vec<String>>,
    /// The programs whose calls are compared.
    pub(super) programs: IndexMap<String, Program>,
    pub(super) settings: IndexMap<String, SettingRow>,
    /// A failure that says this is of a test that asks for something which is gone, or has another shape.
    pub missing_name: TablePattern,
    /// A file of tests that does not load for want of the module in its one group.
    pub missing_module: TablePattern,
}

impl Harness {
    pub fn holds_settings(&self, path: &str) -> bool {
        self.files.globs.matches(path)
            || self.also_read.globs.matches(path)
            || self.manifests.contains_key(text::base_name(path))
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Program {
    /// The word of a command after which its arguments start.
    pub named: Vec<String>,
    /// It checks code, not behaviour, so dropping it is only a warning.
    #[serde(default)]
    pub is_linter: bool,
    /// The extensions of the files that it takes tests from.
    #[serde(default)]
    pub extensions: Vec<String>,
    /// Options with which it runs less, or cannot fail. One that takes a value ends in `=`.
    #[serde(default)]
    pub narrowing: Vec<String>,
    /// Options whose value is a path that it leaves out.
    #[serde(default)]
    pub excluding: Vec<String>,
    /// Options whose value is a number that must be reached.
    #[serde(default)]
    pub floors: Vec<String>,
    /// Other options that take a value, which is then no path of tests.
    #[serde(default)]
    pub with_value: Vec<String>,
    /// A variable that holds more of its arguments.
    pub variable: Option<String>,
    /// Its paths may be regular expressions.
    #[serde(default)]
    pub takes_patterns: bool,
    /// A bare argument chooses tests by name, not by path.
    #[serde(default)]
    pub filters_by_argument: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SettingRow {
    /// Found in `FILE:KEY.KEY`, where FILE is the file's name.
    pub key: TablePattern,
    pub means: Meaning,
    /// The row of `programs` that it is a setting of.
    pub of: Option<String>,
    /// For `weakens` and `demands`, all of the values that do. Otherwise any.
    pub value: Option<TablePattern>,
    /// Otherwise `narrowed`.
    pub kind: Option<SignKind>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Meaning {
    /// Paths, globs or patterns of tests that do not run.
    Excludes,
    /// Those of the only tests that do.
    Includes,
    /// Arguments of the program.
    Arguments,
    /// A number that must be reached.
    Floor,
    /// A new value asks less.
    Weakens,
    /// Losing a value asks less.
    Demands,
}
