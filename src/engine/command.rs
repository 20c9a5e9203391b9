//! The `command` check: runs a program where that is permitted, and reads its output.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, SystemTime};

use minijinja::value::ValueKind;
use rayon::prelude::*;

use super::findings::{Item, Place};
use super::measures::{self, Measured, Printed};
use super::permission::Permission;
use super::report::{Cause, Finding, Verdict};
use super::shared::Shared;
use super::test_rule::TestRule;
use super::{outcomes, printed, scope};
use crate::process::{self, Bounds, Ending, last_lines, lock};
use crate::proofs;
use crate::repo::{self, RepoPath};
use crate::rules::spec::Outcome;
use crate::rules::{CommandCheck, Rule};
use crate::template::{Snippet, Value};
use crate::testing::TestCommand;
use crate::text;

/// Well under what systems allow for one command line.
const MAX_PATH_BYTES_AT_ONCE: usize = if cfg!(windows) { 24_000 } else { 100_000 };
/// A file's clock is coarser than the system's.
const CLOCK_SLACK: Duration = Duration::from_millis(20);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Invocation {
    arguments: Vec<String>,
    cwd: PathBuf,
    env: Vec<(String, String)>,
    secrets: Vec<String>,
    timeout: Duration,
    /// The command as a plan has it.
    line_of_plan: Option<String>,
}

struct Output {
    /// Where it ran, in the repository or in its copy.
    cwd: PathBuf,
    root: PathBuf,
    ending: Ending,
    stdout: String,
    stderr: String,
    /// The middle of `stdout` is missing.
    is_cut: bool,
    started: SystemTime,
}

type Attempt = Result<Output, std::io::Error>;

/// Rules and gates that name the same command share one run of it.
#[derive(Default)]
struct Attempts(Mutex<HashMap<Invocation, Arc<OnceLock<Attempt>>>>);

/// What came of one invocation.
#[derive(Default)]
struct Ran {
    finding: Option<Finding>,
    /// What the rule made of the output, under `output_of`.
    of_output: Option<Verdict>,
    measures: Vec<(String, f64)>,
    is_missing: bool,
}

pub(super) fn run(shared: &Shared, rule: &Rule, check: &CommandCheck, subjects: Vec<Item>) -> Verdict {
    let examined = subjects.len();
    let jobs = if check.runs_for_each { subjects } else { batches(shared, rule, &subjects) };
    let prepared: Result<Vec<_>, String> =
        jobs.into_iter().map(|job| Ok((invocation(shared, check, &job)?, job))).collect();
    let mut jobs = match prepared {
        Ok(jobs) => jobs,
        Err(cause) => {
            return Verdict::of(
                rule.id.clone(),
                vec![Finding::unchecked(rule.id.clone(), format!("`command` failed: {cause}"))],
            );
        }
    };
    jobs.retain(|(invocation, _)| !invocation.arguments.is_empty());
    let lines = jobs.iter().filter_map(|(invocation, _)| invocation.line_of_plan.as_deref());
    let Permission { refusal, lacks_definition } = Permission::of(shared, rule, lines);
    let commands = jobs.iter().map(|(invocation, _)| invocation.to_string()).collect();
    let verdict = match (refusal, check.tests) {
        _ if jobs.is_empty() => Verdict::new(rule.id.clone(), Outcome::Skipped)
            .because(Some(Cause::NothingToExamine), "there is no command to run"),
        (Some(refusal), _) => refusal,
        (None, Some(demand)) => {
            let (commands, jobs): (_, Vec<_>) = jobs
                .into_iter()
                .map(|(invocation, job)| (test_command(shared, check, invocation), job))
                .unzip();
            TestRule { shared, rule, check, jobs: &jobs }.run(commands, demand)
        }
        (None, None) => conclude(
            rule,
            jobs.into_par_iter()
                .map(|(invocation, job)| execute(shared, rule, check, &invocation, job))
                .collect(),
        ),
    };
    // The owner may run it all the same, and its not passing then has that for a cause.
    let is_explained = lacks_definition && verdict.outcome != Outcome::Pass && !verdict.is_incomplete();
    Verdict {
        examined,
        commands,
        cause: if is_explained { Some(Cause::Undefined) } else { verdict.cause },
        ..verdict
    }
}

