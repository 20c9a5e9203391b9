//! Settings that decide which rules apply where, and what is made when a file is missing.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Many;

pub type Parents = Many<Parent>;

/// A layer that this one builds on.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Parent {
    /// A `sentinel.yml` or its folder, relative to this file.
    Path(String),
    Git(GitParent),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GitParent {
    /// The repository's URL.
    pub git: String,
    /// A tag or a full commit id.
    #[serde(rename = "ref")]
    pub revision: String,
    /// A `sentinel.yml` or its folder in that repository; otherwise its root.
    #[serde(default)]
    pub path: String,
}

/// What a shared layer calls itself, so that a copy of it is known for one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    /// The same in every version.
    pub name: String,
    pub version: Option<VersionLabel>,
}

/// YAML would read `1.10` as 1.1, so that is written in quotes.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum VersionLabel {
    Text(String),
    Whole(u64),
}

impl From<VersionLabel> for String {
    fn from(label: VersionLabel) -> Self {
        match label {
            VersionLabel::Text(text) => text,
            VersionLabel::Whole(number) => number.to_string(),
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Generator {
    /// The name of a template.
    Template(String),
    Detailed(DetailedGenerator),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DetailedGenerator {
    pub template: String,
    /// An expression; where it is false an earlier match is used.
    pub when: Option<String>,
    #[serde(default)]
    pub executable: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PathOverride {
    /// Globs of the paths that these changes apply to.
    pub paths: Many<String>,
    /// By rule id, or a glob of ids: a severity, or the fields to change.
    pub rules: IndexMap<String, RuleChange>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum RuleChange {
    Severity(Severity),
    Fields(serde_json::Map<String, serde_json::Value>),
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Off,
    Note,
    Warning,
    #[default]
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waiver {
    /// The id of the rule.
    pub rule: String,
    /// Globs of the paths it covers; otherwise all.
    #[serde(default)]
    pub paths: Many<String>,
    /// The repositories it is for, each as `host/owner/name`, `owner/name`, `name` or a URL; otherwise all.
    pub repos: Option<Many<String>>,
    pub reason: String,
    /// The last day it holds, in UTC.
    #[schemars(with = "String")]
    pub expires: jiff::civil::Date,
}
