//! `lint_repo`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::engine::{Cause, Exempt, Finding, Run, Verdict};
use crate::error::Result;
use crate::rules::Binding;
use crate::rules::spec::{Fields, Outcome};
use crate::tools::page::{Page, Window};
use crate::tools::{Context, Effect, Tool, Toolset};

/// The rule that runs the commands, and its measure of those that a launcher could not find.
const TOOLS: &str = "lint/tools";
const MISSING: &str = "tools_missing";
const USUAL_FINDINGS: usize = 50;
const BYTES_FOR_TOOLS: usize = 2_000;

pub struct LintRepo;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    #[arg(value_name = "PATH", help = "The repository [default: the one around the current folder]")]
    repo_root: Option<String>,
    #[arg(long, help = "Show at most this many findings")]
    limit: Option<usize>,
    #[arg(long, help = "Skip this many findings")]
    offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    /// Something was checked, every tool ran, and nothing was found.
    ok: bool,
    tools: Vec<Linter>,
    findings: Vec<Finding>,
    #[serde(flatten)]
    page: Page,
}

/// An item of `facts.linters`.
#[derive(Deserialize)]
struct Command {
    command: String,
    dir: String,
    install: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Linter {
    command: String,
    dir: String,
    outcome: Outcome,
    /// How to make it run.
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

impl Tool for LintRepo {
    const NAME: &str = "lint_repo";
    const COMMAND: &[&str] = &["lint"];
    const TOOLSET: Toolset = Toolset::Quality;
    const EFFECT: Effect = Effect::Converges;
    const RUNS_COMMANDS: bool = true;
    const DESCRIPTION: &str = "Run the formatters and linters in check mode, and the docs style rules.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let run = context.run(&context.host.repo(input.repo_root.as_deref())?, true)?;
        let (tools, mut findings) = run_tools(&run)?;
        let mut ids = Vec::new();
        for name in run.fact_as::<Vec<String>>("lint_rules")? {
            ids.extend(run.graph().named(&name)?);
        }
        let report = run.check(&ids, Exempt::WaivedAndBaselined)?;
        let examined = !tools.is_empty() || report.rules.iter().any(|rule| rule.outcome == Outcome::Pass);
        findings.extend(report.findings);
        let ok = examined && findings.is_empty() && tools.iter().all(|tool| tool.outcome == Outcome::Pass);

        let window = Window::new(input.offset, input.limit, USUAL_FINDINGS).leaving(BYTES_FOR_TOOLS);
        let total = findings.len();
        findings.drain(..window.offset.min(total));
        let page = window.fit(&mut findings, total);
        Ok(Output { ok, tools, findings, page })
    }

    fn exit_code(output: &Output) -> u8 {
        let all_ran = output.tools.iter().all(|tool| matches!(tool.outcome, Outcome::Pass | Outcome::Fail));
        match output.page.total {
            _ if output.ok => 0,
            1.. if all_ran => 1,
            _ => 2,
        }
    }
}

/// Judges each command on its own, so that a missing tool does not hide what the others found.
fn run_tools(run: &Run) -> Result<(Vec<Linter>, Vec<Finding>)> {
    let commands: Vec<Command> = run.fact_as("linters")?;
    let bind = |index: usize| Binding {
        rule: TOOLS.into(),
        params: Fields::from_iter([("only".into(), index.into())]),
    };
    let verdicts = run.judge(&(0..commands.len()).map(bind).collect::<Vec<_>>())?;
    let (mut tools, mut findings) = (Vec::new(), Vec::new());
    for (Command { command, dir, install }, verdict) in commands.into_iter().zip(verdicts) {
        let (outcome, help) = if is_missing(&verdict) {
            (Outcome::NotRun, install.or(verdict.reason))
        } else {
            findings.extend(verdict.findings);
            (verdict.outcome, verdict.help)
        };
        tools.push(Linter { command, dir, outcome, help });
    }
    Ok((tools, findings))
}

fn is_missing(verdict: &Verdict) -> bool {
    verdict.cause == Some(Cause::NotInstalled)
        || verdict.measures.get(MISSING).is_some_and(|count| count.as_u64() != Some(0))
}