/// One job for all paths, or for as many as fit on a command line.
fn batches(shared: &Shared, rule: &Rule, subjects: &[Item]) -> Vec<Item> {
    let (mut batches, mut bytes) = (vec![Vec::new()], 0);
    for path in
        subjects.iter().filter_map(|subject| subject.place.path.as_deref()).filter(|_| rule.mentions("paths"))
    {
        bytes += path.len() + 1;
        if bytes > MAX_PATH_BYTES_AT_ONCE {
            batches.push(Vec::new());
            bytes = path.len();
        }
        batches.last_mut().into_iter().for_each(|batch| batch.push(Value::from(not_an_option(path))));
    }
    let scope = |paths: Vec<Value>| scope::of_rule(shared, rule, vec![("paths", paths.into())]);
    batches
        .into_iter()
        .map(|paths| Item { value: Value::UNDEFINED, scope: scope(paths), place: Place::default() })
        .collect()
}

fn not_an_option(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

fn invocation(shared: &Shared, check: &CommandCheck, job: &Item) -> Result<Invocation, String> {
    let say = |text: &Snippet| text.render(job.scope.clone());
    let mut arguments = Vec::new();
    let words =
        || check.arguments.iter().map(say).collect::<Result<Vec<_>, _>>().map(|words| words.join(" "));
    let line_of_plan = check.is_from_plan.then(words).transpose()?;
    arguments.extend(line_of_plan.iter().flat_map(|line| proofs::words_of(line)));
    for word in if check.is_from_plan { &[][..] } else { &check.arguments } {
        let value = word
            .sole_expression()
            .map_or_else(|| say(word).map(Value::from), |expression| expression.eval(job.scope.clone()))?;
        match value.kind() {
            ValueKind::None | ValueKind::Undefined => {}
            ValueKind::Seq | ValueKind::Iterable => {
                arguments.extend(value.try_iter().into_iter().flatten().map(|word| word.to_string()))
            }
            _ if value.as_str() == job.place.path.as_deref() => {
                arguments.push(not_an_option(&value.to_string()))
            }
            // A whole command in one string is split into words, as a shell would but with no expansion.
            _ if check.arguments.len() == 1 => arguments = split_words(&value.to_string())?,
            _ => arguments.push(value.to_string()),
        }
    }
    let repo = &shared.files.repo;
    let cwd = match check.cwd.as_ref().map(say).transpose()?.filter(|dir| !matches!(dir.as_str(), "" | ".")) {
        // The copy may have a folder that the original lacks.
        Some(dir) if shared.options.tests.scratch.is_some() => {
            repo.root().join(RepoPath::new(&dir).map_err(|error| error.to_string())?.as_str())
        }
        Some(dir) => RepoPath::new(&dir)
            .and_then(|dir| repo.resolve(&dir))
            .map_err(|error| error.to_string())?
            .ok_or(format!("there is no folder {dir}"))?,
        None => repo.root().to_owned(),
    };
    let mut env: Vec<_> = check
        .env
        .iter()
        .map(|(name, value)| Ok((name.clone(), say(value)?)))
        .collect::<Result<_, String>>()?;
    if let Some(programs) = &shared.options.programs {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path =
            std::env::join_paths([programs.clone()].into_iter().chain(std::env::split_paths(&inherited)));
        env.push(("PATH".to_owned(), path.unwrap_or(inherited).to_string_lossy().into_owned()));
    }
    let timeout = check.timeout.min(shared.options.longest_command.unwrap_or(Duration::MAX));
    Ok(Invocation { arguments, cwd, env, secrets: check.secrets.clone(), timeout, line_of_plan })
}

fn test_command(shared: &Shared, check: &CommandCheck, invocation: Invocation) -> TestCommand {
    let Invocation { arguments, cwd, env, secrets, timeout, .. } = invocation;
    let dir = cwd.strip_prefix(shared.files.repo.root()).unwrap_or(&cwd).to_string_lossy();
    let dir = dir.replace(std::path::MAIN_SEPARATOR, "/");
    TestCommand { arguments, dir, env, secrets, timeout, reports: check.reports.clone() }
}

fn split_words(line: &str) -> Result<Vec<String>, String> {
    let words = shlex::split(line).ok_or("the command has an unclosed quote")?;
    // Passed on as an argument, an operator would silently drop the rest of the line.
    let is_operator = |word: &&str| {
        ["&&", "||", "|", ";", "&", ">", ">>", "<", "2>&1"].contains(word)
            && words.iter().any(|own| own == word)
    };
    match line.split_whitespace().find(is_operator).or(line
        .trim()
        .contains('\n')
        .then_some("a line break")
        .filter(|_| words.iter().all(|word| !word.contains('\n'))))
    {
        Some(operator) => Err(format!("{operator} needs a shell; write the command as [sh, -c, ...]")),
        None => Ok(words),
    }
}

impl std::fmt::Display for Invocation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&text::shorten(
            &shlex::try_join(self.arguments.iter().map(String::as_str)).unwrap_or_default(),
            160,
        ))
    }
}

