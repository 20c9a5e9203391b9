//! Findings, mistakes and plan items, placed by the bytes of a text that goes on changing.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::open_files::OpenFile;
use crate::config::settings::Severity;
use crate::engine::Finding;
use crate::error::{Error, Problem};
use crate::gate::{ItemState, JudgedBox};
use crate::text::Lines;

const CONFIG_RULE: &str = "overseer/config";
const TICKS_RULE: &str = "overseer/ticks";

#[derive(Debug, Clone, PartialEq)]
pub struct Remark {
    pub span: Range<usize>,
    pub severity: Severity,
    pub rule: Arc<str>,
    /// With its remedy.
    pub message: String,
    pub url: Option<Arc<str>>,
    pub is_fixable: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ItemNote {
    /// The line of its box.
    pub span: Range<usize>,
    /// A few words, to stand after it.
    pub label: String,
    pub details: String,
}

/// Finds the bytes at lines and columns, which count from 1 and in characters.
pub(super) struct Places<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { text, line_starts: std::iter::once(first).chain(later).collect() }
    }

    /// Without its line ending.
    fn line(&self, number: u32) -> Range<usize> {
        let index = (number as usize).saturating_sub(1);
        let [start, end] =
            [index, index + 1].map(|index| self.line_starts.get(index).copied().unwrap_or(self.text.len()));
        start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len()
    }

    fn offset(&self, line: u32, column: u32) -> usize {
        let line = self.line(line);
        let character = self.text[line.clone()].char_indices().nth((column as usize).saturating_sub(1));
        character.map_or(line.end, |(at, _)| line.start + at)
    }

    /// With no end, the rest of the line.
    fn span(&self, line: u32, column: u32, end: Option<(u32, u32)>) -> Range<usize> {
        let start = self.offset(line, column);
        start..end.map_or(self.line(line).end, |(line, column)| self.offset(line, column)).max(start)
    }
}

fn with_help(message: &str, help: Option<&str>) -> String {
    help.map_or_else(|| message.to_owned(), |help| format!("{message}\n{help}"))
}

impl Remark {
    fn new(span: Range<usize>, severity: Severity, rule: &str, message: String) -> Self {
        Self { span, severity, rule: rule.into(), message, url: None, is_fixable: false }
    }

    /// One about a whole file stands at its first line.
    pub(super) fn of(finding: &Finding, places: &Places) -> Self {
        let (line, column) = (finding.line.unwrap_or(1), finding.column.unwrap_or(1));
        let span = places.span(line, column, finding.end_line.zip(finding.end_column));
        let message = with_help(&finding.message, finding.help.as_deref());
        Self {
            url: finding.url.clone(),
            is_fixable: finding.fixable,
            ..Self::new(span, finding.severity, &finding.rule, message)
        }
    }

    /// A file that was not checked must not look clean.
    pub(super) fn unchecked(error: &Error, text: &str) -> Self {
        let message = with_help(&format!("not checked: {}", error.message()), error.help());
        Self::new(Places::new(text).line(1), Severity::Warning, CONFIG_RULE, message)
    }

    /// The mistakes in a layer's file. Those in its other files stand at the first line.
    pub(super) fn of_mistakes(error: &Error, path: &Path, file: &OpenFile) -> Vec<Self> {
        let places = Places::new(&file.text);
        let mistake = |span, message: &str, help: Option<&str>| {
            Self::new(span, Severity::Error, CONFIG_RULE, with_help(message, help))
        };
        let place = |problem: &Problem| {
            let is_here = path == Path::new(&problem.file)
                || file.home.as_ref().is_some_and(|home| home.path.as_str() == problem.file);
            if !is_here {
                return mistake(places.line(1), &problem.to_string(), problem.help.as_deref());
            }
            let mut lines = Lines::new(problem.text.as_bytes());
            let (start, end) = (lines.position(problem.span.start), lines.position(problem.span.end));
            let end = (end > start && end.line == start.line).then_some((end.line, end.column));
            mistake(places.span(start.line, start.column, end), &problem.message, problem.help.as_deref())
        };
        match error.problems() {
            [] => vec![mistake(places.line(1), error.message(), error.help())],
            problems => problems.iter().map(place).collect(),
        }
    }

    /// A ticked box that the repository contradicts.
    pub(super) fn of_box(judged: &JudgedBox, places: &Places) -> Option<Self> {
        let fault =
            judged.fault.as_ref().filter(|_| judged.checkbox.ticked && judged.state == ItemState::Unmet)?;
        let message = format!("ticked, but {fault}");
        Some(Self::new(places.line(judged.checkbox.line as u32), Severity::Warning, TICKS_RULE, message))
    }
}

impl ItemNote {
    pub(super) fn of(judged: &JudgedBox, places: &Places) -> Self {
        let (label, meaning) = match (judged.state, &judged.fault) {
            (ItemState::Verified, _) => ("verified", "The repository shows that this is done."),
            (ItemState::Attested, _) => ("attested", "Only its tick says that this is done."),
            (ItemState::Waived, _) => ("waived", "The gate does not demand this."),
            (ItemState::Optional, _) => ("optional", "This holds nothing up."),
            (ItemState::NotRun, _) => ("not run", "This needs a command, which `overseer advance` runs."),
            (ItemState::Unmet, None) => ("open", "This awaits its tick."),
            (ItemState::Unmet, Some(_)) => ("unmet", "The repository shows that this is not done."),
        };
        let details = std::iter::once(meaning.to_owned())
            .chain(judged.fault.clone())
            .chain(judged.waiver.iter().map(|reason| format!("Reason: {reason}")))
            .chain(judged.proofs.iter().map(|proof| format!("Proof: {proof}")))
            .chain(judged.rules.iter().map(|rule| format!("Rule: {rule}")));
        let details = details.collect::<Vec<_>>().join("\n");
        Self { span: places.line(judged.checkbox.line as u32), label: label.to_owned(), details }
    }
}

/// Moves spans of a text to where they are after an edit, taken to be one stretch between what stayed the same.
pub(super) struct Shift {
    start: usize,
    old_end: usize,
    new_end: usize,
}

impl Shift {
    pub fn between(old: &str, new: &str) -> Self {
        fn shared(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
        }
        let start = shared(old.chars(), new.chars());
        let after = shared(old[start..].chars().rev(), new[start..].chars().rev());
        Self { start, old_end: old.len() - after, new_end: new.len() - after }
    }

    /// `None` for one that was deleted.
    pub fn apply(&self, span: &Range<usize>) -> Option<Range<usize>> {
        let moved = |offset: usize| match offset.checked_sub(self.old_end) {
            Some(beyond) => self.new_end + beyond,
            None => offset.min(self.start),
        };
        let is_deleted = !span.is_empty() && self.start <= span.start && span.end <= self.old_end;
        (!is_deleted).then(|| moved(span.start)..moved(span.end))
    }
}
