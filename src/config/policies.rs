//! The shared policies that the user's layer names, by which a repository's `extends` is recognised.

use std::cell::OnceCell;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::settings::{GitParent, Many, Policy};
use super::{Folder, SETTINGS_NAMES, Source, typed};
use crate::repo::git::{self, Address};
use crate::text;

/// A policy that a repository inherits.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct PolicyVersion {
    pub policy: String,
    pub version: String,
}

impl PolicyVersion {
    pub(super) fn fetched(parent: &GitParent) -> Self {
        let (address, path) = (Address::of(&parent.git), layer_path(&parent.path, ""));
        let policy = if path.is_empty() { address.to_string() } else { format!("{address}//{path}") };
        Self { policy, version: parent.revision.clone() }
    }

    pub(super) fn declared(policy: Policy) -> Self {
        Self { policy: policy.name, version: policy.version.map(String::from).unwrap_or_default() }
    }
}

/// A git repository that the user has named, and the layer in it that they use, if any.
#[derive(Debug)]
struct Location {
    url: String,
    layer: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct NamedPolicies {
    names: Vec<String>,
    locations: Vec<Location>,
    /// The user's layers on disk. Git is asked whose checkouts they lie in only if a repository has a git parent.
    on_disk: Vec<(PathBuf, String)>,
    checkouts: OnceCell<Vec<Location>>,
}

impl NamedPolicies {
    /// Takes note of one of the user's layers.
    pub fn add(&mut self, folder: &Folder, file: &str, policy: Option<Policy>, settings: Option<&Source>) {
        self.names.extend(policy.map(|policy| policy.name));
        // A mistake in the setting is reported with the other settings.
        let sources = settings.and_then(|file| typed::<Many<String>>(file.tree.get("policy_sources")?).ok());
        let sources = sources.map(Many::into_vec).unwrap_or_default();
        self.locations.extend(sources.into_iter().map(|url| Location { url, layer: None }));
        match folder {
            Folder::Own(dir) => self.on_disk.push((dir.clone(), file.to_owned())),
            Folder::Fetched { url, dir, .. } => {
                self.locations.push(Location { url: url.clone(), layer: Some(layer_path(file, dir)) })
            }
            Folder::InRepo(_) => {}
        }
    }

    /// The user's own way to reach the repository at a URL.
    pub fn url_for(&self, url: &str) -> Option<&str> {
        self.at(url).next().map(|location| location.url.as_str())
    }

    /// Whether a layer is some version of one of the user's.
    pub fn holds(&self, folder: &Folder, file: &str, policy: Option<&Policy>) -> bool {
        policy.is_some_and(|policy| self.names.contains(&policy.name))
            || matches!(folder, Folder::Fetched { url, dir, .. }
                if self.at(url).any(|location| location.layer == Some(layer_path(file, dir))))
    }

    fn at(&self, url: &str) -> impl Iterator<Item = &Location> {
        let address = Address::of(url);
        let checkouts =
            self.checkouts.get_or_init(|| self.on_disk.iter().filter_map(checkout_of).flatten().collect());
        self.locations.iter().chain(checkouts).filter(move |location| Address::of(&location.url) == address)
    }
}

/// A checkout is known by its own path and by its origin.
fn checkout_of((dir, file): &(PathBuf, String)) -> Option<Vec<Location>> {
    let top = git::top_level(dir)?;
    let layer = layer_path(file, &dir.strip_prefix(top).ok()?.to_string_lossy().replace('\\', "/"));
    let urls = git::origin_url(top).ok().flatten().into_iter().chain([top.to_string_lossy().into_owned()]);
    Some(urls.map(|url| Location { url, layer: Some(layer.clone()) }).collect())
}

/// From the top of its repository. A folder and its `sentinel.yml` are one layer.
fn layer_path(written: &str, from: &str) -> String {
    let path = text::resolve_path(written, from);
    if SETTINGS_NAMES.contains(&text::base_name(&path)) { text::dir_name(&path).to_owned() } else { path }
}
