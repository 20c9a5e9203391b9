//! The boxes and listed items of a section or a phase file, each with the label that it stands under.

use std::ops::Range;

use super::words::{Part, Words};
use crate::plan::formats::native::markdown::{self, Block, Kind};
use crate::plan::model::List;
use crate::text::one_line;

#[derive(Debug, Clone)]
pub struct Entry {
    pub text: String,
    pub text_span: Range<usize>,
    pub part: Option<Part>,
    pub checkbox: Option<Checkbox>,
    /// A bullet of its own, with room for a box, and for evidence or a note under it.
    pub is_bullet: bool,
    pub lines: Range<usize>,
    pub line: usize,
    /// Where the plain bullets under it end, or its first nested box starts.
    pub details_end: usize,
    pub evidence: Option<Detail>,
    pub notes: Vec<Detail>,
    pub indent: usize,
}

#[derive(Debug, Clone)]
pub struct Checkbox {
    pub span: Range<usize>,
    pub ticked: bool,
}

#[derive(Debug, Clone)]
pub struct Detail {
    pub text: String,
    pub lines: Range<usize>,
}

impl Entry {
    /// The list of the gate that this belongs to. A plain bullet among the tasks is only prose.
    pub fn list(&self) -> Option<List> {
        match self.part {
            Some(Part::Deliverables) => Some(List::Deliverables),
            Some(Part::DoneCriteria) => Some(List::DoneCriteria),
            _ => self.checkbox.is_some().then_some(List::Tasks),
        }
    }
}

pub fn entries(blocks: &[Block], words: &Words) -> Vec<Entry> {
    let mut reader = Reader { words, entries: Vec::new(), headed: None, labelled: None, owners: Vec::new() };
    blocks.iter().for_each(|block| reader.read(block));
    reader.entries
}

/// The text under a label such as "Goal", or else the opening paragraph.
pub fn description(blocks: &[Block], words: &Words) -> String {
    let is_plain = |block: &Block| {
        block.kind == Kind::Text
            && !block.text.starts_with(['|', '<'])
            && !block.text.contains(":**")
            && words.label(block.text).is_none()
    };
    let labelled = blocks.iter().enumerate().find_map(|(at, block)| match words.label(block.text) {
        Some((Part::Description, rest)) if block.is_prose() => Some((rest, at + 1)),
        _ => None,
    });
    let (opening, from) = labelled.unwrap_or(("", 0));
    let starts = |at: usize| at == from && opening.is_empty();
    let continues = |at: &usize| {
        is_plain(&blocks[*at]) && (starts(*at) || blocks[at - 1].lines.end == blocks[*at].lines.start)
    };
    let rest = (from..blocks.len()).take_while(continues).map(|at| blocks[at].text);
    one_line(&std::iter::once(opening).chain(rest).collect::<Vec<_>>().join(" "))
}

struct Reader<'a> {
    words: &'a Words<'a>,
    entries: Vec<Entry>,
    /// The part that a heading opened, and its level.
    headed: Option<(Part, usize)>,
    /// The part that a line opened, and the least indent of a bullet that belongs to it.
    labelled: Option<(Part, usize)>,
    /// The entries that deeper bullets belong to, innermost last.
    owners: Vec<usize>,
}

impl Reader<'_> {
    fn read(&mut self, block: &Block) {
        let boxes = markdown::checkboxes(block, &self.words.settings.ticks);
        let is_label = block.is_prose() && boxes.is_empty() && !block.text.starts_with('|');
        let label = is_label.then(|| self.words.label(block.text)).flatten();
        self.owners.retain(|&owner| block.indent > self.entries[owner].indent);
        if let Some(&owner) = self.owners.last().filter(|_| boxes.is_empty()) {
            return self.add_detail(owner, block, label);
        }
        self.enter(block, label.map(|(part, _)| part), !boxes.is_empty());
        match label {
            Some((Part::Deliverables | Part::DoneCriteria, rest))
                if !rest.is_empty() && block.level().is_none() =>
            {
                self.add(block, rest, None);
            }
            None if boxes.is_empty()
                && block.is_bullet()
                && !block.text.trim_end_matches('*').ends_with(':') =>
            {
                self.add(block, block.text, None);
            }
            _ => {}
        }
        for found in boxes {
            self.add(block, found.text, Some(Checkbox { span: found.span, ticked: found.ticked }));
        }
    }

    /// Follows which label is in force.
    fn enter(&mut self, block: &Block, label: Option<Part>, has_box: bool) {
        if let Some(level) = block.level() {
            let above = self.headed.filter(|(_, above)| *above < level);
            (self.headed, self.labelled) = (label.map(|part| (part, level)).or(above), None);
        } else if let Some(part) = label {
            self.labelled = Some((part, if block.is_bullet() { block.indent + 1 } else { 0 }));
        } else if block.is_bullet() || has_box {
            self.labelled = self.labelled.filter(|(_, least)| block.indent >= *least);
        } else if block.indent == 0 {
            self.labelled = None;
        }
    }

    fn add(&mut self, block: &Block, text: &str, checkbox: Option<Checkbox>) {
        let start = block.at + (text.as_ptr().addr() - block.text.as_ptr().addr());
        self.owners.extend(block.is_bullet().then_some(self.entries.len()));
        self.entries.push(Entry {
            text: markdown::unescape_tags(&one_line(text)),
            text_span: start..start + text.len(),
            part: self.labelled.or(self.headed).map(|(part, _)| part),
            is_bullet: block.is_bullet() && (checkbox.is_some() || start == block.at),
            checkbox,
            lines: block.lines.clone(),
            line: block.line,
            details_end: block.lines.end,
            evidence: None,
            notes: Vec::new(),
            indent: block.indent,
        });
    }

    fn add_detail(&mut self, owner: usize, block: &Block, label: Option<(Part, &str)>) {
        let is_last = owner + 1 == self.entries.len();
        let owner = &mut self.entries[owner];
        let detail = |text| {
            Some(Detail { text: markdown::unescape_tags(&one_line(text)), lines: block.lines.clone() })
        };
        match label.filter(|_| block.is_bullet()) {
            Some((Part::Evidence, text)) => owner.evidence = detail(text),
            Some((Part::Note, text)) => owner.notes.extend(detail(text)),
            // Without the note above it, this line would run on from the item's text.
            _ if block.kind == Kind::Text => {
                if let Some(note) = owner.notes.last_mut().filter(|note| note.lines.end == block.lines.start)
                {
                    note.lines.end = block.lines.end;
                }
            }
            _ => {}
        }
        if is_last {
            owner.details_end = block.lines.end;
        }
    }
}
