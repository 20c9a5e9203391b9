//! A place in a file that may be a phase.

use std::ops::Range;

use super::title::Title;
use super::words::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Heading,
    /// A bullet or a line of text, with what follows it.
    Line,
    /// An entry of a table or summary, with no text of its own.
    Row,
}

/// A phase, by the positions of its blocks.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub title: Title,
    pub form: Form,
    pub at: usize,
    pub body: Range<usize>,
    /// The heading that it stands under.
    pub parent: Option<usize>,
    /// Other places that bear its number.
    pub repeats: Vec<Candidate>,
}

impl Candidate {
    /// The label in a form in which `01` equals `1`.
    pub fn key(&self) -> Option<String> {
        Some(self.title.label.as_ref()?.trim_start_matches('0').to_lowercase())
    }

    pub fn is_named_like(&self, other: &Self) -> bool {
        let (one, other) = (fold(&self.title.name), fold(&other.title.name));
        one.starts_with(&other) || other.starts_with(&one)
    }
}
