//! The names by which a link can point into a page.
//!
//! Generators differ most in punctuation, so a name is reduced to its letters and digits. Only its hash is kept.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex};

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::destination::Destination;
use super::sites::{Site, Sites};
use crate::document::{Document, Format};
use crate::error::Result;
use crate::process::lock;
use crate::stack::RepoView;
use crate::template::resolve;
use crate::text;

/// The ways in which dialects of Markdown name a place, each with the name as its one group.
const WRITTEN_IDS: [&str; 7] = [
    // {#id}, {: .class #id}, {/* #id */}
    r"\{(?:[^{}#\n]*[ :*])?#([^ \t\r\n{}\\]+)",
    // <!-- #id -->, and [#id] after a heading
    r"(?:<!-- *| \[)#([^ \t\r\n\]>]+)",
    // id="id" in an attribute list or a shortcode, and :id=id
    r#"[ {:]id=["']?([^ \t\r\n"'}>]+)"#,
    // (label)=
    r"^[ \t>]*\(([^()\r\n]+)\)=",
    // A directive's option, or a figure's argument
    r"(?:^[ \t>]*:?(?:name|label):|\{figure-md\}) *([^\r\n]+)",
    // .. _label:
    r"^[ \t]*\.\. _([^:\r\n]+):",
    // A term of a definition list, unless it has an id of its own
    r"^([^ \t\r\n:{][^\r\n{]*)(?:\r?\n){1,2} {0,3}: ",
];

static WRITTEN_ID: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("(?m){}", WRITTEN_IDS.join("|"))).expect("a valid pattern"));

/// What generators leave out of a heading's name: attribute lists, emoji codes and badges.
static DECORATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{[^{}]*\}+|:[a-z0-9_+-]+:").expect("a valid pattern"));

#[derive(Debug, Default)]
pub(super) struct PageAnchors {
    /// Sorted.
    names: Box<[u64]>,
    takes_in_more: bool,
    pub has_front_matter: bool,
}

#[derive(Debug, Default)]
pub(super) struct AnchorIndex(Mutex<HashMap<String, Arc<PageAnchors>>>);

impl AnchorIndex {
    pub fn find(
        &self,
        view: &dyn RepoView,
        sites: &Sites,
        file: &str,
        fragment: &str,
    ) -> Result<Destination> {
        let is_line = fragment.strip_prefix('L').is_some_and(|line| line.starts_with(char::is_numeric));
        if ["", "top", "readme"].contains(&fragment) || is_line || fragment.starts_with(":~:") {
            return Ok(Destination::Found);
        }
        let Some(page) = page_at(view, file)? else { return Ok(Destination::Found) };
        let (anchors, site) = (self.page(view, sites, &page)?, sites.of(&page));
        let name = fragment.strip_prefix("user-content-").unwrap_or(fragment);
        if anchors.names.binary_search(&hash(&reduced(name))).is_ok() || self.is_label(view, site, name)? {
            return Ok(Destination::Found);
        }
        // A route of a one-page site, a footnote, a template, or an object that an extension documents.
        let is_no_heading = name.contains(['/', ':', '{', '=']) || site.is_some() && name.contains('.');
        Ok(if is_no_heading || anchors.takes_in_more {
            Destination::Undecided
        } else {
            Destination::NoAnchor
        })
    }

    pub fn page(&self, view: &dyn RepoView, sites: &Sites, path: &str) -> Result<Arc<PageAnchors>> {
        if let Some(known) = lock(&self.0).get(path) {
            return Ok(known.clone());
        }
        let text = view.read(path)?;
        let mut page = PageAnchors::read(text.as_deref().unwrap_or_default(), sites.of(path));
        // A page whose text is not here, as in Git LFS, may have any anchor.
        page.takes_in_more |= text.is_none();
        let page = Arc::new(page);
        lock(&self.0).insert(path.to_owned(), page.clone());
        Ok(page)
    }

