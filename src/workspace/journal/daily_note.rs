//! Where a day's note lies in the vault, and the part of it that overseer keeps up to date.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::civil::{Date, Time};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{moment, note_template};
use crate::config::read_user_file;
use crate::config::settings::Settings;
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, Repo, RepoPath};
use crate::text::{self, Encoded, MarkedBlock};
use crate::workspace::notes;

const JOURNAL: MarkedBlock =
    MarkedBlock { begin: "<!-- overseer:journal -->", end: "<!-- /overseer:journal -->" };
const MAX_SETTINGS_BYTES: u64 = 16 << 20;

pub struct DailyNote {
    pub vault: Repo,
    pub path: RepoPath,
    date: Date,
    naming: Naming,
}

/// Obsidian leaves out, or leaves empty, whatever is at its default.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Naming {
    folder: String,
    format: String,
    /// The note that a new daily note starts as a copy of.
    template: String,
    enabled: bool,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct PeriodicNotes {
    daily: Naming,
}

impl DailyNote {
    pub fn locate(settings: &Settings, date: Date) -> Result<Self> {
        let vault = Repo::open_plain(&notes::vault(settings)?)?;
        let naming = obsidian_naming(&vault.root().join(&settings.notes.config_folder))?;
        let folder = settings.journal.note_folder.as_ref().unwrap_or(&naming.folder).trim().trim_matches('/');
        let format = settings.journal.note_format.as_ref().unwrap_or(&naming.format).trim();
        let name = moment::format(date.into(), format);
        let path = RepoPath::new(format!("{folder}/{name}.md").trim_start_matches('/')).map_err(|error| {
            Error::new(
                Code::INVALID_CONFIG,
                format!("the daily note has no place in the vault: {}", error.message()),
            )
        })?;
        Ok(Self { vault, path, date, naming })
    }

    pub fn location(&self) -> PathBuf {
        self.vault.root().join(self.path.as_str())
    }

    /// Whether `journal` lacks a line that is now between the markers.
    pub fn would_lose_lines(&self, journal: &str) -> Result<bool> {
        let (note, _) = self.vault.read_text(&self.path)?.unwrap_or_default();
        let present = JOURNAL.inside(&note).unwrap_or_default();
        let kept: HashSet<&str> = journal.lines().map(str::trim).chain([""]).collect();
        Ok(present.lines().any(|line| !kept.contains(line.trim())))
    }

    /// Obsidian applies its template only to a note that it creates, so a note made here must start from it.
    fn filled_template(&self, now: Time) -> Result<String> {
        let name = self.naming.template.trim().trim_matches('/');
        if name.is_empty() {
            return Ok(String::new());
        }
        let path = RepoPath::new(&format!("{}.md", name.strip_suffix(".md").unwrap_or(name)))?;
        let (template, _) = self.vault.read_text(&path)?.ok_or_else(|| {
            Error::new(
                Code::NOT_FOUND,
                format!("the vault has no {path}, which is Obsidian's daily template"),
            )
            .with_help(
                "choose another in Obsidian's settings for daily notes, or create the note there first",
            )
        })?;
        let title = text::stem(self.path.as_str());
        Ok(note_template::fill(&template, title, &self.naming.format, self.date.to_datetime(now)))
    }

    /// Puts `journal` between the markers, adding them at the end if need be. Other bytes stay.
    pub fn change(&self, journal: &str, now: Time) -> Result<ChangeSet> {
        let (note, encoded) = match self.vault.read_text(&self.path)? {
            Some(existing) => existing,
            None => (self.filled_template(now)?, Encoded::default()),
        };
        let updated = JOURNAL.put(&note, journal).ok_or_else(|| {
            Error::new(Code::CONFLICT, format!("the journal's markers in {} do not pair up", self.path))
                .with_help(JOURNAL.remedy())
        })?;
        let mut changes = ChangeSet::default();
        changes.write(&self.vault, &self.path, encoded.encode(&updated))?;
        Ok(changes)
    }
}

/// The Periodic Notes plugin takes over from the core one while it and its daily notes are on.
fn obsidian_naming(folder: &Path) -> Result<Naming> {
    if read::<Vec<String>>(&folder.join("community-plugins.json"))?.iter().any(|id| id == "periodic-notes") {
        let PeriodicNotes { daily } = read(&folder.join("plugins/periodic-notes/data.json"))?;
        if daily.enabled {
            return Ok(daily);
        }
    }
    read(&folder.join("daily-notes.json"))
}

fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    serde_json::from_str(&text::decode(&read_user_file(path, MAX_SETTINGS_BYTES)?)).map_err(|error| {
        Error::invalid_input(format!("cannot read {}: {error}", path.display()))
            .with_help("mend it, or let Obsidian save it again")
    })
}
