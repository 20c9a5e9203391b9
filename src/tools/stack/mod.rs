//! Tools that build on a repository's detected stack. What they know comes from facts, rules and templates.

mod ci;
mod env_map;
mod lint;
mod regenerate;
mod secrets;

use super::{CommandLine, Context, ServedTool};
use crate::engine::Run;
use crate::error::Result;
use crate::repo::ChangeSet;
use crate::tools::written::{self, Written};

pub fn tools() -> Vec<ServedTool> {
    vec![
        ServedTool::of::<lint::LintRepo>(),
        ServedTool::of::<ci::GenerateCi>(),
        ServedTool::of::<secrets::SecretsTemplate>(),
        ServedTool::of::<env_map::EnvMap>(),
    ]
}

pub fn owner_tools() -> Vec<CommandLine> {
    vec![CommandLine::of::<regenerate::Regenerate>()]
}

fn write<T>(
    context: &Context,
    repo_root: Option<&str>,
    dry_run: bool,
    work: impl FnOnce(&Run) -> Result<(T, ChangeSet)>,
) -> Result<(T, Written)> {
    let repo = context.host.repo(repo_root)?;
    let (result, changes) =
        written::write(&repo, dry_run, &context.cancel, |repo| work(&context.run(repo, false)?))?;
    Ok((result, Written::new(&changes, dry_run)))
}
