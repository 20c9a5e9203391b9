//! Ticks boxes, and keeps the lines under them.
//!
//! The wording of notes is fixed, so that one which a user changed is known for theirs.

use serde_json::json;

use super::files::PlanFiles;
use super::inline;
use super::mentions::{self, Mention, Splices};
use super::proof_line::{self, ProofLine};
use super::read::entries::Detail;
use super::read::words::PhasePart;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::edit::{BoxMark, Line, Note};
use crate::plan::formats::text_file::Splice;
use crate::plan::item::ItemId;
use crate::plan::proof::Proof;
use crate::plan::wording::quoted;
use crate::text::one_line;

// The empty code span takes a rule or a path.
const FAILS: &str = "the rule `` does not pass";
const LAPSED: &str = "its pinned rule no longer applies";
const UNREADABLE: &str = "it cannot be read";
const ABSENT: &str = "`` does not exist";
const NO_MATCH: &str = "no file matches it";
const IGNORED: &str = "git ignores it";
const EMPTY: &str = "`` is empty";
const STUBS: &str = "`` holds only stubs";
const PLACEHOLDER: &str = "`` still holds a placeholder";
const WAIVED: &str = "it is waived, for a reason that is on the record";
const ALL: [&str; 10] =
    [FAILS, LAPSED, UNREADABLE, ABSENT, NO_MATCH, IGNORED, EMPTY, STUBS, PLACEHOLDER, WAIVED];

pub fn mark(files: &mut PlanFiles, id: PhaseId, marks: &[BoxMark]) -> Result<()> {
    let (file, mut splices) = (files.phase_file(id)?, Splices::default());
    let items = mentions::by_item(files, id, file.as_ref())?;
    for mark in marks {
        for mention in items.get(mark.item).into_iter().flat_map(|mentions| &mentions.lines) {
            let Some(checkbox) = &mention.entry.checkbox else { continue };
            if checkbox.ticked != mark.ticked {
                let tick = Splice::replace(checkbox.span.clone(), if mark.ticked { "[x]" } else { "[ ]" });
                splices.add(mention, [tick]);
            }
            let evidence = mention.entry.evidence.as_ref();
            splices.add(mention, detail(files, mention, PhasePart::Evidence, evidence, &mark.evidence)?);
            splices.add(mention, note(files, mention, &mark.note)?);
        }
    }
    splices.apply(files, id, file)
}

/// `change` gives, for an item's id and text, the proofs to write under its box and those to take away.
pub fn show_proofs<'p>(
    files: &mut PlanFiles,
    id: PhaseId,
    change: impl Fn(&ItemId, &str) -> Option<(&'p [Proof], &'p [Proof])>,
) -> Result<()> {
    let (file, mut splices) = (files.phase_file(id)?, Splices::default());
    for (item, mentions) in mentions::by_item(files, id, file.as_ref())? {
        let has_room = |mention: &&Mention| mention.entry.is_bullet && mention.entry.checkbox.is_some();
        let Some(host) = mentions.lines.iter().rfind(has_room) else { continue };
        let Some((add, remove)) = change(&item, &host.entry.text) else { continue };
        let mut shown: Vec<&Proof> = mentions.declared.iter().flat_map(|one| &one.item.proofs).collect();
        for mention in &mentions.lines {
            for ProofLine { proof, lines } in &mention.entry.proofs {
                match proof {
                    Ok(proof) if remove.contains(proof) => {
                        splices.add(mention, [Splice::remove(lines.clone())])
                    }
                    Ok(proof) => shown.push(proof),
                    Err(_) => {}
                }
            }
        }
        let line = |proof| format!("{}- {}\n", margin(host), proof_line::written(proof));
        let new = add.iter().filter(|proof| !shown.contains(proof));
        splices.add(host, new.map(|proof| Splice::lines(host.entry.lines.end, line(proof))));
    }
    splices.apply(files, id, file)
}

fn worded(note: &Note) -> String {
    let (wording, subject) = match note {
        Note::RuleFails(rule) => (FAILS, rule.as_str()),
        Note::RuleLapsed => (LAPSED, ""),
        Note::Unreadable => (UNREADABLE, ""),
        Note::Absent(path) => (ABSENT, path.as_str()),
        Note::NoMatch => (NO_MATCH, ""),
        Note::Ignored => (IGNORED, ""),
        Note::Empty(path) => (EMPTY, path.as_str()),
        Note::Stubs(path) => (STUBS, path.as_str()),
        Note::Placeholder(path) => (PLACEHOLDER, path.as_str()),
        Note::Waived => (WAIVED, ""),
    };
    wording.replace("``", &quoted(subject))
}

fn is_generated(text: &str) -> bool {
    match text.split('`').collect::<Vec<_>>().as_slice() {
        [before, _, after] => ALL.contains(&format!("{before}``{after}").as_str()),
        _ => ALL.contains(&text),
    }
}

/// A note that the user wrote or added to is left as it is.
fn note(files: &PlanFiles, mention: &Mention, change: &Line<Note>) -> Result<Option<Splice>> {
    let mut wanted = match change {
        Line::Keep => return Ok(None),
        Line::Set(note) => Some(worded(note)),
        Line::Remove => None,
    };
    let words = |line: &str| one_line(line.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let mut own = None;
    for old in &mention.entry.notes {
        if is_generated(&old.text)
            && words(&mention.source.text[old.lines.clone()])
                == words(&line(files, PhasePart::Note, &old.text)?)
        {
            own = Some(old);
        } else {
            wanted = wanted.filter(|text| !old.text.contains(text));
        }
    }
    detail(files, mention, PhasePart::Note, own, &wanted.as_deref().map_or(Line::Remove, Line::Set))
}

fn detail(
    files: &PlanFiles,
    mention @ Mention { entry, .. }: &Mention,
    part: PhasePart,
    old: Option<&Detail>,
    change: &Line<&str>,
) -> Result<Option<Splice>> {
    let text = match change {
        Line::Set(text) if entry.is_bullet => one_line(text),
        Line::Remove => return Ok(old.map(|old| Splice::remove(old.lines.clone()))),
        Line::Set(_) | Line::Keep => return Ok(None),
    };
    if old.is_some_and(|old| old.text == text) {
        return Ok(None);
    }
    let line = margin(mention) + &line(files, part, &text)?;
    Ok(Some(match old {
        Some(old) => Splice::replace(old.lines.clone(), line),
        None => Splice::lines(entry.lines.end, line),
    }))
}

/// Under the item's text, and inside any quotation that it is in.
fn margin(Mention { source, entry, .. }: &Mention) -> String {
    let marker_end = entry.checkbox.as_ref().map_or(entry.lines.start, |checkbox| checkbox.span.start);
    let marker = source.text[entry.lines.start..marker_end].chars();
    marker.map(|c| if matches!(c, '\t' | '>') { c } else { ' ' }).collect()
}

fn line(files: &PlanFiles, part: PhasePart, text: &str) -> Result<String> {
    files.render("detail", &json!({"part": part, "text": inline::escape_tags(text)}))
}
