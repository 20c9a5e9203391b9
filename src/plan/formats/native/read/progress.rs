//! How far along a plan says that a phase is, where no YAML definition says so.

use super::candidate::{Candidate, Form};
use super::entries::Listed;
use super::layout::Layout;
use super::title::Title;
use super::words::{Mark, PhasePart};
use crate::document::markdown::{
    blocks::{Block, BlockKind},
    boxes,
};

/// The marks on the phase itself: in its title, in a status line and in a summary. They may disagree.
pub fn stated(layout: &Layout, found: &Candidate) -> Vec<Mark> {
    let repeats =
        found.repeats.iter().filter(|repeat| repeat.form == Form::Heading && repeat.title.separated);
    let mut marks: Vec<Mark> = std::iter::once(found)
        .chain(repeats.filter(|repeat| repeat.is_named_like(found)))
        .flat_map(|place| place.title.mark.into_iter().chain(status_line(layout, place)))
        .collect();
    if marks.is_empty() {
        let summaries = found.repeats.iter().filter(|repeat| repeat.form != Form::Heading);
        marks.extend(summaries.filter_map(|row| row.title.mark));
    }
    if marks.is_empty() {
        marks.extend(found.parent.and_then(|parent| layout.words.group(layout.blocks[parent].text)));
    }
    marks
}

/// The mark of a phase that has none of its own, from its numbered parts or else its boxes.
/// Beside phases that are marked done, ticked boxes are not enough.
pub fn implied(
    layout: &Layout,
    found: &Candidate,
    entries: &[Listed],
    others_marked_done: bool,
) -> Option<Mark> {
    if entries.iter().any(|entry| entry.checkbox.as_ref().is_some_and(|checkbox| !checkbox.ticked)) {
        return Some(Mark::Open);
    }
    let parts = subsections(layout, found).map(|part| part.title.mark.filter(|_| is_numbered(&part.title)));
    let by_parts = parts
        .collect::<Option<Vec<Mark>>>()
        .and_then(|marks| marks.into_iter().filter(|&mark| mark != Mark::Dropped).min());
    let has_boxes = entries.iter().any(|entry| entry.checkbox.is_some());
    by_parts.or((has_boxes && !others_marked_done).then_some(Mark::Done))
}

/// Whether a heading is like "2.1 Storage" or "Slice B — Cache", and unlike "Completed".
pub fn is_numbered(title: &Title) -> bool {
    let lettered = |word: &str| word.trim_end_matches([':', '.', ')']).chars().count() == 1;
    title.label.is_some() || title.whole.split(' ').take(2).any(lettered)
}

fn subsections<'a>(layout: &'a Layout, found: &'a Candidate) -> impl Iterator<Item = &'a Candidate> {
    layout.headings_in(found.body.clone()).iter().filter(|heading| heading.parent == Some(found.at))
}

/// A status line under a subheading may be about that part alone, so it counts only at the very end
/// of the phase or if every part has one.
fn status_line(layout: &Layout, found: &Candidate) -> Option<Mark> {
    let body = &layout.blocks[found.body.clone()];
    let lines: Vec<(usize, Mark)> =
        (0..body.len()).filter_map(|at| Some((at, status_at(layout, body, at)?))).collect();
    let own_text = body.iter().position(|block| block.level().is_some()).unwrap_or(body.len());
    let last = body.iter().rposition(|block| block.kind != BlockKind::Rule);
    let least =
        |own: bool| lines.iter().filter(|(at, _)| !own || *at <= own_text).map(|(_, mark)| *mark).min();
    let closes = lines.last().is_some_and(|&(at, _)| Some(at) == last);
    let opening = body
        .first()
        .filter(|block| block.kind == BlockKind::Text)
        .and_then(|block| layout.words.group(block.text));
    (least(true))
        .or_else(|| least(false).filter(|_| closes || lines.len() >= subsections(layout, found).count()))
        .or(opening)
}

fn status_at(layout: &Layout, body: &[Block], at: usize) -> Option<Mark> {
    let (block, words) = (&body[at], layout.words);
    if !block.is_prose() || (block.is_bullet() && block.indent > 2) {
        return None;
    }
    let is_status = |text: &str| matches!(words.label(text), Some((PhasePart::Status, _)));
    if let [(_, label), (_, value)] = boxes::cells(block.text)[..]
        && block.text.starts_with('|')
    {
        return is_status(label).then(|| words.status(value));
    }
    // One line may hold several fields, as in "**Owner:** Ana | **Status:** done".
    let field = block
        .text
        .split(['|', '·'])
        .find(|field| is_status(field))
        .filter(|_| !block.text.starts_with('|'))?;
    match words.label(field)? {
        (_, "") => Some(words.status(body.get(at + 1)?.text.lines().next()?)),
        // "- Progress: shown as a bar" is a feature.
        (_, value) if block.is_bullet() => words.worded_status(value),
        (_, value) => Some(words.status(value)),
    }
}
