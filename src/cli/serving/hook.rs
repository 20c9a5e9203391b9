//! `overseer claude hook run`, which Claude Code calls.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use crate::cli::{Command, Format, Shell};
use crate::clients::stop_hook::{self, Event, Verdict};
use crate::config::settings::Severity;
use crate::config::{Config, Layers};
use crate::engine::Finding;
use crate::error::{Error, Result};
use crate::repo::{OVERSEER_DIR, Repo, git};
use crate::tools::quality::{self, Scope};

/// An event can quote the agent's whole last message.
const MAX_EVENT_BYTES: u64 = 16 << 20;

#[derive(Args)]
pub struct RunHook {}

impl Command for RunHook {
    const WORDS: &[&str] = &["claude", "hook", "run"];
    const ABOUT: &str = "Answer the hook event on standard input, as Claude Code has it do";

    /// Fails with 1, not 2, which Claude Code takes as "keep the agent going" and nothing would count.
    fn run(self, shell: &Shell) -> Result<u8> {
        Ok(answer(shell).inspect_err(|error| shell.report(error, false)).map_or(1, |()| 0))
    }
}

fn answer(shell: &Shell) -> Result<()> {
    let event: Event = serde_json::from_reader(io::stdin().lock().take(MAX_EVENT_BYTES))
        .map_err(|error| Error::invalid_input(format!("standard input is not a hook event: {error}")))?;
    let Some(repo) = repository(&event)? else { return Ok(()) };
    // If the user's own file is broken, that is the fault to report, by the built-in settings.
    let config = shell.host().config().or_else(|_| Config::load(Layers::default()).map(Arc::new))?;
    let rounds = config.settings.assistants.stop_hook_rounds;
    let message = |faults: &[Finding], handed_back: bool| {
        config.templates.render_data("mcp/stop.md", &json!({"faults": faults, "handed_back": handed_back}))
    };
    let reply = match stop_hook::judge(&event, repo.root(), rounds.into(), || faults(shell, &repo))? {
        Verdict::Proceed => return Ok(()),
        Verdict::HandBack(faults) => json!({"decision": "block", "reason": message(&faults, true)?}),
        Verdict::GiveUp(faults) => json!({"systemMessage": message(&faults, false)?}),
    };
    shell.show("hook", &reply, Format::Json)
}

/// The project's, since `cwd` follows the agent about. A plain folder, such as the home, has none.
fn repository(event: &Event) -> Result<Option<Repo>> {
    let project =
        std::env::var_os("CLAUDE_PROJECT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let start = Repo::open(&project.or(event.cwd.clone()).unwrap_or_else(|| ".".into()))?;
    let top_level = git::top_level(start.root());
    let mut folders = start.root().ancestors();
    folders
        .find(|folder| Some(*folder) == top_level || folder.join(OVERSEER_DIR).is_dir())
        .map(Repo::open)
        .transpose()
}

/// The errors that `check` finds, and whatever keeps it from checking.
fn faults(shell: &Shell, repo: &Repo) -> Vec<Finding> {
    let mut report = match quality::check(&shell.context, repo, &Scope::default(), false) {
        Ok(report) => report,
        Err(error) => return vec![Finding::unchecked(error.code().0, error.to_string())],
    };
    report.findings.retain(|finding| finding.severity == Severity::Error);
    for rule in report.rules.into_iter().filter(|rule| rule.is_incomplete()) {
        if report.findings.iter().all(|finding| finding.rule != rule.id) {
            report.findings.push(Finding::unchecked(rule.id, rule.reason.unwrap_or_default()));
        }
    }
    report.findings
}
