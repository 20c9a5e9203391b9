//! What a phase's gate accepts.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a phase's gate accepts.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gates {
    /// Whether a ticked box satisfies an item that no rule can check.
    pub allow_attested: bool,
    /// Deliverables that are files although their names have no dot or slash.
    pub bare_file_names: Vec<String>,
    /// Folders under which a name without an extension, such as `src/auth`, is a path.
    pub folder_names: Vec<String>,
    /// Deliverables that are prose although they look like files, such as `Node.js`.
    pub product_names: Vec<String>,
    /// Endings that make a deliverable a domain, and so prose.
    pub domain_endings: Vec<String>,
    /// Extensions of the files that `run` may create in the root.
    pub file_extensions: Vec<String>,
    /// Extensions with which a capitalised name may be a product, so that `run` does not create it.
    pub product_extensions: Vec<String>,
    /// How comments are written, by any name for the style. A deliverable that holds only comments is blank.
    pub comments: IndexMap<String, Comments>,
    /// Files whose whole job may be to hold a comment.
    pub comment_only_files: Vec<String>,
    pub task_words: super::TaskWords,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Comments {
    /// Extensions, and whole names of files.
    pub files: Vec<String>,
    /// What starts a comment that ends with its line.
    #[serde(default)]
    pub line: Vec<String>,
    /// What opens a comment, and what closes it.
    #[serde(default)]
    pub block: Vec<[String; 2]>,
}
