//! A moment in a repository's history, by which commits made here since are told from those that arrived.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::history::{head, line};
use super::{Git, GitDirs, top_level};
use crate::error::Result;
use crate::text;

/// How the reflog begins an entry for a commit that was written here, and not merely moved to.
const WRITING_VERBS: [&str; 4] = ["commit", "cherry-pick", "revert", "am"];
const REWRITING_STEPS: [&str; 6] = ["(pick)", "(reword)", "(edit)", "(squash)", "(fixup)", "(continue)"];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HistoryMark {
    at: Timestamp,
    /// Of the local branches.
    tips: Vec<String>,
    /// The one that was checked out.
    branch: Option<String>,
    reflog_entries: usize,
}

impl HistoryMark {
    /// `None` outside git and before the first commit.
    pub fn take(dir: &Path) -> Option<Self> {
        top_level(dir)?;
        let (listed, counted) = rayon::join(
            || line(dir, &["rev-parse", "HEAD", "--branches", "--symbolic-full-name", "HEAD"]),
            || line(dir, &["rev-list", "--count", "--walk-reflogs", "HEAD", "--"]),
        );
        let mut tips: Vec<String> = listed.ok()?.lines().map(str::to_owned).collect();
        let (branch, reflog_entries) =
            (tips.pop(), counted.ok().and_then(|count| count.parse().ok()).unwrap_or(0));
        Some(Self { at: Timestamp::now(), tips, branch, reflog_entries })
    }

    /// The same moment for another work tree, if it is one of the same repository.
    pub fn for_other_work_tree(&self, own: &Path, other: &Path) -> Option<Self> {
        let common = |dir| dunce::canonicalize(GitDirs::of(top_level(dir)?).common).ok();
        (common(own)? == common(other)?).then(|| Self { branch: None, reflog_entries: 0, ..self.clone() })
    }

    /// The commit that a pull, a merge or a switch has put under the work done here since.
    /// `None` while that work still rests on `started_on`.
    pub fn arrival(&self, dir: &Path, started_on: Option<&str>) -> Result<Option<String>> {
        let Some(head) = head(dir).filter(|head| Some(head.as_str()) != started_on) else { return Ok(None) };
        let (own, mut pending, mut seen) = (self.own_commits(dir)?, vec![&head], HashSet::new());
        let mut under = Vec::new();
        while let Some(commit) = pending.pop() {
            match own.get(commit) {
                _ if !seen.insert(commit) => {}
                Some(parents) => pending.extend(parents),
                None => under.push(commit.as_str()),
            }
        }
        // Amending or resetting the branch that the work began on rewrites it, and brings nothing in.
        let is_same_branch = line(dir, &["rev-parse", "--symbolic-full-name", "HEAD"]).ok() == self.branch;
        let is_earlier =
            |commit: &str, start| line(dir, &["merge-base", "--is-ancestor", commit, start]).is_ok();
        under.retain(|commit| {
            !started_on.is_some_and(|start| *commit == start || is_same_branch && is_earlier(commit, start))
        });
        if under.len() < 2 {
            return Ok(under.pop().map(str::to_owned));
        }
        Ok(line(dir, &[&["merge-base", "--independent"], &under[..]].concat())?
            .lines()
            .next()
            .map(str::to_owned))
    }

    /// With their parents: the commits under `HEAD` that no branch had then, and that no fetch has brought.
    fn own_commits(&self, dir: &Path) -> Result<HashMap<String, Vec<String>>> {
        let git = Git::at(dir);
        let earlier: String = self.tips.iter().map(|tip| format!("^{tip}\n")).collect();
        let list = |more: &[&str]| {
            let arguments = [&["rev-list", "--ignore-missing", "--stdin", "HEAD"], more, &["--"]].concat();
            git.answer(&arguments, earlier.as_bytes()).map(|listed| text::decode(&listed).into_owned())
        };
        let (new, unpushed) = (list(&["--timestamp", "--parents"])?, list(&["--not", "--remotes"])?);
        let reflog =
            line(dir, &["log", "--walk-reflogs", "--format=%H %gs", "HEAD", "--"]).unwrap_or_default();
        let since = reflog.lines().take(reflog.lines().count().saturating_sub(self.reflog_entries));
        let written: HashSet<&str> = since
            .filter_map(|entry| entry.split_once(' '))
            .filter(|(_, what)| writes(what))
            .map(|(id, _)| id)
            .collect();
        let unpushed: HashSet<&str> = unpushed.lines().collect();
        let own = new.lines().filter_map(|commit| {
            let mut fields = commit.split(' ');
            let (time, id) = (fields.next()?.parse::<i64>().ok()?, fields.next()?);
            let is_own = written.contains(id) || unpushed.contains(id) && time >= self.at.as_second();
            is_own.then(|| (id.to_owned(), fields.map(str::to_owned).collect()))
        });
        Ok(own.collect())
    }
}

fn writes(reflog_subject: &str) -> bool {
    let (action, detail) = reflog_subject.split_once(": ").unwrap_or_default();
    WRITING_VERBS.contains(&action.split(' ').next().unwrap_or_default())
        || REWRITING_STEPS.iter().any(|step| action.ends_with(step))
        || detail.starts_with("Merge made")
}
