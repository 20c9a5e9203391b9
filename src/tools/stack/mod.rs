//! Tools that build on a repository's detected stack. What they know comes from facts, rules and templates.

mod ci;
mod env_map;
mod lint;
mod secrets;

use super::{Context, Entry};
use crate::engine::Run;
use crate::error::Result;
use crate::repo::ChangeSet;
use crate::tools::phases::Written;

pub fn tools() -> Vec<Entry> {
    vec![
        Entry::of::<lint::LintRepo>(),
        Entry::of::<ci::GenerateCi>(),
        Entry::of::<secrets::SecretsTemplate>(),
        Entry::of::<env_map::EnvMap>(),
    ]
}

/// Works out changes while no one else may make any, and applies them unless it is a dry run.
fn write<T>(
    context: &Context,
    repo_root: Option<&str>,
    dry_run: bool,
    work: impl FnOnce(&Run) -> Result<(T, ChangeSet)>,
) -> Result<(T, Written)> {
    let repo = context.host.repo(repo_root)?;
    let (result, changes) = if dry_run {
        work(&context.run(repo.lock_for_reading(&context.cancel)?.repo(), false)?)?
    } else {
        let lock = repo.lock_for_writing(&context.cancel)?;
        let (result, changes) = work(&context.run(&repo, false)?)?;
        lock.apply(&changes)?;
        (result, changes)
    };
    Ok((result, Written::new(&changes, dry_run)))
}
