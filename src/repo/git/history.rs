//! Commits, and where branches part.

use std::path::Path;

use serde::Serialize;

use super::{Blobs, Git, top_level};
use crate::error::{Code, Error, Result};
use crate::text;

pub(super) fn line(dir: &Path, arguments: &[&str]) -> Result<String> {
    Ok(text::decode(&Git::at(dir).output(arguments)?).trim().to_owned())
}

/// The commit that is checked out; `None` outside git and before the first commit.
pub fn head(dir: &Path) -> Option<String> {
    top_level(dir)?;
    line(dir, &["rev-parse", "--verify", "--quiet", "HEAD"]).ok()
}

/// Whether this clone has a commit, given by its whole id.
pub fn has_commit(dir: &Path, id: &str) -> bool {
    top_level(dir).is_some()
        && id.bytes().all(|digit| digit.is_ascii_hexdigit())
        && line(dir, &["cat-file", "-e", &format!("{id}^{{commit}}")]).is_ok()
}

/// The first answer that `accept` gives to a file's committed versions, newest first, of at most `limit`.
pub fn find_version<T>(
    dir: &Path,
    path: &str,
    limit: usize,
    accept: impl Fn(&[u8]) -> Option<T>,
) -> Option<T> {
    top_level(dir).filter(|_| !path.contains('\n'))?;
    let commits =
        line(dir, &["rev-list", &format!("--max-count={limit}"), "HEAD", "--", &format!(":(literal){path}")])
            .ok()?;
    let mut blobs = Blobs::start(&Git::at(dir)).ok()?;
    let mut versions = commits.lines().map_while(|commit| blobs.read(&format!("{commit}:./{path}")).ok());
    versions.find_map(|bytes| accept(&bytes?))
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
    let git = Git::at(dir);
    let ask = |fixed: &[&str]| {
        let arguments: Vec<&str> =
            fixed.iter().copied().chain(range.iter().map(String::as_str)).chain(["--"]).collect();
        git.output(&arguments).map(|bytes| text::decode(&bytes).into_owned())
    };
    // NUL is the one byte that no field can hold, and no file name is empty.
    let format = "--format=%x00%H%x00%P%x00%an%x00%ae%x00%cn%x00%ce%x00%aI%x00%s%x00%b%x00%B";
    let log = ask(&["log", "-z", "--name-only", "--no-renames", "--relative", "--encoding=UTF-8", format])?;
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
