//! The typed settings of `sentinel.yml`, one file for each section. `config/` holds their defaults.

mod assistants;
pub use assistants::*;

mod common;
pub use common::*;

mod integrations;
pub use integrations::*;

mod journal;
pub use journal::*;

mod learning;
pub use learning::*;

mod local;
pub use local::*;

mod project;
pub use project::*;

mod gates;
pub use gates::*;

mod phase_templates;
pub use phase_templates::*;

mod plan;
pub use plan::*;
mod task_words;
pub use task_words::TaskWords;

mod checking;
pub use checking::*;

use schemars::JsonSchema;
use serde::Deserialize;

/// The sections that a repository's layer may set, and that rules and templates see.
/// Every other section is private to the user's layer.
pub const SHARED_KEYS: &[&str] = &[
    "project_defaults",
    "conventions",
    "environments",
    "coding_standards",
    "ci_cd",
    "phase_templates",
    "gates",
    "plan",
    "packs",
    "path_sets",
    "exclude",
    "formats",
    "generators",
    "comment_styles",
];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    // The project and its organisation.
    pub project_defaults: ProjectDefaults,
    /// Free-form values for rules and templates.
    #[serde(default)]
    pub conventions: serde_json::Map<String, serde_json::Value>,
    /// The places where projects run.
    #[serde(default)]
    pub environments: Vec<Environment>,
    #[serde(default)]
    pub coding_standards: CodingStandards,
    #[serde(default)]
    pub ci_cd: CiCd,

    // Plans and gates.
    /// The phases from which new plans are made.
    #[serde(default)]
    pub phase_templates: PhaseTemplates,
    /// Tasks that only ask for the real ones, which may replace them without the owner. A repository cannot set it.
    #[serde(default)]
    pub placeholder_tasks: Vec<String>,
    pub gates: Gates,
    pub plan: PlanSettings,

    // Checking.
    /// The built-in rule files that `check` runs.
    #[serde(default)]
    pub packs: Vec<String>,
    /// Named lists of globs that rules share, such as `vendored` and `tests`.
    #[serde(default)]
    pub path_sets: indexmap::IndexMap<String, Vec<String>>,
    /// Globs of paths that no rule sees.
    #[serde(default)]
    pub exclude: Many<String>,
    /// The reader for each glob of file names; the last match wins.
    #[serde(default)]
    pub formats: indexmap::IndexMap<String, crate::document::Format>,
    /// The template that creates a missing file, by a glob of its path; the last match wins.
    #[serde(default)]
    pub generators: indexmap::IndexMap<String, Generator>,
    /// How a managed block's markers are written, by a glob of the file's path; the last match wins.
    #[serde(default)]
    pub comment_styles: indexmap::IndexMap<String, String>,
    /// URLs of policies that any repository may extend. They are fetched without trust.
    #[serde(default)]
    pub policy_sources: Many<String>,

    // Serving.
    /// Folders besides `repo_root_base` whose repositories `overseer serve` may open.
    #[serde(default)]
    pub allowed_roots: Vec<String>,
    pub assistants: Assistants,
    // Services and secrets.
    pub integrations: Integrations,
    pub secrets: SecretSettings,
    pub run_command: RunCommand,
    pub journal: Journal,

    // Repositories, notes, learning and plugins.
    /// The repositories that you manage. A relative path lies under `repo_root_base`.
    #[serde(default)]
    pub repos: Vec<ListedRepo>,
    /// Folders to search for more of them, three levels deep.
    #[serde(default)]
    pub repo_dirs: Many<std::path::PathBuf>,
    pub notes: Notes,
    pub learning: Learning,
    pub plugins: Plugins,
}
