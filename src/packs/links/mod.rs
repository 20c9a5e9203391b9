//! Follows a link in Markdown as a forge does, and as the generator of the page's site does if it has one.

mod anchors;
mod destination;
mod files;
mod sites;

use std::sync::Arc;

use anchors::AnchorIndex;
pub use destination::Destination;
use files::{FileIndex, Located};
use minijinja::value::Object;
pub use sites::GENERATORS;
use sites::Sites;

use crate::error::Result;
use crate::stack::{RepoView, TypedFact};
use crate::template::Value;

pub static SITES: TypedFact<Arc<LinkResolver>> = TypedFact::computed_and_shown(
    "sites",
    &["facts.site_generators"],
    |view| Ok(Arc::new(LinkResolver { sites: Sites::find(view)?, ..LinkResolver::default() })),
    |resolver| Value::from_dyn_object(resolver.clone()),
);

/// A repository's sites, with what one run has learnt about its pages.
#[derive(Debug, Default)]
pub struct LinkResolver {
    sites: Sites,
    files: FileIndex,
    anchors: AnchorIndex,
}

impl Object for LinkResolver {
    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.sites)
    }
}

impl LinkResolver {
    /// `path` and `fragment` are decoded, and either can be empty.
    pub fn follow(
        &self,
        view: &dyn RepoView,
        is_ignored: &dyn Fn(&str) -> Result<bool>,
        page: &str,
        path: &str,
        fragment: &str,
    ) -> Result<Destination> {
        if !path.is_empty() && fragment.is_empty() && view.exists(&files::beside(page, path))? {
            return Ok(Destination::Found);
        }
        let site = self.sites.of(page);
        let has_front_matter = || Ok(self.anchors.page(view, &self.sites, page)?.has_front_matter);
        Ok(match self.files.locate(view, site, page, path, &has_front_matter)? {
            Located::File(file) => self.anchors.find(view, &self.sites, &file, fragment)?,
            Located::OnForge => Destination::Found,
            _ if self.anchors.is_label(view, site, path)? => Destination::Found,
            // An ignored page of a site is one that its build generates.
            Located::MissingFromSite(target) if is_ignored(&target)? => Destination::Undecided,
            Located::Missing | Located::MissingFromSite(_) => Destination::NoFile,
            Located::Unknown => Destination::Undecided,
        })
    }
}
