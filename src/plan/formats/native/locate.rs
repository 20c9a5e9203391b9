//! Which file is the plan, and which is each phase's.

use super::read::words::Words;
use super::read::{self, Expect};
use crate::config::Config;
use crate::error::{Code, Error, Result};
use crate::plan::formats::source::Source;
use crate::plan::model::{PhaseId, Plan, plain_hyphens};
use crate::plan::{NO_PHASES, PLAN_NOT_FOUND};
use crate::repo::{Repo, RepoPath};

/// The plan: `phases_file`, or else the first of the files that stand in for it.
pub fn plan(repo: &Repo, config: &Config, words: &Words) -> Result<Option<Plan>> {
    let settings = &config.settings.plan;
    let is_written = |source: &Source| !source.text.trim().is_empty();
    let own = own_plan(repo, config)?.filter(is_written);
    let certain = own.map_or_else(|| first_of(repo, config, &settings.files), |own| Ok(Some(own)))?;
    if let Some(source) = certain.filter(is_written) {
        return read::plan(&source, words, Expect::Plan)?.map(Some).ok_or_else(|| no_phases(&source.path));
    }
    for name in &settings.likely_files {
        // Such a file is not known to be a plan, so one that cannot be read is simply none.
        let source = first_of(repo, config, std::slice::from_ref(name)).ok().flatten();
        if let Some(plan) = source.and_then(|source| read::plan(&source, words, Expect::Perhaps).ok()?) {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

/// The `phases_file`, whatever it holds.
pub fn own_plan(repo: &Repo, config: &Config) -> Result<Option<Source>> {
    first_of(repo, config, &[config.settings.project_defaults.phases_file.to_string()])
}

fn first_of(repo: &Repo, config: &Config, names: &[String]) -> Result<Option<Source>> {
    for name in names {
        let elsewhere = config.settings.plan.folders.iter().map(|folder| format!("{folder}/{name}"));
        for written in std::iter::once(name.clone()).chain(elsewhere) {
            if let Some(source) = Source::read(repo, &as_spelt(repo, RepoPath::new(&written)?))? {
                return Ok(Some(source));
            }
        }
    }
    Ok(None)
}

/// A phase's file lies beside the plan.
pub fn phase_file(repo: &Repo, config: &Config, plan: &RepoPath, id: PhaseId) -> Result<RepoPath> {
    let pattern = &config.settings.project_defaults.phase_file_pattern;
    let name = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{before}{:0width$}{after}", id.0))
    });
    let name = name.ok_or_else(|| {
        let problem =
            config.problem("/project_defaults/phase_file_pattern", "the pattern has no place for the id");
        Error::from_problems(Code::INVALID_CONFIG, vec![problem.with_help("put `%02d` or `%d` in it")])
    })?;
    Ok(as_spelt(repo, plan.sibling(&name)?))
}

/// The path, or that of a file whose name differs only in letter case or its kind of hyphen.
fn as_spelt(repo: &Repo, path: RepoPath) -> RepoPath {
    let on_disk = repo.root().join(path.as_str());
    if repo.pending(path.as_str()).is_some() || on_disk.symlink_metadata().is_ok() {
        return path;
    }
    let names = on_disk.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let names = names.filter_map(|entry| entry.file_name().into_string().ok());
    let wanted = plain_hyphens(path.file_name());
    let alike = names.filter(|name| plain_hyphens(name).eq_ignore_ascii_case(&wanted)).min();
    alike.and_then(|name| path.sibling(&name).ok()).unwrap_or(path)
}

pub fn no_plan(repo: &Repo, config: &Config) -> Error {
    let file = &config.settings.project_defaults.phases_file;
    Error::new(PLAN_NOT_FOUND, format!("{} has no plan in {file}", repo.root().display()))
        .with_help("call plan_project (`overseer plan`) to make one")
}

pub fn no_phases(path: &RepoPath) -> Error {
    Error::new(NO_PHASES, format!("cannot tell what the phases of {path} are, so nothing was changed"))
        .with_help(
            "give each phase a heading such as `## Phase 1: Name`, or call plan_project with \
         `overwrite_existing` (`overseer plan --overwrite-existing`), which keeps a backup",
        )
}