fn spawn(shared: &Shared, invocation: &Invocation) -> Attempt {
    let workplace = shared.workplace().map_err(std::io::Error::other)?;
    let inner = invocation.cwd.strip_prefix(shared.files.repo.root()).unwrap_or(&invocation.cwd);
    let (cwd, program) = (workplace.root.join(inner), &invocation.arguments[0]);
    let mut command = process::command(program, &cwd);
    command.args(&invocation.arguments[1..]).current_dir(&cwd);
    command.envs(invocation.env.iter().chain(&workplace.env).cloned());
    shared.options.progress.report(
        lock(&shared.memo::<Attempts>().0).len() as u64,
        None,
        &format!("running {invocation}"),
    );
    let started = SystemTime::now();
    let finished = process::run(
        &mut command,
        &[],
        &Bounds {
            timeout: invocation.timeout,
            output: process::MAX_COMMAND_OUTPUT,
            cancel: shared.options.cancel.clone(),
        },
        &shared.graph.config.settings.shield().passing(&invocation.secrets),
    )?;
    workplace.confirm().map_err(std::io::Error::other)?;
    Ok(Output {
        cwd,
        root: workplace.root,
        ending: finished.ending,
        is_cut: finished.stdout.omitted > 0,
        stdout: finished.stdout.plain_text(),
        stderr: finished.stderr.plain_text(),
        started,
    })
}

fn execute(shared: &Shared, rule: &Rule, check: &CommandCheck, invocation: &Invocation, job: Item) -> Ran {
    let unchecked = |message: String| job.place.clone().locate(Finding::unchecked(rule.id.clone(), message));
    let slot = lock(&shared.memo::<Attempts>().0).entry(invocation.clone()).or_default().clone();
    match slot.get_or_init(|| spawn(shared, invocation)) {
        Ok(output) => judge(shared, rule, check, invocation, output, &job)
            .unwrap_or_else(|cause| Ran { finding: Some(unchecked(cause)), ..Ran::default() }),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let install = check
                .install
                .as_ref()
                .and_then(|install| install.render(job.scope.clone()).ok())
                .filter(|install| !install.is_empty());
            let help = Some(install.unwrap_or_else(|| "install it, or put it on PATH".to_owned()).into());
            let finding = Finding {
                help,
                ..unchecked(format!("the program `{}` was not found", invocation.arguments[0]))
            };
            Ran { finding: Some(finding), is_missing: true, ..Ran::default() }
        }
        Err(error) => {
            Ran { finding: Some(unchecked(format!("cannot run `{invocation}`: {error}"))), ..Ran::default() }
        }
    }
}

