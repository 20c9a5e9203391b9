//! The boxes and listed items of a section or a phase file, each with the label that it stands under.

use std::ops::Range;

use super::words::{PhasePart, Words};
use crate::document::markdown::blocks::{Block, BlockKind};
use crate::document::markdown::boxes::{self, WrittenBox};
use crate::plan::formats::native::inline;
use crate::plan::formats::native::proof_line::{self, ProofLine};
use crate::plan::item::List;
use crate::text::{one_line, shorten};

/// How many of the headings and items above an entry it remembers, and how much of each.
const MAX_PARENTS: usize = 6;
const LONGEST_PARENT: usize = 200;
/// A line that titles a list ranks below every heading, and a bullet below that.
const TITLE_LINE_DEPTH: usize = 7;

#[derive(Debug, Clone)]
pub struct Listed {
    pub text: String,
    pub text_span: Range<usize>,
    pub part: Option<PhasePart>,
    pub checkbox: Option<BoxPlace>,
    /// A bullet of its own, with room for a box, and for evidence or a note under it.
    pub is_bullet: bool,
    pub lines: Range<usize>,
    pub line: usize,
    /// Where the plain bullets under it end, or its first nested box starts.
    pub details_end: usize,
    pub evidence: Option<Detail>,
    pub notes: Vec<Detail>,
    pub proofs: Vec<ProofLine>,
    pub indent: usize,
    /// The headings and items that it stands under, outermost first.
    pub under: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct BoxPlace {
    pub span: Range<usize>,
    pub ticked: bool,
}

#[derive(Debug, Clone)]
pub struct Detail {
    pub text: String,
    pub lines: Range<usize>,
}

/// How far a piece of a file has moved.
#[derive(Clone, Copy)]
pub struct Shift {
    pub bytes: isize,
    pub lines: isize,
}

impl Shift {
    pub fn apply(self, span: &mut Range<usize>) {
        *span = span.start.saturating_add_signed(self.bytes)..span.end.saturating_add_signed(self.bytes);
    }
}

impl Listed {
    pub fn shift(&mut self, shift: Shift) {
        let details = self.evidence.iter_mut().chain(&mut self.notes).map(|detail| &mut detail.lines);
        let details = details.chain(self.proofs.iter_mut().map(|proof| &mut proof.lines));
        let checkbox = self.checkbox.iter_mut().map(|checkbox| &mut checkbox.span);
        for span in [&mut self.text_span, &mut self.lines].into_iter().chain(checkbox).chain(details) {
            shift.apply(span);
        }
        self.details_end = self.details_end.saturating_add_signed(shift.bytes);
        self.line = self.line.saturating_add_signed(shift.lines);
    }

    /// Whether it is for later, by its own words or by a title above it.
    pub fn is_put_off(&self, words: &Words) -> bool {
        let has_remark = self.text.contains(['(', '[', '（']) && words.puts_off(&self.text);
        has_remark || self.under.iter().any(|title| words.puts_off(title))
    }

