//! Whose word a call acts on. The owner's is enough for anything; a client must ask for a concession.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::concession::Concession;
use super::ledger::{Channel, Ledger};
use crate::error::{Code, Error, Result};
use crate::process;
use crate::repo::{ChangeSet, Repo, approvals};
use crate::rules::RuleGraph;

pub const NEEDS_APPROVAL: Code = Code("needs_approval");

#[derive(Debug, Clone)]
pub enum Consent {
    Owner,
    Client,
    /// A client's call, made again now that the owner has agreed to what it needed.
    Granted {
        via: Channel,
        /// Taken by the change that it was for.
        concessions: Arc<Mutex<Vec<Concession>>>,
    },
}

/// What stopped a call. It travels in the call's error.
#[derive(Debug, Serialize, Deserialize)]
pub struct Wanted {
    pub repo_root: PathBuf,
    /// Empty if the call no longer does what was granted, and needs nothing else.
    pub concessions: Vec<Concession>,
}

impl Wanted {
    const DETAIL: &str = "wanted";

    pub fn of(error: &Error) -> Option<Self> {
        serde_json::from_value(error.to_json()["details"][Self::DETAIL].take()).ok()
    }

    fn stop(repo: &Repo, concessions: Vec<Concession>) -> Error {
        Error::new(NEEDS_APPROVAL, "only the owner can allow this")
            .with_detail(Self::DETAIL, Self { repo_root: repo.root().to_owned(), concessions })
    }
}

impl Consent {
    /// Commands stay approved; the rest is good for one change.
    pub fn grant(repo: &Repo, concessions: &[Concession], via: Channel) -> Result<Self> {
        let mut once = Vec::new();
        for concession in concessions {
            match concession {
                Concession::Command { command } => approvals::approve(repo, command)?,
                Concession::Gate { .. } | Concession::PlanReplaced { .. } => once.push(concession.clone()),
            }
        }
        Ok(Self::Granted { via, concessions: Arc::new(Mutex::new(once)) })
    }

    pub fn is_owner(&self) -> bool {
        matches!(self, Self::Owner)
    }

    /// For what cannot even be asked for.
    pub fn require_owner(&self, command: &str) -> Result<()> {
        if self.is_owner() {
            return Ok(());
        }
        Err(Error::new(
            Code::REFUSED,
            format!("a program that a client started cannot run `overseer {command}`"),
        )
        .with_help("ask the owner"))
    }

    pub fn channel(&self) -> Channel {
        match self {
            Self::Owner => Channel::CommandLine,
            Self::Client => Channel::Mcp,
            Self::Granted { via, .. } => *via,
        }
    }

    /// For commands that the project does not define. The owner approves one by giving it.
    pub fn admit_commands(&self, repo: &Repo, commands: &[String]) -> Result<()> {
        let mut new: Vec<&String> =
            commands.iter().filter(|one| !approvals::is_approved(repo, one)).collect();
        if self.is_owner() || new.is_empty() {
            return new.into_iter().try_for_each(|command| approvals::approve(repo, command));
        }
        new.sort();
        new.dedup();
        let concession = |command: &String| Concession::Command { command: command.clone() };
        Err(Wanted::stop(repo, new.into_iter().map(concession).collect()))
    }

    /// Stops changes that weaken a ledger without leave, and notes on each new amendment how it came.
    ///
    /// It judges the files that would be written and not the operation, so no tool has a way round it.
    /// `needed` is what the caller knows that they amount to besides.
    pub fn review(
        &self,
        (repo, graph): (&Repo, &RuleGraph),
        changes: &mut ChangeSet,
        mut needed: Vec<Concession>,
    ) -> Result<()> {
        if changes.is_empty() {
            return Ok(());
        }
        let after = repo.after(changes);
        for path in changes.paths().iter().filter(|path| Ledger::is_path(path.as_str())) {
            let (old, mut new) = (Ledger::open_at(repo, path, graph)?, Ledger::open_at(&after, path, graph)?);
            if !self.is_owner() {
                needed.extend(Concession::between(path, &old, &new, graph));
            }
            if new.amendments.len() > old.amendments.len() {
                for amendment in &mut new.amendments[old.amendments.len()..] {
                    amendment.via = Some(self.channel());
                }
                new.tidy();
                new.save(repo, path, changes)?;
            }
        }
        let granted = match self {
            Self::Owner => return Ok(()),
            Self::Client => Vec::new(),
            Self::Granted { concessions, .. } => std::mem::take(&mut *process::lock(concessions)),
        };
        if needed == granted { Ok(()) } else { Err(Wanted::stop(repo, needed)) }
    }
}
