//! Files that a rule selected and did not wholly examine. They are counted, shown, and keep a gate from verifying.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

/// How many files are named for each reason.
const NAMED: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Omission {
    /// It is past a limit on size or depth.
    OverLimit,
    /// It does not parse, and the rule is `lenient`.
    Unparsed,
    /// Its code has a syntax error, and was examined around it.
    PartlyParsed,
    /// It only stands for contents that Git LFS keeps.
    LfsPointer,
    /// The repository hides it from a fact that a gate rests on.
    Excluded,
}

impl Omission {
    /// Completes "230 files ...".
    fn description(self) -> &'static str {
        match self {
            Self::OverLimit => "not examined, being past a limit",
            Self::Unparsed => "passed over for not parsing",
            Self::PartlyParsed => "examined around syntax errors",
            Self::Excluded => "hidden by `exclude`",
            Self::LfsPointer => "kept in Git LFS and not fetched",
        }
    }

    /// What a gate's owner can do. `None` where a gate may still verify: grammars lag behind languages, so code
    /// with a syntax error is often sound.
    pub(super) fn remedy(self) -> Option<&'static str> {
        match self {
            Self::OverLimit => Some("split the file, or keep it outside the repository"),
            Self::Unparsed => Some("mend the file, or narrow the rule's `files`"),
            Self::PartlyParsed => None,
            Self::Excluded => Some("take it out of the repository's `exclude`, or list it in the fact's own"),
            Self::LfsPointer => Some("run `git lfs pull`"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Omitted {
    pub path: Arc<str>,
    pub why: Omission,
    /// Completes "not examined: ...".
    pub cause: Arc<str>,
}

/// The files that were left out for one reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct LeftOut {
    pub why: Omission,
    pub files: usize,
    /// The first few.
    pub paths: Vec<Arc<str>>,
}

impl std::fmt::Display for LeftOut {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (noun, more) = (if self.files == 1 { "file" } else { "files" }, self.files - self.paths.len());
        write!(out, "{} {noun} {}: {}", self.files, self.why.description(), self.paths.join(", "))?;
        if more > 0 { write!(out, " and {more} more") } else { Ok(()) }
    }
}

pub(super) fn count<'a>(omitted: impl IntoIterator<Item = &'a Omitted>) -> Vec<LeftOut> {
    let mut paths = BTreeMap::<Omission, BTreeSet<&Arc<str>>>::new();
    for file in omitted {
        paths.entry(file.why).or_default().insert(&file.path);
    }
    let counted = |(why, paths): (Omission, BTreeSet<&Arc<str>>)| LeftOut {
        why,
        files: paths.len(),
        paths: paths.into_iter().take(NAMED).cloned().collect(),
    };
    paths.into_iter().map(counted).collect()
}
