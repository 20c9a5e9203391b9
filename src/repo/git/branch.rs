//! Where the work of the checked-out branch begins.

use std::path::Path;

use super::{GitDirs, history, output, top_level};
use crate::error::{Code, Error, Result};
use crate::text;

/// Tried in order, where no remote says which branch is its default.
const USUAL_DEFAULTS: [&str; 5] = ["main", "master", "trunk", "develop", "default"];
const NAME_A_BASE: &str = "name one with --base, as in `--base HEAD~1` or `--base origin/main`";
const DEEPEN: &str = "fetch the history with `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'` \
    (for actions/checkout, set `fetch-depth: 0`), and name a base with --base if need be";

pub struct BranchStart {
    pub commit: String,
    /// The default branch is checked out.
    pub is_head: bool,
}

struct Branch<'a> {
    remote: Option<&'a str>,
    name: &'a str,
    commit: &'a str,
    /// For a remote's `HEAD`, the reference that it stands for.
    leads_to: &'a str,
    is_checked_out: bool,
}

impl<'a> Branch<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let [mark, commit, reference, leads_to] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let (remote, name) = split(reference)?;
        Some(Self { remote, name, commit, leads_to, is_checked_out: mark == "*" })
    }
}

fn split(reference: &str) -> Option<(Option<&str>, &str)> {
    let of_remote = || reference.strip_prefix("refs/remotes/")?.split_once('/');
    let local = reference.strip_prefix("refs/heads/").map(|name| (None, name));
    local.or_else(|| of_remote().map(|(remote, name)| (Some(remote), name)))
}

/// The merge base with the default branch, or `HEAD` on that branch.
pub fn branch_start(dir: &Path) -> Result<BranchStart> {
    let no_base = |cause: &str, help: &str| {
        Error::new(Code::GIT, format!("there is no base to compare with: {cause}")).with_help(help)
    };
    if top_level(dir).is_none() {
        let cause = format!("{} is not in a git repository", dir.display());
        return Err(no_base(&cause, "run `git init`, and commit what was there before the change"));
    }
    let format = "--format=%(HEAD)%09%(objectname)%09%(refname)%09%(symref)";
    let listed = output(dir, &["for-each-ref", format, "refs/heads", "refs/remotes"])?;
    let listed = text::decode(&listed);
    let branches: Vec<Branch> = listed.lines().filter_map(Branch::parse).collect();
    let name = default_name(&branches);
    let defaults: Vec<&Branch> = branches.iter().filter(|branch| Some(branch.name) == name).collect();
    if let Some(here) = defaults.iter().find(|branch| branch.is_checked_out) {
        return Ok(BranchStart { commit: here.commit.to_owned(), is_head: true });
    }
    // Given several, git finds the latest commit that this branch shares with any of them.
    let mut arguments = vec!["merge-base", "HEAD"];
    arguments.extend(defaults.iter().map(|branch| branch.commit));
    let commit = history::line(dir, &arguments).map_err(|_| match name {
        _ if history::head(dir).is_none() => {
            no_base("nothing has been committed", "commit what was there before the change")
        }
        _ if is_shallow(dir) => no_base("this clone is shallow", DEEPEN),
        Some(name) => no_base(&format!("HEAD and `{name}` have no commit in common"), NAME_A_BASE),
        None => no_base("no branch is known to be the default", NAME_A_BASE),
    })?;
    let is_head = is_shallow(dir) && history::head(dir).as_ref() == Some(&commit);
    Ok(BranchStart { commit, is_head })
}

fn default_name<'a>(branches: &[Branch<'a>]) -> Option<&'a str> {
    let heads = || branches.iter().filter(|branch| branch.remote.is_some() && branch.name == "HEAD");
    let named = heads().find(|head| head.remote == Some("origin")).or_else(|| heads().next());
    let usual = || USUAL_DEFAULTS.into_iter().find(|name| branches.iter().any(|branch| branch.name == *name));
    let only = || if let [only @ Branch { remote: None, .. }] = branches { Some(only.name) } else { None };
    named.and_then(|head| Some(split(head.leads_to)?.1)).or_else(usual).or_else(only)
}

/// A shallow clone of one branch takes it for the default, and would pass with nothing compared.
pub fn refuse_shallow(dir: &Path) -> Result<()> {
    if is_shallow(dir) {
        let message =
            "there is no base to compare with: this clone is shallow, and nothing differs from its HEAD";
        return Err(Error::new(Code::GIT, message).with_help(DEEPEN));
    }
    Ok(())
}

fn is_shallow(dir: &Path) -> bool {
    top_level(dir).is_some_and(|top| GitDirs::of(top).common.join("shallow").exists())
}
