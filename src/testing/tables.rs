//! The tables of `rules/test-runners.yml`: how runners are asked for reports, and what a test looks like.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::settings::{Many, Timeout};
use crate::config::{self, Mistake};
use crate::pattern::Globs;
use crate::stack::{TablePattern, TypedFact};

pub(super) type Runners = IndexMap<String, Runner>;
pub(super) type CountTable = IndexMap<String, CountPatterns>;
pub(super) type Languages = IndexMap<String, TestLanguage>;

pub(super) static RUNNERS: TypedFact<Runners> =
    TypedFact::reviewed_table("test_runners", |table, _| review_rows(table, Runner::mistakes));
pub(super) static COUNTS: TypedFact<CountTable> = TypedFact::table("test_counts");
pub(super) static REUSE: TypedFact<ReuseTable> = TypedFact::table("test_reuse");
pub(super) static LANGUAGES: TypedFact<Languages> =
    TypedFact::reviewed_table("test_sources", |table, _| review_rows(table, TestLanguage::mistakes));
pub(super) static MISSING_DEPENDENCIES: TypedFact<IndexMap<String, TablePattern>> =
    TypedFact::table("missing_dependencies");

/// How one test runner is made to report. Texts may hold `{reports}`, a folder that is empty when a run starts.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Runner {
    /// Variables for the test command, which reach the runner through any wrapper.
    #[serde(default)]
    pub env: IndexMap<String, EnvChange>,
    /// For each path that it may write, variables that keep it from that unless git ignores the path.
    #[serde(default)]
    pub env_unless_ignored: IndexMap<String, IndexMap<String, String>>,
    /// Programs on `PATH` that get these variables back if a script has replaced them.
    #[serde(default)]
    pub restore_env_in: Many<String>,
    /// Arguments for the runner, added wherever it is started. The first that fits is used.
    #[serde(default)]
    pub launch: Many<Launch>,
    /// Files, with a pattern for each. Where one matches, `env` and `launch` are not applied.
    #[serde(default)]
    pub unless_file: IndexMap<String, TablePattern>,
    /// The format of `{report}` and `reports`.
    pub format: Option<ReportFormat>,
    /// Globs of the reports that it writes, from the folder of the command or of any module below it.
    #[serde(default)]
    pub reports: Many<String>,
    /// Its `reports` are read only if no other runner reported a test.
    #[serde(default)]
    pub last_resort: bool,
    /// For the format `lines`, and for the command's output if nothing reported.
    pub lines: Option<LinePatterns>,
    /// What stands between a group and a test in one name.
    pub separator: Option<String>,
    /// Finds in the output why a test failed, as the groups `name` and `message`.
    pub details: Option<TablePattern>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
pub enum EnvChange {
    Set(String),
    Prepend {
        /// Goes before the variable's own words.
        word: String,
    },
    Search {
        /// Goes before the variable's own folders.
        path: String,
        /// An empty entry stands for the program's default, and is kept if the variable is not set.
        #[serde(default)]
        then_default: bool,
    },
}

/// Texts may hold `{report}`, a new file for each start of the runner.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Launch {
    /// The runner's names on `PATH`.
    #[serde(default)]
    pub programs: Many<String>,
    /// How the path of the runner's Node.js or PHP script ends.
    #[serde(default)]
    pub scripts: Many<String>,
    /// The subcommand or option with which it runs tests.
    pub when: Option<String>,
    /// Options with which it is left alone.
    #[serde(default)]
    pub unless: Many<String>,
    /// Options that would spoil the report, and are taken away from one of `programs`.
    #[serde(default)]
    pub remove: Many<String>,
    #[serde(default)]
    pub arguments: Vec<String>,
    #[serde(default)]
    pub env: IndexMap<String, String>,
    /// Its standard output is the report.
    #[serde(default)]
    pub stdout: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum ReportFormat {
    Junit,
    Tap,
    Go,
    Trx,
    Dart,
    Lines,
}

/// Patterns for the line of one test, with the group `name` and perhaps `file` and `line`.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LinePatterns {
    pub passed: TablePattern,
    pub failed: TablePattern,
    pub skipped: Option<TablePattern>,
}

