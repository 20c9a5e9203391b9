//! Rules and facts as they are written. `schemas/` is generated from these types.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::code::CodePattern;
use crate::config::settings::{Many, Severity, Timeout};
use crate::document::{Format, Tree};
use crate::repo::RepoPath;
use crate::template::Case;

pub type Fields = serde_json::Map<String, Tree>;

/// A minijinja expression.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(from = "Scalar")]
pub struct Code(pub String);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Scalar {
    Text(String),
    Flag(bool),
    Number(serde_json::Number),
}

impl From<Scalar> for Code {
    fn from(scalar: Scalar) -> Self {
        Self(match scalar {
            Scalar::Text(text) => text,
            Scalar::Flag(flag) => flag.to_string(),
            Scalar::Number(number) => number.to_string(),
        })
    }
}

/// The schema of a field that may be written as `"{{ expression }}"`.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[allow(dead_code, reason = "it only gives the schema")]
pub enum OrTemplate<T> {
    Plain(T),
    Template(#[schemars(regex(pattern = r"\{\{ "))] String),
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "some fields are only validated here, and read from the layers")]
pub struct RuleSpec {
    /// A later layer changes a rule by repeating its id with the fields to change.
    pub id: String,
    /// Another rule to start from, usually with other `params`.
    #[serde(rename = "use")]
    pub base: Option<String>,
    pub description: Option<String>,
    pub severity: Option<Severity>,
    /// Where this is false the rule is skipped.
    pub when: Option<Code>,
    /// Rules that must not fail for this one to count.
    pub needs: Option<Many<String>>,
    /// Later layers may raise its severity and reword it, and nothing else.
    pub locked: Option<bool>,
    /// `check` leaves it out until a locked phase names it.
    pub gate_only: Option<bool>,
    /// For a gate it examines every file that its globs match, whatever `exclude` and `overrides` say.
    pub exhaustive: Option<bool>,
    /// Values with their defaults, seen as `params.NAME`.
    pub params: Option<Fields>,

    /// A command whose standard output is examined in place of each subject's own text.
    pub output_of: Option<Many<Code>>,
    /// Globs of the tools whose calls to examine. A failing rule refuses the call.
    pub calls: Option<Many<String>>,
    #[serde(flatten)]
    pub query: QuerySpec,

    /// How many subjects there must be.
    pub exists: Option<Exists>,
    pub name: Option<NameSpec>,
    /// A regular expression that each subject must match.
    pub contains: Option<String>,
    /// A regular expression whose every match is a finding.
    pub forbids: Option<String>,
    /// Search only so many lines at the start.
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub first_lines: Option<usize>,
    /// Search only so many lines at the end.
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub last_lines: Option<usize>,
    pub text: Option<TextRules>,
    /// Must be true for each subject or node.
    pub assert: Option<Code>,
    /// No two subjects or nodes may give this the same value.
    pub unique: Option<Code>,
    /// A JSON Schema, or its file, that each document or node must satisfy.
    pub schema: Option<SchemaSpec>,
    /// The template whose rendering each file must equal.
    pub template: Option<String>,
    /// The template is for the block of this name in each file, and not the whole.
    pub block: Option<String>,
    /// A file may differ from its template, as long as it has taken in the template's changes.
    pub allow_edits: Option<bool>,
    /// A program and its arguments, which must exit 0. No shell is involved.
    pub command: Option<Many<Code>>,
    /// How long the command may run.
    pub timeout: Option<Timeout>,
    /// The folder to run the command in, from the root.
    pub cwd: Option<String>,
    /// Variables to add to the command's environment.
    pub env: Option<IndexMap<String, Code>>,
    /// Globs of files that the command writes, seen by `measure` as `reports`.
    pub reports: Option<Many<String>>,
    /// Numbers to read from the command's output, each an expression.
    pub measure: Option<IndexMap<String, Code>>,
    /// Must be true once the command has exited 0.
    pub expect: Option<Code>,
    /// How to get the command's program, shown when it is missing.
    pub install: Option<String>,
    /// Variables with configured secrets that the command may inherit. Their values are still masked.
    pub secrets: Option<Many<String>>,
    /// The command runs tests. Their results are read from the runner, and none may fail.
    pub tests: Option<TestsSpec>,
    /// The command is one line from a plan. It runs if the project defines it, or the owner allows it.
    pub from_plan: Option<bool>,
    /// An expression giving a probe, or a list of which one must hold of the project's own service.
    pub http: Option<Code>,
    /// An expression giving the least share of the code, in percent, that the tests must run.
    pub coverage: Option<Code>,
    /// Rules of which none may fail.
    pub all: Option<Many<String>>,
    /// Rules of which one must pass.
    pub any: Option<Many<String>>,
    /// Rules of which none may pass.
    pub not: Option<Many<String>>,

