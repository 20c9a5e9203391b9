//! What `git status` says of a repository, asked so that nothing the repository configured runs.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{Code, Error, Result};
use crate::process::{self, Bounds, Cancel, Ending, Shield};
use crate::repo::Repo;
use crate::repo::git::Git;

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_OUTPUT: usize = 64 << 20;
const LISTED_CHANGES: usize = 5;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct WorkTree {
    /// Absent when the head is detached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// The commit of a detached head.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detached_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upstream: Option<String>,
    /// Commits to push. Absent when there is no upstream, or it is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ahead: Option<u32>,
    /// Commits to pull, as of the last fetch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behind: Option<u32>,
    pub clean: bool,
    pub change_count: usize,
    /// The first few, as `git status --short` writes them.
    pub changes: Vec<String>,
}

impl WorkTree {
    pub fn of(repo: &Repo, cancel: &Cancel) -> Result<Self> {
        let git = Git::at(repo.root());
        let mut status =
            git.command(&["status", "--porcelain=v2", "--branch", "-z", "--untracked-files=normal"])?;
        let porcelain = ask(&mut status, cancel)?;
        Ok(Self::parse(&porcelain, &git.touched_in_lfs()?))
    }

    /// `only_touched` are files that git takes for modified because it could not run their filter.
    fn parse(porcelain: &str, only_touched: &BTreeSet<String>) -> Self {
        let mut tree = Self::default();
        let mut commit = "";
        let mut records = porcelain.split_terminator('\0');
        while let Some((kind, rest)) = records.next().and_then(|record| record.split_once(' ')) {
            // A record has its two status letters first, and its path after a fixed number of fields.
            let short = |fields: usize| {
                let letters = rest.get(..2).unwrap_or_default().replace('.', " ");
                format!("{letters} {}", rest.splitn(fields + 1, ' ').last().unwrap_or_default())
            };
            match (kind, rest.split_once(' ').unwrap_or_default()) {
                ("#", ("branch.oid", oid)) => commit = oid,
                ("#", ("branch.head", "(detached)")) => {
                    tree.detached_at = commit.get(..12).map(str::to_owned)
                }
                ("#", ("branch.head", name)) => tree.branch = Some(name.to_owned()),
                ("#", ("branch.upstream", name)) => tree.upstream = Some(name.to_owned()),
                ("#", ("branch.ab", counts)) => {
                    let mut counts =
                        counts.split(' ').map(|count| count.trim_start_matches(['+', '-']).parse().ok());
                    (tree.ahead, tree.behind) = (counts.next().flatten(), counts.next().flatten());
                }
                ("1", (".M", _)) if only_touched.contains(&short(7)[3..]) => {}
                ("1", _) => tree.add(short(7)),
                ("2", _) => tree.add(format!("{} (was {})", short(8), records.next().unwrap_or_default())),
                ("u", _) => tree.add(short(9)),
                ("?", _) => tree.add(format!("?? {rest}")),
                _ => {}
            }
        }
        tree.clean = tree.change_count == 0;
        tree
    }

    fn add(&mut self, change: String) {
        self.change_count += 1;
        if self.changes.len() < LISTED_CHANGES {
            self.changes.push(change);
        }
    }
}

fn ask(git: &mut Command, cancel: &Cancel) -> Result<String> {
    let bounds = Bounds { timeout: TIMEOUT, output: MAX_OUTPUT, cancel: cancel.clone() };
    let finished = process::run(git, b"", &bounds, &Shield::of_master_keys()).map_err(|error| {
        Error::new(Code::GIT, format!("cannot run git: {error}")).with_help("install git and put it on PATH")
    })?;
    let fault = match finished.ending {
        Ending::TimedOut => format!("git did not answer in {} seconds", TIMEOUT.as_secs()),
        _ if !finished.succeeded() => format!("git failed: {}", finished.stderr.text().trim()),
        _ if finished.stdout.omitted > 0 => format!("git's answer is larger than {} MiB", MAX_OUTPUT >> 20),
        _ => return Ok(finished.stdout.text()),
    };
    Err(Error::new(Code::GIT, fault))
}
