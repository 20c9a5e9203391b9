//! Divides a task list into phases: by its headings, as spec-kit and OpenSpec do, or by its boxes, as Kiro does.

use rustc_hash::FxHashSet;

use super::task::{TaskGroup, TaskGroups, TaskRole};
use super::task_list::{ListHeading, ListedTask, TaskList};
use crate::error::Result;
use crate::plan::address::FormatName;
use crate::plan::formats::native::{Mark, PhasePart, Title, Word, Words};
use crate::plan::formats::text_file::TextFile;

pub fn read(source: &TextFile, format: FormatName, words: &Words) -> Result<TaskGroups> {
    let list = TaskList::read(source, words)?;
    if list.tasks.is_empty() {
        return Err(source.is_not(format, "it has no task with a box"));
    }
    let grouper = Grouper { list: &list, words, format };
    let (headed, boxed) = (
        || grouper.numbered_headings().map(|headings| grouper.by_headings(&headings)),
        || grouper.by_boxes(),
    );
    let usual = if format == FormatName::Kiro { boxed() } else { headed() };
    let mut read = usual.unwrap_or_else(|| {
        let other = if format == FormatName::Kiro { headed() } else { boxed() };
        let mut read = other.unwrap_or_else(|| grouper.by_headings(&[]));
        read.notes.push(format!(
            "{} does not number its phases as {format} does, with `{}`, so they are read from its other headings or boxes",
            source.path,
            format.phase_example()
        ));
        read
    });
    if !read.strays.is_empty() {
        read.notes.push(format!("{} of the boxes are in no phase, and so in no gate", read.strays.len()));
    }
    Ok(read)
}

struct Grouper<'a> {
    list: &'a TaskList<'a>,
    words: &'a Words<'a>,
    format: FormatName,
}

