//! How an organisation lays out, deploys and builds its projects.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::repo::RepoPath;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProjectDefaults {
    /// The folder under which a bare repository name lies. Only the user's layer is consulted.
    pub repo_root_base: String,
    /// The plan.
    pub phases_file: RepoPath,
    /// The name of each phase's file, with `%d` or `%02d` for its id.
    pub phase_file_pattern: String,
    /// What `run_phase` does when a call does not say.
    pub aggression_level: Aggression,
    /// The `id` of the environment that generated files are made for; otherwise the first.
    pub environment: Option<String>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Aggression {
    Conservative,
    Normal,
    Bossmode,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub id: String,
    pub description: Option<String>,
    /// The folder that holds projects there.
    pub base_path: Option<String>,
    /// What follows a project's name in its host name, such as `.example.com`.
    pub default_domain_suffix: Option<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CodingStandards {
    /// Standards by language name.
    pub language_defaults: IndexMap<String, LanguageStandard>,
    pub docs_style: DocsStyle,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageStandard {
    /// A formatter, or several joined by `+`.
    pub formatter: Option<String>,
    /// A note on style, for the README and the assistant.
    pub style: Option<String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DocsStyle {
    /// `ATX` or `setext`, in any letter case.
    pub headings: Option<String>,
    pub line_width: Option<usize>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CiCd {
    /// The provider that `generate_ci` writes for.
    pub default_provider: String,
    pub workflows: Vec<Workflow>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Workflow {
    pub name: String,
    pub file: RepoPath,
    /// The phase from which the gate demands this file.
    pub required_in_phase: Option<u32>,
}
