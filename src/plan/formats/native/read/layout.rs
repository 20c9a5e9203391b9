//! The tree of a file's headings, and how places that bear one number become one phase.

use std::collections::BTreeMap;
use std::ops::Range;

use super::candidate::{Candidate, Form};
use super::definition;
use super::title::Title;
use super::words::Words;
use crate::document::markdown::blocks::Block;
use crate::document::markdown::boxes;

pub struct Layout<'a> {
    pub text: &'a str,
    pub blocks: &'a [Block<'a>],
    pub words: &'a Words<'a>,
    /// Every heading, as though it were a phase.
    pub headings: Vec<Candidate>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str, blocks: &'a [Block<'a>], words: &'a Words<'a>) -> Self {
        let (mut headings, mut open) = (Vec::<Candidate>::new(), Vec::<(usize, usize)>::new());
        for (at, block) in blocks.iter().enumerate() {
            let Some(level) = block.level() else { continue };
            while let Some((_, closed)) = open.pop_if(|(above, _)| *above >= level) {
                headings[closed].body.end = at;
            }
            let parent = open.last().map(|&(_, parent)| headings[parent].at);
            open.push((level, headings.len()));
            let (title, body) = (Title::parse(block.text, words), at + 1..blocks.len());
            headings.push(Candidate { title, form: Form::Heading, at, body, parent, repeats: Vec::new() });
        }
        Self { text, blocks, words, headings }
    }

    pub fn headings_in(&self, blocks: Range<usize>) -> &[Candidate] {
        let from = |at: usize| self.headings.partition_point(|heading| heading.at < at);
        &self.headings[from(blocks.start)..from(blocks.end)]
    }

    /// The nearest heading at or above a block.
    pub fn heading_over(&self, at: usize) -> Option<&Candidate> {
        self.headings_in(0..at + 1).last()
    }

    /// Whether a heading says that phases follow, as "Build phases" does and "Phase 2" does not.
    pub fn announces_phases(&self, heading: Option<usize>) -> bool {
        let heading = heading.and_then(|at| self.heading_over(at));
        heading.is_some_and(|heading| {
            !heading.title.is_known() && self.words.mentions_phases(&heading.title.whole)
        })
    }

    /// Joins places that bear one number into one phase, unless they are plainly different phases.
    pub fn merge(&self, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
        let mut levels = BTreeMap::<usize, usize>::new();
        for found in candidates.iter().filter(|found| found.title.separated) {
            *levels.entry(self.level(found)).or_default() += 1;
        }
        let usual = levels.iter().rev().max_by_key(|(_, count)| **count).map(|(level, _)| *level);
        let is_usual = |found: &Candidate| usual.is_none_or(|usual| self.level(found) == usual);
        candidates.sort_by_cached_key(|found| {
            (!self.is_defined(found), !is_usual(found), !found.title.separated, found.at)
        });

        let (mut phases, mut by_key) = (Vec::<Candidate>::new(), BTreeMap::<String, usize>::new());
        for found in candidates {
            let stands_alone = is_usual(&found) && found.title.separated && found.form == Form::Heading;
            match found.key().and_then(|key| by_key.get(&key)).map(|&at| &mut phases[at]) {
                Some(first)
                    if !self.is_defined(&found)
                        && (!stands_alone || self.is_defined(first) || first.is_named_like(&found)) =>
                {
                    first.repeats.push(found)
                }
                None if !self.is_defined(&found) && !is_usual(&found) && !found.title.separated => {}
                _ => {
                    if let Some(key) = found.key() {
                        by_key.entry(key).or_insert(phases.len());
                    }
                    phases.push(found);
                }
            }
        }
        phases.sort_by_key(|found| found.at);
        // A phase ends where the next begins, even at a deeper level.
        for next in 1..phases.len() {
            phases[next - 1].body.end = phases[next - 1].body.end.min(phases[next].at);
        }
        phases
    }

    pub fn level(&self, found: &Candidate) -> usize {
        self.blocks[found.at].level().unwrap_or_default()
    }

    pub fn is_defined(&self, found: &Candidate) -> bool {
        definition::find(self.text, self.blocks, found).is_some()
    }

    pub fn has_boxes(&self, found: &Candidate) -> bool {
        self.blocks[found.body.clone()].iter().any(|block| !boxes::of(block).is_empty())
    }
}
