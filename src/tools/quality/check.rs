//! `check_compliance`, and the check that `overseer check` and `overseer fleet` share with it.

use std::collections::BTreeSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Cause, Exempt, Exempted, Finding, Options, Report, Run, Summary, Verdict};
use crate::error::Result;
use crate::gate;
use crate::repo::{Changes, OVERSEER_DIR, Repo, RepoPath};
use crate::rules::spec::Outcome;
use crate::rules::{Binding, RuleGraph};
use crate::tools::page::{Page, REPLY_BYTES, Window, size};
use crate::tools::{Context, Effect, Tool, Toolset};

const USUAL_FINDINGS: usize = 50;

/// Which rules to run, and on how much of the repository.
#[derive(Debug, Clone, Default, Serialize, clap::Args)]
pub struct Scope {
    /// Run only these rules: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub only: Vec<String>,
    /// Examine only uncommitted files, wherever a rule looks at one file at a time
    #[arg(long)]
    pub changed: bool,
    /// The same for everything since this branch left REF, and report what that weakened
    #[arg(long, value_name = "REF")]
    pub base: Option<String>,
}

impl Scope {
    /// A run that examines no more than this scope needs.
    pub fn run(&self, context: &Context, repo: &Repo, runs_commands: bool) -> Result<Run> {
        let repo = &repo.reading_index();
        let (graph, changes) = if self.changed || self.base.is_some() {
            let compile = |graph: &Arc<RuleGraph>| {
                graph.compile_ahead(chosen_rules(graph, &self.only).unwrap_or_default());
            };
            rayon::join(
                || context.host.graph(repo).inspect(compile),
                || repo.changes(self.base.as_deref()).map(Some),
            )
        } else {
            (context.host.graph(repo), Ok(None))
        };
        run_on_changes(&graph?, repo, changes?.map(Arc::new), context.options(repo, runs_commands))
    }
}

/// A run that examines no more than these changes need.
pub(super) fn run_on_changes(
    graph: &Arc<RuleGraph>,
    repo: &Repo,
    changes: Option<Arc<Changes>>,
    options: Options,
) -> Result<Run> {
    let paths = changes
        .as_ref()
        .map(|changes| changes.files.iter().map(|file| file.path.clone()).collect::<BTreeSet<_>>());
    // New rules must hold for old files too.
    let changes_rules = |paths: &BTreeSet<String>| {
        let is_layer = |path: &String| {
            path.strip_prefix(OVERSEER_DIR).is_some_and(|rest| {
                rest.starts_with('/')
                    && !gate::Ledger::is_path(path)
                    && !RepoPath::is_flag(path)
                    && rest != "/generated.json"
            })
        };
        paths.iter().any(is_layer)
            || graph.config.rule_files().any(|file| file.is_in_repository() && paths.contains(&file.name))
    };
    let only_paths = match paths {
        Some(paths) => (!changes_rules(&paths)).then_some(paths),
        None => checked_out(repo)?,
    };
    let run = Run::new(graph, repo, Options { changes, only_paths: only_paths.map(Arc::new), ..options });
    if switches_a_rule_on(&run)? {
        return Ok(Run::new(graph, repo, Options { only_paths: None, ..run.options().clone() }));
    }
    Ok(run)
}

/// The files of a sparse checkout, which is made to spare its user the rest. `None` for any other.
fn checked_out(repo: &Repo) -> Result<Option<BTreeSet<String>>> {
    let absent = repo.left_out_of_checkout()?;
    if absent.is_empty() {
        return Ok(None);
    }
    let paths = repo.list(&|_| true)?.entries.into_iter().map(|entry| String::from(entry.path));
    Ok(Some(paths.filter(|path| absent.binary_search(&path.as_str()).is_err()).collect()))
}

