//! What each line of a phase's prose is about, going by the headings and titles above it.

use super::title::is_decoration;
use super::words::{PhasePart, Words};
use crate::document::markdown::blocks::{Block, BlockKind};
use crate::document::markdown::boxes;
use crate::plan::formats::native::inline;
use crate::plan::item::List;

/// A line that titles a list ranks below every heading, and a bullet below that.
const TITLE_LINE_DEPTH: usize = 7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Under no title, or under one such as "Backend" that says nothing of what follows.
    Unlabelled,
    List(List),
    Goals,
    FilesToCreate,
    FilesToChange,
    /// Deferred work, or remarks.
    Aside,
}

/// A block with its topic.
pub struct Topical<'a> {
    pub block: &'a Block<'a>,
    pub topic: Topic,
    /// The title that it stands under, or is.
    pub title: Option<&'a str>,
    /// The bullet such as "Display:" that it completes.
    pub opening: Option<&'a str>,
    /// If it is a title or a label, what follows that on its line.
    pub rest: Option<&'a str>,
}

impl Topical<'_> {
    pub fn plain_title(&self) -> Option<String> {
        self.title.map(|title| inline::plain(title).trim_matches(|c| c == ':' || is_decoration(c)).to_owned())
    }
}

pub fn read<'a>(blocks: &'a [Block<'a>], words: &Words) -> Vec<Topical<'a>> {
    let mut open = Vec::<(usize, Topic, &str)>::new();
    let topical = |block: &'a Block<'a>| {
        let titled = title(block, words);
        let ends_list = block.indent == 0
            && (block.kind == BlockKind::Rule || (block.kind == BlockKind::Text && !is_listed(block)));
        let depth = match block.kind {
            BlockKind::Heading(level) => Some(level),
            BlockKind::Bullet { .. } => Some(TITLE_LINE_DEPTH + 1 + block.indent),
            _ if ends_list || titled.is_some() => {
                Some(TITLE_LINE_DEPTH + usize::from(block.indent > 0) * (1 + block.indent))
            }
            _ => None,
        };
        open.retain(|(above, ..)| depth.is_none_or(|depth| *above < depth));
        let (outer, outer_title) =
            open.last().map_or((Topic::Unlabelled, None), |(_, topic, title)| (*topic, Some(*title)));
        let is_opening = |(depth, _, title): &&(usize, Topic, &str)| {
            *depth > TITLE_LINE_DEPTH && title.trim_end_matches('*').ends_with(':')
        };
        let opening = open.last().filter(is_opening).map(|(_, _, title)| *title);
        let Some((name, own, rest)) = titled else {
            return Topical { block, topic: outer, title: outer_title, opening, rest: None };
        };
        let (topic, title) = match (outer, own) {
            (Topic::Aside, _) => (outer, outer_title.unwrap_or(name)),
            (_, Topic::Unlabelled) => (outer, name),
            _ => (own, name),
        };
        // "**Goal:** text" is complete, and says nothing of the bullets after it.
        if rest.is_empty() || rest.ends_with(':') || block.level().is_some() || block.is_bullet() {
            open.push((depth.unwrap_or_default(), topic, title));
        }
        Topical { block, topic, title: Some(title), opening, rest: Some(rest) }
    };
    blocks.iter().map(topical).collect()
}

/// A line of text that belongs to a list or a table, as one with a tick for its bullet does.
fn is_listed(block: &Block) -> bool {
    block.text.starts_with(|c| c == '|' || is_decoration(c)) || !boxes::of(block).is_empty()
}

/// A block's title, what that announces, and the rest of its line.
fn title<'a>(block: &Block<'a>, words: &Words) -> Option<(&'a str, Topic, &'a str)> {
    if !block.is_prose() || block.text.starts_with('|') || !boxes::of(block).is_empty() {
        return None;
    }
    let (name, rest) = block.text.split_once([':', '：']).unwrap_or((block.text, ""));
    let left_open = name.matches("**").count() % 2 == 1 || name.matches("__").count() % 2 == 1;
    let rest = if left_open { rest.trim_start_matches(['*', '_']) } else { rest }.trim();
    let is_bold = block.text.starts_with("**") && block.text.ends_with("**");
    let is_set_off =
        block.level().is_some() || name.len() < block.text.len() || is_bold || !block.is_bullet();
    match topic(name, words).filter(|_| is_set_off) {
        Some(topic) => Some((name, topic, rest)),
        None if block.level().is_some() => {
            Some((block.text, topic(rest, words).unwrap_or(Topic::Unlabelled), ""))
        }
        None if block.text.trim_end_matches('*').ends_with([':', '：'])
            || (is_bold && !block.is_bullet()) =>
        {
            Some((block.text, Topic::Unlabelled, ""))
        }
        None => None,
    }
}

/// What a title, a label or the head of a column announces.
pub fn topic(title: &str, words: &Words) -> Option<Topic> {
    if words.puts_off(title) {
        return Some(Topic::Aside);
    }
    let labelled = words.label(title).map(|(part, _)| match part {
        PhasePart::Tasks => Topic::List(List::Tasks),
        PhasePart::Deliverables => Topic::List(List::Deliverables),
        PhasePart::DoneCriteria => Topic::List(List::DoneCriteria),
        PhasePart::Description => Topic::Goals,
        PhasePart::Status | PhasePart::Artifacts | PhasePart::Evidence | PhasePart::Note => Topic::Aside,
    });
    let labels = &words.settings.labels;
    let kinds = [
        (&labels.remarks, Topic::Aside),
        (&labels.files_to_create, Topic::FilesToCreate),
        (&labels.files_to_change, Topic::FilesToChange),
        (&labels.done_criteria, Topic::List(List::DoneCriteria)),
        (&labels.checks, Topic::List(List::DoneCriteria)),
        (&labels.deliverables, Topic::List(List::Deliverables)),
        (&labels.tasks, Topic::List(List::Tasks)),
        (&labels.description, Topic::Goals),
    ];
    labelled.or_else(|| {
        kinds.into_iter().find(|(phrases, _)| words.is_titled(title, phrases)).map(|(_, topic)| topic)
    })
}
