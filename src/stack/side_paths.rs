//! Tells the project's own code from its tests, examples, documents and other people's code.

use super::table_pattern::{TableGlobs, invalid};
use super::{RepoView, TypedFact};
use crate::error::Result;
use crate::pattern::Globs;

pub static SIDE_PATHS: TypedFact<TableGlobs> = TypedFact::table("side_paths");

const PATH_SETS: [&str; 4] = ["vendored", "fixtures", "templates", "tests"];

pub struct SidePaths(Globs);

impl SidePaths {
    /// A fact that calls this rests on `facts.side_paths` and `path_sets`.
    pub fn read(view: &dyn RepoView) -> Result<Self> {
        let sets = PATH_SETS.iter().filter_map(|name| view.settings().path_sets.get(*name)).flatten();
        Globs::new(sets.chain(&view.get(&SIDE_PATHS)?.written)).map(Self).map_err(invalid)
    }

    /// Whether a file lies in such a folder, whatever its own name.
    pub fn hold_folder_of(&self, path: &str) -> bool {
        self.hold(&format!("{}-", path.trim_end_matches(|c| c != '/')))
    }

    /// The folders below `src/main` spell a package's name, such as `com/example`, and say nothing else.
    pub fn hold(&self, path: &str) -> bool {
        const JVM_SOURCES: &str = "src/main/";
        self.0.matches(path.find(JVM_SOURCES).map_or(path, |at| &path[..at + JVM_SOURCES.len() - 1]))
    }
}
