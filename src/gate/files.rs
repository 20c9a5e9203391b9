//! Judges deliverables that are paths: each must exist, hold something and hold no placeholder.

use rayon::prelude::*;

use super::MARKER;
use super::model::plain_hyphens;
use crate::document::{self, Format, Tree};
use crate::engine::Run;
use crate::error::Result;
use crate::repo::{Entry, Kind, Listing, Repo, RepoPath};
use crate::rules::RuleGraph;
use crate::{pattern, text};

/// What is wrong with a deliverable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The path is not one inside the repository, or the file cannot be read.
    Refused(String),
    Absent(RepoPath),
    NoMatch,
    Ignored,
    Empty(RepoPath),
    /// Its reader finds nothing in it. Its comments are the user's, so it is never filled.
    Hollow(RepoPath),
    Placeholder {
        path: RepoPath,
        line: u32,
        asks: String,
    },
}

pub struct Files<'a> {
    repo: &'a Repo,
    graph: &'a RuleGraph,
    listing: Listing,
}

impl<'a> Files<'a> {
    /// Walks only the folders that these deliverables could be in.
    pub fn new(run: &'a Run, deliverables: &[&str]) -> Result<Self> {
        let (repo, graph) = (run.repo(), &**run.graph());
        if deliverables.is_empty() {
            return Ok(Self { repo, graph, listing: Listing::default() });
        }
        let spellings = deliverables.iter().flat_map(|path| [(*path).to_owned(), plain_hyphens(path)]);
        let mut stems: Vec<String> =
            spellings.filter_map(|path| Some(stem(&RepoPath::new(&path).ok()?))).collect();
        stems.sort_unstable();
        stems.dedup();
        let enter = |dir: &str| {
            let dir = format!("{dir}/");
            let leads_to_one = stems
                .get(stems.partition_point(|stem| *stem < dir))
                .is_some_and(|stem| stem.starts_with(&dir));
            let mut ends = std::iter::once(0).chain(dir.match_indices('/').map(|(at, _)| at + 1));
            leads_to_one
                || ends.any(|end| stems.binary_search_by(|stem| stem.as_str().cmp(&dir[..end])).is_ok())
        };
        Ok(Self { repo, graph, listing: repo.list(&enter)? })
    }

    pub fn fault(&self, written: &str) -> Option<Fault> {
        let spelt =
            if self.listing.find(written).is_some() { written.to_owned() } else { plain_hyphens(written) };
        let files = RepoPath::new(&spelt)
            .map_err(|error| Fault::Refused(error.message().to_owned()))
            .and_then(|path| self.files(path));
        let files = match files {
            Ok(files) => files,
            Err(fault) => return Some(fault),
        };
        let faults: Vec<Option<Fault>> = files.par_iter().map(|path| self.inspect(path)).collect();
        // Among several files an empty one, such as `__init__.py`, is ordinary.
        let is_blank = |fault: &Fault| matches!(fault, Fault::Empty(_) | Fault::Hollow(_));
        let all_blank = faults.iter().all(|fault| fault.as_ref().is_some_and(is_blank));
        faults.into_iter().flatten().find(|fault| all_blank || !is_blank(fault))
    }

    /// The files that a path stands for. A name such as `[id].tsx` is itself before it is a glob.
    fn files(&self, path: RepoPath) -> Result<Vec<RepoPath>, Fault> {
        let of = |entries: &mut dyn Iterator<Item = &Entry>| -> Vec<RepoPath> {
            entries
                .filter(|entry| entry.kind == Kind::File)
                .filter_map(|entry| RepoPath::new(&entry.path).ok())
                .collect()
        };
        let stem = stem(&path);
        if let Some((dir, why)) = self
            .listing
            .unreadable
            .iter()
            .find(|(dir, _)| stem.starts_with(dir.as_str()) || dir.starts_with(&stem))
        {
            return Err(Fault::Refused(format!("cannot list {dir}: {why}")));
        }
        let below = |dir: &str| self.listing.entries[self.listing.below(dir)].iter();
        let mut ancestors = std::iter::successors(path.parent(), RepoPath::parent)
            .filter_map(|dir| self.listing.find(dir.as_str()));
        let is_elsewhere = ancestors.any(|entry| matches!(entry.kind, Kind::Submodule | Kind::Symlink));
        let files = match self.listing.find(path.as_str()).map(|entry| entry.kind) {
            Some(Kind::Dir | Kind::Submodule) => of(&mut below(path.as_str())),
            Some(_) => vec![path],
            None if is_elsewhere => vec![path],
            None if self.repo.root().join(path.as_str()).is_file() => return Err(Fault::Ignored),
            None if !pattern::is_glob(path.as_str()) => return Err(Fault::Absent(path)),
            None => {
                let glob = pattern::Globs::new([path.as_str()]).map_err(Fault::Refused)?;
                of(&mut below(stem.trim_end_matches('/')).filter(|entry| glob.matches(&entry.path)))
            }
        };
        if files.is_empty() { Err(Fault::NoMatch) } else { Ok(files) }
    }

    fn inspect(&self, path: &RepoPath) -> Option<Fault> {
        let bytes = match self.repo.read(path) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Some(Fault::Absent(path.clone())),
            Err(error) => return Some(Fault::Refused(error.message().to_owned())),
        };
        if text::is_binary(&bytes) {
            return None;
        }
        let text = text::decode(&bytes);
        // In a code span the marker is being spoken of.
        let is_quoted = |at: usize| text[..at].ends_with('`') && text[at + MARKER.len()..].starts_with('`');
        match memchr::memmem::find_iter(text.as_bytes(), MARKER).find(|&at| !is_quoted(at)) {
            Some(at) => Some(Fault::Placeholder {
                path: path.clone(),
                line: text::Lines::new(text.as_bytes()).position(at).line,
                asks: text[at..]
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches([' ', '-', '>', '*', '/'])
                    .to_owned(),
            }),
            None if text.trim().is_empty() => Some(Fault::Empty(path.clone())),
            None => is_hollow(self.graph.reach.format_of(path.as_str())?, &text)
                .then(|| Fault::Hollow(path.clone())),
        }
    }
}

fn is_hollow(format: Format, text: &str) -> bool {
    let is_nothing: fn(&Tree) -> bool = match format {
        Format::Yaml | Format::YamlTagged | Format::Json | Format::Jsonc => Tree::is_null,
        // These have no null, and read as an empty table.
        Format::Toml | Format::Ini | Format::Properties | Format::Hcl => {
            |tree| tree.as_object().is_some_and(serde_json::Map::is_empty)
        }
        // Its reader refuses a file without instructions.
        Format::Dockerfile => {
            return text.lines().all(|line| line.trim_start().chars().next().is_none_or(|c| c == '#'));
        }
        // Commented-out keys are how an env file shows what is optional.
        Format::Dotenv | Format::DotenvEntries | Format::Markdown | Format::Xml => return false,
    };
    document::parse(format, text).is_ok_and(|trees| trees.iter().all(is_nothing))
}

/// The parts of a path before the first with a wildcard, each followed by `/`.
fn stem(path: &RepoPath) -> String {
    path.as_str().split('/').take_while(|part| !pattern::is_glob(part)).flat_map(|part| [part, "/"]).collect()
}