    /// The list of the gate that this belongs to. A plain bullet among the tasks is only prose.
    pub fn list(&self) -> Option<List> {
        match self.part {
            Some(PhasePart::Deliverables) => Some(List::Deliverables),
            Some(PhasePart::DoneCriteria) => Some(List::DoneCriteria),
            _ => self.checkbox.is_some().then_some(List::Tasks),
        }
    }
}

pub fn entries(blocks: &[Block], words: &Words) -> Vec<Listed> {
    let mut reader = ListReader {
        words,
        entries: Vec::new(),
        headed: None,
        labelled: None,
        owners: Vec::new(),
        parents: Vec::new(),
    };
    blocks.iter().for_each(|block| reader.read(block));
    reader.entries
}

/// The text under a label such as "Goal", or else the opening paragraph.
pub fn description(blocks: &[Block], words: &Words) -> String {
    let is_plain = |block: &Block| {
        block.kind == BlockKind::Text
            && !block.text.starts_with(['|', '<'])
            && !block.text.contains(":**")
            && words.label(block.text).is_none()
    };
    let labelled = blocks.iter().enumerate().find_map(|(at, block)| match words.label(block.text) {
        Some((PhasePart::Description, rest)) if block.is_prose() => Some((rest, at + 1)),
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

struct ListReader<'a> {
    words: &'a Words<'a>,
    entries: Vec<Listed>,
    /// The part that a heading opened, and its level.
    headed: Option<(PhasePart, usize)>,
    /// The part that a line opened, and the least indent of a bullet that belongs to it.
    labelled: Option<(PhasePart, usize)>,
    /// The entries that deeper bullets belong to, innermost last.
    owners: Vec<usize>,
    /// What the next block may stand under, each with its depth, innermost last.
    parents: Vec<(usize, &'a str)>,
}

impl<'a> ListReader<'a> {
    fn read(&mut self, block: &Block<'a>) {
        let boxes = boxes::of(block);
        let is_label = block.is_prose() && boxes.is_empty() && !block.text.starts_with('|');
        let label = is_label.then(|| self.words.label(block.text)).flatten();
        let depth = depth(block, label.is_some(), !boxes.is_empty());
        if let Some(depth) = depth {
            self.parents.retain(|(above, _)| *above < depth);
        }
        let text = boxes.first().map_or(block.text, |found| found.text);
        self.take(block, label, boxes);
        if let (Some(depth), None) = (depth, label) {
            self.parents.push((depth, text));
        }
    }

    fn take(&mut self, block: &Block, label: Option<(PhasePart, &str)>, boxes: Vec<WrittenBox>) {
        self.owners.retain(|&owner| block.indent > self.entries[owner].indent);
        if let Some(&owner) = self.owners.last().filter(|_| boxes.is_empty()) {
            return self.add_detail(owner, block, label);
        }
        self.enter(block, label.map(|(part, _)| part), !boxes.is_empty());
        match label {
            Some((PhasePart::Deliverables | PhasePart::DoneCriteria, rest))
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
            self.add(block, found.text, Some(&found));
        }
    }

    /// Follows which label is in force.
    fn enter(&mut self, block: &Block, label: Option<PhasePart>, has_box: bool) {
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

    fn add(&mut self, block: &Block, text: &str, found: Option<&WrittenBox>) {
        let ticks = &self.words.settings.ticks;
        let checkbox =
            found.map(|found| BoxPlace { span: found.span.clone(), ticked: found.is_ticked(ticks) });
        let parents =
            self.parents[self.parents.len().saturating_sub(MAX_PARENTS)..].iter().map(|(_, text)| *text);
        let under = parents
            .chain(found.and_then(|found| found.row))
            .map(|text| one_line(shorten(text, LONGEST_PARENT).trim_matches(['*', ':', ' '])));
        let under = under.collect();
        let start = block.at + (text.as_ptr().addr() - block.text.as_ptr().addr());
        let (text, proofs) = without_proofs(text, start, block);
        self.owners.extend(block.is_bullet().then_some(self.entries.len()));
        self.entries.push(Listed {
            text: inline::unescape_tags(&one_line(text)),
            text_span: start..start + text.len(),
            part: self.labelled.or(self.headed).map(|(part, _)| part),
            is_bullet: block.is_bullet() && (checkbox.is_some() || start == block.at),
            checkbox,
            lines: block.lines.clone(),
            line: block.line,
            details_end: block.lines.end,
            evidence: None,
            notes: Vec::new(),
            proofs,
            indent: block.indent,
            under,
        });
    }

    fn add_detail(&mut self, owner: usize, block: &Block, label: Option<(PhasePart, &str)>) {
        let is_last = owner + 1 == self.entries.len();
        let owner = &mut self.entries[owner];
        // Spaces within a line count, since it may be a command.
        let unwrapped = || block.text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let proof = if block.is_prose() { proof_line::read(&unwrapped()) } else { None };
        owner.proofs.extend(proof.map(|proof| ProofLine { proof, lines: block.lines.clone() }));
        let detail =
            |text| Some(Detail { text: inline::unescape_tags(&one_line(text)), lines: block.lines.clone() });
        match label.filter(|_| block.is_bullet()) {
            Some((PhasePart::Evidence, text)) => owner.evidence = detail(text),
            Some((PhasePart::Note, text)) => owner.notes.extend(detail(text)),
            // Without the note above it, this line would run on from the item's text.
            _ if block.kind == BlockKind::Text => {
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

/// A proof without a bullet of its own runs on from the item's text, which starts at `start`.
fn without_proofs<'t>(mut text: &'t str, start: usize, block: &Block) -> (&'t str, Vec<ProofLine>) {
    let (mut proofs, mut end) = (Vec::new(), block.lines.end);
    while let Some((before, last)) = text.rsplit_once('\n')
        && let Some(proof) = proof_line::read(last)
    {
        let lines = start + before.len() + 1..end;
        (text, end) = (before.trim_end(), lines.start);
        proofs.insert(0, ProofLine { proof, lines });
    }
    (text, proofs)
}

/// The rank of a block under which others can stand. A label says which list follows, not whose it is.
fn depth(block: &Block, is_label: bool, has_box: bool) -> Option<usize> {
    let is_title = block.indent == 0 && (block.text.starts_with("**") || block.text.ends_with(':'));
    match block.kind {
        // A file's title stands over everything in it.
        BlockKind::Heading(1) if block.line == 1 => None,
        BlockKind::Heading(level) => Some(level),
        BlockKind::Bullet { .. } => Some(TITLE_LINE_DEPTH + 1 + block.indent),
        BlockKind::Text if has_box => Some(TITLE_LINE_DEPTH + 1 + block.indent),
        BlockKind::Text if is_title && !is_label => Some(TITLE_LINE_DEPTH),
        BlockKind::Text
        | BlockKind::Fence { .. }
        | BlockKind::UnclosedFence { .. }
        | BlockKind::Comment
        | BlockKind::Rule => None,
    }
}
