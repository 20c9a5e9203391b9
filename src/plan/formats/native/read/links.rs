//! The file that a phase's text points at for its details.

use super::title::{Title, Word};
use super::words::Words;
use crate::document::markdown::blocks::Block;
use crate::plan::address::PhaseId;
use crate::repo::{self, RepoPath};
use crate::text;

/// The Markdown file that the phase's own line links to, or else one in its text that bears its number.
pub fn phase_file(
    plan: &RepoPath,
    label: Option<&str>,
    own: &[&Block],
    body: &[Block],
    words: &Words,
) -> Option<RepoPath> {
    let id = label.and_then(|label| label.parse::<PhaseId>().ok());
    let bears_number = |target: &&str| {
        // A folder's number counts for its front page, and not for a report that lies in it.
        let stem = text::stem(target);
        let is_front = ["readme", "index", "plan"].contains(&stem.to_lowercase().as_str())
            || words.label(stem).is_some();
        let mut names = target.trim_end_matches(".md").rsplit('/').take(if is_front { 2 } else { 1 });
        names.any(|name| {
            let title = Title::parse(&name.replace('_', " "), words);
            let number =
                title.label.as_ref().and_then(|label| label.split('-').next()?.parse::<PhaseId>().ok());
            // `docs/adr/0002-queue.md` is a decision's number.
            let is_phase = title.is_known()
                || (title.word == Word::Absent && words.mentions_phases(text::dir_name(target)));
            is_phase && number.zip(id).is_some_and(|(number, id)| number.reads_like(id))
        })
    };
    let in_own: Vec<&str> = own.iter().flat_map(|block| targets(block.text)).collect();
    let in_body = body.iter().filter(|block| block.is_prose()).flat_map(|block| targets(block.text));
    // A section that is little more than its link needs no number in it.
    let is_brief = body.len() <= 3 && !body.iter().any(Block::is_bullet);
    let all: Vec<&str> = in_own.iter().copied().chain(in_body).collect();
    let only = |targets: &[&'_ str]| {
        targets
            .first()
            .filter(|first| targets.iter().all(|other| other == *first))
            .map(|first| (*first).to_owned())
    };
    let is_linked = |target: &String| {
        own.iter().copied().chain(body).any(|block| block.text.contains(&format!("]({target}")))
    };
    let target = (all.iter().copied().find(bears_number).map(str::to_owned))
        .or_else(|| only(&in_own).filter(is_linked))
        .or_else(|| only(&all).filter(|target| is_brief && is_linked(target) && target.contains('/')))?;
    let target = percent_encoding::percent_decode_str(&target).decode_utf8().ok()?;
    RepoPath::new(&repo::joined(text::dir_name(plan.as_str()), &target)?).ok().filter(|path| path != plan)
}

/// The relative paths of Markdown files, in links and in code spans.
fn targets(line: &str) -> Vec<&str> {
    let linked = line.split("](").skip(1).filter_map(|rest| rest.split([')', '#', ' ']).next());
    let quoted = line.split('`').skip(1).step_by(2).filter(|_| !line.contains("]("));
    linked.chain(quoted).filter(|target| target.ends_with(".md") && !target.contains([':', ' '])).collect()
}
