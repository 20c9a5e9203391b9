//! Makes tasks of a tracker's objects, with their prose cut into sentences.

use crate::document::{Format, Locator, Tree};
use crate::plan::formats::foreign::documents::{scalar, scalars};
use crate::plan::formats::foreign::task::Task;
use crate::plan::formats::text_file::TextFile;
use crate::text::{Lines, one_line};

/// Makes tasks of the objects in a JSON file.
pub struct JsonTasks<'a> {
    source: &'a TextFile,
    locator: Locator,
    lines: Lines<'a>,
}

impl<'a> JsonTasks<'a> {
    pub fn of(source: &'a TextFile) -> Self {
        Self {
            source,
            locator: Locator::new(Format::Json, &source.text),
            lines: Lines::new(source.text.as_bytes()),
        }
    }

    /// `pointer` leads to the object, and `prose` names its keys that say more of it.
    pub fn task(&mut self, object: &Tree, pointer: &str, id: Option<String>, prose: &[&str]) -> Task {
        let title = scalar(&object["title"]).or_else(|| scalar(&object["description"])).unwrap_or_default();
        let text = one_line(&format!("{} {title}", id.as_deref().unwrap_or_default()));
        let line = self.lines.position(self.locator.locate(0, pointer).start()).line;
        let texts = prose.iter().flat_map(|key| scalars(&object[key]));
        let details = texts.flat_map(|text| sentences(&text)).collect();
        Task { id, details, ..Task::new(text, &self.source.path, line as usize) }
    }
}

/// The sentences of a text that are outside its code blocks.
pub fn sentences(text: &str) -> Vec<String> {
    let prose = text.split("```").step_by(2).flat_map(str::lines);
    prose.flat_map(|line| line.split(". ")).map(one_line).filter(|sentence| !sentence.is_empty()).collect()
}