    /// What a finding says. A template.
    pub message: Option<String>,
    /// What to do about a finding. A template.
    pub help: Option<String>,
    /// A page that explains the rule, given with its findings in every report.
    pub url: Option<String>,
    pub fix: Option<FixSpec>,
    /// Regular expressions for the plan items that this rule verifies. Named groups set `params`.
    pub proves: Option<Many<String>>,
    /// Run by `overseer rules test`.
    pub examples: Option<Vec<Example>>,
}

/// What a rule or fact examines.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct QuerySpec {
    /// Globs of the files to examine.
    pub files: Option<Many<String>>,
    /// Globs of the directories to examine; `.` is the root.
    pub dirs: Option<Many<String>>,
    /// The last so many commits, or those since a revision. With `--base`, those since the base.
    pub commits: Option<CommitRange>,
    /// Globs of paths to leave out.
    pub exclude: Option<Many<String>>,
    /// A JSONPath: examine each node that it selects.
    pub each: Option<String>,
    /// A regular expression: examine each match.
    pub each_match: Option<String>,
    /// An ast-grep pattern or rule object: examine each piece of code that it matches.
    #[schemars(with = "Option<CodePattern>")]
    pub each_code: Option<Tree>,
    /// An expression giving a list or a map: examine each item.
    pub each_item: Option<Code>,
    /// The reader to use, whatever the file is called.
    pub read_as: Option<Format>,
    /// Passes over files that do not parse, and counts them. Otherwise each is a finding, or fails the fact.
    pub lenient: Option<bool>,
    /// Examine only subjects, nodes or matches for which this is true.
    #[serde(rename = "where")]
    pub filter: Option<Code>,
}

