//! Rules and facts in the form that the engine runs.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::file_reads::FileReads;
use super::spec::{CommitRange, SchemaSpec, TextRules};
use super::vocabulary;
use crate::code::{CodePattern, Language};
use crate::config::Folder;
use crate::config::settings::Severity;
use crate::document::{Format, Selector};
use crate::pattern::{GlobIndex, Globs, Pattern};
use crate::template::{Case, Expression, Snippet, Uses, Value};
use crate::testing::TestDemand;
use crate::text;

#[derive(Debug)]
pub struct Rule {
    pub id: Arc<str>,
    /// The id with any parameters that a binding gave it.
    pub identity: String,
    pub description: Option<Arc<str>>,
    pub url: Option<Arc<str>>,
    pub severity: Severity,
    pub locked: bool,
    /// It comes from a built-in file, whatever later layers changed.
    pub is_built_in: bool,
    pub when: Option<Expression>,
    pub needs: Vec<String>,
    pub params: Value,
    pub query: Query,
    pub check: Check,
    pub message: Option<Snippet>,
    pub help: Option<Snippet>,
    pub fix: Option<Fix>,
    /// What is referred to in examining subjects.
    pub uses: Uses,
    pub reads: FileReads,
    pub wants: Wants,
    /// What `when` and the rule's own definition refer to.
    pub setup_uses: Uses,
    /// From `overrides`; the last that covers a path applies there.
    pub variants: Vec<Variant>,
    pub variant_paths: VariantPaths,
    /// Of the limit on what all compiled rules take.
    pub(super) _share: crate::template::Share,
}

/// The variables worth making for each subject or node.
#[derive(Debug, Clone, Copy)]
pub struct Wants {
    pub path: bool,
    pub file: bool,
    /// An expression may open the subject's file.
    pub contents: bool,
    pub value: bool,
    pub location: bool,
    pub parent: bool,
    pub line_number: bool,
    pub document: bool,
    /// `document`, where the rule does not go through a file's documents one by one.
    pub first_document: bool,
}

impl Wants {
    pub(super) fn of(uses: &Uses, query: &Query, check: &Check) -> Self {
        let has = |name: &str| uses.variables.contains(name);
        // A template is compiled apart from its rule, and a schema is given the item itself.
        let (is_template, is_schema) =
            (matches!(check, Check::Template(_)), matches!(check, Check::Schema(_)));
        let by_document = matches!(query.nodes, Some(Nodes::Documents | Nodes::Selected(_)));
        Self {
            path: has("path") || is_template,
            file: has("file") || has("dir") || is_template,
            contents: asks_of_file(uses, |member| vocabulary::CONTENT_MEMBERS.contains(&member))
                || uses
                    .variables
                    .iter()
                    .any(|name| matches!(vocabulary::sees(name), Some(vocabulary::Sees::Argument))),
            value: has("value") || is_schema && !by_document,
            location: has("key") || has("pointer"),
            parent: has("parent"),
            line_number: has("line_number"),
            document: has("document"),
            first_document: has("document") && !by_document,
        }
    }
}

/// Whether expressions may use such a member of `file` or `dir`.
fn asks_of_file(uses: &Uses, is_such: impl Fn(&str) -> bool) -> bool {
    ["file", "dir"].into_iter().any(|name| uses.bare.contains(name) || uses.members_of(name).any(&is_such))
}

#[derive(Debug)]
pub struct Variant {
    pub severity: Severity,
    /// The repository's own layer wrote it.
    pub is_from_repository: bool,
    /// Present if more than the severity differs.
    pub rule: Option<Box<Rule>>,
}

/// Which paths have which of a rule's variants.
#[derive(Debug, Default)]
pub struct VariantPaths {
    /// The paths of every override.
    pub index: Arc<GlobIndex>,
    /// The positions there of the rule's own, in order, each with that of its variant.
    pub variants: Vec<(u32, u32)>,
}

impl Rule {
    /// The position in `variants` of the one that applies at a path.
    #[inline]
    pub fn variant_at(&self, path: Option<&str>) -> Option<usize> {
        let VariantPaths { index, variants } = &self.variant_paths;
        if variants.is_empty() {
            return None;
        }
        let own = |position: usize| variants.binary_search_by_key(&(position as u32), |pair| pair.0).ok();
        Some(variants[own(index.last_match(path?, |position| own(position).is_some())?)?].1 as usize)
    }

