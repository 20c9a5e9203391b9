//! The changed files that are text, each with what it was and which of its lines are new.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tests::TestLayout;
use crate::code::Language;
use crate::error::Result;
use crate::repo::ChangeStatus;
use crate::stack::RepoView;
use crate::text::Lines;

pub(super) struct EditedFile {
    pub path: String,
    pub language: Option<Language>,
    pub is_test_file: bool,
    /// Empty if the file is new, as `new` is if it has been deleted.
    pub old: String,
    pub new: String,
    /// The bytes of `new` in each line that it has more often than `old` had.
    pub new_lines: Vec<Range<usize>>,
}

impl EditedFile {
    /// Those that `is_wanted` accepts, by path.
    pub fn all(
        view: &dyn RepoView,
        layout: &TestLayout,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<Self>> {
        let Some(base) = view.base()? else { return Ok(Vec::new()) };
        let mut files = Vec::new();
        for file in
            view.changed_files().iter().filter(|file| is_wanted(&file.path) && !layout.is_foreign(&file.path))
        {
            let text = |side: &dyn RepoView, lacking| match file.status == lacking {
                true => Ok(String::new()),
                false => side.read(&file.path).map(Option::unwrap_or_default),
            };
            let (old, new) = (text(&*base, ChangeStatus::Added)?, text(view, ChangeStatus::Deleted)?);
            files.push(Self {
                path: file.path.clone(),
                language: Language::of_path(&file.path),
                is_test_file: layout.is_test_file(&file.path),
                new_lines: new_lines(&old, &new),
                old,
                new,
            });
        }
        Ok(files)
    }

    pub fn is_new_in(&self, range: &Range<usize>) -> bool {
        let next = self.new_lines.partition_point(|line| line.end <= range.start);
        self.new_lines.get(next).is_some_and(|line| line.start < range.end)
    }

    pub fn added(&self) -> impl Iterator<Item = &str> {
        self.new_lines.iter().map(|line| &self.new[line.clone()])
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        Lines::new(self.new.as_bytes()).position(offset).line
    }
}

/// Indentation and order count for nothing, so code that only moved has no new line.
fn new_lines(old: &str, new: &str) -> Vec<Range<usize>> {
    let mut left = FxHashMap::<&str, usize>::default();
    old.lines().for_each(|line| *left.entry(line.trim()).or_default() += 1);
    let (mut ranges, mut start) = (Vec::new(), 0);
    for line in new.split_inclusive('\n') {
        match left.get_mut(line.trim()) {
            Some(count @ 1..) => *count -= 1,
            _ if line.trim().is_empty() => {}
            _ => ranges.push(start..start + line.len()),
        }
        start += line.len();
    }
    ranges
}
