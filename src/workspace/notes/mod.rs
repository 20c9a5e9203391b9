//! Ranked search of a vault of Markdown notes. There is no index, so a result is never stale.

mod note;
mod parts;
mod query;
mod snippets;
mod tags;
mod vault;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
pub use vault::vault;

use self::note::Note;
use self::query::Query;
use self::snippets::{Snippet, snippets};
use crate::config::Settings;
use crate::error::{Error, Result};
use crate::process::Cancel;
use crate::repo::{self, Entry, Repo};
use crate::text;

const MAX_NOTE_BYTES: u64 = 32 << 20;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Hit {
    /// Relative to the vault.
    pub file: String,
    /// The line that matches best.
    #[serde(flatten)]
    pub best: Snippet,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_lines: Vec<Snippet>,
}

pub struct Search {
    vault: Repo,
    query: Query,
    /// Best first.
    matches: Vec<Entry>,
    /// Notes and folders that could not be read.
    pub warnings: Vec<String>,
}

impl Search {
    pub fn run(settings: &Settings, query: &str, cancel: &Cancel) -> Result<Self> {
        let (vault, query) = (Repo::open(&vault(settings)?)?, Query::parse(query)?);
        let (notes, warnings) = vault::list(&vault, &settings.notes)?;
        let mut search = Self { vault, query, matches: Vec::new(), warnings };
        let judged = notes.into_par_iter().filter(|_| !cancel.is_cancelled());
        let judged: Vec<_> = judged
            .map_init(Vec::new, |buffer, entry| Some((search.score(&entry, buffer).transpose()?, entry)))
            .flatten()
            .collect();
        cancel.check()?;
        let mut scored = Vec::with_capacity(judged.len());
        for (score, entry) in judged {
            match score {
                Ok(score) => scored.push((score, entry)),
                Err(error) => search.warnings.push(error.to_string()),
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        search.matches = scored.into_iter().map(|(_, entry)| entry).collect();
        Ok(search)
    }

    pub fn vault(&self) -> &Repo {
        &self.vault
    }

    pub fn total(&self) -> usize {
        self.matches.len()
    }

    /// Reads each note again, so that only those shown pay for their snippets.
    pub fn hits(&self, offset: usize, limit: usize) -> Vec<Hit> {
        let mut buffer = Vec::new();
        let hit = |entry: &Entry| {
            // A note that has just gone keeps its place, with no line to show.
            let text = self.read(entry, &mut buffer).unwrap_or_default();
            let mut snippets =
                snippets(Note { path: &entry.path, text: Some(text) }, &self.query).into_iter();
            Hit {
                file: entry.path.to_string(),
                best: snippets.next().unwrap_or_default(),
                other_lines: snippets.collect(),
            }
        };
        self.matches.iter().skip(offset).take(limit).map(hit).collect()
    }

    /// `None` if the note does not match.
    fn score(&self, entry: &Entry, buffer: &mut Vec<u8>) -> Result<Option<f32>> {
        let mut note = Note { path: &entry.path, text: None };
        if note.matches(&self.query) == Some(false) {
            return Ok(None);
        }
        note.text = Some(self.read(entry, buffer)?);
        Ok((note.matches(&self.query) == Some(true)).then(|| note.score(&self.query)))
    }

    fn read<'a>(&self, entry: &Entry, buffer: &'a mut Vec<u8>) -> Result<&'a [u8]> {
        let file = std::fs::File::open(self.vault.root().join(entry.os_path()));
        *buffer = file
            .and_then(|file| repo::read_bounded(file, MAX_NOTE_BYTES))
            .map_err(|error| Error::io("read", &*entry.path, &error))?;
        if text::Encoded::of(buffer).has_mark() {
            *buffer = text::decode(buffer).into_owned().into_bytes();
        }
        Ok(buffer)
    }
}