    /// The rule itself, then the form it takes in each variant.
    pub fn forms(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self)
            .chain(self.variants.iter().map(|variant| variant.rule.as_deref().unwrap_or(self)))
    }

    pub fn is_off(&self) -> bool {
        self.severity == Severity::Off
            && self.variants.iter().all(|variant| variant.severity == Severity::Off)
    }

    /// Whether a file past a limit is counted and passed over. Nobody chose a built-in rule's globs with that
    /// file in mind.
    pub fn forgives_limits(&self) -> bool {
        self.query.lenient || self.is_built_in && !self.locked
    }

    pub fn mentions(&self, variable: &str) -> bool {
        self.uses.variables.contains(variable)
    }

    /// Whether editing one of its files could change what it makes of that file.
    pub fn sees_more_than_names(&self) -> bool {
        self.check.reads_text()
            || !matches!(self.query.nodes, None | Some(Nodes::Items(_)))
            || self.mentions("document")
            || asks_of_file(&self.uses, |member| !vocabulary::NAME_MEMBERS.contains(&member))
    }

    pub fn asks_git(&self) -> bool {
        asks_of_file(&self.uses, |member| member == "tracked")
    }

    /// The rules that it takes its outcome from.
    pub fn parts(&self) -> &[String] {
        if let Check::Composed(_, parts) = &self.check { parts } else { &[] }
    }

    /// Whether what it makes of a file depends on nothing but that file and the configuration.
    pub fn is_self_contained(&self) -> bool {
        let Subject::Paths(selection) = &self.query.subject else { return false };
        let looks_around = |form: &Self| {
            vocabulary::surroundings().any(|name| form.mentions(name))
                || form.uses.bare.contains("file")
                || form.check.looks_beyond_subject()
        };
        !selection.has_dirs() && !self.forms().any(looks_around)
    }

    /// Whether it judges each of its files apart from the others, though it may look at their surroundings.
    pub fn examines_files_apart(&self) -> bool {
        matches!(&self.query.subject, Subject::Paths(selection) if !selection.has_dirs())
            && !self.check.joins_subjects()
            && !self.check.has_effects()
    }

    /// Whether examining some of its files tells all there is to know about those files.
    pub fn is_local(&self) -> bool {
        self.is_self_contained() && !self.check.joins_subjects()
    }
}

/// What a rule or fact examines.
#[derive(Debug)]
pub struct Query {
    pub subject: Subject,
    pub nodes: Option<Nodes>,
    pub read_as: Option<Format>,
    /// Files that do not parse are passed over.
    pub lenient: bool,
    /// `where`, when it speaks only of the subject.
    pub keep_subject: Option<Expression>,
    /// `where`, when it speaks of a node or match.
    pub keep_node: Option<Expression>,
}

impl Query {
    /// Its `where`, as written.
    pub fn filter(&self) -> Option<&str> {
        self.keep_subject.as_ref().or(self.keep_node.as_ref()).map(Expression::source)
    }
}

#[derive(Debug)]
pub enum Subject {
    /// The repository as a whole, once.
    Repository,
    Paths(Box<Selection>),
    Commits(CommitRange),
    Calls(Globs),
}

#[derive(Debug)]
pub struct Selection {
    pub files: Globs,
    pub dirs: Globs,
    /// Whether the root is one of the directories.
    pub root: bool,
    pub exclude: Globs,
    /// The globs of files and directories, as written.
    pub written: Vec<String>,
    /// Equal for selections that are written alike.
    pub key: String,
}

impl Selection {
    pub fn has_dirs(&self) -> bool {
        self.root || !self.dirs.is_empty()
    }

    pub fn holds_file(&self, path: &str) -> bool {
        self.files.matches(path) && !self.exclude.matches(path)
    }

    /// False only if its globs match nothing in the directory.
    pub fn reaches(&self, dir: &str) -> bool {
        // Whether a directory belongs to the repository depends on what it holds.
        self.files.may_match_below(dir)
            || self.dirs.may_match_below(dir)
            || self.root
            || text::ancestors(dir).any(|dir| self.dirs.matches(dir))
    }
}

#[derive(Debug)]
pub enum Nodes {
    /// Each document as a whole.
    Documents,
    Selected(Selector),
    Matches(Pattern),
    Code(Box<CodeQuery>),
    Items(Expression),
}

#[derive(Debug)]
pub struct CodeQuery {
    pub pattern: CodePattern,
    /// Those that its globs seem to select. A file in another is examined too, without the prefilter.
    pub languages: Vec<Language>,
    prefilter: OnceLock<Option<Pattern>>,
}

impl CodeQuery {
    pub(super) fn new(pattern: CodePattern, languages: Vec<Language>) -> Self {
        Self { pattern, languages, prefilter: OnceLock::new() }
    }

    pub fn prefilter(&self) -> Option<&Pattern> {
        self.prefilter.get_or_init(|| self.pattern.prefilter(&self.languages)).as_ref()
    }
}

