//! What an editor shows about the files that it has open, as they are before they are saved. It runs no command.
//!
//! A survey looks at the open files among everything else, and takes about as long as a check. A keystroke
//! borrows the last survey's facts and listing, and examines one file.

mod cursor;
mod fixes;
mod layer_file;
mod open_files;
mod remark;
mod suggestions;
mod survey;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use fixes::FileChange;
pub use open_files::OpenFiles;
pub use remark::{ItemNote, Remark};
pub use suggestions::{Suggestion, SuggestionKind, Suggestions};
pub use survey::Surveys;

use super::Context;
use crate::config::Layers;
use crate::error::Result;
use crate::rules::RuleGraph;
use layer_file::{LayerFile, Texts};

/// Of one file. An editor draws no more than this usefully.
const MAX_REMARKS: usize = 1_000;

pub struct Editor {
    pub files: OpenFiles,
    surveys: Surveys,
    /// For each file of a layer, the last graph that compiled. Half-typed text seldom does.
    graphs: HashMap<PathBuf, Arc<RuleGraph>>,
}

impl Editor {
    /// `folders` stand in for the root of a file that is in no repository.
    pub fn new(context: Context, folders: Vec<PathBuf>) -> Self {
        Self { files: OpenFiles::new(context, folders), surveys: Surveys::default(), graphs: HashMap::new() }
    }

    pub fn close(&mut self, path: &Path) {
        self.files.close(path);
        self.graphs.remove(path);
    }

    pub fn accept(&mut self, surveys: Surveys) {
        self.surveys = surveys;
    }

    /// Whether a survey has seen a file, or none ever will.
    pub fn is_surveyed(&self, path: &Path) -> bool {
        self.files.get(path).is_none_or(|file| file.home.is_none()) || self.surveys.has_seen(path)
    }

    /// What is wrong with a file as it is now. `None` until a survey has seen it.
    pub fn remarks(&mut self, path: &Path) -> Option<Vec<Remark>> {
        let file = self.files.get(path).filter(|_| self.is_surveyed(path))?;
        let layer = self.layer_file(path);
        let mut remarks = match layer.as_ref().map(|layer| layer.compile(&self.files, Texts::Unsaved)) {
            Some(Err(error)) => return Some(Remark::of_mistakes(&error, path, file)),
            Some(Ok(graph)) => {
                self.graphs.insert(path.to_owned(), graph);
                // If the survey failed, that was on text which has been mended since.
                self.surveys.remarks(path, file).unwrap_or_default()
            }
            None => self
                .surveys
                .remarks(path, file)
                .unwrap_or_else(|error| vec![Remark::unchecked(&error, &file.text)]),
        };
        remarks.sort_by_key(|remark| (std::cmp::Reverse(remark.severity), remark.span.start));
        remarks.truncate(MAX_REMARKS);
        Some(remarks)
    }

    /// How each item of a plan in this file stood at the last survey.
    pub fn items(&self, path: &Path) -> Vec<ItemNote> {
        self.files.get(path).map(|file| self.surveys.items(path, &file.text)).unwrap_or_default()
    }

    /// What may be written at a byte offset of a layer's file.
    pub fn suggestions(&self, path: &Path, offset: usize) -> Option<Suggestions> {
        let (file, layer) = (self.files.get(path)?, self.layer_file(path)?);
        let known = self.graphs.get(path).cloned().or_else(|| layer.compile(&self.files, Texts::Saved).ok());
        let graph = known.or_else(|| self.files.context.host.compile(Layers::default()).ok())?;
        Some(Suggestions::at(&graph, layer.role, file.text.get(..offset)?))
    }

    /// What the word at a byte offset of a layer's file means, and where that word starts and ends.
    pub fn meaning(&self, path: &Path, offset: usize) -> Option<(std::ops::Range<usize>, Suggestion)> {
        let text = &self.files.get(path)?.text;
        let rest = text.get(offset..)?;
        // An id goes on through `/`, `-` and `.`, and a name in an expression does not.
        [cursor::is_in_id, cursor::is_in_name].into_iter().find_map(|goes_on| {
            let end = offset + rest.find(|character| !goes_on(character)).unwrap_or(rest.len());
            let Suggestions { start, items } =
                self.suggestions(path, end).filter(|found| found.start <= offset)?;
            Some((start..end, items.into_iter().find(|item| item.label == text[start..end])?))
        })
    }

    /// What `fix` would do about one rule's findings in a file. With no rule: about all, to this file alone.
    pub fn fix(&self, path: &Path, rule: Option<&str>) -> Result<Vec<FileChange>> {
        fixes::changes(&self.files, path, rule)
    }

    fn layer_file(&self, path: &Path) -> Option<LayerFile> {
        let file = self.files.get(path)?;
        LayerFile::of(path, file, &self.files, self.graphs.get(path).or(self.surveys.graph(file)))
    }
}
