//! Phases that are the rows of a table.

use super::candidate::{Candidate, Form};
use super::layout::Layout;
use super::title::{Title, Word};
use super::words::{Mark, PhasePart, Words, fold};
use crate::document::markdown::{
    blocks::{Block, BlockKind},
    boxes,
};

/// The heads of a table's columns.
pub struct Table<'a>(Vec<&'a str>);

impl<'a> Table<'a> {
    /// The table whose head is the first of the blocks.
    pub fn starting(blocks: &[Block<'a>]) -> Option<Self> {
        blocks.get(1).is_some_and(is_delimiter).then(|| Self(cells(&blocks[0])))
    }

    /// The table of which a block is a row.
    pub fn around(blocks: &[Block<'a>], at: usize) -> Option<Self> {
        (0..at)
            .rev()
            .take_while(|above| blocks[*above].text.contains('|'))
            .find_map(|head| Self::starting(&blocks[head..]))
    }

    /// Each of a row's cells that is not blank, with the head of its column.
    pub fn cells<'r>(&self, row: &Block<'r>) -> impl Iterator<Item = (&'a str, &'r str)> {
        self.0.iter().copied().zip(cells(row)).filter(|(_, cell)| cell.contains(char::is_alphanumeric))
    }
}

/// Whether the first of the blocks, which is in a table, is neither its head nor the line under that.
pub fn is_row(blocks: &[Block]) -> bool {
    !blocks.iter().take(2).any(is_delimiter)
}

/// The rows of the table that most plainly lists phases.
pub fn phases(layout: &Layout) -> Vec<Candidate> {
    let delimiters = (1..layout.blocks.len()).filter(|&at| is_delimiter(&layout.blocks[at]));
    let tables = delimiters.map(|at| rows(layout, at)).filter(|rows| !rows.is_empty());
    let merit = |rows: &Vec<Candidate>| {
        (rows[0].title.word.clone(), rows.iter().all(|row| row.title.mark.is_none()), usize::MAX - rows.len())
    };
    tables.min_by_key(merit).map(|rows| layout.merge(rows)).unwrap_or_default()
}

fn is_delimiter(block: &Block) -> bool {
    let only = block.text.chars().all(|c| matches!(c, '|' | '-' | ':' | ' '));
    block.kind == BlockKind::Text && only && block.text.contains('|') && block.text.contains('-')
}

fn cells<'a>(block: &Block<'a>) -> Vec<&'a str> {
    boxes::cells(block.text).into_iter().map(|(_, cell)| cell).collect()
}

fn rows(layout: &Layout, delimiter: usize) -> Vec<Candidate> {
    let Layout { blocks, words, .. } = *layout;
    let columns = Columns::of(&cells(&blocks[delimiter - 1]), words);
    let is_row = |at: &usize| {
        let block = &blocks[*at];
        block.lines.start == blocks[at - 1].lines.end && block.text.contains('|') && !is_delimiter(block)
    };
    let found = (delimiter + 1..blocks.len()).take_while(is_row).filter_map(|at| {
        let title = columns.title(&cells(&blocks[at]), words)?;
        Some(Candidate { title, form: Form::Row, at, body: at..at, parent: None, repeats: Vec::new() })
    });
    let mut found: Vec<Candidate> = found.collect();
    // Beside numbered rows, one without a number is a total or a remark.
    if found.iter().any(|row| row.title.label.is_some()) {
        found.retain(|row| row.title.label.is_some());
    }
    found
}

struct Columns {
    /// The column headed by a word for a phase, and that word's rank.
    phase: Option<(usize, usize)>,
    status: Option<usize>,
    /// Where a name may be, likeliest first.
    names: Vec<usize>,
}

impl Columns {
    fn of(header: &[&str], words: &Words) -> Self {
        let header: Vec<String> = header.iter().map(|cell| fold(cell)).collect();
        let phase =
            header.iter().take(2).enumerate().find_map(|(at, cell)| Some((at, words.phase_word(cell)?.0)));
        let is_status = |cell: &String| {
            matches!(words.label(cell), Some((PhasePart::Status, _)))
                || words.remark(cell) == Some(Mark::Done)
        };
        let status = header.iter().position(is_status);
        let mut names: Vec<usize> = (0..header.len()).filter(|&at| Some(at) != status).collect();
        let rank = |at: &usize| {
            let named = |label: &String| header[*at].split(' ').any(|word| word == label.to_lowercase());
            let is_phase = phase.is_some_and(|(column, _)| column == *at);
            (!is_phase, words.settings.labels.name.iter().position(named).unwrap_or(usize::MAX))
        };
        names.sort_by_key(rank);
        Self { phase, status, names }
    }

    fn title(&self, cells: &[&str], words: &Words) -> Option<Title> {
        let parsed: Vec<Title> = cells.iter().map(|cell| Title::parse(cell, words)).collect();
        let leading = self.phase.map_or(0, |(column, _)| column);
        let numbered =
            (0..=leading).rev().find(|&at| parsed.get(at).is_some_and(|title| title.label.is_some()));
        let mut title = parsed.get(numbered.unwrap_or(leading))?.clone();
        if !title.is_known() {
            title.word = Word::Known(self.phase?.1);
        }
        if title.name.chars().count() == 1 && title.label.is_none() {
            title.label = Some(std::mem::take(&mut title.name));
        }
        let others = self
            .names
            .iter()
            .filter(|&&at| at != numbered.unwrap_or(leading))
            .filter_map(|&at| parsed.get(at));
        let mut others = others
            .filter(|other| other.whole.contains(char::is_alphabetic) && !words.is_schedule(&other.whole));
        if let Some(other) = others.next().filter(|_| title.name.is_empty()) {
            title.name.clone_from(&other.whole);
            title.mark = title.mark.or(other.mark);
        }
        if let Some((cell, parsed)) = self.status.and_then(|at| Some((cells.get(at)?, parsed.get(at)?))) {
            title.mark = Some(if parsed.whole.is_empty() {
                parsed.mark.unwrap_or(Mark::Open)
            } else {
                words.status(cell)
            });
        }
        title.separated = true;
        Some(title).filter(|title| !(title.name.is_empty() && title.whole.is_empty()))
    }
}
