//! `.overseer/generated.json`: what each file and block was generated as, so that edits can be told from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::Settings;
use crate::document::Tree;
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::repo::{Repo, RepoPath};
use crate::text::{self, LineDigests, MarkedBlock};

const VERSION: u32 = 2;

/// It holds no file's text, in which rules would find faults and people secrets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Generated {
    version: u32,
    /// A digest of each whole file. Version 1 has only this.
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sources: BTreeMap<String, Generation>,
    /// By path, then by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    blocks: BTreeMap<String, BTreeMap<String, Generation>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// `None` if `generators` chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<String>,
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub params: serde_json::Map<String, Tree>,
    pub lines: LineDigests,
}

impl Generated {
    pub fn path() -> RepoPath {
        RepoPath::own("generated.json")
    }

    pub fn read(repo: &Repo) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let path = Self::path();
        let Some(bytes) = repo.read(&path)? else {
            let (files, sources, blocks) = Default::default();
            return Ok(Self { version: VERSION, files, sources, blocks });
        };
        let text = text::decode(&bytes);
        let broken = |error: serde_json::Error| {
            Error::new(Code::CONFLICT, format!("{path}:{}: {error}", error.line()))
                .with_help("restore it from git, or delete it to treat every file as edited")
        };
        match serde_json::from_str::<Versioned>(&text).map_err(broken)?.version {
            1..=VERSION => Ok(Self { version: VERSION, ..serde_json::from_str(&text).map_err(broken)? }),
            other => {
                let message = format!("{path} has version {other}, and this release reads up to {VERSION}");
                Err(Error::new(Code::CONFLICT, message).with_help("upgrade overseer"))
            }
        }
    }

    pub fn generation(&self, path: &str, block: Option<&str>) -> Option<&Generation> {
        match block {
            Some(name) => self.blocks.get(path)?.get(name),
            None => self.sources.get(path),
        }
    }

    /// Whether a file or block was last generated as this text.
    pub fn was(&self, path: &str, block: Option<&str>, text: &str) -> bool {
        match self.generation(path, block) {
            Some(generation) => generation.lines == LineDigests::of(text),
            None => block.is_none() && self.files.get(path) == Some(&digest(text)),
        }
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Each file, then each block with its file.
    pub fn entries(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let blocks = self
            .blocks
            .iter()
            .flat_map(|(path, named)| named.keys().map(|name| (path.as_str(), Some(name.as_str()))));
        self.files.keys().map(|path| (path.as_str(), None)).chain(blocks)
    }

    pub fn record(&mut self, path: &str, block: Option<&str>, text: &str, generation: Generation) {
        if let Some(name) = block {
            self.blocks.entry(path.to_owned()).or_default().insert(name.to_owned(), generation);
        } else {
            self.files.insert(path.to_owned(), digest(text));
            self.sources.insert(path.to_owned(), generation);
        }
    }
}

/// A checkout that changes line endings has not edited anything.
fn digest(text: &str) -> String {
    text::sha256(text.replace("\r\n", "\n").as_bytes())
}

/// The markers of a managed block, as comments in the language of its file.
pub fn block_markers(settings: &Settings, path: &str, name: &str) -> Result<MarkedBlock<String>, String> {
    for (glob, style) in settings.comment_styles.iter().rev() {
        if Globs::new([format!("(?i){glob}")])?.matches(path) {
            let marker = |word: &str| style.replacen("%s", &format!("overseer:{word} {name}"), 1);
            if style.contains("%s") {
                return Ok(MarkedBlock { begin: marker("begin"), end: marker("end") });
            }
            break;
        }
    }
    Err("`comment_styles` has no comment for this file, so no block can be marked in it".to_owned())
}