fn judge(
    shared: &Shared,
    rule: &Rule,
    check: &CommandCheck,
    invocation: &Invocation,
    output: &Output,
    job: &Item,
) -> Result<Ran, String> {
    let exit_code = if let Ending::Exited(code) = output.ending { Some(code) } else { None };
    let reports = reports(&check.reports, output)?;
    let printed = Printed { stdout: &output.stdout, stderr: &output.stderr, exit_code, reports };
    let measured = Measured::of(check, job.scope.clone(), printed, &[])?;
    let fault = match output.ending {
        Ending::Cancelled => return Err(format!("`{invocation}` was cancelled")),
        Ending::TimedOut => Some(format!("timed out after {:?}", invocation.timeout)),
        Ending::Signalled => Some("was ended by a signal".to_owned()),
        Ending::Exited(0) => measured.unmet_expectation(check)?,
        Ending::Exited(code) => Some(format!("exited {code}")),
    };
    let Measured { scope, numbers: measures } = measured;
    let finding = fault.map(|fault| {
        let detail =
            format!("`{invocation}` {fault}{}{}", last_lines(&output.stdout), last_lines(&output.stderr));
        let finding = outcomes::fail(shared, rule, job.place.clone(), detail, || scope);
        Finding { hides_more: check.on_output.is_some(), ..finding }
    });
    if check.on_output.is_some() && output.is_cut {
        return Err(format!(
            "`{invocation}` printed more than the limit of {} MiB",
            process::MAX_COMMAND_OUTPUT >> 20
        ));
    }
    let of_output =
        if finding.is_none() { printed::examine(shared, rule, job, &output.stdout) } else { None };
    Ok(Ran { finding, of_output, measures, is_missing: false })
}

/// The texts of the files that the command wrote. One left by an earlier run proves nothing.
fn reports(globs: &[String], Output { cwd, root, started, .. }: &Output) -> Result<Vec<Value>, String> {
    let base = glob::Pattern::escape(&cwd.to_string_lossy());
    let mut texts = Vec::new();
    for pattern in globs {
        for path in
            glob::glob(&format!("{base}/{pattern}")).map_err(|error| format!("`reports`: {error}"))?.flatten()
        {
            let is_inside = dunce::canonicalize(&path).is_ok_and(|real| real.starts_with(root));
            if is_inside
                && path
                    .metadata()
                    .and_then(|metadata| metadata.modified())
                    .is_ok_and(|written| written + CLOCK_SLACK >= *started)
            {
                let bytes =
                    repo::open_regular(&path).and_then(|file| repo::read_bounded(file, repo::MAX_FILE_BYTES));
                texts.push(
                    text::decode(&bytes.map_err(|error| format!("cannot read {}: {error}", path.display()))?)
                        .into_owned()
                        .into(),
                );
            }
        }
    }
    Ok(texts)
}

fn conclude(rule: &Rule, all: Vec<Ran>) -> Verdict {
    let measures = measures::totals(all.iter().flat_map(|ran| &ran.measures));
    let cause = all.iter().any(|ran| ran.is_missing).then_some(Cause::NotInstalled);
    let is_empty =
        |ran: &Ran| ran.of_output.as_ref().is_some_and(|verdict| verdict.outcome == Outcome::Skipped);
    if all.iter().all(is_empty) {
        return outcomes::nothing_to_examine(rule, "the command printed nothing to examine");
    }
    let of_run = |ran: Ran| {
        ran.finding.into_iter().chain(ran.of_output.into_iter().flat_map(|verdict| verdict.findings))
    };
    let mut findings: Vec<Finding> = all.into_iter().flat_map(of_run).collect();
    findings.dedup_by(|later, first| later.unchecked && later.message == first.message);
    Verdict { cause, measures, ..Verdict::of(rule.id.clone(), findings) }
}
