//! What a repository is called. Nothing that it can commit has a say in that.

use std::path::Path;

use super::Settings;
use super::managed::listed_path;
use super::settings::ListedRepo;
use crate::repo::git::{self, Address};
use crate::text;

pub struct RepoName<'a> {
    settings: &'a Settings,
    /// The top of the checkout. A committed folder could take any name, so it has that of its checkout.
    top: &'a Path,
    /// In lower case.
    spellings: Vec<String>,
}

impl<'a> RepoName<'a> {
    /// By its `origin`, or by its folder if it has none. One whose git cannot be asked has neither name.
    pub fn of(root: &'a Path, settings: &'a Settings) -> Self {
        let top = git::top_level(root).unwrap_or(root);
        let spellings = match git::origin_url(top) {
            Ok(Some(url)) => {
                let address = Address::of(&url);
                vec![address.to_string(), text::base_name(&address.path).to_owned(), address.path]
            }
            Ok(None) => top.file_name().map(|name| name.to_string_lossy().into_owned()).into_iter().collect(),
            Err(_) => Vec::new(),
        };
        Self { settings, top, spellings: spellings.iter().map(|name| name.to_lowercase()).collect() }
    }

    /// `written` is a URL, `host/owner/name`, `owner/name`, `name`, or the name of an entry of `repos`.
    pub fn is(&self, written: &str) -> bool {
        let address = Address::of(written);
        let spelling = if address.host.is_empty() { address.path } else { address.to_string() };
        self.spellings.contains(&spelling.to_lowercase()) || self.is_listed_as(written)
    }

    fn is_listed_as(&self, name: &str) -> bool {
        self.settings.repos.iter().any(|listed| {
            matches!(listed, ListedRepo::Details(details) if details.name == name)
                && listed_path(self.settings, listed)
                    .is_ok_and(|path| dunce::canonicalize(path).is_ok_and(|path| path == self.top))
        })
    }
}
