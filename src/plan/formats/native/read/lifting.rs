//! Takes from a phase's prose the items that it amounts to, and says what it leaves.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::Listed;
use super::progress;
use super::tables::{self, Table};
use super::title::{Title, is_decoration};
use super::topics::{self, Topic, Topical};
use super::words::{Mark, Words};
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
    /// It only gives details of another line.
    is_detail: bool,
}

pub struct Lifter<'a> {
    words: &'a Words<'a>,
    lifted: Lifted,
    work: Vec<Work>,
    /// Boxes are the phase's tasks.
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
        let (all, mut table) = (topics::read(blocks, self.words), None);
        let proofs = entries.iter().flat_map(|entry| &entry.proofs);
        let proofs: FxHashSet<usize> = proofs.map(|proof| proof.lines.start).collect();
        for (at, topical) in
            all.iter().enumerate().filter(|(_, one)| !proofs.contains(&one.block.lines.start))
        {
            let (block, after) = (topical.block, &blocks[at + 1..]);
            let entries = by_start.get(&block.lines.start).map_or(&[][..], Vec::as_slice);
            let is_in_table = block.kind == BlockKind::Text && block.text.contains('|');
            table = if is_in_table { Table::starting(&blocks[at..]).or(table) } else { None };
            self.boxed(topical, entries);
            let has_box = entries.iter().any(|entry| entry.checkbox.is_some());
            match (block.kind, &table) {
                (_, Some(table)) if tables::is_row(&blocks[at..]) => self.table_row(topical, table, has_box),
                _ if has_box || table.is_some() => {}
                (BlockKind::Heading(level), _) => self.numbered_part(topical, level, after),
                (BlockKind::Fence { .. }, _) => self.fence(topical),
                (BlockKind::Text, _) if topical.rest.is_none() && !self.is_listed(topical) => {
                    let is_last = after
                        .first()
                        .is_none_or(|next| next.level().is_some() || next.kind == BlockKind::Rule);
                    self.paragraph(topical, is_last && at > 0 && all[at - 1].rest == Some(""));
                }
                (BlockKind::Bullet { .. } | BlockKind::Text, _) => match topical.rest {
                    Some(rest) => self.labelled_line(topical, rest),
                    None => self.listed_line(topical, entries.first().copied()),
                },
                (BlockKind::UnclosedFence { .. } | BlockKind::Comment | BlockKind::Rule, _) => {}
            }
        }
    }

    /// The cells of a row that is the phase itself.
    pub fn read_row(&mut self, table: &Table, row: &Block) {
        for (head, cell) in table.cells(row) {
            match topics::topic(head, self.words) {
                Some(Topic::Goals | Topic::Unlabelled) | None => {}
                Some(Topic::Aside) if !self.words.puts_off(head) => {}
                Some(topic) => self.cell(topic, head, cell),
            }
        }
    }

    /// A heading such as "2.1 Storage" is a task, unless it lists its own.
    fn numbered_part(&mut self, topical: &Topical, level: usize, after: &[Block]) {
        let title = Title::parse(topical.block.text, self.words);
        let mut body = after.iter().take_while(|block| block.level().is_none_or(|deeper| deeper > level));
        let is_work = matches!(topical.topic, Topic::Unlabelled | Topic::List(List::Tasks));
        if is_work && progress::is_numbered(&title) && !body.any(Block::is_bullet) {
            self.work.push(Work {
                topic: topical.topic,
                text: title.whole,
                title: topical.plain_title(),
                is_detail: false,
            });
        }
    }

    /// Under a label any symbol may serve as a bullet. Elsewhere only a tick or the like does.
    fn is_listed(&self, topical: &Topical) -> bool {
        let text = topical.block.text;
        let lead = &text[..text.len() - text.trim_start_matches(is_decoration).len()];
        match topical.topic {
            Topic::Unlabelled | Topic::Goals => {
                self.words.symbol(lead).is_some() && self.words.worded_status(&text[lead.len()..]).is_none()
            }
            Topic::List(_) | Topic::FilesToCreate | Topic::FilesToChange | Topic::Aside => !lead.is_empty(),
        }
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

    fn labelled_line(&mut self, topical: &Topical, rest: &str) {
        let title = topical.plain_title().unwrap_or_default();
        // "**Duration:** a week" is a field of the phase, and no list that was left out.
        let is_field = !topical.block.is_bullet() || self.words.label(&title).is_some();
        match topical.topic {
            _ if rest.is_empty() || rest.ends_with(':') => {}
            Topic::Goals => {}
            Topic::Aside if is_field && !self.words.puts_off(&title) => {}
            topic => self.cell(topic, &title, rest),
        }
    }

    /// A bullet without an entry only gives details of the one above it.
    fn listed_line(&mut self, topical: &Topical, entry: Option<&Listed>) {
        let block = topical.block;
        let text = entry.map_or_else(|| one_line(block.text), |entry| entry.text.clone());
        let (text, is_detail) =
            (text.trim_start_matches(is_decoration), block.is_bullet() && entry.is_none());
        if topical.topic == Topic::Aside
            || self.words.puts_off(text)
            || self.words.symbol(block.text) == Some(Mark::Dropped)
        {
            return self.leave(topical);
        }
        match entry.and_then(Listed::list).map_or(topical.topic, Topic::List) {
            _ if text.is_empty() => {}
            topic @ (Topic::FilesToCreate
            | Topic::FilesToChange
            | Topic::List(List::Deliverables | List::DoneCriteria))
                if !is_detail =>
            {
                self.add(topic, text);
            }
            topic => {
                // Under "- Display:", "the price" is no task by itself.
                let text = topical
                    .opening
                    .map_or_else(|| text.to_owned(), |opening| format!("{} {text}", one_line(opening)));
                self.work.push(Work { topic, text, title: topical.plain_title(), is_detail });
            }
        }
    }

    /// One that is all of a section on criteria is a criterion. Any other may end in its own, as in
    /// "Users and roles. Acceptance: a guest is refused."
    fn paragraph(&mut self, topical: &Topical, is_whole_section: bool) {
        let (text, criteria) = (topical.block.text, Topic::List(List::DoneCriteria));
        if is_whole_section && topical.topic == criteria {
            return self.add(criteria, text);
        }
        let mut labelled = text.match_indices(". ").filter_map(|(at, _)| text[at + 2..].split_once(':'));
        if let Some((_, rest)) =
            labelled.find(|(label, _)| topics::topic(label, self.words) == Some(criteria))
        {
            self.add(criteria, rest.trim_start_matches('*'));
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
