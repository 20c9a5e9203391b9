//! Where a checkout was cloned from, and when two URLs name one repository.

use std::path::Path;

use super::{Git, GitConfig, top_level};
use crate::error::Result;

/// The URL of the remote `origin`. It is read from git's own folder alone, since an `include` could name a
/// committed file.
pub fn origin_url(dir: &Path) -> Result<Option<String>> {
    let Some(top) = top_level(dir) else { return Ok(None) };
    let listing = Git::at(top).output(&["config", "--local", "--no-includes", "--list", "-z"])?;
    Ok(GitConfig::parse(&listing)?.text("remote.origin.url").map(str::to_owned))
}

/// A repository, whichever protocol, account or port reaches it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// Empty on this machine.
    pub host: String,
    pub path: String,
}

impl Address {
    /// Reads the forms of git-clone(1): `scheme://[user@]host[:port]/path`, `[user@]host:path`, and a path.
    pub fn of(url: &str) -> Self {
        let url = url.trim();
        let scp_like = url.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/'));
        let (authority, path) = match url.split_once("://") {
            Some((_, rest)) => rest.split_once('/').unwrap_or((rest, "")),
            None => scp_like.unwrap_or(("", url)),
        };
        let host = authority.rsplit('@').next().unwrap_or_default();
        let with_port =
            host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit()));
        let host = with_port.map_or(host, |(host, _)| host).to_lowercase();
        let path = path.trim_matches('/').trim_end_matches(".git").trim_end_matches('/');
        // Hosting services ignore letter case, and most file systems do not.
        Self { path: if host.is_empty() { path.to_owned() } else { path.to_lowercase() }, host }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.host, self.path)
    }
}
