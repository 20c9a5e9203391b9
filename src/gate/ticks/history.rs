//! The files that have been worked on since a plan was written. A box is often ticked commits after its work.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::repo::{Changes, Repo, RepoPath, git};
use crate::text;

/// How long a plan is taken to have been worked from before it was first committed.
const UNSEEN_SECONDS: u64 = 2 * 24 * 60 * 60;

pub struct WorkHistory<'a> {
    repo: &'a Repo,
    changes: &'a Changes,
    plan: &'a RepoPath,
    /// Asked of git only if the change itself leaves a doubt. `None` where git cannot tell.
    earlier: OnceCell<Option<BTreeSet<String>>>,
}

impl<'a> WorkHistory<'a> {
    pub fn new(repo: &'a Repo, changes: &'a Changes, plan: &'a RepoPath) -> Self {
        Self { repo, changes, plan, earlier: OnceCell::new() }
    }

    /// Whether a file, or anything in a folder, may have changed since the plan was written.
    pub fn may_have_touched(&self, path: &str) -> bool {
        let inside = format!("{}/", path.trim_end_matches('/'));
        let is_it = |other: &String| other == path || other.starts_with(&inside);
        self.changes.files.iter().any(|file| is_it(&file.path))
            || self.earlier().is_none_or(|earlier| {
                earlier.contains(path) || earlier.range(inside.clone()..).next().is_some_and(is_it)
            })
    }

    /// Whether a file that is not there was committed since the plan was written, and so was renamed or removed.
    pub fn once_held(&self, written: &str) -> bool {
        let tail = format!("/{written}");
        self.earlier()
            .is_some_and(|earlier| earlier.iter().any(|path| path == written || path.ends_with(&tail)))
            && self.changes.status_of(written).is_none()
    }

    /// The files that are known to have changed since the plan was written, some of them twice.
    pub fn touched(&self) -> impl Iterator<Item = &str> {
        let earlier = self.earlier().into_iter().flatten();
        self.changes.files.iter().map(|file| &file.path).chain(earlier).map(String::as_str)
    }

    /// The files of the change itself.
    pub fn just_changed(&self) -> impl Iterator<Item = &str> {
        self.changes.files.iter().map(|file| file.path.as_str())
    }

    fn earlier(&self) -> Option<&BTreeSet<String>> {
        self.earlier.get_or_init(|| self.ask_git()).as_ref()
    }

    fn ask_git(&self) -> Option<BTreeSet<String>> {
        let root = self.repo.root();
        let ask = |arguments: &[&str]| {
            git::output(root, arguments).ok().map(|bytes| text::decode(&bytes).into_owned())
        };
        let uncommitted = self.repo.changes(None).ok()?;
        let mut paths: BTreeSet<String> = uncommitted.files.into_iter().map(|file| file.path).collect();
        if uncommitted.base.is_none() {
            return Some(paths);
        }
        let plan = format!(":(literal){}", self.plan);
        let oldest = |filter: &[&str]| {
            let log =
                ask(&[&["log", "--follow", "--format=%H %P"], filter, &["HEAD", "--", &plan]].concat())?;
            Some(log.lines().next_back().map(str::to_owned))
        };
        let mut add = |commits: &[&str]| {
            let list = ["log", "-z", "--name-only", "--no-renames", "--relative", "--format="];
            let log = ask(&[&list, commits, &["--"]].concat())?;
            paths.extend(log.split('\0').map(|path| path.trim_start_matches('\n').to_owned()));
            Some(())
        };
        let arrival = oldest(&[])?;
        let first = arrival.as_deref().and_then(|line| line.split_once(' '));
        match first {
            None => {}
            // A shallow clone starts in the middle of the work.
            Some((_, "")) if ask(&["rev-parse", "--is-shallow-repository"])?.trim() == "true" => return None,
            // The first commit adds every file, whether or not it is the plan's work.
            Some((first, "")) => add(&[&format!("{first}..HEAD")])?,
            Some((first, _)) => add(&[&format!("{first}^..HEAD")])?,
        }
        // A plan that comes to git with ticks was written some time before, and its work may have come first.
        if arrival.is_none() || oldest(&["-G", r"\[[xX]\]"])? == arrival {
            let last = first.map_or("HEAD", |(first, _)| first);
            let time: u64 = ask(&["log", "-1", "--format=%ct", last, "--"])?.trim().parse().ok()?;
            add(&["--min-parents=1", &format!("--since=@{}", time.saturating_sub(UNSEEN_SECONDS)), last])?;
        }
        Some(paths)
    }
}
