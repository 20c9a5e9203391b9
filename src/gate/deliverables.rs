//! Judges deliverables that are paths: each must exist, hold something and hold no placeholder.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::whereabouts::{FileFinder, Whereabouts};
use crate::config::settings::{Comments, Gates};
use crate::document::{self, Format, Tree};
use crate::engine::{NamedFiles, Run, Unseen};
use crate::error::Result;
use crate::plan::{self, wording::plain_hyphens};
use crate::process::lock;
use crate::repo::RepoPath;
use crate::rules::RuleGraph;
use crate::stack::MARKER;
use crate::symbols::{Outline, STUB_TABLE, StubTable, Substance};
use crate::text;

/// What is wrong with a deliverable.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum DeliverableFault {
    Unseen(Unseen),
    Empty(RepoPath),
    /// It holds only comments. They are the user's, so it is never filled.
    Hollow(RepoPath),
    /// All its functions are stubs.
    Stubs(RepoPath),
    Placeholder {
        path: RepoPath,
        line: u32,
        asks: String,
    },
}

impl DeliverableFault {
    /// A task may ask for no more than stubs or a comment, or take out all that a file held.
    fn unless_asked_for(self, task: &str, gates: &Gates) -> Option<Self> {
        let words = &gates.task_words;
        let is_asked_for = match self {
            Self::Empty(_) | Self::Hollow(_) if plan::only_removes(task, gates) => true,
            Self::Hollow(_) => plan::creates_with(task, &[&words.sketches, &words.remarks], gates),
            Self::Empty(_) | Self::Stubs(_) => plan::creates_with(task, &[&words.sketches], gates),
            Self::Unseen(_) | Self::Placeholder { .. } => false,
        };
        (!is_asked_for).then_some(self)
    }
}

pub struct Deliverables<'a> {
    files: NamedFiles<'a>,
    pub(super) finder: FileFinder<'a>,
    /// Many tasks name one file.
    inspected: Mutex<FxHashMap<String, Option<DeliverableFault>>>,
    graph: &'a RuleGraph,
    /// Read only if there is a path to judge.
    stubs: Option<Arc<StubTable>>,
}

