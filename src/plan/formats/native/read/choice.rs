//! Decides which headings, lines or table rows of a file are its phases.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Form};
use super::layout::Layout;
use super::title::{Title, Word};
use super::{lists, tables};

/// The phases of a plan in which some have a YAML definition, with any added by hand since.
pub fn defined(layout: &Layout) -> Option<Vec<Candidate>> {
    let defined: Vec<&Candidate> = layout.headings.iter().filter(|found| layout.is_defined(found)).collect();
    // A number alone says little, so such a heading must stand beside the others.
    let shape = |found: &Candidate| {
        (found.title.word.clone(), layout.level(found), found.parent.filter(|_| !found.title.is_known()))
    };
    let shapes: FxHashSet<_> = defined.iter().map(|found| shape(found)).collect();
    let words: FxHashSet<_> =
        defined.iter().filter(|found| found.title.is_known()).map(|found| &found.title.word).collect();
    let (mut inside, mut phases) = (0, Vec::new());
    for found in &layout.headings {
        let wraps = layout.headings_in(found.body.clone()).iter().any(|inner| layout.is_defined(inner));
        let alike = words.contains(&found.title.word)
            || (found.title.label.is_some() && shapes.contains(&shape(found)));
        if layout.is_defined(found) || (alike && !wraps && found.at >= inside) {
            inside = found.body.end;
            phases.push(found.clone());
        }
    }
    let mut phases = layout.merge(phases);
    phases
        .retain(|found| layout.is_defined(found) || shapes.contains(&shape(found)) && found.title.separated);
    (!defined.is_empty()).then_some(phases)
}

/// The phases of a plan that numbers them with one of `phase_words`.
pub fn worded(layout: &Layout) -> Option<Vec<Candidate>> {
    let summaries = [tables::phases(layout), lists::worded(layout)];
    let several = |phases: &&Vec<Candidate>| phases.len() > 1;
    let mut groups = by_word(layout, Title::is_known);
    let summary = summaries.iter().filter(several).min_by_key(|rows| &rows[0].title.word);
    let headed = match groups.iter().position(|group| group.len() > 1) {
        Some(at) => groups.swap_remove(at),
        None => {
            groups.into_iter().find(|one| summary.is_some_and(|rows| covers(rows, one))).unwrap_or_default()
        }
    };
    if headed.is_empty() {
        return summary.cloned();
    }
    Some(summaries.iter().fold(headed, |headed, rows| with_summary(headed, rows)))
}

/// The phases of a file that is known to be a plan, however they are introduced.
pub fn unworded(layout: &Layout) -> Option<Vec<Candidate>> {
    let several = |phases: &Vec<Candidate>| phases.len() > 1;
    let unknown = || {
        let groups = by_word(layout, |title| matches!(title.word, Word::Unknown(_)) && title.separated);
        groups.into_iter().filter(several).min_by_key(|group| (layout.level(&group[0]), group[0].at))
    };
    let only = || by_word(layout, |title| title.is_known() && title.separated).into_iter().next();
    (numbered(layout).or_else(unknown))
        .or_else(|| Some(lists::numbered(layout)).filter(several))
        .or_else(|| marked(layout))
        .or_else(only)
}

/// The phases that each word gives, likeliest word first.
fn by_word(layout: &Layout, accept: impl Fn(&Title) -> bool) -> Vec<Vec<Candidate>> {
    let mut groups = BTreeMap::<&Word, Vec<&Candidate>>::new();
    for found in layout.headings.iter().filter(|found| accept(&found.title)) {
        groups.entry(&found.title.word).or_default().push(found);
    }
    let groups = groups.into_values().map(|group| layout.merge(outermost(&group)));
    groups.filter(|group| !group.is_empty() && !are_steps(layout, group)).collect()
}

/// Whether these are spread over other numbered sections, as "Step 1" is over "M1" and "M2".
fn are_steps(layout: &Layout, group: &[Candidate]) -> bool {
    let parents = group.iter().filter_map(|found| layout.heading_over(found.parent?));
    let numbered = parents.filter(|parent| matches!(parent.title.word, Word::Unknown(_) | Word::Known(_)));
    group[0].title.word != Word::Known(0)
        && numbered.map(|parent| parent.at).collect::<FxHashSet<_>>().len() > 1
}

