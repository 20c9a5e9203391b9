//! Ranked search of a vault of Markdown notes. There is no index, so a result is never stale.

mod note;
mod parts;
mod query;
mod snippets;
mod tags;
mod vault;

use std::borrow::Cow;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
pub use vault::vault;

use self::note::Note;
use self::query::Query;
use self::snippets::{Snippet, snippets};
use crate::config::Settings;
use crate::engine::FileReader;
use crate::error::{Error, Result};
use crate::process::Cancel;
use crate::repo::{Entry, Repo};
use crate::text;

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
            .map_init(FileReader::default, |reader, entry| {
                Some((search.score(&entry, reader).transpose()?, entry))
            })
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
        let mut reader = FileReader::default();
        let hit = |entry: &Entry| {
            // A note that has just gone keeps its place, with no line to show.
            let text = self.read(entry, &mut reader).unwrap_or_default();
            let mut snippets =
                snippets(Note { path: &entry.path, text: Some(&text) }, &self.query).into_iter();
            Hit {
                file: entry.path.to_string(),
                best: snippets.next().unwrap_or_default(),
                other_lines: snippets.collect(),
            }
        };
        self.matches.iter().skip(offset).take(limit).map(hit).collect()
    }

    /// `None` if the note does not match.
    fn score(&self, entry: &Entry, reader: &mut FileReader) -> Result<Option<f32>> {
        let unread = Note { path: &entry.path, text: None };
        if unread.matches(&self.query) == Some(false) {
            return Ok(None);
        }
        let text = self.read(entry, reader)?;
        let note = Note { text: Some(&text), ..unread };
        Ok((note.matches(&self.query) == Some(true)).then(|| note.score(&self.query)))
    }

    fn read<'a>(&self, entry: &Entry, reader: &'a mut FileReader) -> Result<Cow<'a, str>> {
        let text = reader.read(&self.vault, entry).and_then(|bytes| match text::is_binary(bytes) {
            true => Err(std::io::Error::other("it is not text")),
            false => Ok(text::decode(bytes)),
        });
        text.map_err(|error| Error::io("read", &*entry.path, &error))
    }
}
