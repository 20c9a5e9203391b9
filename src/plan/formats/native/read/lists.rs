//! Phases that are bullets or lines of text, with no headings of their own.

use std::collections::BTreeMap;

use super::candidate::{Candidate, Form};
use super::layout::Layout;
use super::title::{Title, Word};
use crate::document::markdown::{
    blocks::{Block, BlockKind},
    boxes,
};

/// How much of a line is looked at for its word and its bold marks.
const LEAD_BYTES: usize = 48;

/// Lines such as `**Phase 1: Setup**` or `- [x] Phase 2 — API`.
pub fn worded(layout: &Layout) -> Vec<Candidate> {
    let mut groups = BTreeMap::<Word, Vec<Candidate>>::new();
    for (at, block) in layout.blocks.iter().enumerate() {
        let lead = &block.text[..block.text.floor_char_boundary(LEAD_BYTES)];
        let is_line = block.is_bullet() || (block.kind == BlockKind::Text && !lead.starts_with('|'));
        // A tick or a qualifier may come first. Looking no further spares parsing every task.
        let mut opening = lead.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(2);
        if is_line && opening.any(|word| layout.words.phase_word(word).is_some()) {
            let found = line(layout, at);
            let is_bold = lead.contains("**");
            if found.title.is_known() && found.title.label.is_some() && (found.title.separated || is_bold) {
                groups.entry(found.title.word.clone()).or_default().push(found);
            }
        }
    }
    let groups = groups.into_values().map(|group| with_bodies(layout, group));
    groups.into_iter().find(|group| group.len() > 1).unwrap_or_default()
}

/// The file's one numbered list of boxes, or the numbered list under a heading that announces phases.
pub fn numbered(layout: &Layout) -> Vec<Candidate> {
    let is_numbered = |title: &Title| title.word == Word::Absent && title.separated;
    let bullets = layout.blocks.iter().enumerate().filter(|(_, block)| block.is_bullet() && block.indent < 2);
    let found = bullets.filter_map(|(at, block)| {
        let mut found = line(layout, at);
        if let BlockKind::Bullet { number: Some(number) } = block.kind {
            let name = found.title.whole.clone();
            found.title = Title {
                word: Word::Absent,
                label: Some(number.to_owned()),
                name,
                separated: true,
                ..found.title
            };
        }
        let is_tracked = boxes::leading(block.text, block.at).is_some();
        (is_numbered(&found.title) && (is_tracked || layout.announces_phases(found.parent))).then_some(found)
    });
    let found: Vec<Candidate> = found.collect();
    let (count, phases) = (found.len(), with_bodies(layout, found));
    // Numbers that start again belong to the steps of something else.
    if phases.len() == count { phases } else { Vec::new() }
}

fn line(layout: &Layout, at: usize) -> Candidate {
    let (block, words) = (&layout.blocks[at], layout.words);
    let sentence_end = block.text.match_indices(". ").map(|(at, _)| at).find(|&at| at > LEAD_BYTES / 2);
    let whole = Title::parse(&block.text[..sentence_end.unwrap_or(block.text.len())], words);
    // In "**Phase 1: Setup** - then a description" the title ends with the bold.
    let bold_end = block.text.match_indices("**").nth(1).map(|(at, stars)| at + stars.len());
    let bold =
        bold_end.map(|end| Title::parse(&block.text[..end], words)).filter(|bold| !bold.name.is_empty());
    let title = match bold {
        Some(bold) if bold.word == whole.word => Title { mark: whole.mark.or(bold.mark), ..bold },
        _ => whole,
    };
    let parent = layout.heading_over(at).map(|heading| heading.at);
    Candidate { title, form: Form::Line, at, body: at + 1..at + 1, parent, repeats: Vec::new() }
}

/// Keeps the least indented lines. Each owns what follows it, up to the next one or a heading.
fn with_bodies(layout: &Layout, mut lines: Vec<Candidate>) -> Vec<Candidate> {
    let indent = |found: &Candidate| layout.blocks[found.at].indent;
    let least = lines.iter().map(indent).min();
    lines.retain(|found| Some(indent(found)) == least);
    let mut next = layout.blocks.len();
    for found in lines.iter_mut().rev() {
        let is_heading = |block: &Block| block.level().is_some();
        found.body.end =
            layout.blocks[found.at..next].iter().position(is_heading).map_or(next, |count| found.at + count);
        next = found.at;
    }
    layout.merge(lines)
}
