//! The one reader of Markdown task lists: each box with its id, its mark and the lines under it.

use super::task::{Task, TaskRole};
use crate::document::markdown::blocks::{self, Block, BlockKind};
use crate::document::markdown::boxes::{self, WrittenBox};
use crate::error::Result;
use crate::plan::formats::native::{Mark, PhasePart, Title, Words};
use crate::plan::formats::text_file::TextFile;
use crate::text::one_line;

/// A file's headings and tasks, each in its order.
pub struct TaskList<'t> {
    pub blocks: Vec<Block<'t>>,
    pub headings: Vec<ListHeading>,
    pub tasks: Vec<ListedTask>,
}

pub struct ListHeading {
    pub title: Title,
    pub level: usize,
    /// Its position among the blocks, and that of the first block which is not under it.
    pub at: usize,
    pub end: usize,
}

#[derive(Clone)]
pub struct ListedTask {
    pub task: Task,
    /// Its position among the blocks.
    pub at: usize,
    pub indent: usize,
}

impl<'t> TaskList<'t> {
    pub fn read(source: &'t TextFile, words: &Words) -> Result<Self> {
        refuse_conflict(source)?;
        let blocks = blocks::outline(&source.text);
        let mut reader = TaskReader { source, words, tasks: Vec::new(), owners: Vec::new(), heading: None };
        let (mut headings, mut open) = (Vec::<ListHeading>::new(), Vec::<usize>::new());
        for (at, block) in blocks.iter().enumerate() {
            let is_task = reader.read(at, block, &blocks[at + 1..]);
            let Some(level) = block.level().filter(|_| !is_task) else { continue };
            while let Some(closed) = open.pop_if(|above| headings[*above].level >= level) {
                headings[closed].end = at;
            }
            open.push(headings.len());
            headings.push(ListHeading {
                title: Title::parse(block.text, words),
                level,
                at,
                end: blocks.len(),
            });
        }
        let tasks = reader.tasks;
        Ok(Self { blocks, headings, tasks })
    }

    pub fn tasks_under(&self, heading: &ListHeading) -> &[ListedTask] {
        let from = |at: usize| self.tasks.partition_point(|listed| listed.at < at);
        &self.tasks[from(heading.at)..from(heading.end)]
    }

    /// The nearest heading above a block.
    pub fn heading_over(&self, at: usize) -> Option<&ListHeading> {
        self.headings[..self.headings.partition_point(|heading| heading.at <= at)].last()
    }

    /// The text after a label such as `**Goal**:` among the lines that open a heading's section.
    pub fn labelled(
        &self,
        heading: &ListHeading,
        is_wanted: impl Fn(&str) -> Option<&str>,
    ) -> Option<String> {
        let opening =
            self.blocks[heading.at + 1..heading.end].iter().take_while(|block| block.level().is_none());
        opening
            .filter(|block| block.is_prose() && block.indent == 0)
            .find_map(|block| is_wanted(block.text))
            .map(one_line)
    }
}

/// Both sides' boxes would be read as one list.
fn refuse_conflict(source: &TextFile) -> Result<()> {
    let at_line_start = |marker: &str| {
        let mut found = source.text.match_indices(marker).map(|(at, _)| at);
        found.find(|&at| at == 0 || source.text[..at].ends_with('\n'))
    };
    match (at_line_start("<<<<<<< "), at_line_start(">>>>>>> ")) {
        (Some(at), Some(_)) => {
            Err(source.error(at..at + 7, "the file holds an unresolved merge conflict", "resolve it"))
        }
        _ => Ok(()),
    }
}

struct TaskReader<'a> {
    source: &'a TextFile,
    words: &'a Words<'a>,
    tasks: Vec<ListedTask>,
    /// The tasks that deeper lines belong to, each with the least indent of such a line, innermost last.
    owners: Vec<(usize, usize)>,
    heading: Option<String>,
}

