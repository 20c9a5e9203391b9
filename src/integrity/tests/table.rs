//! The tables of `rules/test-syntax.yml`: what test frameworks call things, and where test code is kept.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::code::Language;
use crate::stack::{TableGlobs, TablePattern, TypedFact};

pub static FRAMEWORKS: TypedFact<IndexMap<String, Framework>> = TypedFact::table("test_syntax");
pub static TEST_CODE: TypedFact<TestCodeTable> = TypedFact::table("test_code");

/// The names of one framework or library. `len` is a free name, `.len` a method, `json.dumps` a member of
/// something called `json`, and `*.expect` a name that is free or imported from anywhere.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    /// `javascript` includes TypeScript.
    pub languages: Vec<Language>,
    /// What calls do.
    #[serde(default)]
    pub calls: IndexMap<Role, Vec<String>>,
    /// What decorators, attributes, annotations, options and modifiers such as `.skip` do.
    #[serde(default)]
    pub marks: IndexMap<MarkRole, Vec<String>>,
    /// Assertions by their last word: after an `expect`, on one of `asserters`, or starting with `assert`.
    #[serde(default)]
    pub asserts: IndexMap<Meaning, Vec<String>>,
    /// Assertions of the opposite.
    #[serde(default)]
    pub denies: IndexMap<Meaning, Vec<String>>,
    /// Functions that say whether something holds.
    #[serde(default)]
    pub predicates: IndexMap<Meaning, Vec<String>>,
    /// Functions that say whether it does not.
    #[serde(default)]
    pub negated_predicates: IndexMap<Meaning, Vec<String>>,
    /// Single words with a part to play.
    #[serde(default)]
    pub words: IndexMap<WordRole, Vec<String>>,
    /// What names are taken to be where tests usually run, to tell whether a condition for skipping holds there.
    #[serde(default)]
    pub assumed: IndexMap<String, Assumed>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Assumed {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Assumed>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Defines a test, or within one a subtest.
    Test,
    Group,
    /// Registers a function that runs around each test.
    Hook,
    /// Starts a chain that ends in an assertion.
    Expect,
    /// Gives the test's context, such as Go's `t`.
    Context,
    /// Gives an object whose methods assert.
    Asserter,
    Fail,
    Skip,
    /// Skips unless its argument holds.
    Assume,
    ExpectFailure,
    /// Replaces what a dotted text names, or an object's member.
    Mock,
    /// Watches an object's member, and replaces it once `answer` is called.
    Spy,
    /// Tells a mock what to give.
    Answer,
    MockModule,
    SetVariable,
    /// Drops the failures of a function, or as a context manager the exceptions that it is given.
    Suppress,
    /// Calls a function after the test may have ended.
    Later,
    /// Handles a promise's rejection.
    Catch,
    /// Neither calls nor changes its arguments.
    Inert,
    /// Gives its argument, as far as a check is concerned.
    Same,
    /// Gives its argument, or fails the test.
    Unwrap,
    UnwrapError,
    /// Makes a failed result.
    Failure,
    /// An expected number with a tolerance.
    Approximate,
    /// Matches many values.
    Wildcard,
    Partial,
    /// Gives the class of an object.
    ClassOf,
    Length,
    Absolute,
    Range,
    Entries,
    Keys,
    Values,
    Enumerate,
    Zip,
    All,
    Any,
    Map,
    Filter,
    ForEach,
    /// Adds to a list in place.
    Push,
    /// Gives a longer list.
    Append,
    Least,
    Greatest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MarkRole {
    Test,
    Hook,
    Fixture,
    UseFixtures,
    /// Makes a function of a generator, or an attribute of a method.
    Property,
    Skip,
    SkipIf,
    OnlyIf,
    ExpectFailure,
    /// The test passes if it panics.
    ExpectPanic,
    /// The other tests of the file do not run.
    Focus,
    /// The test runs once for each row of a list.
    Rows,
    /// The test runs once for each such mark.
    Row,
    /// A row with marks of its own.
    MarkedRow,
}

/// What an assertion says of its subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    Truthy,
    ExactlyTrue,
    ExactlyFalse,
    Null,
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    /// The subject is in the second argument.
    Within,
    Matches,
    StartsWith,
    EndsWith,
    InstanceOf,
    /// The third argument is a tolerance.
    Near,
    /// The third argument is a number of decimal places, by default 7.
    NearPlaces,
    /// The third argument is a number of decimal places, by default 2.
    NearDigits,
    Length,
    SameItems,
    /// The subject has at least the fields of the second argument.
    Subset,
    /// The subject has a member, and perhaps its value is given.
    Property,
    /// The subject is a function, a promise or a result.
    Raises,
    /// The exception comes first, then the function, or else it is a context manager.
    RaisesType,
    /// As `raises_type`, with a pattern for the message after the exception.
    RaisesMatching,
    Called,
    CalledWith,
    CalledTimes,
    Snapshot,
    /// Its argument is the assertion, as in `expect(a).to eq(1)`.
    Matcher,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WordRole {
    /// How the name of a function that is a test starts.
    TestPrefix,
    /// How the name of a class of tests starts. Without any, every class may hold tests.
    ClassPrefix,
    /// Functions that are no tests in spite of their names.
    NotTest,
    /// Methods that run around each test.
    HookMethod,
    /// A variable whose marks apply to its file or class.
    MarkVariable,
    /// An object or module whose members assert.
    Asserter,
    /// How the name of an unknown function that asserts starts.
    AssertionPrefix,
    /// How the name of an unknown function that may assert starts.
    HelperPrefix,
    /// Negates a chain of `expect`.
    Negation,
    /// Makes a chain of `expect` wait for a promise.
    Resolves,
    Rejects,
    /// An assertion that needs no call.
    Property,
    /// An exception type that takes in failed assertions.
    CatchAll,
    /// A function that gives the same for many values.
    Normaliser,
    /// Its presence makes a test wait for callbacks.
    Waits,
    /// Part of a name, in lower case, by which a skip depends on the system or on a version.
    Platform,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestCodeTable {
    /// Files that define tests, in languages that `test_sources` has no row for.
    pub tests: Vec<String>,
    /// Helpers, fixtures and mocks.
    pub support: TableGlobs,
    /// Files that runners load before the tests of their folder, or of the folder above.
    pub setup: TableGlobs,
    /// Files that hold expected output.
    pub snapshots: TableGlobs,
    /// Files whose change cannot alter what the code does.
    pub inert: TableGlobs,
    /// Matches the names of variables that choose a program or hold a credential.
    pub stand_in_variables: TablePattern,
}
