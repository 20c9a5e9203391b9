//! Makes files and blocks from templates, and brings them up to date without losing an edit.

use schemars::JsonSchema;
use serde::Serialize;

use super::generators::{generate, with_path};
use crate::document;
use crate::engine::{Generated, Generation, Recipe, Run, block_markers};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, Contents, RepoPath, git};
use crate::template::{self, context};
use crate::text::{self, Encoded, LineDigests, MarkedBlock, Merge, Resolution};

/// How far back a file's history is searched for what an earlier release generated.
const MAX_VERSIONS_SEARCHED: usize = 500;
const MAX_SHORT_DIFF_CHARACTERS: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Placement {
    Created,
    Updated,
    /// It holds edits, and has gained the template's changes.
    Merged,
    /// It holds edits, and the template has nothing more for it.
    Kept,
    Unchanged,
    /// Its edits and the template disagree, so it was left as it is.
    Conflict,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Placed {
    pub status: Placement,
    /// For a conflict: from the file to the template, where they disagree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    /// The record had another rendering of the template, or none.
    #[serde(skip)]
    pub(super) is_newly_recorded: bool,
}

impl Placed {
    fn of(status: Placement) -> Self {
        Self { status, diff: None, is_newly_recorded: false }
    }
}

/// For a reply that must stay small.
pub fn shorten_diff(diff: &mut Option<String>) {
    *diff = diff.as_deref().map(|diff| text::shorten(diff, MAX_SHORT_DIFF_CHARACTERS).into_owned());
}

/// Generated files on their way into a repository.
pub struct Scaffold<'a> {
    run: &'a Run,
    stored: Generated,
    record: Generated,
    changes: ChangeSet,
    resolution: Option<Resolution>,
}

/// The text of a file, of which the whole or one block is generated.
struct Holder<'a> {
    path: &'a RepoPath,
    text: &'a str,
    block: Option<(&'a str, MarkedBlock<String>)>,
}

impl Holder<'_> {
    fn block_name(&self) -> Option<&str> {
        self.block.as_ref().map(|(name, _)| *name)
    }

    /// Empty if the file lacks the block.
    fn part(&self) -> Result<String> {
        let Some((name, markers)) = &self.block else { return Ok(self.text.to_owned()) };
        let found = markers.find(self.text).ok_or_else(|| {
            Error::new(Code::CONFLICT, format!("the markers of the block `{name}` do not pair up"))
                .with_help(markers.remedy())
        })?;
        Ok(found.map(|(body, _)| body).unwrap_or_default())
    }

    /// The whole text, with another in the place of its part.
    fn with(&self, part: &str) -> String {
        let put = self.block.as_ref().map(|(_, markers)| markers.put(self.text, part));
        put.map_or_else(|| part.to_owned(), |text| text.unwrap_or_else(|| self.text.to_owned()))
    }
}

