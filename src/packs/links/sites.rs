//! Which folders a documentation generator turns into a site.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::stack::{RepoView, TypedFact};
use crate::template::resolve;
use crate::text;

pub static GENERATORS: TypedFact<IndexMap<String, Option<SiteGenerator>>> =
    TypedFact::table("site_generators");

/// How a documentation generator is recognised, and how it resolves links.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SiteGenerator {
    /// Globs of the files that mark a site's folder, from that folder.
    markers: Vec<String>,
    /// The folders of its pages, from the site's folder. By default that folder itself.
    #[serde(default)]
    pages: Vec<String>,
    /// A link's file is also sought in these folders, from each folder above the page.
    #[serde(default)]
    search: Vec<String>,
    /// All pages land in one folder, so a file's name is enough.
    #[serde(default)]
    flat: bool,
    /// A label in one page can be linked to from all.
    #[serde(default)]
    labels: bool,
    /// Texts with which a page takes in headings from elsewhere.
    #[serde(default)]
    includes: Vec<String>,
}

/// The pages below one folder, with the habits of each generator that builds them.
#[derive(Debug, Default)]
pub(super) struct Site {
    pub folder: String,
    generators: BTreeSet<String>,
    pub search: BTreeSet<String>,
    pub includes: BTreeSet<String>,
    pub is_flat: bool,
    /// Present if the site has labels, and filled when a link first needs them.
    pub labels: Option<OnceLock<FxHashSet<u64>>>,
}

#[derive(Debug, Default)]
pub(super) struct Sites(BTreeMap<String, Site>);

impl Sites {
    pub fn find(view: &dyn RepoView) -> Result<Self> {
        let table = view.get(&GENERATORS)?;
        let generators = || table.iter().filter_map(|(name, generator)| Some((name, generator.as_ref()?)));
        let anywhere = |marker: &String| format!("**/{marker}");
        let marked =
            view.glob(generators().flat_map(|(_, generator)| generator.markers.iter().map(anywhere)))?;
        let mut sites = Self::default();
        if marked.is_empty() {
            return Ok(sites);
        }
        for (name, generator) in generators() {
            for marker in &generator.markers {
                let glob = Globs::new([anywhere(marker)])
                    .map_err(|cause| Error::new(Code::INVALID_CONFIG, cause))?;
                for path in marked.iter().filter(|path| glob.matches(path)) {
                    let root = text::ancestors(path).nth(marker.split('/').count()).unwrap_or_default();
                    sites.add(root, name, generator);
                }
            }
        }
        Ok(sites)
    }

    fn add(&mut self, root: &str, name: &str, generator: &SiteGenerator) {
        let own_folder = generator.pages.is_empty().then(String::new);
        for pages in generator.pages.iter().cloned().chain(own_folder) {
            let folder = resolve(pages, Some(root.to_owned()));
            let site = self.0.entry(folder.clone()).or_insert_with(|| Site { folder, ..Site::default() });
            site.generators.insert(name.to_owned());
            site.search.extend(generator.search.iter().cloned());
            site.includes.extend(generator.includes.iter().cloned());
            site.is_flat |= generator.flat;
            if generator.labels {
                site.labels.get_or_insert_default();
            }
        }
    }

    /// The nearest. README.md and its like at the root are read on the forge, whatever else builds them.
    pub fn of(&self, page: &str) -> Option<&Site> {
        let site = text::ancestors(page).skip(1).chain([""]).find_map(|folder| self.0.get(folder))?;
        let is_for_forge = !page.contains('/') && !text::stem(page).contains(char::is_lowercase);
        (site.is_flat || !is_for_forge).then_some(site)
    }
}

impl std::fmt::Display for Sites {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sites = self.0.values().map(|site| (&site.folder, &site.generators));
        f.debug_map().entries(sites).finish()
    }
}
