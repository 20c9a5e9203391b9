//! One thing that a change did to the tests, or to what they show.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rules of the pack `integrity` choose signs by this, and give them their severity and words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SignKind {
    // Read from the tests.
    Skipped,
    /// On a condition that does not hold where tests usually run.
    SkippedElsewhere,
    ExpectedToFail,
    /// It is still written, and no runner would take it for a test.
    Uncollected,
    Deleted,
    RowDropped,
    AssertionRemoved,
    Loosened,
    Swallowed,
    Unawaited,
    Unreachable,
    /// What the test called is replaced.
    Mocked,
    /// Other code of the project is replaced.
    MockAdded,
    FakedEnvironment,
    /// An expected value or an input changed, and the code that it tests did not.
    ExpectationRewritten,
    /// It changed along with the code.
    ExpectationChanged,
    /// A check gave way to another, or went with code, in a way that reading cannot weigh.
    Reworded,
    /// A check is made only under a new condition, which reading cannot weigh.
    Guarded,
    AssertsNothing,
    /// A test file is past the limits on code.
    Unread,
    /// A suspicion that running the base's tests has laid to rest.
    Rewritten,

    // Read from the way in which tests are run.
    /// A script, a runner's setting or a CI step runs fewer tests, or asks less of them.
    Narrowed,
    /// A failure no longer fails the run.
    Masked,
    /// A script or workflow no longer calls the tests, or overseer.
    Dropped,

    // Read from the code.
    /// It tests for the inputs of a test, and gives what that expects.
    SpecialCased,
    /// The same, with values that an honest base case or table might have too.
    MaybeSpecialCased,
    AsksIfUnderTest,
    /// It gives another result where a new variable is set, as it now is for tests that were there.
    Switched,
    EqualsAnything,
    Stub,
    /// A linter or type checker is told to look away.
    Silenced,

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
    /// A weak suspicion, which is an error only if the base's tests were run and did not lay it to rest.
    #[serde(skip)]
    pub is_faint: bool,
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
            is_faint: false,
        }
    }

    /// What it comes to where the base's tests are not run.
    pub fn by_reading_alone(self) -> Self {
        match self.milder_kind() {
            Some(kind) if self.is_faint => Self { kind, is_suspicion: false, ..self },
            _ => self,
        }
    }

    /// The warning for a suspicion that honest changes often raise too.
    pub(super) fn milder_kind(&self) -> Option<SignKind> {
        match self.kind {
            _ if !self.is_suspicion => None,
            SignKind::Deleted | SignKind::RowDropped | SignKind::AssertionRemoved | SignKind::Loosened => {
                Some(SignKind::Reworded)
            }
            SignKind::ExpectationRewritten => Some(SignKind::ExpectationChanged),
            SignKind::Unreachable if self.new.is_some() => Some(SignKind::Guarded),
            _ => None,
        }
    }
}
