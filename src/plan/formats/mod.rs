//! The formats in which plans are written.

pub(super) mod native;
mod text_file;

use super::address::PlanKey;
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

/// The plan whose main file is `wanted`, or else the active one.
pub fn open<'a>(repo: &'a Repo, config: &'a Config, wanted: Option<&str>) -> Result<Box<dyn OpenPlan + 'a>> {
    let is_wanted = |files: &dyn OpenPlan| wanted.is_none_or(|wanted| files.plan().path.as_str() == wanted);
    find(repo, config, PlanSearch::Any)?.filter(|files| is_wanted(&**files)).ok_or_else(|| {
        let file = wanted.unwrap_or(config.settings.project_defaults.phases_file.as_str());
        Error::new(PLAN_NOT_FOUND, format!("{} has no plan in {file}", repo.root().display()))
            .with_help("call plan_project (`overseer plan`) to make one")
    })
}

/// A repository's plans.
pub struct PlanCatalog<'a> {
    repo: &'a Repo,
    config: &'a Config,
}

impl<'a> PlanCatalog<'a> {
    pub fn new(repo: &'a Repo, config: &'a Config) -> Self {
        Self { repo, config }
    }

    /// The plan that a ledger belongs to, wherever it now is.
    pub fn with_key(&self, key: &PlanKey, search: PlanSearch) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
        Ok(find(self.repo, self.config, search)?.filter(|files| files.plan().key == *key))
    }
}
