//! The table `test_harness`: the files that say how tests are run.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::stack::{TableGlobs, TablePattern, TypedFact};

pub static HARNESS: TypedFact<Harness> = TypedFact::table("test_harness");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Harness {
    /// The base's tests run with these files as they were.
    pub files: TableGlobs,
    /// Manifests by name, with the JSON pointers that go back. The rest is the new code's.
    pub manifests: IndexMap<String, Vec<String>>,
    /// A failure that says this is of a test that asks for something which is gone, or has another shape.
    pub missing_name: TablePattern,
    /// A file of tests that does not load for want of the module in its one group.
    pub missing_module: TablePattern,
}
