//! Takes from a phase's prose the items that it amounts to, and says what it leaves.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::Listed;
use super::progress;
use super::tables::{self, Table};
use super::title::{Title, is_decoration};
use super::topics::{self, Topic, Topical};
use super::words::Words;
use crate::document::markdown::blocks::{Block, BlockKind};
use crate::document::markdown::boxes;
use crate::plan::formats::native::inline;
use crate::plan::item::{List, NewItem};
use crate::plan::{deliverable, sentence};
use crate::text::one_line;

#[derive(Debug, Clone, Default)]
pub struct Lifted {
    pub items: Vec<NewItem>,
    /// The titles of the lists that were not taken.
    pub left_out: IndexSet<String>,
}

/// A line that is a task, unless the phase says more plainly elsewhere what its tasks are.
struct Work {
    topic: Topic,
    text: String,
    title: Option<String>,
    /// It only gives details of a numbered part or of another line.
    is_detail: bool,
}

pub struct Lifter<'a> {
    words: &'a Words<'a>,
    lifted: Lifted,
    work: Vec<Work>,
    /// Boxes are the phase's tasks, or a column of a table is.
    has_task_boxes: bool,
}

impl<'a> Lifter<'a> {
    pub fn new(words: &'a Words<'a>) -> Self {
        Self { words, lifted: Lifted::default(), work: Vec::new(), has_task_boxes: false }
    }

    /// `entries` are those of the blocks.
    pub fn read(&mut self, blocks: &[Block], entries: &[Listed]) {
        let mut by_start = FxHashMap::<usize, Vec<&Listed>>::default();
        entries.iter().for_each(|entry| by_start.entry(entry.lines.start).or_default().push(entry));
        let (all, mut part_level, mut table) = (topics::read(blocks, self.words), None, None);
        for (at, topical) in all.iter().enumerate() {
            let block = topical.block;
            let entries = by_start.get(&block.lines.start).map_or(&[][..], Vec::as_slice);
            table = Table::starting(&blocks[at..])
                .or(table.filter(|_| block.text.contains('|') && block.kind == BlockKind::Text));
            if let Some(level) = block.level().filter(|level| part_level.is_none_or(|part| *level <= part)) {
                part_level = self.numbered_part(topical).then_some(level);
            }
            let is_whole_section = all
                .get(at + 1)
                .is_none_or(|next| next.block.level().is_some() || next.block.kind == BlockKind::Rule)
                && at.checked_sub(1).is_some_and(|before| all[before].rest == Some(""));
            match (block.kind, &table) {
                _ if entries.iter().any(|entry| entry.checkbox.is_some()) && table.is_none() => {
                    self.boxed(topical, entries)
                }
                (BlockKind::Text, Some(table)) if tables::is_row(&blocks[at..]) => {
                    self.boxed(topical, entries);
                    self.table_row(topical, table, !entries.is_empty());
                }
                (BlockKind::Text, Some(_)) => {}
                (BlockKind::Fence { .. }, _) => self.fence(topical),
                (BlockKind::Bullet { .. } | BlockKind::Text, _) => {
                    self.line(topical, entries.first().copied(), part_level.is_some(), is_whole_section);
                }
                (
                    BlockKind::Heading(_)
                    | BlockKind::UnclosedFence { .. }
                    | BlockKind::Comment
                    | BlockKind::Rule,
                    _,
                ) => {}
            }
        }
    }

    /// The cells of a row that is the phase itself.
    pub fn read_row(&mut self, table: &Table, row: &Block, name: &str) {
        for (head, cell) in table.cells(row).filter(|(_, cell)| inline::plain(cell) != name) {
            match topics::topic(head, self.words) {
                Some(Topic::Goals | Topic::Unlabelled) | None => {}
                Some(Topic::Aside) if self.words.label(head).is_some() => {}
                Some(topic) => self.cell(topic, head, cell),
            }
        }
    }

    /// A heading such as "2.1 Storage" is a task, and the bullets under it are its details.
    fn numbered_part(&mut self, topical: &Topical) -> bool {
        let title = Title::parse(topical.block.text, self.words);
        let is_part = topical.topic == Topic::Unlabelled && progress::is_numbered(&title);
        if is_part {
            self.work.push(Work {
                topic: Topic::Unlabelled,
                text: title.whole,
                title: topical.plain_title(),
                is_detail: false,
            });
        }
        is_part
    }

    /// A box stays where it is. The definition repeats one that is no task, word for word.
    fn boxed(&mut self, topical: &Topical, entries: &[&Listed]) {
        for entry in entries.iter().filter(|entry| !entry.text.is_empty() && entry.checkbox.is_some()) {
            match entry.list() {
                _ if entry.is_put_off(self.words) => self.leave(topical),
                Some(List::Tasks) | None => {
                    self.has_task_boxes |= topical.topic != Topic::List(List::DoneCriteria)
                }
                Some(list) => self.lifted.items.push(self.with_checks(NewItem::new(list, &entry.text))),
            }
        }
    }

