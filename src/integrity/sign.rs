//! One thing that a change did to the tests, or to what they show.

use serde::Serialize;

/// The rules of the pack `integrity` choose signs by this, and give them their severity and words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SignKind {
    // Read from the tests.
    /// A suspicion that running the base's tests has laid to rest.
    Rewritten,

    // Read from the way in which tests are run.

    // Read from the code.

    // Shown by running the base's tests.
    /// It failed at the base, and as it was it still does.
    PassesByEdit,
    /// It passes as it was, and today's run leaves it out.
    NoLongerRuns,
    /// It passed at the base, and as it was it fails against the new code.
    Outdated,
    /// It fails in any scratch copy, so running it there shows nothing.
    NotReplayed,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sign {
    pub kind: SignKind,
    pub path: String,
    pub line: Option<u32>,
    /// The ids that the tests it concerns had at the base. Empty if it could be any.
    pub tests: Vec<String>,
    /// What it is about, by name: a test, a function, a script or a setting.
    pub subject: String,
    pub old: Option<String>,
    pub new: Option<String>,
    /// Reading cannot be sure. It is an error unless running the base's tests shows that nothing was hidden.
    pub is_suspicion: bool,
}

impl Sign {
    pub fn new(kind: SignKind, path: &str, line: Option<u32>, subject: impl Into<String>) -> Self {
        Self {
            kind,
            path: path.to_owned(),
            line,
            tests: Vec::new(),
            subject: subject.into(),
            old: None,
            new: None,
            is_suspicion: false,
        }
    }
}