impl<'a> Scaffold<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        let record = Generated::read(run.repo())?;
        Ok(Self { run, stored: record.clone(), record, changes: ChangeSet::default(), resolution: None })
    }

    /// Settles conflicts in this way, where they would be left for a person.
    #[must_use]
    pub fn resolving(self, resolution: Option<Resolution>) -> Self {
        Self { resolution, ..self }
    }

    /// Whether a file is still as it was generated.
    pub fn is_untouched(&self, path: &str, text: &str) -> bool {
        self.record.was(path, None, text)
    }

    /// `None` if the recipe names no template and nothing in `generators` matches.
    pub fn generate(&mut self, path: &RepoPath, recipe: &Recipe) -> Result<Option<Placed>> {
        self.run.repo().check_changeable(path)?;
        let extra = context! {params => recipe.params.clone()};
        let contents = match &recipe.template {
            Some(template) => {
                let text = self.run.render(template, with_path(path, extra))?;
                Some(Contents {
                    executable: text.starts_with("#!") && recipe.block.is_none(),
                    bytes: text.into_bytes(),
                })
            }
            None => generate(self.run, path, extra)?,
        };
        contents.map(|contents| self.place(path, &contents, recipe)).transpose()
    }

    /// Brings what `recipe` gave into a file, and records it unless that is left for a person.
    pub fn place(&mut self, path: &RepoPath, fresh: &Contents, recipe: &Recipe) -> Result<Placed> {
        let (repo, settings) = (self.run.repo(), &self.run.graph().config.settings);
        let refusal = |message: String| Error::new(Code::CONFLICT, message);
        let present = self.changes.current(repo, path)?;
        let bytes = present.as_ref().map_or(&[][..], |present| &present.bytes);
        let Some((text, encoded)) = Encoded::decode_exactly(bytes).filter(|_| !text::is_binary(bytes)) else {
            return Ok(Placed::of(Placement::Conflict));
        };
        let markers = |name| block_markers(settings, path.as_str(), name).map(|markers| (name, markers));
        let block = recipe.block.as_deref().map(markers).transpose().map_err(refusal)?;
        let rendered = String::from_utf8_lossy(&fresh.bytes);
        let rendered =
            block.as_ref().map_or_else(|| rendered.to_string(), |(_, markers)| markers.body(&rendered));
        let holder = Holder { path, text: &text, block };
        let (mut placed, updated) = match &present {
            None => (Placed::of(Placement::Created), Some(holder.with(&rendered))),
            Some(_) => self.update(&holder, &rendered)?,
        };
        if let Some(updated) = updated {
            let may_run = fresh.executable && placed.status != Placement::Merged;
            let executable = may_run || present.as_ref().is_some_and(|present| present.executable);
            self.changes.set(repo, path, Some(Contents { bytes: encoded.encode(&updated), executable }))?;
        }
        if let Some(diff) = &mut placed.diff {
            diff.insert_str(0, &format!("--- {path}\n+++ {path} (template)\n"));
        } else {
            placed.is_newly_recorded = !self.record.was(path.as_str(), holder.block_name(), &rendered);
            let params =
                template::to_tree(&recipe.params).ok().and_then(|params| params.as_object().cloned());
            let (template, lines) = (recipe.template.clone(), LineDigests::of(&rendered));
            let generation = Generation { template, params: params.unwrap_or_default(), lines };
            self.record.record(path.as_str(), holder.block_name(), &rendered, generation);
        }
        Ok(placed)
    }

    /// With the file's new text, if it has one.
    fn update(&self, holder: &Holder, fresh: &str) -> Result<(Placed, Option<String>)> {
        let present = holder.part()?;
        let outcome = |status, text: String| match text == holder.text {
            true => (
                Placed::of(if status == Placement::Merged { Placement::Kept } else { Placement::Unchanged }),
                None,
            ),
            false => (Placed::of(status), Some(text)),
        };
        if !present.is_empty() && present.lines().eq(fresh.lines()) {
            return Ok((Placed::of(Placement::Unchanged), None));
        }
        if present.trim().is_empty() || self.record.was(holder.path.as_str(), holder.block_name(), &present) {
            let fresh = fresh.replace("\r\n", "\n").replace('\n', text::line_ending(holder.text));
            return Ok(outcome(Placement::Updated, holder.with(&fresh)));
        }
        let mut merge = Merge::new(self.base(holder, fresh).as_ref(), &present, fresh);
        // Changes that lie apart can still clash, as when each side adds the same key.
        if !merge.has_conflicts()
            && !self.parses(holder.path, &holder.with(&merge.text(Resolution::Keep)))
            && self.parses(holder.path, holder.text)
        {
            merge = Merge::new(None, &present, fresh);
        }
        if merge.has_conflicts() && self.resolution.is_none() {
            let diff = text::unified_diff(holder.text, &holder.with(&merge.conflicts_taken()));
            return Ok((Placed { diff: Some(diff), ..Placed::of(Placement::Conflict) }, None));
        }
        let merged = merge.text(self.resolution.unwrap_or(Resolution::Keep));
        Ok(outcome(
            Placement::Merged,
            if merged == present { holder.text.to_owned() } else { holder.with(&merged) },
        ))
    }

    /// What the part was generated as. Version 1 of the record has only a digest, by which to know it again.
    fn base(&self, holder: &Holder, fresh: &str) -> Option<LineDigests> {
        let (path, block) = (holder.path.as_str(), holder.block_name());
        if let Some(generation) = self.record.generation(path, block) {
            return Some(generation.lines.clone());
        }
        if block.is_some() || !self.record.has_file(path) {
            return None;
        }
        let is_base = |text: &str| self.record.was(path, None, text).then(|| LineDigests::of(text));
        is_base(fresh).or_else(|| {
            git::find_version(self.run.repo().root(), path, MAX_VERSIONS_SEARCHED, |bytes| {
                is_base(&text::decode(bytes))
            })
        })
    }

    fn parses(&self, path: &RepoPath, text: &str) -> bool {
        self.run
            .graph()
            .reach
            .format_of(path.as_str())
            .is_none_or(|format| document::parse(format, text).is_ok())
    }

    /// The files, with the record of them.
    pub fn finish(mut self) -> Result<ChangeSet> {
        if self.record != self.stored {
            let json = serde_json::to_string_pretty(&self.record).unwrap_or_default() + "\n";
            self.changes.write(self.run.repo(), &Generated::path(), json)?;
        }
        Ok(self.changes)
    }
}