/// Patterns whose one group is a number of tests.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CountPatterns {
    pub passed: Option<TablePattern>,
    pub failed: Option<TablePattern>,
    pub skipped: Option<TablePattern>,
    /// Includes the others.
    pub total: Option<TablePattern>,
    /// Those of `total` that were skipped.
    pub not_passed: Option<TablePattern>,
}

/// When one run serves for another.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReuseTable {
    /// How long an MCP call waits for tests before it answers `running`.
    pub answer_within: Timeout,
    /// Globs of the variables that differ between terminals and assistants, and do not change a result.
    pub ignored_env: Vec<String>,
    /// Globs of paths that git ignores and tests depend on. A change to one's size or time ends a kept pass.
    pub watched: Vec<String>,
}

/// Where a stack keeps its tests.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TestLanguage {
    /// Globs of the files that may hold tests.
    pub files: Many<String>,
    /// Globs of tests that need not run for "Tests pass".
    #[serde(default)]
    pub optional: Many<String>,
    /// Matches the definition of a test. The first group that takes part is its name.
    pub defines: Option<TablePattern>,
    /// Matches a definition that is expected to fail, for runners that report it as passed.
    pub expected_failure: Option<TablePattern>,
    /// Matches a script that is a test as a whole, because it asserts as it runs.
    pub asserts: Option<TablePattern>,
    /// How these tests are run if no part has a test command. The first that fits is used.
    #[serde(default)]
    pub without_manifest: Vec<LooseRunner>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LooseRunner {
    pub run: String,
    /// A glob that some file must match.
    pub if_file: Option<String>,
    /// A pattern that some file of tests must hold.
    pub if_text: Option<TablePattern>,
}

fn review_rows<T>(table: &IndexMap<String, T>, review: fn(&T) -> Vec<Mistake>) -> Vec<Mistake> {
    let of_row = |(name, row)| {
        let at = config::pointer("", name);
        review(row).into_iter().map(move |mistake| mistake.under(&at))
    };
    table.iter().flat_map(of_row).collect()
}

impl Launch {
    /// Otherwise a plug-in writes the runner's journal.
    pub fn writes_report(&self) -> bool {
        self.stdout || self.arguments.iter().chain(self.env.values()).any(|text| text.contains("{report}"))
    }
}

impl Runner {
    fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = Vec::new();
        let mut refuse =
            |at: &str, message: &str, help: &str| mistakes.push(Mistake::new(at, message).with_help(help));
        if self.format.is_none()
            && (!self.reports.is_empty() || self.launch.iter().any(Launch::writes_report))
        {
            refuse(
                "",
                "the runner's report has no `format`",
                "add `format: junit`, `tap`, `go`, `trx`, `dart` or `lines`",
            );
        }
        if self.format == Some(ReportFormat::Lines) && self.lines.is_none() {
            refuse("/format", "the format `lines` needs patterns", "add `lines: {passed: .., failed: ..}`");
        }
        if self.launch.iter().any(|launch| launch.programs.is_empty() && launch.scripts.is_empty()) {
            refuse("/launch", "`launch` does not say what it applies to", "add `programs` or `scripts`");
        }
        let mut programs =
            self.launch.iter().flat_map(|launch| launch.programs.iter()).chain(self.restore_env_in.iter());
        if programs.any(|program| program.contains(['/', '\\'])) {
            refuse("/launch", "a program is named by a path", "give its name on PATH, or use `scripts`");
        }
        if self.reports.iter().any(|written| glob::Pattern::new(written).is_err()) {
            refuse("/reports", "this is not a glob", "write it as in `build/reports/*.xml`");
        }
        let lines = self
            .lines
            .iter()
            .flat_map(|lines| [&lines.passed, &lines.failed].into_iter().chain(&lines.skipped));
        if lines.chain(&self.details).any(|pattern| !pattern.has_group("name")) {
            refuse("/lines", "a pattern does not capture the test's name", "add a group `(?<name>...)`");
        }
        mistakes
    }
}

impl TestLanguage {
    fn mistakes(&self) -> Vec<Mistake> {
        [("/files", &self.files), ("/optional", &self.optional)]
            .into_iter()
            .filter_map(|(at, globs)| Some(Mistake::new(at, Globs::new(globs.iter()).err()?)))
            .collect()
    }
}
