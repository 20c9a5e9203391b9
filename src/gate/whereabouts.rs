//! Finds the file that a task names. Plans are written before the code, and shorten or misplace its paths.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::config::settings::TaskWords;
use crate::error::Result;
use crate::repo::{Kind, Listing, Repo, RepoPath};
use crate::text;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Whereabouts {
    /// The path itself, or each path that it is the end of, or that is the end of it.
    At(Vec<String>),
    /// Git ignores it, so no commit could show it.
    Ignored,
    /// It is not there. These have its name but for their folder, spelling or kind, and may be meant.
    Missing { alike: Vec<String> },
}

pub struct FileFinder<'a> {
    repo: &'a Repo,
    words: &'a TaskWords,
    /// Made only if some file is not where it is said to be.
    index: OnceLock<NameIndex>,
}

struct NameIndex {
    listing: Listing,
    by_stem: FxHashMap<String, Vec<usize>>,
}

impl<'a> FileFinder<'a> {
    pub fn new(repo: &'a Repo, words: &'a TaskWords) -> Self {
        Self { repo, words, index: OnceLock::new() }
    }

    pub fn find(&self, written: &str) -> Result<Whereabouts> {
        let path = RepoPath::new(written)?;
        let is_there = self
            .repo
            .pending(path.as_str())
            .map_or_else(|| self.repo.has(&path), |change| change.after.is_some());
        let is_folder = written.ends_with('/');
        // A folder's own pattern, such as `dist/`, fits only what is in it.
        let inside = if is_folder { RepoPath::new(&format!("{path}/a"))? } else { path.clone() };
        let is_ignored = self.repo.is_ignored(&inside)?;
        if is_there {
            return Ok(if is_ignored {
                Whereabouts::Ignored
            } else {
                Whereabouts::At(vec![path.to_string()])
            });
        }
        let NameIndex { listing, by_stem } = self.index()?;
        let namesakes =
            by_stem.get(&loose_stem(path.as_str())).into_iter().flatten().map(|at| &listing.entries[*at]);
        let namesakes: Vec<_> = namesakes.collect();
        // A name alone may be capitalised as the start of a sentence.
        let is_name = |other: &str| text::base_name(other).eq_ignore_ascii_case(path.as_str());
        // `README` and `LICENSE` may have any extension.
        let is_bare = path.as_str().bytes().all(|byte| byte.is_ascii_uppercase());
        let ends_alike = |other: &str| {
            is_name(other)
                || is_bare && text::stem(other).eq_ignore_ascii_case(path.as_str())
                || ends_in(other, path.as_str())
                || (other.contains('/') && ends_in(path.as_str(), other))
        };
        let found = namesakes.iter().filter(|entry| entry.is_dir() == is_folder && ends_alike(&entry.path));
        let mut found: Vec<String> = found.map(|entry| entry.path.to_string()).collect();
        // A plan may start its paths with the project's own folder.
        let in_root =
            path.as_str().strip_prefix(&format!("{}/", self.repo.name())).and_then(|rest| listing.find(rest));
        found.extend(in_root.filter(|_| found.is_empty()).map(|entry| entry.path.to_string()));
        Ok(match (found.is_empty(), is_ignored) {
            (false, _) => Whereabouts::At(found),
            (true, true) => Whereabouts::Ignored,
            (true, false) => {
                let alike = namesakes
                    .iter()
                    .filter(|entry| self.is_alike(path.as_str(), &entry.path, entry.kind, is_folder));
                Whereabouts::Missing { alike: alike.map(|entry| entry.path.to_string()).collect() }
            }
        })
    }

    fn index(&self) -> Result<&NameIndex> {
        if let Some(index) = self.index.get() {
            return Ok(index);
        }
        let (listing, mut by_stem) = (self.repo.list(&|_| true)?, FxHashMap::<String, Vec<usize>>::default());
        for (at, entry) in listing.entries.iter().enumerate() {
            by_stem.entry(loose_stem(&entry.path)).or_default().push(at);
        }
        Ok(self.index.get_or_init(|| NameIndex { listing, by_stem }))
    }

    /// Of two paths with one stem. A name that every folder has, such as `index`, goes by its folder.
    fn is_alike(&self, wanted: &str, other: &str, kind: Kind, is_folder: bool) -> bool {
        let is_common = self.words.common_names.iter().any(|name| loose_stem(name) == loose_stem(wanted));
        let folder = |path| loose_stem(named_folder(path));
        match kind {
            // A module has grown into a package.
            Kind::Dir | Kind::Submodule => {
                is_folder
                    || text::extension(wanted).is_empty()
                    || text::dir_name(wanted) == text::dir_name(other)
            }
            Kind::File | Kind::Symlink => {
                are_of_a_kind(wanted, other, self.words) && (!is_common || folder(wanted) == folder(other))
            }
        }
    }
}

/// Whether two files have one extension, or kindred ones.
pub fn are_of_a_kind(one: &str, other: &str, words: &TaskWords) -> bool {
    let both = [one, other].map(text::extension);
    let are_kin = |group: &Vec<String>| both.iter().all(|extension| group.iter().any(|kin| kin == extension));
    both[0] == both[1] || words.kindred_extensions.iter().any(are_kin)
}

/// The name of a file's folder. A router's `[id]` and `(group)` say nothing of what is in them.
pub fn named_folder(path: &str) -> &str {
    text::dir_name(path).rsplit('/').find(|name| !name.starts_with(['[', '('])).unwrap_or_default()
}

fn ends_in(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|before| before.ends_with('/'))
}

/// A name without its extension, letter case, separators, or the number that orders migrations.
fn loose_stem(path: &str) -> String {
    let stem = text::stem(path);
    let number = stem
        .split(['_', '-'])
        .next()
        .filter(|first| first.trim_start_matches('V').bytes().all(|byte| byte.is_ascii_digit()));
    let stem = stem[number.map_or(0, str::len)..].replace(".spec", ".test");
    stem.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
