//! overseer's section of `AGENTS.md`, and the line that leads a client there from a file of its own.

use super::client::Client;
use super::file::{self, ForeignFile};
use super::install::{Insertion, Installation};
use crate::error::{Code, Error, Result};
use crate::repo::{Repo, RepoPath};
use crate::text::{self, MarkedBlock};

pub const AGENTS_FILE: &str = "AGENTS.md";
const SECTION: MarkedBlock =
    MarkedBlock { begin: "<!-- overseer:agents -->", end: "<!-- /overseer:agents -->" };

/// What goes between the markers of one file.
pub struct Instructions {
    name: &'static str,
    body: String,
}

impl Instructions {
    pub fn section(body: String) -> Self {
        Self { name: AGENTS_FILE, body }
    }

    /// `None` if the client reads `AGENTS.md` here without being led to it.
    pub fn import_for(client: Client, repo: &Repo) -> Result<Option<Self>> {
        let (name, line) = match client {
            Client::Claude => ("CLAUDE.md", "@AGENTS.md"),
            Client::Gemini => ("GEMINI.md", "@./AGENTS.md"),
            Client::Codex | Client::Cursor | Client::Copilot | Client::Vscode => return Ok(None),
        };
        let import = Self { name, body: line.to_owned() };
        let own = import.file(repo)?.path;
        let is_needed = match file::read(&own)?.as_deref().map(text::decode) {
            _ if own == Self::section(String::new()).file(repo)?.path => false,
            Some(text) => {
                SECTION.inside(&text).is_some()
                    || !["@AGENTS.md", "@./AGENTS.md"].iter().any(|line| text.contains(line))
            }
            // Claude Code reads `AGENTS.md` where it has no file of its own.
            None => client != Client::Claude,
        };
        Ok(is_needed.then_some(import))
    }

    /// The text with its section up to date. One that has no section stays as it is.
    pub fn refreshed(&self, text: &str) -> Result<String> {
        if self.is_free_of_overseer(text)? { Ok(text.to_owned()) } else { self.add(text) }
    }

    pub fn installation(self, repo: &Repo) -> Result<Installation> {
        Ok(Installation { file: self.file(repo)?, insertion: Box::new(self) })
    }

    fn file(&self, repo: &Repo) -> Result<ForeignFile> {
        ForeignFile::in_repository(repo, &RepoPath::new(self.name)?)
    }

    fn unpaired(&self) -> Error {
        Error::new(Code::CONFLICT, format!("overseer's markers in {} do not pair up", self.name))
            .with_help(SECTION.remedy())
    }
}

impl Insertion for Instructions {
    fn add(&self, text: &str) -> Result<String> {
        SECTION.put(text, &self.body).ok_or_else(|| self.unpaired())
    }

    fn remove(&self, text: &str) -> Result<Option<String>> {
        let rest = SECTION.take_out(text).ok_or_else(|| self.unpaired())?;
        Ok((!rest.is_empty()).then_some(rest))
    }

    fn is_free_of_overseer(&self, text: &str) -> Result<bool> {
        Ok(!text.contains(SECTION.begin))
    }
}