impl TaskReader<'_> {
    /// Says whether the block is a task.
    fn read(&mut self, at: usize, block: &Block, after: &[Block]) -> bool {
        self.owners.retain(|(_, least)| block.level().is_none() && block.indent >= *least);
        let found: Vec<WrittenBox> = boxes::of(block).into_iter().filter(is_box).collect();
        if let (Some(_), []) = (block.level(), found.as_slice()) {
            return self.read_heading(at, block, after);
        }
        if let (Some(&(owner, _)), [], true) = (self.owners.last(), found.as_slice(), block.is_prose()) {
            self.tasks[owner].task.details.push(one_line(block.text));
        }
        for written in &found {
            let rest = self.source.text[written.span.end..].trim_start_matches('\\');
            let is_starred = rest.strip_prefix('*').is_some_and(|rest| rest.starts_with(char::is_whitespace));
            let text = if is_starred { written.text.trim_start_matches(['\\', '*']) } else { written.text };
            // In a table, the row's first words are the task's id.
            let text = written.row.map_or_else(|| text.to_owned(), |row| format!("{row} {text}"));
            let mut task = self.task(&text, block);
            (task.is_ticked, task.box_span) =
                (written.is_ticked(&self.words.settings.ticks), Some(written.span.clone()));
            if is_starred {
                task.role = TaskRole::Optional;
            }
            self.push(task, at, block);
        }
        !found.is_empty()
    }

    /// `### T012: Text` is a task, unless the boxes under it are.
    fn read_heading(&mut self, at: usize, block: &Block, after: &[Block]) -> bool {
        let mut task = self.task(block.text, block);
        self.heading = Some(task.text.clone());
        if !task.id.as_ref().is_some_and(|id| is_task_id(id)) {
            return false;
        }
        let body =
            after.iter().take_while(|next| next.level().is_none_or(|level| Some(level) > block.level()));
        if body.clone().all(|next| !boxes::of(next).iter().any(is_box)) {
            let status = body
                .filter_map(|next| self.words.label(next.text))
                .find(|(part, _)| *part == PhasePart::Status);
            let is_done = |text: &str| {
                boxes::leading(text, 0).is_some_and(|found| found.is_ticked(&self.words.settings.ticks))
                    || self.words.status(text) == Mark::Done
            };
            task.is_ticked = Title::parse(block.text, self.words).mark == Some(Mark::Done)
                || status.is_some_and(|(_, text)| is_done(text));
            self.push(task, at, block);
        }
        true
    }

    fn task(&self, text: &str, block: &Block) -> Task {
        let text = one_line(text);
        let (id, rest) = leading_id(&text).unzip();
        let owner = self.owners.last().map(|(owner, _)| &self.tasks[*owner].task);
        let is_optional = owner.is_some_and(|owner| owner.role == TaskRole::Optional)
            || rest.is_some_and(|rest| rest.starts_with("* "))
            || is_called_optional(rest.unwrap_or(&text), self.words);
        Task {
            id: id.map(str::to_owned),
            parent: owner.map(|owner| owner.text.clone()).or(self.heading.clone()),
            role: if is_optional { TaskRole::Optional } else { TaskRole::Required },
            ..Task::new(without_bold(&text), &self.source.path, block.line)
        }
    }

    fn push(&mut self, task: Task, at: usize, block: &Block) {
        let least = if block.level().is_some() { 0 } else { block.indent + 1 };
        if block.kind != BlockKind::Text || !block.text.starts_with('|') {
            self.owners.push((self.tasks.len(), least));
        }
        self.tasks.push(ListedTask { task, at, indent: block.indent });
    }
}

/// A legend's `- [P] can run in parallel` is no box, and neither is one with no words.
fn is_box(found: &WrittenBox) -> bool {
    let is_tag = found.mark.starts_with(|c: char| c.is_ascii_alphabetic() && !c.eq_ignore_ascii_case(&'x'));
    !found.text.is_empty() && (!is_tag || leading_id(found.text).is_some())
}

/// Stars inside a code span are a glob's.
fn without_bold(text: &str) -> String {
    let parts = text.split('`').enumerate();
    let parts = parts.map(|(at, part)| {
        if at % 2 == 0 && !part.contains("/**") { part.replace("**", "") } else { part.to_owned() }
    });
    parts.collect::<Vec<_>>().join("`")
}

/// "(optional)" at either end, "[optional]" among the tags, or "Optional:" first.
fn is_called_optional(text: &str, words: &Words) -> bool {
    let text = text.to_lowercase().replace('（', "(").replace('）', ")");
    let untagged = text
        .split(' ')
        .skip_while(|word| word.starts_with('[') || word.trim_matches(['*', ':', '.']).is_empty());
    let first = untagged.into_iter().next().unwrap_or_default().trim_matches(['*', '_']);
    words.settings.optional.iter().filter(|word| text.contains(word.as_str())).any(|word| {
        let bracketed = format!("({word})");
        first.starts_with(&bracketed)
            || first
                .strip_prefix(word.as_str())
                .is_some_and(|rest| rest.starts_with([':', '：']) || rest.starts_with("**:"))
            || text.trim_end_matches(['*', '_', '.']).ends_with(&bracketed)
            || text.contains(&format!("[{word}]"))
    })
}

/// `T012` or `T012a`, as spec-kit numbers its tasks.
pub fn is_task_id(id: &str) -> bool {
    id.strip_prefix('T')
        .is_some_and(|number| number.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()))
}

/// The id that a task starts with, and what follows it: `T012`, `2.`, `2.1a`, `Task 2.1:`, `API-07` or `01-02`.
fn leading_id(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let text = text.strip_prefix("P] ").map_or(text, |rest| rest.trim_start_matches(['*', '[']));
    let named = ["Task ", "Plan "].iter().find_map(|word| text.strip_prefix(word));
    let text = named.unwrap_or(text);
    let end = text.find(|c: char| !(c.is_ascii_alphanumeric() || ".-".contains(c))).unwrap_or(text.len());
    let (word, rest) = text.split_at(end);
    let id = word.trim_end_matches(['.', '-']);
    let number = id.trim_start_matches(|c: char| c.is_ascii_uppercase()).trim_start_matches('-');
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    let is_id = match &id[..id.len() - number.len()] {
        // "3 ovens" starts with a count, and "2026-01-05" with a date.
        "" => digits < 4 && (word.contains(['.', '-']) || named.is_some() || rest.starts_with([')', ':'])),
        key => {
            is_task_id(id)
                || (key.len() <= 7
                    && (number.contains('.') || rest.starts_with([':', '*', ']']) || number.starts_with('0')))
        }
    };
    (is_id && digits > 0 && !rest.starts_with(['/', '_'])).then_some((id, rest))
}