/// Whether a rule's `when` holds now and did not at the base, so that no file has been held to it yet.
fn switches_a_rule_on(run: &Run) -> Result<bool> {
    let (graph, options) = (run.graph(), run.options());
    let Some(changes) =
        options.changes.as_ref().filter(|changes| options.only_paths.is_some() && !changes.files.is_empty())
    else {
        return Ok(false);
    };
    let is_narrowed = !changes.spans_commits || options.wants_only_new;
    let is_conditional = |id: &&str| graph.file_condition(id).is_some() || graph.header(id).is_conditional();
    let matters = |binding: &Binding| {
        run.applies(binding).unwrap_or_default()
            && graph
                .rule(&binding.rule)
                .is_ok_and(|rule| rule.is_local() || is_narrowed && !rule.check.has_effects())
            && run.may_have_switched(&binding.rule)
    };
    let conditional: Vec<Binding> =
        graph.checked().into_iter().filter(is_conditional).map(Binding::of).filter(matters).collect();
    let Some(before) = (if conditional.is_empty() { None } else { run.base()? }) else { return Ok(false) };
    Ok(conditional.iter().any(|binding| !before.applies(binding).unwrap_or_default()))
}

/// Tracked files that a sparse checkout leaves out have not passed anything.
fn left_out_of_checkout(run: &Run) -> Result<Vec<Verdict>> {
    const RULE: &str = "overseer/sparse-checkout";
    let mut absent = run.repo().left_out_of_checkout()?;
    absent.retain(|path| !run.graph().reach.hidden.matches(path));
    let finding = |first: &&str| {
        Finding {
        path: Some((*first).into()),
        help: Some(
            "run `git sparse-checkout disable`, list such paths under `exclude`, or check with --changed or --staged"
                .into(),
        ),
        ..Finding::unchecked(
            RULE,
            format!("this is one of {} tracked files that are not checked out", absent.len()),
        )
    }
    };
    Ok(absent.first().map(|first| Verdict::of(RULE, vec![finding(first)])).into_iter().collect())
}

/// Commands see the disk, so they are left out of a check of the index that differs from it.
fn commands_blind_to_the_index(report: &Report) -> Option<Verdict> {
    const RULE: &str = "overseer/unstaged";
    let left_out = report.rules.iter().find(|verdict| verdict.cause == Some(Cause::CommandsLeftOut))?;
    let message = format!("`{}` runs a command, which would see changes that are not staged", left_out.id);
    let help = Some("stage or stash them, or pass --no-commands".into());
    Some(Verdict::of(RULE, vec![Finding { help, ..Finding::unchecked(RULE, message) }]))
}

/// The rules that `only` names, with those they need; or, if it is empty, all that `check` runs.
pub fn chosen_rules<'a>(graph: &'a RuleGraph, only: &[String]) -> Result<Vec<&'a str>> {
    if only.is_empty() {
        return Ok(graph.checked());
    }
    let mut ids = indexmap::IndexSet::new();
    for name in only {
        ids.extend(graph.named(name)?.into_iter().filter(|id| id == name || graph.is_on(id)));
    }
    let mut next = 0;
    while let Some(&id) = ids.get_index(next) {
        ids.extend(graph.definition(id)?.texts("needs"));
        next += 1;
    }
    Ok(ids.into_iter().collect())
}

/// Runs the rules and, unless the scope names some, the verified items of every locked phase.
pub fn check(context: &Context, repo: &Repo, scope: &Scope, runs_commands: bool) -> Result<Report> {
    let run = scope.run(context, repo, runs_commands)?;
    let mut report = run.check(&chosen_rules(run.graph(), &scope.only)?, Exempt::WaivedAndBaselined)?;
    crate::scaffold::confirm_fixable(&run, &mut report.findings);
    if run.options().changes.is_none() {
        report.add(left_out_of_checkout(&run)?);
    }
    if scope.only.is_empty() {
        gate::add_regressions(&run, &mut report)?;
    }
    if runs_commands && repo.is_preview() {
        report.add(commands_blind_to_the_index(&report).into_iter().collect());
    }
    if let Some(changes) = run.options().changes.as_ref().filter(|changes| changes.spans_commits)
        && let Some(base) = run.base()?
    {
        let repo = base.repo();
        report.add(vec![gate::weakenings(
            &gate::BaseState { changes, repo, graph: context.host.graph(repo) },
            &run,
        )?]);
    }
    Ok(report)
}

