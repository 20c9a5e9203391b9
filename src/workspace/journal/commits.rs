//! The commits that the user authored on a day, on any branch.

use std::collections::HashSet;
use std::path::Path;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{Code, Error, Result};
use crate::process::{self, Bounds, Ending};
use crate::repo::git;
use crate::text;
use crate::workspace::day::Day;
use crate::workspace::http::Connector;

const MAX_LOG_BYTES: usize = 32 << 20;
const MAX_SUBJECT: usize = 200;

#[derive(Serialize, JsonSchema)]
pub struct Commit {
    pub repo: String,
    pub sha: String,
    pub subject: String,
    pub time: String,
    #[serde(skip)]
    authored: Timestamp,
}

/// The most recently committed first.
pub fn authored(connector: &Connector, name: &str, dir: &Path, day: &Day) -> Result<Vec<Commit>> {
    let mut emails = connector.settings.journal.emails.clone();
    let own = git::output(dir, &["config", "--default=", "user.email"])?;
    emails.push(text::decode(&own).trim().to_owned());
    emails.retain(|email| !email.is_empty());
    if emails.is_empty() {
        return Err(Error::not_configured("git has no user.email here", "journal: {emails: [ADDRESS]}"));
    }
    let mut log = git::Git::at(dir).command(&["log"])?;
    log.args(["--exclude=refs/stash", "--exclude=refs/notes/*", "--all", "--no-merges", "--no-mailmap"]);
    log.args(["--encoding=UTF-8", "--format=%H %at %s", "--fixed-strings", "--regexp-ignore-case"]);
    // git's limits go by the committer's date, which a rebase moves on: so there is no upper one.
    log.arg(format!("--since-as-filter={}", day.start));
    log.args(emails.iter().map(|email| format!("--author=<{email}>")));

    let bounds =
        Bounds { timeout: connector.timeout(), output: MAX_LOG_BYTES, cancel: connector.cancel.clone() };
    let failure = |reason: &str| Error::new(Code::GIT, format!("git log failed: {reason}"));
    let finished = process::run(&mut log, b"", &bounds, &connector.secrets.shield())
        .map_err(|error| failure(&error.to_string()))?;
    match finished.ending {
        Ending::Exited(0) if finished.stdout.omitted == 0 => {}
        Ending::Exited(0) => return Err(failure(&format!("it gave more than {} MiB", MAX_LOG_BYTES >> 20))),
        Ending::TimedOut => return Err(failure("it took longer than `integrations.timeout`")),
        _ => return Err(failure(finished.stderr.text().lines().next().unwrap_or_default())),
    }
    let commit = |line: &str| {
        let (sha, rest) = line.split_once(' ')?;
        let (seconds, subject) = rest.split_once(' ')?;
        let authored = Timestamp::from_second(seconds.parse().ok()?).ok().filter(|&at| day.contains(at))?;
        let subject = text::shorten(subject, MAX_SUBJECT).into_owned();
        Some(Commit {
            repo: name.to_owned(),
            sha: sha.get(..12)?.to_owned(),
            subject,
            time: day.local(authored),
            authored,
        })
    };
    Ok(finished.stdout.text().lines().filter_map(commit).collect())
}

/// Oldest first, with each change once, though worktrees, clones and rebased branches repeat it.
pub fn arrange(commits: &mut Vec<Commit>) {
    let (mut shas, mut changes) = (HashSet::new(), HashSet::new());
    commits.retain(|commit| {
        shas.insert(commit.sha.clone())
            && changes.insert((commit.repo.clone(), commit.authored, commit.subject.clone()))
    });
    // Commits made within one second keep their order.
    commits.reverse();
    commits.sort_by_key(|commit| commit.authored);
}