#[derive(Debug)]
pub enum Check {
    /// Every subject is a finding.
    Absent,
    Count {
        min: usize,
        max: usize,
    },
    Name {
        cases: Vec<Case>,
        pattern: Option<Pattern>,
    },
    Contains(Pattern, Region),
    Forbids(Pattern, Region),
    Text(TextRules),
    Assert(Expression),
    Unique(Expression),
    Schema(SchemaSource),
    Template(TemplateCheck),
    Command(Box<CommandCheck>),
    Proof(ProofCheck),
    Composed(Combinator, Vec<String>),
    /// Lists values for a fact.
    Collect(Expression),
}

/// What the engine must know of a check to schedule, restrict and remember it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    /// One subject or node, and none of its text unless an expression asks.
    Subject,
    Text,
    /// All subjects together.
    Subjects,
    /// A template or a schema's file.
    OtherFiles,
    Verdicts,
    Programs,
}

impl Check {
    fn needs(&self) -> Needs {
        match self {
            Self::Absent | Self::Name { .. } | Self::Assert(_) => Needs::Subject,
            Self::Schema(SchemaSource { spec: SchemaSpec::Inline(_), .. }) => Needs::Subject,
            Self::Contains(..) | Self::Forbids(..) | Self::Text(_) => Needs::Text,
            Self::Count { .. } | Self::Unique(_) | Self::Collect(_) => Needs::Subjects,
            Self::Schema(SchemaSource { spec: SchemaSpec::File(_), .. }) | Self::Template(_) => {
                Needs::OtherFiles
            }
            Self::Composed(..) => Needs::Verdicts,
            Self::Command(_) | Self::Proof(_) => Needs::Programs,
        }
    }

    /// Whether it starts programs. It then needs trust, runs once its needs hold, and is never remembered.
    pub fn has_effects(&self) -> bool {
        self.needs() == Needs::Programs
    }

    pub fn reads_text(&self) -> bool {
        self.needs() == Needs::Text || matches!(self, Self::Template(_))
    }

    pub fn joins_subjects(&self) -> bool {
        self.needs() == Needs::Subjects
    }

    pub fn looks_beyond_subject(&self) -> bool {
        matches!(self.needs(), Needs::OtherFiles | Needs::Programs)
    }
}

#[derive(Debug)]
pub struct TemplateCheck {
    pub name: String,
    pub block: Option<String>,
    pub allows_edits: bool,
}

/// The lines that a pattern is searched in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Region {
    Whole,
    First(usize),
    Last(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Combinator {
    All,
    Any,
    Not,
}

#[derive(Debug)]
pub struct SchemaSource {
    pub spec: SchemaSpec,
    /// The folder of the layer that named it.
    pub folder: Option<Folder>,
}

#[derive(Debug)]
pub struct CommandCheck {
    pub arguments: Vec<Snippet>,
    pub timeout: Duration,
    pub cwd: Option<Snippet>,
    pub env: Vec<(String, Snippet)>,
    pub reports: Vec<String>,
    pub measures: Vec<(String, Expression)>,
    pub expect: Option<Expression>,
    pub install: Option<Snippet>,
    pub secrets: Vec<String>,
    pub tests: Option<TestDemand>,
    pub named_tests: Option<String>,
    pub refuses_skips: bool,
    pub is_from_plan: bool,
    /// Whether it runs for each subject or node, rather than once for all.
    pub runs_for_each: bool,
    /// From `output_of`: the rule that its output must satisfy.
    pub on_output: Option<Box<Rule>>,
}

#[derive(Debug)]
pub enum ProofCheck {
    Http(Expression),
    Coverage(Expression),
}

#[derive(Debug)]
pub struct Fix {
    pub action: Action,
    /// The file to change, where it is not the finding's own.
    pub path: Option<Snippet>,
}

#[derive(Debug)]
pub enum Action {
    /// From this template, or else from `generators`.
    Generate {
        template: Option<String>,
        block: Option<String>,
    },
    Tidy(TextRules),
    Replace(Snippet),
    Prepend(Snippet),
    Append(Snippet),
    /// With no value, removes the node.
    Set {
        value: Option<Expression>,
        at: Option<Snippet>,
    },
    Rename(Snippet),
    Executable(bool),
}

#[derive(Debug)]
pub struct Fact {
    /// No layer has changed it.
    pub is_built_in: bool,
    pub when: Option<Expression>,
    pub source: FactSource,
    /// What `when` and `value` refer to.
    pub uses: Uses,
    pub reads: FileReads,
}

#[derive(Debug)]
pub enum FactSource {
    Data(Value),
    Value(Expression),
    Computed(&'static dyn crate::stack::AnyFact),
    Collected { rule: Box<Rule>, flatten: bool, unique: bool },
}
