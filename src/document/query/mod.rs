//! RFC 9535 queries, run on a document as it is stored. Matches are handed over one by one.

mod filter;
mod syntax;

use std::fmt::Write;

use serde_json_path::JsonPath;

use super::{NodeRef, Tree};
use filter::Filter;
use syntax::{Choice, Segment};

/// The default selects the root.
#[derive(Debug, Default)]
pub struct Selector {
    segments: Vec<Segment>,
}

/// A node that a query selects, and the way to it.
#[derive(Clone, Copy)]
pub struct Selected<'a> {
    pub node: NodeRef<'a>,
    pub parent: Option<&'a Selected<'a>>,
    /// Among the parent's children.
    pub position: usize,
}

impl Selected<'_> {
    /// Its JSON pointer.
    pub fn pointer(&self) -> String {
        let Some(parent) = self.parent else { return String::new() };
        let mut pointer = parent.pointer();
        match self.node.key() {
            Some(key) => pointer.extend(["/", &key.replace('~', "~0").replace('/', "~1")]),
            None => drop(write!(pointer, "/{}", self.position)),
        }
        pointer
    }
}

impl Selector {
    pub fn parse(path: &str) -> Result<Self, String> {
        const MAX_BYTES: usize = 4096;
        if path.len() > MAX_BYTES {
            return Err(format!("the JSONPath is longer than the limit of {MAX_BYTES} bytes"));
        }
        syntax::check_limits(path)?;
        JsonPath::parse(path).map_err(|error| format!("invalid JSONPath `{path}`: {error}"))?;
        let segments = syntax::segments(path).ok_or_else(|| format!("invalid JSONPath `{path}`"))?;
        Ok(Self { segments })
    }

    /// Calls `visit` for each match, in order, until it fails.
    pub fn try_for_each<E>(
        &self,
        root: NodeRef,
        mut visit: impl FnMut(&Selected) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut walk = Walk { root, inputs: Vec::new(), visit: &mut visit };
        walk.follow(&self.segments, &Selected { node: root, parent: None, position: 0 })
    }
}

struct Walk<'w, E> {
    root: NodeRef<'w>,
    inputs: Vec<(&'w Filter, Tree)>,
    visit: &'w mut dyn FnMut(&Selected) -> Result<(), E>,
}

impl<'w, E> Walk<'w, E> {
    fn follow(&mut self, segments: &'w [Segment], from: &Selected) -> Result<(), E> {
        let Some((segment, rest)) = segments.split_first() else { return (self.visit)(from) };
        let (node, length) = (from.node, from.node.length());
        if length == 0 {
            return Ok(());
        }
        for choice in &segment.choices {
            match choice {
                Choice::Name(name) if node.is_map() => self.enter(rest, from, node.position_of(name))?,
                Choice::Index(index) if node.is_list() => {
                    self.enter(rest, from, usize::try_from(from_start(*index, length)).ok())?;
                }
                Choice::Slice { start, end, step } if node.is_list() => {
                    self.enter(rest, from, slice(*start, *end, *step, length))?;
                }
                Choice::Name(_) | Choice::Index(_) | Choice::Slice { .. } => {}
                Choice::Every => self.enter(rest, from, 0..length)?,
                Choice::Filter(filter) => {
                    for (position, child) in node.children().enumerate() {
                        if self.keeps(filter, child) {
                            self.enter(rest, from, [position])?;
                        }
                    }
                }
            }
        }
        if segment.descends { self.enter(segments, from, 0..length) } else { Ok(()) }
    }

    fn enter(
        &mut self,
        segments: &'w [Segment],
        parent: &Selected,
        positions: impl IntoIterator<Item = usize>,
    ) -> Result<(), E> {
        for position in positions {
            if let Some(node) = parent.node.at(position) {
                self.follow(segments, &Selected { node, parent: Some(parent), position })?;
            }
        }
        Ok(())
    }

    fn keeps(&mut self, filter: &'w Filter, candidate: NodeRef) -> bool {
        let known = self.inputs.iter().position(|(other, _)| std::ptr::eq(*other, filter));
        let at = known.unwrap_or_else(|| {
            self.inputs.push((filter, filter.input(self.root)));
            self.inputs.len() - 1
        });
        filter.keeps(&mut self.inputs[at].1, candidate)
    }
}

/// A negative index counts from the end.
fn from_start(index: i64, length: usize) -> i64 {
    if index < 0 { index + length as i64 } else { index }
}

fn slice(start: Option<i64>, end: Option<i64>, step: i64, length: usize) -> impl Iterator<Item = usize> {
    let (low, high) = if step < 0 { (-1, length as i64 - 1) } else { (0, length as i64) };
    let bound =
        |written: Option<i64>, default| written.map_or(default, |at| from_start(at, length).clamp(low, high));
    let (first, stop) =
        if step < 0 { (bound(start, high), bound(end, low)) } else { (bound(start, low), bound(end, high)) };
    let positions = std::iter::successors(Some(first), move |at| Some(at + step));
    positions.take_while(move |at| (stop - at) * step.signum() > 0).map(|at| at as usize)
}
