//! One pass over a text that tells which of many patterns could match it, and where.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;

use indexmap::{IndexMap, IndexSet};
use memchr::memmem;

use super::Pattern;
use super::needles::{self, Lead, Needle, Placed};
use super::searchers::{GRAM, Searchers};

/// Up to this many literals, searching for each alone is quicker than any shared pass.
const FEW: usize = 2;
/// With a literal in every so many bytes, searching the whole text is quicker than trying each place.
const CROWDED: usize = 32;
/// So many are worth trying in a text of any length.
const FEW_PLACES: usize = 64;

#[derive(Debug, Default)]
pub struct Scanner {
    /// For each pattern, which of `lone` to try; `None` if no literal can rule it out.
    patterns: Vec<Option<Vec<usize>>>,
    /// Literals that are sought one by one, on demand.
    lone: Vec<memmem::Finder<'static>>,
    shared: Searchers,
    /// For each shared literal, the patterns that need it.
    needed_by: Vec<Vec<(usize, Lead)>>,
}

impl Scanner {
    /// Patterns keep their positions; one that is `None` is never ruled out.
    pub fn new<'a>(patterns: impl IntoIterator<Item = Option<&'a Pattern>>) -> Self {
        let required: Vec<_> =
            patterns.into_iter().map(|pattern| needles::required(pattern?.hir())).collect();
        let nothing_ruled_out = || Self { patterns: vec![None; required.len()], ..Self::default() };
        Self::sharing(&required, GRAM - 1)
            .or_else(|| Self::sharing(&required, GRAM))
            .unwrap_or_else(nothing_ruled_out)
    }

    fn sharing(required: &[Option<Vec<Placed>>], shortest: usize) -> Option<Self> {
        let are_few = required.iter().flatten().flatten().count() <= FEW;
        // A short literal beyond ASCII is ruled out at once in most texts.
        let is_lone = |needle: &Needle| {
            needle.bytes.len() < if needle.bytes.is_ascii() { shortest } else { GRAM }
                || are_few && !needle.folded
        };
        let (mut patterns, mut lone, mut shared) =
            (Vec::new(), IndexSet::new(), IndexMap::<_, Vec<_>>::new());
        for (pattern, needles) in required.iter().enumerate() {
            let mut own = Vec::new();
            for (needle, lead) in needles.iter().flatten() {
                if is_lone(needle) {
                    own.extend(needle.spellings().map(|bytes| lone.insert_full(bytes).0));
                } else {
                    shared.entry(needle.clone()).or_default().push((pattern, *lead));
                }
            }
            patterns.push(needles.is_some().then_some(own));
        }
        let (needles, needed_by) = shared.into_iter().unzip();
        let lone = lone.iter().map(|bytes| memmem::Finder::new(bytes).into_owned()).collect();
        Some(Self { patterns, lone, shared: Searchers::new(needles)?, needed_by })
    }

    pub fn scan<'a>(&'a self, text: &'a [u8]) -> Candidates<'a> {
        let (mut seen, mut starts) = (vec![Seen::Nowhere; self.patterns.len()], Vec::new());
        let most = FEW_PLACES + text.len() / CROWDED;
        self.shared.each_place(text, |needle, at| {
            for &(pattern, lead) in &self.needed_by[needle] {
                let range = lead.starts_before(at).filter(|_| starts.len() < most);
                seen[pattern] = seen[pattern].max(range.as_ref().map_or(Seen::Anywhere, |_| Seen::AtStarts));
                starts.extend(range.map(|range| (pattern, range)));
            }
        });
        let lone = vec![Cell::new(None); self.lone.len()];
        Candidates { scanner: self, text, seen, starts, lone, is_ascii: OnceCell::new() }
    }
}

/// Where the shared literals let a pattern match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    Nowhere,
    AtStarts,
    Anywhere,
}

/// Which patterns one text could match.
pub struct Candidates<'a> {
    scanner: &'a Scanner,
    text: &'a [u8],
    seen: Vec<Seen>,
    /// Offsets at which a pattern could begin to match.
    starts: Vec<(usize, RangeInclusive<usize>)>,
    lone: Vec<Cell<Option<bool>>>,
    is_ascii: OnceCell<bool>,
}

impl Candidates<'_> {
    /// False only if the pattern at this position cannot match.
    #[inline]
    pub fn may_match(&self, pattern: usize) -> bool {
        self.seen[pattern] != Seen::Nowhere || self.may_match_without_shared(pattern)
    }

    /// The only offsets at which the pattern can begin to match, in order. `None` if they are not known.
    pub fn starts(&self, pattern: usize) -> Option<Vec<usize>> {
        if self.seen[pattern] == Seen::Anywhere || self.may_match_without_shared(pattern) {
            return None;
        }
        let own = self.starts.iter().filter(|(owner, _)| *owner == pattern);
        let mut starts: Vec<usize> = own.flat_map(|(_, range)| range.clone()).collect();
        starts.sort_unstable();
        starts.dedup();
        Some(starts)
    }

    #[inline]
    fn may_match_without_shared(&self, pattern: usize) -> bool {
        self.scanner.patterns[pattern].as_ref().is_none_or(|lone| lone.iter().any(|&index| self.holds(index)))
    }

    fn holds(&self, index: usize) -> bool {
        let found = self.lone[index].get().unwrap_or_else(|| {
            let finder = &self.scanner.lone[index];
            let is_possible =
                finder.needle().is_ascii() || !*self.is_ascii.get_or_init(|| self.text.is_ascii());
            is_possible && finder.find(self.text).is_some()
        });
        self.lone[index].set(Some(found));
        found
    }
}
