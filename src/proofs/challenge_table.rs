//! `facts.challenge`: what the gate must know to run a proof without its phase's work.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::settings::Timeout;
use crate::stack::{TableGlobs, TablePattern, TypedFact};

pub static CHALLENGE: TypedFact<ChallengeTable> = TypedFact::table("challenge");

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChallengeTable {
    /// How long one command may run in a scratch copy, where code that does nothing can keep a test waiting.
    pub timeout: Timeout,
    /// A failure that says this comes of code that does not build or load, and shows nothing about the proof.
    pub did_not_run: TablePattern,
    /// Files that are not the work which a test or a probe could show.
    pub prose: TableGlobs,
    /// Where such sources changed, the old tree gets none of the ignored `build_folders` above them.
    pub compiled: TableGlobs,
    pub build_folders: Vec<String>,
}
