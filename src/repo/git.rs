//! Questions put to git, in ways that run nothing a repository has configured.

use std::path::Path;
use std::process::{Command, Stdio};

use serde::Serialize;

use crate::error::{Code, Error, Result};
use crate::text;

/// A git command for `dir`, whatever repository a calling hook has named in the environment.
pub fn command(dir: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(dir).stdin(Stdio::null());
    git.args(["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"]);
    for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"] {
        git.env_remove(inherited);
    }
    // A partial clone would otherwise fetch missing objects with its own configured commands.
    git.env("GIT_TERMINAL_PROMPT", "0").env("GIT_NO_LAZY_FETCH", "1").env("LC_ALL", "C");
    git
}

/// The standard output of a git command that is local and quick.
pub fn output(dir: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = command(dir).args(arguments).output().map_err(|error| {
        Error::new(Code::GIT, format!("cannot run git for {}: {error}", dir.display()))
            .with_help("install git and put it on PATH")
    })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let (verb, said) = (arguments.first().unwrap_or(&""), text::decode(&output.stderr));
    Err(Error::new(Code::GIT, format!("git {verb} failed in {}: {}", dir.display(), said.trim())))
}

fn line(dir: &Path, arguments: &[&str]) -> Result<String> {
    Ok(text::decode(&output(dir, arguments)?).trim().to_owned())
}

/// The root of the work tree that `dir` lies in.
pub fn top_level(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|ancestor| {
        let marker = ancestor.join(".git");
        marker.is_file() || marker.join("HEAD").exists()
    })
}

/// The tracked paths that git has been told not to check out.
pub fn sparse_paths(dir: &Path) -> Result<Vec<String>> {
    // Only a linked work tree keeps its list elsewhere.
    let may_be_sparse =
        |top: &Path| top.join(".git").is_file() || top.join(".git/info/sparse-checkout").exists();
    if !top_level(dir).is_some_and(may_be_sparse) {
        return Ok(Vec::new());
    }
    let listed = output(dir, &["ls-files", "-z", "-t"])?;
    Ok(text::decode(&listed)
        .split('\0')
        .filter_map(|entry| entry.strip_prefix("S "))
        .map(str::to_owned)
        .collect())
}

/// The commit that is checked out; `None` outside git and before the first commit.
pub fn head(dir: &Path) -> Option<String> {
    top_level(dir)?;
    line(dir, &["rev-parse", "--verify", "--quiet", "HEAD"]).ok()
}

/// The commit at which the checked-out branch left `revision`.
pub fn fork_point(dir: &Path, revision: &str) -> Result<String> {
    line(dir, &["merge-base", "--end-of-options", revision, "HEAD"]).map_err(|error| {
        Error::new(Code::GIT, format!("`{revision}` and HEAD have no commit in common here"))
            .with_help("name a branch or commit that exists; a shallow clone needs `git fetch --unshallow`")
            .with_detail("git", error.message())
    })
}

#[derive(Debug, Clone, Serialize)]
pub struct Commit {
    pub sha: String,
    pub parents: Vec<String>,
    pub author_name: String,
    pub author_email: String,
    pub committer_name: String,
    pub committer_email: String,
    /// When it was authored, in RFC 3339.
    pub date: String,
    pub subject: String,
    pub body: String,
    pub message: String,
    /// It carries a signature. Verifying one runs a configured program, which is a command's job.
    pub signed: bool,
    pub files: Vec<String>,
}

/// The commits after `since`, newest first; without `since`, the `last` few.
pub fn commits(dir: &Path, since: Option<&str>, last: usize) -> Result<Vec<Commit>> {
    if head(dir).is_none() {
        return Ok(Vec::new());
    }
    let range = since.map_or_else(
        || vec![format!("--max-count={last}"), "HEAD".into()],
        |since| vec![format!("{since}..HEAD")],
    );
    let ask = |fixed: &[&str]| {
        let arguments: Vec<&str> =
            fixed.iter().copied().chain(range.iter().map(String::as_str)).chain(["--"]).collect();
        output(dir, &arguments).map(|bytes| text::decode(&bytes).into_owned())
    };
    // NUL is the one byte that no field can hold, and no file name is empty.
    let format = "--format=%x00%H%x00%P%x00%an%x00%ae%x00%cn%x00%ce%x00%aI%x00%s%x00%b%x00%B";
    let log = ask(&["log", "-z", "--name-only", "--no-renames", "--relative", format])?;
    let headers = ask(&["rev-list", "--header"])?;
    let signed: std::collections::HashSet<&str> = headers
        .split('\0')
        .filter(|raw| raw.split("\n\n").next().is_some_and(|header| header.contains("\ngpgsig")))
        .filter_map(|raw| raw.lines().next())
        .collect();

    let mut fields = log.split('\0').skip(1);
    let mut commits = Vec::new();
    while let Some(sha) = fields.next().filter(|sha| !sha.is_empty()) {
        let mut next = || fields.next().unwrap_or_default().trim_end().to_owned();
        commits.push(Commit {
            sha: sha.to_owned(),
            parents: next().split_whitespace().map(str::to_owned).collect(),
            author_name: next(),
            author_email: next(),
            committer_name: next(),
            committer_email: next(),
            date: next(),
            subject: next(),
            body: next(),
            message: next(),
            signed: signed.contains(sha),
            files: (fields.by_ref().take_while(|name| !name.is_empty()))
                .map(|name| name.trim_start_matches('\n').to_owned())
                .collect(),
        });
    }
    Ok(commits)
}