/// Headings such as "1. Setup". Any document has those, so there must be a sign that they are phases.
fn numbered(layout: &Layout) -> Option<Vec<Candidate>> {
    let tracked = |found: &&&Candidate| found.title.mark.is_some() || layout.has_boxes(found);
    let groups = siblings(layout, |found| found.title.word == Word::Absent && found.title.separated);
    let mut groups = groups.iter().filter(|(_, group)| group.len() > 1);
    let announced = groups.clone().rfind(|(parent, _)| layout.announces_phases(**parent));
    let (_, group) = announced
        .or_else(|| groups.find(|(_, group)| group.iter().filter(tracked).count() * 2 > group.len()))?;
    Some(layout.merge(outermost(group)))
}

/// Headings such as "DONE: Import". An unmarked one among them might be a phase too, so there is none.
fn marked(layout: &Layout) -> Option<Vec<Candidate>> {
    let is_marked = |found: &Candidate| {
        found.title.mark.is_some() && layout.words.group(layout.blocks[found.at].text).is_none()
    };
    siblings(layout, |_| true).into_values().find_map(|group| {
        let rest: Vec<Candidate> = group.into_iter().skip_while(|found| !is_marked(found)).cloned().collect();
        (rest.len() > 1 && rest.iter().all(is_marked)).then_some(rest)
    })
}

fn siblings<'l>(
    layout: &'l Layout,
    accept: impl Fn(&Candidate) -> bool,
) -> IndexMap<Option<usize>, Vec<&'l Candidate>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for found in layout.headings.iter().filter(|found| accept(found)) {
        groups.entry(found.parent).or_default().push(found);
    }
    groups
}

/// Those that are not inside another. One that wraps several others, such as a title, gives way to them.
fn outermost(group: &[&Candidate]) -> Vec<Candidate> {
    let keys: FxHashSet<String> = group.iter().filter_map(|found| found.key()).collect();
    let spans_others = |found: &Candidate| {
        found
            .key()
            .is_some_and(|key| key.split_once(['-', '–']).is_some_and(|(first, _)| keys.contains(first)))
    };
    let (mut inside, mut outer) = (0, Vec::new());
    for found in group.iter().filter(|found| !spans_others(found)) {
        if found.at >= inside {
            inside = found.body.end;
            outer.push((*found).clone());
        }
    }
    match outer.as_slice() {
        [only] if only.at == group[0].at && group.len() > 2 => outermost(&group[1..]),
        _ => outer,
    }
}

/// Whether a summary lists these phases, in their order.
fn covers(rows: &[Candidate], phases: &[Candidate]) -> bool {
    let mut rest = rows.iter();
    phases.iter().all(|phase| rest.any(|row| row.key() == phase.key() && row.title.word == phase.title.word))
}

/// Adds what a table or list says of the phases, and the phases that only it knows.
fn with_summary(mut phases: Vec<Candidate>, rows: &[Candidate]) -> Vec<Candidate> {
    let as_row = |row: &Candidate| Candidate {
        form: Form::Row,
        body: row.at..row.at,
        repeats: Vec::new(),
        ..row.clone()
    };
    if rows.len() > phases.len() && covers(rows, &phases) {
        let mut headed = phases.into_iter().peekable();
        let pick =
            |row: &Candidate| headed.next_if(|phase| phase.key() == row.key()).unwrap_or_else(|| as_row(row));
        phases = rows.iter().map(pick).collect();
    }
    let by_key: BTreeMap<_, &Candidate> =
        rows.iter().filter_map(|row| Some(((&row.title.word, row.key()?), row))).collect();
    for phase in &mut phases {
        let row = phase.key().and_then(|key| by_key.get(&(&phase.title.word, key)).map(|row| as_row(row)));
        phase.repeats.extend(row);
    }
    phases
}
