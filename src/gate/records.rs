//! What `check` reads of a repository that may have no plan, or none that is overseer's business.

use super::ledger::Ledger;
use super::project::Project;
use crate::error::Result;
use crate::plan::{PlanCatalog, PlanKey, PlanSearch};
use crate::repo::Repo;
use crate::rules::RuleGraph;

/// The ledger, and the plan unless it is one that overseer has had no hand in.
pub enum PlanRecords<'a> {
    Planned(Box<Project<'a>>),
    Unplanned(Ledger),
}

/// The plans that have a ledger, and the native one.
pub struct RecordedPlans<'a> {
    repo: &'a Repo,
    graph: &'a RuleGraph,
    keys: Vec<PlanKey>,
    catalog: PlanCatalog<'a>,
}

impl<'a> RecordedPlans<'a> {
    pub fn of(repo: &'a Repo, graph: &'a RuleGraph) -> Result<Self> {
        Ok(Self { repo, graph, keys: Ledger::keys(repo)?, catalog: PlanCatalog::new(repo, &graph.config) })
    }

    pub fn keys(&self) -> &[PlanKey] {
        &self.keys
    }

    /// Whether another tool's plan has this key.
    pub fn has_foreign_plan(&self, key: &PlanKey) -> bool {
        *key != PlanKey::NATIVE && self.catalog.places().iter().any(|place| place.key == *key)
    }

    /// A key that is not among `keys` has an empty ledger.
    pub fn read(&self, key: &PlanKey) -> Result<PlanRecords<'a>> {
        let ledger = Ledger::open(self.repo, key, self.graph)?;
        let search = if ledger.phases.is_empty() { PlanSearch::Adopted } else { PlanSearch::Any };
        Ok(match self.catalog.with_key(key, search)? {
            Some(files) => {
                PlanRecords::Planned(Box::new(Project::with_ledger(self.repo, self.graph, files, ledger)?))
            }
            None => PlanRecords::Unplanned(ledger),
        })
    }
}

impl<'a> PlanRecords<'a> {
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
