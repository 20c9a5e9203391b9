//! Runs a rule graph on a repository. It alone selects, reads, exempts and sorts.

mod baseline;
mod budget;
mod cache;
mod command;
mod comments;
mod contents;
mod documents;
mod edits;
mod exempt;
mod facts;
mod file_faults;
mod file_object;
mod files;
mod findings;
mod functions;
mod gaps;
mod generated;
mod globals;
mod left_out;
mod links;
mod measures;
mod named_files;
mod narrowing;
mod open_files;
mod options;
mod outcomes;
mod owners;
mod pass;
mod permission;
mod printed;
mod proof_checks;
mod reader;
mod report;
mod scheduler;
mod scope;
mod set_aside;
mod shared;
mod suppression;
mod surroundings;
mod test_rule;
mod test_selection;
mod view;

use std::sync::Arc;

pub use baseline::Baseline;
pub use cache::Cache;
pub use edits::{EditAction, Recipe};
pub use exempt::Exempt;
pub use generated::{Generated, Generation, block_markers};
pub use named_files::{NamedFiles, Unseen};
pub use options::{Commands, Options};
use pass::Coverage;
pub use pass::tidy;
pub use reader::FileReader;
pub use report::{Cause, Exempted, Finding, GateItem, Report, Summary, Suppressed, Verdict};
pub use scope::today;
pub use set_aside::{LOCKS_RULE, OUTRANKED_RULE};
use shared::Shared;
pub use surroundings::Surroundings;

use crate::config::settings::Severity;
use crate::document::Tree;
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::process;
use crate::repo::{Listing, Repo};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};
pub use crate::stack::ProjectInfo;
use crate::stack::{AnyFact, RepoView, TypedFact};
use crate::template::{self, Expression, Snippet, Value};
use crate::testing::{Scratch, TestOptions};

/// One look at one state of a repository. Listings, facts and commands' results are kept for its life.
#[derive(Clone)]
pub struct Run(Arc<Shared>);

impl Run {
    /// Reads nothing yet.
    pub fn new(graph: &Arc<RuleGraph>, repo: &Repo, options: Options) -> Self {
        process::prepare_workers();
        let start = |graph: &_, repo: &_, options| Self::new(graph, repo, options).0;
        Self(Arc::new_cyclic(|shared| Shared::new(graph, repo, options, globals::of(shared.clone()), start)))
    }

    pub fn graph(&self) -> &Arc<RuleGraph> {
        &self.0.graph
    }

    pub fn repo(&self) -> &Repo {
        &self.0.files.repo
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// A fresh run with the same options on another state of the repository.
    #[must_use]
    pub fn on(&self, repo: &Repo) -> Self {
        Self::new(self.graph(), repo, self.options().clone())
    }

    /// The run on the repository as it was before the change that this one is about. It is made once.
    pub fn base(&self) -> Result<Option<Self>> {
        Ok(self.0.base()?.cloned().map(Self))
    }

    /// A fresh run on a preview, whose commands all run in one scratch copy of it.
    #[must_use]
    pub fn in_scratch(&self, preview: &Repo) -> Self {
        let tests = TestOptions { scratch: Some(Scratch::of(preview)), ..self.options().tests.clone() };
        let options =
            Options { tests, changes: None, only_paths: None, cache: None, ..self.options().clone() };
        Self::new(self.graph(), preview, options)
    }

    /// Gives a computed fact its value, where the caller knows more than reading can tell. Must come before any use.
    pub fn provide<T: Send + Sync + 'static>(&self, fact: &'static TypedFact<T>, value: T) -> Result<()> {
        let position = self.graph().fact_position(self.graph().built_in_fact(fact.name()))?;
        let is_first = self.0.facts[position].typed.set(Ok(Arc::new(value))).is_ok();
        is_first
            .then_some(())
            .ok_or_else(|| Error::new(Code::INTERNAL, format!("facts.{} is known already", fact.name())))
    }

    /// Runs these rules for a report.
    pub fn check(&self, ids: &[&str], exempt: Exempt) -> Result<Report> {
        scheduler::report(&self.0, ids, exempt)
    }

    /// One verdict for each binding, in order, for a gate. Any finding fails a rule, whatever its
    /// severity, and so does a file that it left out. Neither waivers nor the baseline apply, and the
    /// repository cannot hide a file from it.
    pub fn judge(&self, bindings: &[Binding]) -> Result<Vec<Verdict>> {
        // A fix must keep away from excluded files.
        let coverage = if self.options().edits { Coverage::Configured } else { Coverage::Gate };
        scheduler::verdicts(&self.0, bindings, None, coverage)
    }

    /// Like `judge`, but on the files that `check` would examine.
    pub fn judge_as_configured(&self, bindings: &[Binding]) -> Result<Vec<Verdict>> {
        scheduler::verdicts(&self.0, bindings, None, Coverage::Configured)
    }

