//! A test may itself start a runner, on sample tests that are meant to fail. Those must not report.

use std::env;
use std::path::Path;
use std::process::Command;

/// Lists the runs for which a runner has already started above this process. Plug-ins keep it too.
const VARIABLE: &str = "OVERSEER_INSIDE";

pub(super) fn is_nested(run: &Path) -> bool {
    env::var(VARIABLE).is_ok_and(|runs| runs.contains(&*run.to_string_lossy()))
}

pub(super) fn claim<'a>(run: &Path, runner: &'a mut Command) -> &'a mut Command {
    runner.env(VARIABLE, format!("{} {}", env::var(VARIABLE).unwrap_or_default(), run.display()))
}