    pub fn is_label(&self, view: &dyn RepoView, site: Option<&Site>, name: &str) -> Result<bool> {
        let Some(Site { folder, labels: Some(labels), .. }) = site else { return Ok(false) };
        if labels.get().is_none() {
            let mut found = FxHashSet::default();
            let sources = resolve("**/*.{md,rst}".to_owned(), Some(globset::escape(folder)));
            for path in view.glob([sources])? {
                found.extend(written_ids(&view.read(&path)?.unwrap_or_default()));
            }
            labels.get_or_init(|| found);
        }
        Ok(labels.get().is_some_and(|labels| labels.contains(&hash(&reduced(name)))))
    }
}

/// The Markdown that is shown for a path. Nothing else has anchors that can be listed.
fn page_at(view: &dyn RepoView, path: &str) -> Result<Option<String>> {
    if ["md", "markdown", "mdx"].contains(&text::extension(path).to_lowercase().as_str()) {
        return Ok(Some(path.to_owned()));
    }
    for name in ["index.md", "README.md"] {
        let index = resolve(name.to_owned(), Some(path.to_owned()));
        if view.exists(&index)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

impl PageAnchors {
    fn read(markdown: &str, site: Option<&Site>) -> Self {
        let Ok(document) = Document::read(Format::Markdown, markdown) else {
            return Self { takes_in_more: true, ..Self::default() };
        };
        let field = |name: &'static str| document.roots().filter_map(move |root| root.get(name));
        let front_matter = field("front_matter").find(|front_matter| front_matter.is_map());
        let is_built = site.is_some() || front_matter.is_some();
        let ids = field("anchors").flat_map(|list| list.items()).filter_map(|id| id.as_str());
        let title = front_matter.and_then(|front_matter| front_matter.get("title")?.as_str());
        let mut names: Vec<u64> = ids.chain(title).map(|id| hash(&reduced(id))).collect();
        names.extend(written_ids(markdown));
        let mut repeats = FxHashMap::<u64, usize>::default();
        for heading in field("headings").flat_map(|list| list.items()) {
            for name in
                heading_names(heading.get("text").and_then(|it| it.as_str()).unwrap_or_default(), is_built)
            {
                let earlier = *repeats.entry(hash(&name)).and_modify(|count| *count += 1).or_default();
                // Most generators number the first repeat 1 and some 2; an empty name is numbered from the start.
                let from_two = is_built && (earlier > 0 || name.is_empty());
                names.extend(from_two.then(|| hash(&format!("{name}{}", earlier + 1))));
                names.push(if earlier == 0 { hash(&name) } else { hash(&format!("{name}{earlier}")) });
            }
        }
        names.sort_unstable();
        names.dedup();
        let takes_in_more = site.is_some_and(|site| site.includes.iter().any(|sign| markdown.contains(sign)));
        Self { names: names.into(), takes_in_more, has_front_matter: front_matter.is_some() }
    }
}

/// The name that a forge gives it and those that generators do, without repeats.
fn heading_names(heading: &str, is_built: bool) -> Vec<String> {
    let mut names = vec![reduced(heading)];
    let has_own_id = heading.contains("{#") || heading.contains("{ #") || heading.contains("{: #");
    if heading.contains(['{', ':']) && !has_own_id {
        names.push(reduced(&DECORATION.replace_all(heading, "")));
    }
    if is_built {
        let plain = names.last().cloned().unwrap_or_default();
        names.push(plain.chars().filter(char::is_ascii).collect());
        names.push(plain.trim_start_matches(char::is_numeric).to_owned());
        if heading.contains('&') {
            names.extend(["and", "amp"].map(|word| reduced(&heading.replace('&', word))));
        }
    }
    names.sort_unstable();
    names.dedup();
    names
}

fn written_ids(source: &str) -> impl Iterator<Item = u64> {
    let ids = WRITTEN_ID.captures_iter(source).filter_map(|found| found.iter().skip(1).flatten().next());
    ids.map(|id| hash(&reduced(id.as_str())))
}

/// Its letters and digits in lower case, without accents.
fn reduced(name: &str) -> String {
    name.nfkd().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn hash(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}
