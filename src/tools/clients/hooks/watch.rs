//! What a conversation knows of one repository that it works in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::job::Job;
use super::verdict::WorkStart;
use crate::error::Result;
use crate::repo::{Checkpoint, Repo};
use crate::tools::Context;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Watch {
    pub start: WorkStart,
    /// The tree when the assistant was last allowed to stop, or at the start.
    pub at_last_stop: Option<Checkpoint>,
    /// The tree when this turn began, if work of an interrupted turn is in it.
    pub at_prompt: Option<Checkpoint>,
    /// The identities of the faults that are not this conversation's doing, or that it was given up on.
    pub known: BTreeSet<String>,
    /// The identities of those that were reported after an edit.
    pub told: BTreeSet<String>,
    pub has_told_of_trust: bool,
    /// A verification that had not ended when the hook had to answer.
    pub job: Option<Job>,
}

impl Watch {
    pub fn from_now(context: &Context, repo: &Repo) -> Result<Self> {
        let (start, graph) = rayon::join(|| WorkStart::now(repo), || context.host.graph(repo));
        let (start, broken) = (start?, graph.err().map(|error| Fault::of_error(&error).identity));
        Ok(Self {
            at_last_stop: start.tree.clone(),
            start,
            known: broken.into_iter().collect(),
            ..Self::default()
        })
    }

    pub fn late(root: &Path, others: &BTreeMap<PathBuf, Self>) -> Self {
        let borrowed = others.iter().find_map(|(other, watch)| watch.start.for_other_work_tree(other, root));
        Self { start: borrowed.unwrap_or_default(), ..Self::default() }
    }

    /// What is in the tree now needs no verifying.
    pub fn start_again(&mut self, repo: &Repo) -> Result<()> {
        self.start = WorkStart::now(repo)?;
        self.at_last_stop.clone_from(&self.start.tree);
        self.told.clear();
        Ok(())
    }
}