impl QuerySpec {
    /// How many ways to select nodes it gives.
    pub(super) fn node_keys(&self) -> usize {
        let given = [
            self.each.is_some(),
            self.each_match.is_some(),
            self.each_code.is_some(),
            self.each_item.is_some(),
        ];
        given.into_iter().filter(|&is_given| is_given).count()
    }
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestsSpec {
    /// Only the tests with this id, name, file or glob count, and each must run and pass.
    pub named: Option<String>,
    /// A test that is skipped fails the rule.
    pub none_skipped: Option<bool>,
    /// How many must pass, over all runs of the command.
    #[schemars(with = "Option<OrTemplate<u64>>")]
    pub at_least: Option<u64>,
    /// Every part of the repository that has tests must have run some.
    pub every_part: Option<bool>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum CommitRange {
    Last(usize),
    Since(String),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Exists {
    Flag(bool),
    Count(Count),
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Count {
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub min: Option<usize>,
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub max: Option<usize>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NameSpec {
    /// The case, or cases, that the name up to its first extension may have.
    #[schemars(with = "Option<OrTemplate<Many<Case>>>")]
    pub case: Option<Many<Case>>,
    /// A regular expression for the base name. Without `^` or `$` it must match all of it, or all before its extensions.
    pub matches: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TextRules {
    /// False forbids spaces and tabs at the ends of lines.
    pub trailing_whitespace: Option<bool>,
    pub final_newline: Option<bool>,
    #[schemars(with = "Option<OrTemplate<LineEndings>>")]
    pub line_endings: Option<LineEndings>,
    /// In characters.
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub max_width: Option<usize>,
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub min_lines: Option<usize>,
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub max_lines: Option<usize>,
    /// In a row.
    #[schemars(with = "Option<OrTemplate<usize>>")]
    pub max_blank_lines: Option<usize>,
    #[schemars(with = "Option<OrTemplate<Indent>>")]
    pub indent: Option<Indent>,
    /// Whether the file starts with a byte-order mark.
    pub bom: Option<bool>,
    /// True demands valid UTF-8.
    pub utf8: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LineEndings {
    Lf,
    Crlf,
    Consistent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Indent {
    Spaces,
    Tabs,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum SchemaSpec {
    File(String),
    Inline(Fields),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum FixSpec {
    /// False turns off the fix that `text` and `template` have. True creates a missing file from `generators`.
    Automatic(bool),
    /// The template that creates the missing file.
    Template(String),
    Edit(Box<EditSpec>),
}

/// One edit. Text in it is a template.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditSpec {
    /// The template that creates a missing file.
    pub template: Option<String>,
    /// The template is for the block of this name in the file, and not the whole.
    pub block: Option<String>,
    /// The file to create or add to, where it is not the finding's own.
    pub path: Option<String>,
    /// What takes the place of the match.
    pub replace: Option<String>,
    /// Lines for the start of the file, after any `#!` line.
    pub prepend: Option<String>,
    /// Lines for the end of the file.
    pub append: Option<String>,
    /// An expression giving the node's new value.
    pub set: Option<Code>,
    /// True removes the node.
    pub remove: Option<bool>,
    /// The JSON pointer to set or remove, from the node.
    pub at: Option<String>,
    /// The file's new base name.
    pub rename: Option<String>,
    pub executable: Option<bool>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "some fields are only validated here, and read from the layers")]
pub struct FactSpec {
    pub description: Option<String>,
    /// Only the rules and facts of this file can name it.
    pub private: Option<bool>,
    /// Plain data. A later layer's maps merge into it.
    pub data: Option<Tree>,
    /// Marks a built-in fact that overseer works out itself.
    pub computed: Option<bool>,
    /// An expression over settings and other facts.
    pub value: Option<Code>,
    /// Where this is false a collected fact is an empty list, and any other is null.
    pub when: Option<Code>,
    #[serde(flatten)]
    pub query: QuerySpec,
    /// What to list for each subject or node; otherwise its `path` or `value`.
    pub collect: Option<Code>,
    /// Opens collected lists into one.
    pub flatten: Option<bool>,
    /// Drops repeats.
    pub unique: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Pass,
    Fail,
    Skipped,
    Blocked,
    NotRun,
    Error,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Skipped => "skipped",
            Self::Blocked => "blocked",
            Self::NotRun => "not_run",
            Self::Error => "error",
        }
    }
}

/// A small repository, and what the rule must make of it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "some fields are only validated here, and read from the layers")]
pub struct Example {
    pub name: Option<String>,
    /// Settings, as in `sentinel.yml`.
    pub config: Option<Fields>,
    #[serde(default)]
    pub params: Fields,
    /// With `commits`, these are the base commit.
    #[serde(default)]
    pub files: BTreeMap<RepoPath, ExampleFile>,
    /// Commits after the base, oldest first.
    pub commits: Option<Vec<ExampleCommit>>,
    /// Shell scripts that stand in for programs, by name.
    #[serde(default)]
    pub programs: BTreeMap<RepoPath, String>,
    pub call: Option<ExampleCall>,
    pub expect: Outcome,
    /// Every finding, as `path` or `path:line`.
    pub findings: Option<Vec<String>>,
    /// Text that some finding's message must hold.
    pub says: Option<String>,
    /// The rule's `measure`s.
    pub measures: Option<BTreeMap<String, f64>>,
    /// Files as `overseer fix` must leave them; null for one that is gone.
    #[serde(default)]
    pub fixed: BTreeMap<RepoPath, Option<String>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ExampleFile {
    Text(String),
    Detailed(DetailedFile),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DetailedFile {
    #[serde(default)]
    pub text: String,
    /// Bytes after the text, for what is not UTF-8.
    #[serde(default)]
    pub bytes: Vec<u8>,
    /// How many times the contents are written.
    pub repeat: Option<u16>,
    #[serde(default)]
    pub executable: bool,
    /// Makes it a symbolic link to this.
    pub link: Option<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExampleCommit {
    pub message: String,
    /// As in `Name <name@example.com>`.
    pub author: Option<String>,
    #[serde(default)]
    pub files: BTreeMap<RepoPath, ExampleFile>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExampleCall {
    pub tool: String,
    #[serde(default)]
    pub arguments: Fields,
}