    fn line(&mut self, topical: &Topical, entry: Option<&Listed>, is_in_part: bool, is_whole_section: bool) {
        let (block, is_check) = (topical.block, topical.topic == Topic::List(List::DoneCriteria));
        let text = match (topical.rest, entry) {
            (Some(rest), _) if rest.is_empty() || rest.ends_with(':') || topical.topic == Topic::Goals => {
                return;
            }
            // "**Duration:** a week" is a field, not a list that was left out.
            (Some(_), _)
                if topical.topic == Topic::Aside
                    && !topical.title.is_some_and(|title| self.words.puts_off(title)) =>
            {
                return;
            }
            (Some(rest), _) => {
                return self.cell(topical.topic, &topical.plain_title().unwrap_or_default(), rest);
            }
            (None, Some(entry)) => entry.text.clone(),
            (None, None)
                if block.is_bullet() || topics::is_listed(block) || (is_check && is_whole_section) =>
            {
                one_line(block.text)
            }
            (None, None) => return self.paragraph(block.text),
        };
        let text = text.trim_start_matches(is_decoration).to_owned();
        let is_nested = block.is_bullet() && entry.is_none();
        match entry.and_then(Listed::list).map_or(topical.topic, Topic::List) {
            _ if topical.topic == Topic::Aside
                || self.words.puts_off(&text)
                || block.text.starts_with('❌') =>
            {
                self.leave(topical)
            }
            _ if text.is_empty() => {}
            Topic::FilesToCreate | Topic::FilesToChange if !is_nested => self.add(topical.topic, &text),
            Topic::List(List::Deliverables | List::DoneCriteria) if !is_nested => {
                self.add(entry.and_then(Listed::list).map_or(topical.topic, Topic::List), &text)
            }
            topic => {
                let is_detail = is_nested || (is_in_part && topic == Topic::Unlabelled);
                self.work.push(Work { topic, text, title: topical.plain_title(), is_detail });
            }
        }
    }

    /// A paragraph may end in its criteria: "Users and roles. Acceptance: a guest is refused."
    fn paragraph(&mut self, text: &str) {
        let starts = text.match_indices(". ").map(|(at, _)| &text[at + 2..]);
        let labelled = starts.filter_map(|rest| rest.split_once(':'));
        if let Some((_, criteria)) = labelled
            .into_iter()
            .find(|(label, _)| topics::topic(label, self.words) == Some(Topic::List(List::DoneCriteria)))
        {
            self.add(Topic::List(List::DoneCriteria), criteria.trim_start_matches('*').trim());
        }
    }