    /// Like `judge`, but with severities and exemptions as in a report.
    pub fn judge_leniently(&self, bindings: &[Binding], exempt: Exempt) -> Result<Vec<Verdict>> {
        scheduler::verdicts(&self.0, bindings, Some(exempt), Coverage::Configured)
    }

    /// The ids that comments in the changed files ask to suppress.
    pub fn rules_named_in_comments(&self) -> Vec<String> {
        let changed = self.options().changes.iter().flat_map(|changes| &changes.files);
        let comments = comments::of_files(&self.0, changed.map(|file| file.path.as_str().into()));
        comments.values().flat_map(|file| &file.all).flat_map(|comment| comment.rules.clone()).collect()
    }

    /// Whether a rule's `when` holds here. Examines nothing else.
    pub fn applies(&self, binding: &Binding) -> Result<bool> {
        Ok(scheduler::admit(&self.0, binding)?.is_ok())
    }

    /// False if a rule's `when` was surely the same before the change that this run is about.
    pub fn may_have_switched(&self, id: &str) -> bool {
        let narrowing = narrowing::Narrowing::of(&self.0);
        narrowing
            .zip(self.graph().rule(id).ok())
            .is_none_or(|(narrowing, rule)| narrowing.touches_condition(&rule))
    }

    /// Typed facts and the repository's files, as in `run.view().get(&stack::PARTS)`.
    pub fn view(&self) -> Box<dyn RepoView + '_> {
        Box::new(facts::view(&self.0, None))
    }

    pub fn fact(&self, name: &str) -> Result<Value> {
        facts::value(&self.0, name).map_err(|cause| self.0.files.faults.cause_of(invalid(cause)))
    }

    /// Whether a built-in fact is true, or has anything in it.
    pub fn has(&self, fact: &str) -> Result<bool> {
        Ok(self.fact(self.graph().built_in_fact(fact))?.is_true())
    }

    pub fn fact_as<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        let tree = template::to_tree(&self.fact(self.graph().built_in_fact(name))?).map_err(invalid)?;
        serde_json::from_value(tree)
            .map_err(|error| invalid(format!("facts.{name} has the wrong shape: {error}")))
    }

    /// `extra` is a map of further variables, or undefined.
    pub fn eval(&self, expression: &Expression, extra: Value) -> Result<Value> {
        expression
            .eval(self.context(extra))
            .map_err(|cause| invalid(format!("in `{}`: {cause}", expression.source().trim())))
            .map_err(|error| self.0.files.faults.cause_of(error))
    }

    pub fn fill(&self, snippet: &Snippet, extra: Value) -> Result<String> {
        snippet
            .render(self.context(extra))
            .map_err(|cause| invalid(format!("in `{}`: {cause}", snippet.source().trim())))
            .map_err(|error| self.0.files.faults.cause_of(error))
    }

    pub fn render(&self, template: &str, extra: Value) -> Result<String> {
        self.graph()
            .config
            .templates
            .render(template, self.context(extra))
            .map_err(|error| self.0.files.faults.cause_of(error))
    }

    fn context(&self, extra: Value) -> Value {
        scope::over(extra, self.0.globals.clone())
    }

    /// Every file and directory that rules can see.
    pub fn listing(&self) -> Result<Arc<Listing>> {
        self.0.files.everything()
    }

    /// For a gate that names these paths, folders and globs.
    pub fn named_files(&self, names: impl Iterator<Item = String>) -> Result<NamedFiles<'_>> {
        NamedFiles::new(&self.0.files, names)
    }

    /// The files and directories that match, walking no more than is needed.
    pub fn paths(&self, globs: &Globs) -> Result<Vec<String>> {
        self.0.files.matching(globs, |_| true)
    }
}

fn invalid(message: String) -> Error {
    Error::new(Code::INVALID_CONFIG, message)
}

/// What each rule on `calls` makes of one call.
pub fn judge_call(
    graph: &Arc<RuleGraph>,
    ids: &[&str],
    tool: &str,
    arguments: &Tree,
) -> Result<Vec<Verdict>> {
    scheduler::call(&Run::new(graph, &Repo::nowhere(), Options::default()).0, ids, tool, arguments)
}

/// Refuses a call that a rule of severity `error` fails or cannot judge. Gives the lesser findings.
pub fn guard(graph: &Arc<RuleGraph>, tool: &str, arguments: &Tree) -> Result<Vec<Finding>> {
    let verdicts = judge_call(graph, &graph.guards().collect::<Vec<_>>(), tool, arguments)?;
    let findings = verdicts
        .into_iter()
        .filter(|verdict| verdict.outcome != Outcome::Pass)
        .flat_map(|verdict| verdict.findings);
    let (refusals, lesser): (Vec<_>, Vec<_>) =
        findings.partition(|finding| finding.severity == Severity::Error);
    let Some(first) = refusals.first() else { return Ok(lesser) };
    let error =
        Error::new(Code::REFUSED, format!("the rule `{}` refuses this call: {}", first.rule, first.message));
    Err(error
        .with_help(first.help.as_deref().unwrap_or("change the call, or ask the rule's owner"))
        .with_detail("rule", &first.rule))
}
