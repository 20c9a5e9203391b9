//! Finds the file that a link's path means.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::sites::Site;
use crate::error::Result;
use crate::stack::RepoView;
use crate::template::resolve;
use crate::text;

/// What a link to a page can leave off, or write as `.html`.
const PAGE_ENDINGS: [&str; 8] =
    [".md", ".mdx", ".markdown", ".rst", ".ipynb", "/index.md", "/index.mdx", "/_index.md"];
/// A forge shows a file two folders below the repository's address, so `../../issues` leads to its issues.
const FORGE_PAGES: &str = "- actions archive blob branches commit commits compare discussions edit fork graphs \
    issues labels milestones network projects pull pulls pulse raw releases security stargazers tags tree wiki";

pub(super) enum Located {
    File(String),
    OnForge,
    Missing,
    MissingFromSite(String),
    /// A route, a generated file, or something outside the repository.
    Unknown,
}

/// Made only once a link has not been where it says.
#[derive(Debug, Default)]
pub(super) struct FileIndex {
    /// Every path with its parts reversed, so that those with one ending lie together.
    by_ending: OnceLock<BTreeSet<String>>,
}

pub(super) fn beside(page: &str, path: &str) -> String {
    resolve(path.to_owned(), Some(text::dir_name(page).to_owned()))
}

impl FileIndex {
    /// Front matter shows that some generator builds the page, though perhaps in another repository.
    pub fn locate(
        &self,
        view: &dyn RepoView,
        site: Option<&Site>,
        page: &str,
        path: &str,
        has_front_matter: &dyn Fn() -> Result<bool>,
    ) -> Result<Located> {
        if path.is_empty() {
            return Ok(Located::File(page.to_owned()));
        }
        let target = beside(page, path);
        if let Some(file) = first_existing(view, spellings(&target))? {
            return Ok(Located::File(file));
        }
        let is_built = site.is_some() || has_front_matter()?;
        if is_built && let Some(file) = first_existing(view, places_in_site(site, page, path))? {
            return Ok(Located::File(file));
        }
        if let Some(outside) = target.strip_prefix("..") {
            let first = outside.split('/').find(|part| !matches!(*part, "" | "..")).unwrap_or_default();
            let is_forge_page = FORGE_PAGES.split(' ').any(|known| known == first);
            return Ok(if is_forge_page { Located::OnForge } else { Located::Unknown });
        }
        let is_flat = site.is_some_and(|site| site.is_flat);
        if path.starts_with('/') || is_flat {
            let ending = if is_flat { text::base_name(&target) } else { &target };
            if let Some(file) = self.ending_in(view, ending)? {
                return Ok(Located::File(file));
            }
        }
        let extension = text::extension(&target).to_lowercase();
        let is_route = !is_file_extension(&extension) || path.ends_with('/');
        let is_unknown = if path.starts_with('/') {
            let top = target.split('/').next().unwrap_or_default();
            extension != "md" && (is_built || is_route || !view.exists(top)?)
        } else {
            is_built && is_route
        };
        if is_unknown || ["html", "htm", "epub"].contains(&extension.as_str()) {
            return Ok(Located::Unknown);
        }
        Ok(if is_built { Located::MissingFromSite(target) } else { Located::Missing })
    }

    fn ending_in(&self, view: &dyn RepoView, ending: &str) -> Result<Option<String>> {
        let reversed = |path: &str| path.rsplit('/').flat_map(|part| [part, "/"]).collect::<String>();
        let index = match self.by_ending.get() {
            Some(index) => index,
            None => {
                let index = view.glob(["**"])?.iter().map(|path| reversed(path)).collect();
                self.by_ending.get_or_init(|| index)
            }
        };
        Ok(spellings(ending).map(|spelling| reversed(&spelling)).find_map(|start| {
            let found = index.range(start.clone()..).next().filter(|found| found.starts_with(&start))?;
            Some(reversed(found).trim_matches('/').to_owned())
        }))
    }
}

/// Not the end of `v1.2` or of `app.Server`.
fn is_file_extension(extension: &str) -> bool {
    extension == "markdown"
        || (1..=5).contains(&extension.len())
            && extension.starts_with(|first: char| first.is_ascii_alphabetic())
}

/// A path, then the sources that a generator would serve under it.
fn spellings(path: &str) -> impl Iterator<Item = String> + use<> {
    let route = path.strip_suffix(".html").unwrap_or(path).to_owned();
    std::iter::once(path.to_owned()).chain(PAGE_ENDINGS.iter().map(move |ending| format!("{route}{ending}")))
}

/// A site serves `a/b.md` as the folder `a/b/`, and can have other folders that it looks in.
fn places_in_site(site: Option<&Site>, page: &str, path: &str) -> impl Iterator<Item = String> {
    let as_folder = page.rsplit_once('.').map_or(page, |(route, _)| route);
    let from_page = resolve(path.to_owned(), Some(as_folder.to_owned()));
    let inner = resolve(path.to_owned(), None).trim_start_matches("../").to_owned();
    let search = site.into_iter().flat_map(|site| &site.search);
    let roots = search.flat_map(|folder| {
        text::ancestors(page).skip(1).chain([""]).map(move |above| format!("{above}/{folder}"))
    });
    // Only a route is resolved by the browser; a link to a source file is rewritten from where it lies.
    let from_page = (text::extension(path) != "md").then_some(from_page);
    let places = from_page.into_iter().chain(roots.map(move |root| resolve(inner.clone(), Some(root))));
    places.flat_map(|place| spellings(&place))
}

fn first_existing(view: &dyn RepoView, paths: impl Iterator<Item = String>) -> Result<Option<String>> {
    for path in paths {
        if view.exists(&path)? {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
