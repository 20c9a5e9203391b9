//! Makes files from templates, and remembers what it made so that an edit is never overwritten.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config;
use crate::config::settings::Generator;
use crate::engine::Run;
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::repo::{ChangeSet, Contents, RepoPath};
use crate::template::{Expression, Value, context};
use crate::text::{self, Encoded};

const VERSION: u32 = 1;

/// What a missing file would hold, by the last of `generators` that matches its path.
/// The template sees `path` and whatever `extra` maps.
pub fn generate(run: &Run, path: &RepoPath, extra: Value) -> Result<Option<Contents>> {
    if run.repo().check_changeable(path).is_err() {
        return Ok(None);
    }
    let (config, extra) = (&run.graph().config, with_path(path, extra));
    for (glob, generator) in config.settings.generators.iter().rev() {
        let mistake = |cause: String| {
            Error::from_problems(
                Code::INVALID_CONFIG,
                vec![config.problem(&config::pointer("/generators", glob), cause)],
            )
        };
        if !Globs::new([glob]).map_err(mistake)?.matches(path.as_str()) {
            continue;
        }
        let (template, when, executable) = match generator {
            Generator::Template(template) => (template, None, false),
            Generator::Detailed(detailed) => {
                (&detailed.template, detailed.when.as_ref(), detailed.executable)
            }
        };
        let applies = when
            .map(|when| run.eval(&Expression::new(when), extra.clone()))
            .transpose()
            .map_err(|error| mistake(error.to_string()))?;
        if applies.is_none_or(|applies| applies.is_true()) {
            return Ok(Some(Contents { bytes: run.render(template, extra)?.into_bytes(), executable }));
        }
    }
    Ok(None)
}

fn with_path(path: &RepoPath, extra: Value) -> Value {
    minijinja::value::merge_maps([context! {path => path.as_str()}, extra])
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    Created,
    Updated,
    Unchanged,
    /// The file holds someone's own work, and was left as it is.
    Conflict,
}

/// `.overseer/generated.json`: a digest of each file as it was generated.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

/// Generated files on their way into a repository.
pub struct Scaffold<'a> {
    run: &'a Run,
    record: Record,
    changes: ChangeSet,
}

impl<'a> Scaffold<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        let path = Self::record_path();
        let record = match run
            .repo()
            .read(&path)?
            .map(|bytes| serde_json::from_str::<Record>(&text::decode(&bytes)))
        {
            None => Record { version: VERSION, files: BTreeMap::new() },
            Some(Ok(record)) if record.version == VERSION => record,
            Some(Ok(record)) => {
                return Err(Error::new(
                    Code::CONFLICT,
                    format!("{path} has version {}, and this release reads {VERSION}", record.version),
                )
                .with_help("upgrade overseer"));
            }
            Some(Err(error)) => {
                return Err(Error::new(Code::CONFLICT, format!("{path}:{}: {error}", error.line()))
                    .with_help("restore it from git, or delete it to treat every file as edited"));
            }
        };
        Ok(Self { run, record, changes: ChangeSet::default() })
    }

    /// Whether a file is still as it was generated.
    pub fn is_untouched(&self, path: &str, text: &str) -> bool {
        self.record.files.get(path) == Some(&digest(text.as_bytes()))
    }

    fn record_path() -> RepoPath {
        RepoPath::own("generated.json")
    }

    /// Generates a file from a template, or else from `generators`. `None` if nothing can make it.
    pub fn generate(
        &mut self,
        path: &RepoPath,
        template: Option<&str>,
        extra: Value,
    ) -> Result<Option<Placement>> {
        self.run.repo().check_changeable(path)?;
        let contents = match template {
            Some(template) => {
                let text = self.run.render(template, with_path(path, extra))?;
                Some(Contents { executable: text.starts_with("#!"), bytes: text.into_bytes() })
            }
            None => generate(self.run, path, extra)?,
        };
        contents.map(|contents| self.place(path, contents)).transpose()
    }

    /// Writes a file unless it has been edited since it was generated, or never was.
    pub fn place(&mut self, path: &RepoPath, mut contents: Contents) -> Result<Placement> {
        let (repo, fresh) = (self.run.repo(), digest(&contents.bytes));
        let placement = match self.changes.current(repo, path)? {
            None => Placement::Created,
            Some(present) if digest(&present.bytes) == fresh => return Ok(Placement::Unchanged),
            Some(present)
                if text::decode(&present.bytes).trim().is_empty()
                    || self.record.files.get(path.as_str()) == Some(&digest(&present.bytes)) =>
            {
                let text = text::decode(&contents.bytes)
                    .replace('\n', text::line_ending(&text::decode(&present.bytes)));
                contents = Contents {
                    bytes: Encoded::of(&present.bytes).encode(&text),
                    executable: present.executable || contents.executable,
                };
                Placement::Updated
            }
            Some(_) => return Ok(Placement::Conflict),
        };
        self.record.files.insert(path.to_string(), fresh);
        self.changes.set(repo, path, Some(contents))?;
        Ok(placement)
    }

    /// The files, with the record of them.
    pub fn finish(mut self) -> Result<ChangeSet> {
        if !self.changes.is_empty() {
            let json = serde_json::to_string_pretty(&self.record).unwrap_or_default() + "\n";
            self.changes.write(self.run.repo(), &Self::record_path(), json)?;
        }
        Ok(self.changes)
    }
}

/// A checkout that changes line endings has not edited anything.
fn digest(bytes: &[u8]) -> String {
    text::sha256(text::decode(bytes).replace("\r\n", "\n").as_bytes())
}
