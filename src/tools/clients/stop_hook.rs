//! Answers Claude Code's hook. It is no call of a tool, so no guard can switch it off.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::clients::stop_hook::{self, Event, HookDecision};
use crate::config::settings::Severity;
use crate::config::{Config, Layers};
use crate::engine::Finding;
use crate::error::Result;
use crate::repo::{OVERSEER_DIR, Repo, git};
use crate::tools::Context;
use crate::tools::quality::{self, Scope};

/// `None` lets the agent go on without a word.
pub fn answer_hook(context: &Context, event: &Event) -> Result<Option<Value>> {
    let Some(repo) = repository(event)? else { return Ok(None) };
    // If the user's own file is broken, that is the fault to report, by the built-in settings.
    let config = context.host.config().or_else(|_| Config::load(Layers::default()).map(Arc::new))?;
    let rounds = config.settings.assistants.stop_hook_rounds;
    let message = |faults: &[Finding], handed_back: bool| {
        config.templates.render_data("mcp/stop.md", &json!({"faults": faults, "handed_back": handed_back}))
    };
    let reply = match stop_hook::judge(event, repo.root(), rounds.into(), || faults(context, &repo))? {
        HookDecision::Proceed => return Ok(None),
        HookDecision::HandBack(faults) => json!({"decision": "block", "reason": message(&faults, true)?}),
        HookDecision::GiveUp(faults) => json!({"systemMessage": message(&faults, false)?}),
    };
    Ok(Some(reply))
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
fn faults(context: &Context, repo: &Repo) -> Vec<Finding> {
    let mut report = match quality::check(context, repo, &Scope::default(), false) {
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