pub struct CheckCompliance;

#[derive(Debug, Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    repo_root: Option<String>,
    /// Rule ids or packs to run
    #[serde(default)]
    only: Vec<String>,
    /// Only uncommitted files
    #[serde(default)]
    changed: bool,
    /// Only changes since this ref
    base: Option<String>,
    /// Judge git's index, not the work tree
    #[serde(default)]
    staged: bool,
    /// Warnings fail too
    #[serde(default)]
    strict: bool,
    limit: Option<usize>,
    offset: Option<usize>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Output {
    ok: bool,
    findings: Vec<Finding>,
    rules: Vec<Verdict>,
    summary: Summary,
    exempted: Exempted,
    /// Present when `findings` is not the whole list.
    #[serde(flatten)]
    page: Option<Page>,
    /// Rules left out of `rules`: built-in ones with nothing to say, then any that do not fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules_omitted: Option<usize>,
}

impl Tool for CheckCompliance {
    const NAME: &str = "check_compliance";
    const COMMAND: &[&str] = &[];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Check the repository against its rules and locked phases. Call after edits. Runs no command.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let Input { repo_root, only, changed, base, staged, strict, limit, offset } = input;
        let (ref context, repo) = context.within(repo_root.as_deref())?;
        let repo = if staged { repo.staged()? } else { repo };
        let lists_every_rule = !only.is_empty() || limit.is_some();
        let mut report = check(context, &repo, &Scope { only, changed, base }, false)?;
        if strict {
            report.be_strict();
        }
        let Report { ok, mut findings, mut rules, summary, exempted, .. } = report;
        let (window, total) =
            (Window::new(offset, limit, USUAL_FINDINGS).leaving(REPLY_BYTES / 4), findings.len());
        if total > window.limit || size(&findings) > REPLY_BYTES / 2 {
            // What fails the check must be on the first page.
            findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        }
        findings.drain(..window.offset.min(total));
        let page = Some(window.fit(&mut findings, total)).filter(|_| findings.len() < total);
        let room = if limit.is_some() { usize::MAX } else { REPLY_BYTES.saturating_sub(size(&findings)) };
        let omitted = shorten(&mut rules, room, lists_every_rule, &*context.host.graph(&repo)?);
        let rules_omitted = (omitted > 0).then_some(omitted);
        Ok(Output { ok, findings, rules, summary, exempted, page, rules_omitted })
    }
}

/// Keeps the most telling verdicts that fit, and gives the number dropped.
fn shorten(rules: &mut Vec<Verdict>, mut room: usize, lists_every_rule: bool, graph: &RuleGraph) -> usize {
    let is_built_in = |rule: &Verdict| graph.definition(&rule.id).is_ok_and(|rule| rule.is_built_in());
    let is_quiet = |rule: &Verdict| matches!(rule.outcome, Outcome::Pass | Outcome::Skipped);
    let all = rules.len();
    rules.retain(|rule| {
        lists_every_rule || !(is_built_in(rule) && is_quiet(rule) && rule.left_out.is_empty())
    });
    rules.sort_by_key(|rule| (is_quiet(rule), is_built_in(rule), rule.outcome == Outcome::Skipped));
    let fitting = rules
        .iter()
        .take_while(|rule| room.checked_sub(size(rule)).map(|left| room = left).is_some())
        .count();
    rules.truncate(fitting);
    rules.sort_by(|a, b| a.id.cmp(&b.id));
    all - fitting
}
