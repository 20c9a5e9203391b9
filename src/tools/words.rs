//! A query: one string to a client, and any number of words at a terminal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(from = "String", into = "String")]
pub struct Words {
    /// What to search for; quote it if it holds quotes, brackets or a -word
    #[arg(value_name = "QUERY", allow_hyphen_values = true)]
    first: String,
    #[arg(hide = true)]
    more: Vec<String>,
}

impl From<String> for Words {
    fn from(first: String) -> Self {
        Self { first, more: Vec::new() }
    }
}

impl From<Words> for String {
    fn from(words: Words) -> Self {
        [vec![words.first], words.more].concat().join(" ")
    }
}