impl<'a> Deliverables<'a> {
    pub fn new<'p>(run: &'a Run, paths: impl Iterator<Item = &'p str>) -> Result<Self> {
        let spellings: Vec<String> = paths.flat_map(|path| [path.to_owned(), plain_hyphens(path)]).collect();
        let stubs = if spellings.is_empty() { None } else { Some(run.view().get(&STUB_TABLE)?) };
        let finder = FileFinder::new(run.repo(), &run.graph().config.settings.gates.task_words);
        let files = run.named_files(spellings.into_iter())?;
        Ok(Self { files, finder, inspected: Mutex::default(), graph: run.graph(), stubs })
    }

    pub fn fault(&self, written: &str) -> Option<DeliverableFault> {
        let paths = match self.files.select(written).or_else(|_| self.files.select(&plain_hyphens(written))) {
            Ok(paths) => paths,
            Err(unseen) => return Some(DeliverableFault::Unseen(unseen)),
        };
        let faults: Vec<Option<DeliverableFault>> = paths.par_iter().map(|path| self.inspect(path)).collect();
        // Among several files an empty one, such as `__init__.py`, is ordinary.
        let is_blank = |fault: &DeliverableFault| {
            matches!(
                fault,
                DeliverableFault::Empty(_) | DeliverableFault::Hollow(_) | DeliverableFault::Stubs(_)
            )
        };
        let all_blank = faults.iter().all(|fault| fault.as_ref().is_some_and(is_blank));
        faults.into_iter().flatten().find(|fault| all_blank || !is_blank(fault))
    }

    /// The same, for a file that an item's sentence names, perhaps by the end of its path.
    pub fn fault_of_named(&self, written: &str, task: &str) -> Option<DeliverableFault> {
        let unseen = match self.finder.find(written) {
            Ok(Whereabouts::At(paths)) => return self.fault_among(&paths, task),
            Ok(Whereabouts::Ignored) => return None,
            Ok(Whereabouts::Missing { .. }) => Unseen::Absent(RepoPath::new(written).ok()?),
            Err(error) => Unseen::Refused(error.message().to_owned()),
        };
        Some(DeliverableFault::Unseen(unseen))
    }

    /// What is wrong with the first of these, unless one of them will do. A folder need only be there.
    pub(super) fn fault_among(&self, paths: &[String], task: &str) -> Option<DeliverableFault> {
        let may_be_empty = &self.graph.config.settings.gates.comment_only_files;
        let inspect = |path: &str| match self.inspect(&RepoPath::new(path).ok()?)? {
            DeliverableFault::Unseen(_) => None,
            DeliverableFault::Empty(path) if may_be_empty.iter().any(|name| name == path.file_name()) => None,
            fault => Some(fault),
        };
        let mut inspected = lock(&self.inspected);
        let faults =
            paths.iter().map(|path| inspected.entry(path.clone()).or_insert_with(|| inspect(path)).clone());
        faults
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .next()?
            .unless_asked_for(task, &self.graph.config.settings.gates)
    }

    fn inspect(&self, path: &RepoPath) -> Option<DeliverableFault> {
        let text = match self.files.text(path) {
            Ok(text) => text?,
            Err(unseen) => return Some(DeliverableFault::Unseen(unseen)),
        };
        // In a code span the marker is being spoken of.
        let is_quoted = |at: usize| text[..at].ends_with('`') && text[at + MARKER.len()..].starts_with('`');
        match memchr::memmem::find_iter(text.as_bytes(), MARKER).find(|&at| !is_quoted(at)) {
            Some(at) => {
                let asks =
                    text[at..].lines().next().unwrap_or_default().trim_end_matches([' ', '-', '>', '*', '/']);
                let line = text::Lines::new(text.as_bytes()).position(at).line;
                Some(DeliverableFault::Placeholder { path: path.clone(), line, asks: asks.to_owned() })
            }
            None if text.trim().is_empty() => Some(DeliverableFault::Empty(path.clone())),
            None if self
                .graph
                .config
                .settings
                .gates
                .comment_only_files
                .iter()
                .any(|name| name == path.file_name()) =>
            {
                None
            }
            None if self.is_hollow(path, &text) => Some(DeliverableFault::Hollow(path.clone())),
            None => match Outline::of_file(path.as_str(), &text, self.stubs.as_deref()?)?.substance {
                Substance::Comments | Substance::Stubs => Some(DeliverableFault::Stubs(path.clone())),
                Substance::Code => None,
            },
        }
    }

    fn is_hollow(&self, path: &RepoPath, text: &str) -> bool {
        let (gates, name) = (&self.graph.config.settings.gates, path.file_name());
        let is_of_kind =
            |ending: &String| ending == name || ending.eq_ignore_ascii_case(text::extension(name));
        match gates.comments.values().find(|comments| comments.files.iter().any(is_of_kind)) {
            Some(comments) => has_only(comments, text),
            None => {
                self.graph.reach.format_of(path.as_str()).is_some_and(|format| reads_as_nothing(format, text))
            }
        }
    }
}

/// Stops at the first thing that is no comment, so it never has to tell a comment from a string.
fn has_only(comments: &Comments, text: &str) -> bool {
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let opened =
            comments.block.iter().find_map(|[open, close]| Some((rest.strip_prefix(open.as_str())?, close)));
        let after = match opened {
            Some((inside, close)) => inside.split_once(close.as_str()).map_or("", |(_, after)| after),
            None if comments.line.iter().any(|start| rest.starts_with(start.as_str())) => {
                rest.split_once('\n').map_or("", |(_, after)| after)
            }
            None => rest,
        };
        if after.len() == rest.len() {
            return false;
        }
        rest = after.trim_start();
    }
    true
}

fn reads_as_nothing(format: Format, text: &str) -> bool {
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
