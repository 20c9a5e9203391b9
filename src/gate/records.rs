//! What `check` reads of a repository that may have no plan, or none that is overseer's business.

use super::ledger::Ledger;
use super::project::Project;
use crate::error::Result;
use crate::plan::{self, PlanKey, PlanSearch};
use crate::repo::Repo;
use crate::rules::RuleGraph;

/// The ledger, and the plan unless it is one that overseer has had no hand in.
pub enum PlanRecords<'a> {
    Planned(Box<Project<'a>>),
    Unplanned(Ledger),
}

impl<'a> PlanRecords<'a> {
    pub fn read(repo: &'a Repo, graph: &'a RuleGraph) -> Result<Self> {
        let ledger = Ledger::open(repo, &PlanKey::NATIVE, graph)?;
        let search = if ledger.phases.is_empty() { PlanSearch::Adopted } else { PlanSearch::Any };
        Ok(match plan::find(repo, &graph.config, search)? {
            Some(files) => Self::Planned(Box::new(Project::with_ledger(repo, graph, files, ledger)?)),
            None => Self::Unplanned(ledger),
        })
    }

    pub fn ledger(&self) -> &Ledger {
        match self {
            Self::Planned(project) => project.ledger(),
            Self::Unplanned(ledger) => ledger,
        }
    }

    pub fn project(&self) -> Option<&Project<'a>> {
        match self {
            Self::Planned(project) => Some(project),
            Self::Unplanned(_) => None,
        }
    }
}
