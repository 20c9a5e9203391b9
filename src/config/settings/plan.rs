//! The file names, words and marks by which plans that people wrote are read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::repo::RepoPath;

/// How plans are found and read. Words match in any letter case.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanSettings {
    /// Folders to look in besides the root.
    pub folders: Vec<String>,
    /// Files that are the plan when there is no `phases_file`.
    pub files: Vec<String>,
    /// Files that are the plan only if they number their phases with one of `phase_words`.
    pub likely_files: Vec<String>,
    pub formats: PlanPlaces,
    /// Folders below the root in which those paths are tried too. A `*` stands for any one name.
    pub project_folders: Vec<String>,
    /// Names that a `*` in `project_folders` never stands for.
    pub skipped_folders: Vec<String>,
    /// Folders that hold finished plans.
    pub archive_folders: Vec<String>,
    /// The documents in which `sync_docs` keeps a status block, if they exist.
    pub status_files: Vec<RepoPath>,
    /// Words for a phase. Where a file uses several, the earliest in this list wins.
    pub phase_words: Vec<String>,
    /// Those of `phase_words` that a GSD roadmap uses for something other than a phase.
    pub span_words: Vec<String>,
    /// Words that number the phases of a plan that has none of `phase_words`, but mean little elsewhere.
    pub step_words: Vec<String>,
    /// Words that may stand before the word for a phase, as in "Optional Phase 4".
    pub qualifiers: Vec<String>,
    /// Numbers written as words.
    pub number_words: Vec<String>,
    /// Words and symbols that mark a phase as finished.
    pub done: Vec<String>,
    /// Words and symbols that mark a phase as being worked on.
    pub current: Vec<String>,
    /// Words and symbols that mark a phase as unfinished.
    pub open: Vec<String>,
    /// Words and symbols that mark a phase as abandoned, which is not finished either.
    pub dropped: Vec<String>,
    /// Words that make a task optional, in brackets at either end of it.
    pub optional: Vec<String>,
    /// Words of dates and schedules, which are no part of a name and do not change a mark.
    pub schedule_words: Vec<String>,
    /// Groups of endings. A mark that has the first is also read with each of the others, for gender and number.
    pub endings: Vec<Vec<String>>,
    /// What a ticked box holds. A box that holds anything else is open.
    pub ticks: Vec<String>,
    pub labels: Labels,
}

/// Where other tools keep the main file of a plan. A `*` stands for any one name.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanPlaces {
    pub spec_kit: Vec<String>,
    pub openspec: Vec<String>,
    pub kiro: Vec<String>,
    pub gsd: Vec<String>,
    pub task_master: Vec<String>,
    pub backlog: Vec<String>,
    pub ralph: Vec<String>,
}

/// The headings, bold lines and table columns that introduce each part of a phase.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Labels {
    pub name: Vec<String>,
    pub status: Vec<String>,
    pub description: Vec<String>,
    pub tasks: Vec<String>,
    pub deliverables: Vec<String>,
    pub artifacts: Vec<String>,
    pub done_criteria: Vec<String>,
    /// Starts the line that says which requirements a task or a phase serves.
    pub requirements: Vec<String>,
    /// Work that is not required, boxes included. This and the next six are in lower case, without punctuation.
    pub deferred: Vec<String>,
    /// Bullets that are not work.
    pub remarks: Vec<String>,
    /// Further titles whose bullets adoption takes as done criteria.
    pub checks: Vec<String>,
    pub files_to_create: Vec<String>,
    pub files_to_change: Vec<String>,
    /// Words that may stand around a label in a title, as in "Key design decisions".
    pub fillers: Vec<String>,
    /// What stands in a list or a cell that is empty.
    pub nothing: Vec<String>,
    /// Starts the line under a ticked box that says why it was ticked.
    pub evidence: Vec<String>,
    /// Starts the line under an open box in which `run_phase` says what is wrong. It rewrites these lines.
    pub note: Vec<String>,
}
