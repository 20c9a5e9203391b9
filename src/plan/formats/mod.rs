//! The formats in which plans are written.

pub(super) mod native;
mod text_file;

use super::format::{OpenPlan, PlanFormat, PlanSearch};
use crate::config::Config;
use crate::error::{Code, Error, Result};
use crate::repo::Repo;

const PLAN_NOT_FOUND: Code = Code("plan_not_found");

/// Where a repository has plans in several, the earliest has the active one.
static FORMATS: &[&dyn PlanFormat] = &[&native::Native];

/// The active plan, if the repository has any.
pub fn find<'a>(
    repo: &'a Repo,
    config: &'a Config,
    search: PlanSearch,
) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
    for format in FORMATS {
        if let Some(plan) = format.discover(repo, config, search)?.into_iter().next() {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

pub fn open<'a>(repo: &'a Repo, config: &'a Config) -> Result<Box<dyn OpenPlan + 'a>> {
    find(repo, config, PlanSearch::Any)?.ok_or_else(|| {
        let file = &config.settings.project_defaults.phases_file;
        Error::new(PLAN_NOT_FOUND, format!("{} has no plan in {file}", repo.root().display()))
            .with_help("call plan_project (`overseer plan`) to make one")
    })
}