impl<'a> Grouper<'a> {
    /// The outermost headings of the likeliest kind that hold at least half of the tasks.
    fn numbered_headings(&self) -> Option<Vec<&'a ListHeading>> {
        let numbered = || self.list.headings.iter().filter(|heading| heading.title.word != Word::Unnumbered);
        let mut kinds: Vec<&Word> = numbered().map(|heading| &heading.title.word).collect();
        kinds.sort();
        kinds.dedup();
        kinds.into_iter().find_map(|kind| {
            let headings = self.outermost(numbered().filter(|heading| heading.title.word == *kind).collect());
            let held: usize = headings.iter().map(|heading| self.list.tasks_under(heading).len()).sum();
            let has_id = |listed: &&ListedTask| listed.task.id.is_some();
            let with_ids =
                headings.iter().flat_map(|heading| self.list.tasks_under(heading)).filter(has_id).count();
            let all_with_ids = self.list.tasks.iter().filter(has_id).count();
            (held * 2 >= self.list.tasks.len() || with_ids * 2 > all_with_ids).then_some(headings)
        })
    }

    /// Without the title, and without those that only speak of a phase.
    fn outermost(&self, mut headings: Vec<&'a ListHeading>) -> Vec<&'a ListHeading> {
        let has_tasks = |heading: &ListHeading| !self.list.tasks_under(heading).is_empty();
        if headings.first().is_some_and(|first| first.level == 1 && first.end == self.list.blocks.len()) {
            headings.remove(0);
        }
        let level = headings.iter().filter(|heading| has_tasks(heading)).map(|heading| heading.level).min();
        let mut labels: FxHashSet<_> = headings
            .iter()
            .filter(|heading| has_tasks(heading))
            .map(|heading| heading.title.label.clone())
            .collect();
        let mut inside = 0;
        headings.retain(|heading| {
            let is_announced =
                Some(heading.level) == level && heading.title.is_known() && heading.title.separated;
            let is_phase = heading.at >= inside
                && (has_tasks(heading) || (is_announced && labels.insert(heading.title.label.clone())));
            inside = if is_phase { heading.end } else { inside };
            is_phase
        });
        headings
    }

    /// Tasks outside the numbered headings make phases of their own, unless they are a checklist about the plan.
    fn by_headings(&self, numbered: &[&'a ListHeading]) -> TaskGroups {
        let inside = numbered.iter().flat_map(|heading| self.list.tasks_under(heading));
        let ids: FxHashSet<&str> = inside.clone().filter_map(|listed| listed.task.id.as_deref()).collect();
        let needs_id = self.format != FormatName::OpenSpec && ids.len() * 2 > inside.count();
        let level =
            numbered.iter().map(|heading| heading.level).min().unwrap_or_else(|| self.dividing_level());
        let others: Vec<&ListHeading> =
            self.list.headings.iter().filter(|heading| heading.level <= level).collect();
        let mut groups: std::collections::BTreeMap<Option<usize>, TaskGroup> =
            numbered.iter().map(|heading| (Some(heading.at), self.group(heading))).collect();
        let is_checklist = |heading: &ListHeading| {
            let labels = &self.words.settings.labels;
            let is_titled = |phrases: &Vec<String>| self.words.is_titled(&heading.title.whole, phrases);
            self.format != FormatName::OpenSpec
                && !numbered.is_empty()
                && [&labels.done_criteria, &labels.checks, &labels.remarks, &labels.deferred]
                    .into_iter()
                    .any(is_titled)
        };
        let mut strays = Vec::new();
        for ListedTask { task, at, .. } in &self.list.tasks {
            let over = |headings: &[&'a ListHeading]| {
                headings[..headings.partition_point(|heading| heading.at < *at)].last().copied()
            };
            let heading = match over(numbered).filter(|heading| *at < heading.end) {
                None if (needs_id || over(&others).is_some_and(is_checklist))
                    && task.id.as_deref().is_none_or(|id| ids.contains(id)) =>
                {
                    strays.push(task.is_ticked);
                    continue;
                }
                own => own.or_else(|| over(&others)),
            };
            let new = || match heading {
                Some(heading) => {
                    TaskGroup { label: None, name: heading.title.whole.clone(), ..self.group(heading) }
                }
                None => TaskGroup { name: "Tasks".to_owned(), ..TaskGroup::default() },
            };
            groups.entry(heading.map(|heading| heading.at)).or_insert_with(new).tasks.push(task.clone());
        }
        // Where there are boxes they decide, as they do for the tool.
        groups.values_mut().for_each(|group| group.is_marked_done &= group.tasks.is_empty());
        TaskGroups { groups: groups.into_values().collect(), strays, notes: Vec::new() }
    }

    /// The first level at which several headings have tasks.
    fn dividing_level(&self) -> usize {
        let count = |level: usize| {
            let headings = self.list.headings.iter().filter(|heading| heading.level == level);
            headings.filter(|heading| !self.list.tasks_under(heading).is_empty()).count()
        };
        (1..=6).find(|level| count(*level) > 1).unwrap_or(2)
    }

    fn group(&self, heading: &ListHeading) -> TaskGroup {
        let Title { label, name, whole, mark, .. } = heading.title.clone();
        let goal = self.list.labelled(heading, |line| {
            self.words.label(line).filter(|(part, _)| *part == PhasePart::Description).map(|(_, rest)| rest)
        });
        let serves =
            self.list.labelled(heading, |line| super::citations::after_label(line, self.words.settings));
        TaskGroup {
            label,
            name: if name.is_empty() { whole } else { name },
            description: goal.unwrap_or_default(),
            is_marked_done: mark == Some(Mark::Done),
            tasks: Vec::new(),
            serves: serves.unwrap_or_default(),
        }
    }

    /// `2.` starts a group, and `2.1` joins it wherever it is indented.
    fn by_boxes(&self) -> Option<TaskGroups> {
        let (mut read, mut starts) = (TaskGroups::default(), Vec::<&ListedTask>::new());
        for listed in &self.list.tasks {
            let (task, heading) = (&listed.task, |at| self.list.heading_over(at).map(|heading| heading.at));
            let number = task.id.as_deref().filter(|id| id.starts_with(|c: char| c.is_ascii_digit()));
            let top = number.and_then(|id| id.split('.').next());
            let is_nested = starts.last().is_some_and(|start| listed.indent > start.indent);
            let own = read.groups.iter().rposition(|group| top.is_some() && group.label.as_deref() == top);
            if number.is_some() && !is_nested && (number == top || own.is_none()) {
                // Numbers that start again under another heading number the tasks of that heading.
                if number == Some("1") && own.is_some_and(|own| heading(starts[own].at) != heading(listed.at))
                {
                    return None;
                }
                read.groups.push(self.group_of_box(listed, top));
                starts.push(listed);
                continue;
            }
            let is_near =
                starts.last().is_some_and(|start| is_nested || heading(start.at) == heading(listed.at));
            match own.filter(|_| number != top).or(read.groups.len().checked_sub(1).filter(|_| is_near)) {
                Some(at) => read.groups[at].tasks.push(task.clone()),
                None => read.strays.push(task.is_ticked),
            }
        }
        let headed_by_a_box = |(group, _): &(&mut TaskGroup, &&ListedTask)| group.tasks[0].id == group.label;
        let mut found = false;
        for (group, _) in read.groups.iter_mut().zip(&starts).filter(headed_by_a_box) {
            found = true;
            if group.tasks[0].role == TaskRole::Optional {
                group.tasks.iter_mut().for_each(|task| task.role = TaskRole::Optional);
            }
            group.let_first_summarise();
        }
        (found && read.strays.len() * 2 < self.list.tasks.len()).then_some(read)
    }

    fn group_of_box(&self, listed: &ListedTask, label: Option<&str>) -> TaskGroup {
        let task = &listed.task;
        let heading = self.list.heading_over(listed.at).filter(|_| task.id.as_deref() != label);
        let own = task
            .id
            .as_deref()
            .and_then(|id| task.text.split_once(id))
            .map_or(task.text.as_str(), |(_, rest)| rest);
        let name =
            heading.map_or(own.trim_start_matches(['.', ':', ')', '*', ' ']), |heading| &heading.title.name);
        TaskGroup {
            label: label.map(str::to_owned),
            name: name.to_owned(),
            tasks: vec![task.clone()],
            ..TaskGroup::default()
        }
    }
}
