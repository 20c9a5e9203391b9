//! The table `scratch_copy`: what a copy takes along besides the repository's own files.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::stack::{TableGlobs, TypedFact};
use crate::testing::tables::EnvChange;

pub static SCRATCH: TypedFact<ScratchTable> = TypedFact::table("scratch_copy");

/// Untracked files and folders are copied, unless these say otherwise.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScratchTable {
    /// Caches and build output.
    pub left_out: TableGlobs,
    /// A folder that holds a file of one of these names is left out too.
    pub left_out_if_holding: Vec<String>,
    /// Installed dependencies, which are used where they are.
    pub linked: TableGlobs,
    /// A folder that holds a file of one of these names is linked too.
    pub linked_if_holding: Vec<String>,
    /// Folders whose every entry is linked, so that a link to one of the project's own packages leads into the copy.
    pub linked_by_entry: TableGlobs,
    /// `{cache}` is a folder that all copies of a repository share.
    pub env: IndexMap<String, EnvChange>,
    /// For each file at the root, variables whose values commands print when run in the original.
    pub env_from: IndexMap<String, IndexMap<String, Vec<String>>>,
}
