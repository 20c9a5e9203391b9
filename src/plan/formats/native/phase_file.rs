//! A phase's own file, as it reads.

use super::read::entries::{self, Listed};
use super::read::words::{PhasePart, Words};
use crate::document::markdown::blocks::{self, BlockKind};
use crate::plan::formats::text_file::TextFile;

/// The name of the marked text that shows a receipt.
pub const RECEIPT_MARK: &str = "lock";

pub struct PhaseFile {
    pub source: TextFile,
    pub entries: Vec<Listed>,
    /// Each heading that names a part, with where its opening text ends.
    pub headings: Vec<(PhasePart, usize)>,
}

impl PhaseFile {
    pub fn new(source: TextFile, words: &Words) -> Self {
        let blocks = blocks::outline(&source.text);
        let headings = blocks.iter().enumerate().filter(|(_, block)| block.level().is_some()).filter_map(
            |(at, heading)| {
                let opening =
                    blocks[at + 1..].iter().take_while(|block| block.kind == BlockKind::Text).last();
                Some((words.label(heading.text)?.0, opening.unwrap_or(heading).lines.end))
            },
        );
        let (entries, headings) = (entries::entries(&blocks, words), headings.collect());
        Self { source, entries, headings }
    }

    /// The entries that are part of the gate.
    pub fn items(&self) -> impl Iterator<Item = &Listed> {
        self.entries.iter().filter(|entry| entry.list().is_some())
    }

    pub fn artifacts(&self) -> impl Iterator<Item = &str> {
        let listed = self.entries.iter().filter(|entry| entry.part == Some(PhasePart::Artifacts));
        listed.map(|entry| entry.text.trim_matches('`'))
    }

    pub fn shows_receipt(&self) -> bool {
        !matches!(self.source.marked(RECEIPT_MARK), Ok(None))
    }
}
