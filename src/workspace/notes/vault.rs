//! Which files of a vault are notes, by the user's settings and Obsidian's own.

use std::path::PathBuf;

use regex::{RegexSet, RegexSetBuilder};
use serde::Deserialize;

use crate::config::Settings;
use crate::config::settings::Notes;
use crate::error::{Code, Error, Result};
use crate::repo::{Entry, Kind, Repo};
use crate::text;

/// The root of the vault.
pub fn vault(settings: &Settings) -> Result<PathBuf> {
    let written = settings
        .notes
        .vault
        .as_ref()
        .ok_or_else(|| Error::not_configured("no vault is configured", "notes: {vault: ~/Notes}"))?;
    let root = crate::paths::from_settings(written)?;
    if root.is_dir() {
        return Ok(root);
    }
    Err(Error::new(Code::NOT_FOUND, format!("the vault {} is not a folder", root.display()))
        .with_help("correct `notes.vault`"))
}

/// The notes in path order, and a warning for each folder that could not be read.
pub(super) fn list(vault: &Repo, settings: &Notes) -> Result<(Vec<Entry>, Vec<String>)> {
    let excluded = exclusions(vault, settings)?;
    let is_shown = |path: &str| !text::base_name(path).starts_with('.') && path != settings.config_folder;
    let listing = vault.list_all(&|dir| is_shown(dir) && !excluded.is_match(&format!("{dir}/")))?;
    let is_note = |entry: &Entry| {
        let extension = text::extension(&entry.path);
        entry.kind == Kind::File
            && settings
                .extensions
                .iter()
                .any(|known| known.trim_start_matches('.').eq_ignore_ascii_case(extension))
            && is_shown(&entry.path)
            && (excluded.is_empty() || !excluded.is_match(&entry.path))
    };
    let warnings =
        listing.unreadable.iter().map(|(dir, reason)| format!("cannot read {dir}/: {reason}")).collect();
    Ok((listing.entries.into_iter().filter(is_note).collect(), warnings))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AppSettings {
    user_ignore_filters: Option<Vec<String>>,
}

/// Obsidian's "Excluded files": each the start of a path, or a /regular expression/.
/// They may hide private notes, so a list that cannot be understood stops the search.
fn exclusions(vault: &Repo, settings: &Notes) -> Result<RegexSet> {
    let path = vault.root().join(&settings.config_folder).join("app.json");
    let unusable = |fault: &dyn std::fmt::Display| {
        Error::new(
            Code::INVALID_CONFIG,
            format!("cannot tell which notes {} excludes: {fault}", path.display()),
        )
        .with_help("correct its `userIgnoreFilters`, which Obsidian calls \"Excluded files\"")
    };
    let json = match std::fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(RegexSet::empty()),
        read => read.map_err(|error| unusable(&error))?,
    };
    let app: AppSettings = serde_json::from_str(&text::decode(&json)).map_err(|error| unusable(&error))?;
    let pattern = |filter: &str| match filter.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')) {
        Some(expression) if !expression.is_empty() => expression.to_owned(),
        _ => format!("^{}", regex::escape(filter)),
    };
    let filters = app
        .user_ignore_filters
        .iter()
        .flatten()
        .map(|filter| filter.trim())
        .filter(|filter| !filter.is_empty());
    RegexSetBuilder::new(filters.map(pattern))
        .case_insensitive(true)
        .build()
        .map_err(|error| unusable(&error))
}