    /// The lines of a code block under "Verification" are criteria, if they can be run as checks.
    fn fence(&mut self, topical: &Topical) {
        if topical.topic == Topic::List(List::Deliverables) {
            self.lifted.left_out.insert(format!("the code block under {}", self.quoted_title(topical)));
        }
        if topical.topic != Topic::List(List::DoneCriteria) {
            return;
        }
        let lines = topical
            .block
            .text
            .lines()
            .map(|line| line.split(" #").next().unwrap_or_default().trim().trim_start_matches("$ "));
        let mut folder = String::new();
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if line.starts_with("cd ") && !line.contains('&') {
                folder = format!("{folder}{line} && ");
                continue;
            }
            let item = self.with_checks(NewItem::new(List::DoneCriteria, &format!("`{folder}{line}`")));
            if item.proofs.is_empty() {
                self.lifted
                    .left_out
                    .insert(format!("the commands under {} that are no checks", self.quoted_title(topical)));
            } else {
                self.lifted.items.push(item);
            }
        }
    }

    /// A row under the phase is read by its columns, and its first words say what its criteria are of.
    fn table_row(&mut self, topical: &Topical, table: &Table, has_box: bool) {
        let cells: Vec<_> = table
            .cells(topical.block)
            .map(|(head, cell)| (topics::topic(head, self.words), head, cell))
            .collect();
        let is_taken = |topic: &Option<Topic>| {
            matches!(topic, Some(Topic::List(_) | Topic::FilesToCreate | Topic::FilesToChange))
        };
        let subject = cells.iter().position(|(topic, _, cell)| {
            matches!(topic, None | Some(Topic::Goals))
                && cell.contains(' ')
                && boxes::leading(cell, 0).is_none()
                && self.words.remark(cell).is_none()
        });
        let has_own = cells
            .iter()
            .any(|(topic, ..)| is_taken(topic) && *topic != Some(Topic::List(List::DoneCriteria)));
        let is_put_off = cells.iter().any(|(_, _, cell)| self.words.puts_off(cell));
        let has_any = cells.iter().any(|(topic, ..)| is_taken(topic));
        if topical.topic == Topic::Aside
            || is_put_off
            || !(has_box || has_any || is_taken(&Some(topical.topic)))
        {
            self.lifted.left_out.insert(format!("the table under {}", self.quoted_title(topical)));
            return;
        }
        for (at, (topic, head, cell)) in cells.iter().enumerate() {
            let is_subject = !has_own && !has_box && Some(at) == subject.or((!has_any).then_some(0));
            match topic.filter(|_| is_taken(topic)) {
                Some(Topic::List(List::Tasks)) if has_box => {}
                Some(topic) => self.cell(topic, head, cell),
                None if is_subject && is_taken(&Some(topical.topic)) => self.add(topical.topic, cell),
                None if is_subject => self.add(Topic::List(List::Tasks), cell),
                None => {}
            }
        }
    }

    /// A cell, or what follows a label on its line, may hold several items.
    fn cell(&mut self, topic: Topic, title: &str, text: &str) {
        if topic == Topic::Aside {
            self.lifted.left_out.insert(format!("`{}`", inline::plain(title)));
            return;
        }
        let text = one_line(&text.replace("<br/>", "<br>").replace("<br />", "<br>").replace("\\|", "|"));
        for line in text.split("<br>").flat_map(|line| outside_code(line, "; ")) {
            let line = line.trim_start_matches(|c| matches!(c, '-' | '•') || is_decoration(c));
            let parts = outside_code(line, ", ");
            let is_listed = |part: &&str| {
                let part = part.trim_end_matches('.');
                deliverable::path_in(part, self.words.gates).is_some()
                    || !sentence::lone_checks(part, self.words.gates).is_empty()
            };
            let parts = if parts.iter().all(is_listed) { parts } else { vec![line] };
            parts
                .into_iter()
                .filter(|part| boxes::leading(part, 0).is_none())
                .for_each(|part| self.add(topic, part));
        }
    }

    fn add(&mut self, topic: Topic, text: &str) {
        let text = text.trim();
        if !text.contains(char::is_alphabetic)
            || self.words.is_titled(text, &self.words.settings.labels.nothing)
        {
            return;
        }
        // A list of files says by its title what is to be done with them.
        let with_verb = |verb: &str| match sentence::listed_path(&text.replace("**", ""), self.words.gates) {
            Some(_) => format!("{verb} {text}"),
            None => text.to_owned(),
        };
        self.lifted.items.push(match topic {
            Topic::FilesToCreate => NewItem::new(List::Tasks, &with_verb("Create")),
            Topic::FilesToChange => NewItem::new(List::Tasks, &with_verb("Modify")),
            Topic::List(list) => self.with_checks(NewItem::new(list, text)),
            Topic::Unlabelled | Topic::Goals | Topic::Aside => NewItem::new(List::Tasks, text),
        });
    }

    /// A criterion that is only a command is proved by it.
    fn with_checks(&self, item: NewItem) -> NewItem {
        if item.list == List::DoneCriteria {
            NewItem { proofs: sentence::lone_checks(&item.text, self.words.gates), ..item }
        } else {
            item
        }
    }

    fn quoted_title(&self, topical: &Topical) -> String {
        topical.plain_title().map_or("its heading".to_owned(), |title| format!("`{title}`"))
    }

    fn leave(&mut self, topical: &Topical) {
        let is_titled = topical.topic == Topic::Aside;
        self.lifted.left_out.insert(if is_titled {
            self.quoted_title(topical)
        } else {
            "the items that are put off".to_owned()
        });
    }

    /// Plain bullets are tasks where boxes and a list called "Tasks" are not. A detail is one only if it names a file.
    pub fn finish(mut self) -> Lifted {
        let has = |topic: Topic| self.work.iter().any(|work| work.topic == topic && !work.is_detail);
        let tasks = Topic::List(List::Tasks);
        let main = [tasks, Topic::Unlabelled, Topic::Goals].into_iter().find(|topic| has(*topic));
        let main = main
            .filter(|main| !self.has_task_boxes && (*main != Topic::Goals || self.lifted.items.is_empty()));
        let mut taken = Vec::new();
        for Work { topic, text, title, is_detail } in self.work {
            let is_beside_main =
                main == Some(topic) || (main == Some(tasks) && topic == Topic::Unlabelled && title.is_none());
            let names_file = || !sentence::named_files(&text, self.words.gates).is_empty();
            if is_beside_main && (!is_detail || names_file()) {
                taken.push(NewItem::new(List::Tasks, &text));
                continue;
            }
            self.lifted.left_out.insert(match title {
                _ if is_detail => "the details under its items".to_owned(),
                Some(title) => format!("the bullets under `{title}`"),
                None => "the bullets that have no box".to_owned(),
            });
        }
        let mut seen = FxHashSet::default();
        taken.append(&mut self.lifted.items);
        taken.retain(|item| seen.insert(item.text.clone()));
        Lifted { items: taken, ..self.lifted }
    }
}

/// Splits a line at each separator that is in no code span and no bracket.
fn outside_code<'t>(line: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut in_code, mut depth) = (Vec::new(), 0, false, 0_usize);
    for (at, c) in line.char_indices() {
        match c {
            '`' => in_code = !in_code,
            _ if in_code => {}
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && line[at..].starts_with(separator) => {
                parts.push(&line[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&line[start..]);
    parts
}
