//! One pass over a text that tells which of many patterns could match it.
//!
//! Few literals are sought with SIMD. Many are sought by hashing every few positions' next four bytes
//! into a bit table, which costs the same however many there are.

use std::cell::{Cell, OnceCell};

use aho_corasick::{Span, packed};
use indexmap::{IndexMap, IndexSet};
use memchr::memmem;
use regex_syntax::hir::literal::rank;
use rustc_hash::FxHashMap;

use super::Pattern;
use super::needles::{self, Needle};

const GRAM: usize = 4;
/// Up to this many literals, searching for each alone is quicker than any shared pass.
const FEW: usize = 2;
/// Past these counts the SIMD searcher's buckets fill, and it stops at too many false candidates.
const PACKED_ALONE: usize = 24;
const PACKED_BESIDE_SAMPLING: usize = 40;
const WIDE_STRIDE: usize = 4;
const TABLE_BITS: u32 = 18;

#[derive(Debug, Default)]
pub struct Scanner {
    /// For each pattern, which of `lone` to try; `None` if no literal can rule it out.
    patterns: Vec<Option<Vec<usize>>>,
    /// Literals that are sought one by one, on demand.
    lone: Vec<memmem::Finder<'static>>,
    /// The other literals, each with the patterns that need it.
    shared: Vec<(Needle, Vec<usize>)>,
    /// For four bytes with case folded: each literal that holds them, and where.
    grams: FxHashMap<u32, Vec<(usize, usize)>>,
    packed: Option<packed::Searcher>,
    sampler: Option<Sampler>,
}

#[derive(Debug)]
struct Sampler {
    stride: usize,
    table: Box<[u64; 1 << (TABLE_BITS - 6)]>,
}

impl Scanner {
    /// Patterns keep their positions; one that is `None` is never ruled out.
    pub fn new<'a>(patterns: impl IntoIterator<Item = Option<&'a Pattern>>) -> Self {
        let required: Vec<_> =
            patterns.into_iter().map(|pattern| needles::required(pattern?.hir())).collect();
        let are_few = required.iter().flatten().flatten().count() <= FEW;
        let (mut scanner, mut lone, mut shared) =
            (Self::default(), IndexSet::new(), IndexMap::<_, Vec<_>>::new());
        for (pattern, needles) in required.into_iter().enumerate() {
            let mut own = needles.as_ref().map(|_| Vec::new());
            for needle in needles.into_iter().flatten() {
                if needle.bytes.len() < GRAM || are_few && !needle.folded {
                    own.get_or_insert_default()
                        .extend(spellings(&needle).map(|bytes| lone.insert_full(bytes).0));
                } else {
                    shared.entry(needle).or_default().push(pattern);
                }
            }
            scanner.patterns.push(own);
        }
        scanner.lone = lone.iter().map(|bytes| memmem::Finder::new(bytes).into_owned()).collect();
        scanner.shared = shared.into_iter().collect();
        scanner.share_out();
        scanner
    }

    /// Gives each shared literal to the searcher that suits it.
    fn share_out(&mut self) {
        let all: Vec<usize> = (0..self.shared.len()).collect();
        if self.pack(&all, PACKED_ALONE) {
            return;
        }
        // The wider the stride, the cheaper the sampling, and the more literals are too short for it.
        for stride in (1..=WIDE_STRIDE).rev() {
            let (long, short): (Vec<_>, Vec<_>) =
                all.iter().partition(|&&needle| self.shared[needle].0.bytes.len() >= GRAM + stride - 1);
            if self.pack(&short, PACKED_BESIDE_SAMPLING) {
                return self.sample(&long);
            }
        }
    }

    fn pack(&mut self, needles: &[usize], limit: usize) -> bool {
        let mut starts = Vec::new();
        for &index in needles {
            let Needle { bytes, folded } = &self.shared[index].0;
            let offset = rarest(bytes, GRAM);
            // Every spelling of a whole literal would be too many.
            let end = if *folded { offset + GRAM } else { bytes.len() };
            starts.extend(spellings(&Needle { bytes: bytes[offset..end].to_vec(), folded: *folded }));
            if starts.len() > limit {
                return false;
            }
        }
        self.packed = packed::Searcher::new(&starts);
        if self.packed.is_some() {
            for &index in needles {
                self.add_gram(index, rarest(&self.shared[index].0.bytes, GRAM));
            }
        }
        self.packed.is_some() || needles.is_empty()
    }

    /// Of any `stride` neighbouring grams of a literal, one lies at a sampled position.
    fn sample(&mut self, needles: &[usize]) {
        let Some(shortest) = needles.iter().map(|&index| self.shared[index].0.bytes.len()).min() else {
            return;
        };
        let stride = (shortest - GRAM + 1).min(WIDE_STRIDE);
        let mut table = Box::new([0; 1 << (TABLE_BITS - 6)]);
        for &index in needles {
            let first = rarest(&self.shared[index].0.bytes, GRAM + stride - 1);
            for offset in first..first + stride {
                let slot = slot_of(self.add_gram(index, offset));
                table[slot / 64] |= 1 << (slot % 64);
            }
        }
        self.sampler = Some(Sampler { stride, table });
    }

    fn add_gram(&mut self, needle: usize, offset: usize) -> u32 {
        let gram = gram_at(&self.shared[needle].0.bytes, offset);
        self.grams.entry(gram).or_default().push((needle, offset));
        gram
    }

    pub fn scan<'a>(&'a self, text: &'a [u8]) -> Candidates<'a> {
        let mut seen = vec![false; self.patterns.len()];
        let mut from = 0;
        while let Some(found) = self
            .packed
            .as_ref()
            .and_then(|packed| packed.find_in(text, Span { start: from, end: text.len() }))
        {
            self.confirm(text, found.start(), &mut seen);
            from = found.start() + 1;
        }
        if let Some(sampler) = &self.sampler {
            let confirm = |at| self.confirm(text, at, &mut seen);
            match sampler.stride {
                1 => sampler.run::<1>(text, confirm),
                2 => sampler.run::<2>(text, confirm),
                3 => sampler.run::<3>(text, confirm),
                _ => sampler.run::<WIDE_STRIDE>(text, confirm),
            }
        }
        Candidates {
            scanner: self,
            text,
            seen,
            lone: vec![Cell::new(None); self.lone.len()],
            is_ascii: OnceCell::new(),
        }
    }

    fn confirm(&self, text: &[u8], at: usize, seen: &mut [bool]) {
        for &(index, offset) in self.grams.get(&gram_at(text, at)).into_iter().flatten() {
            let Needle { bytes, folded } = &self.shared[index].0;
            let there = at.checked_sub(offset).and_then(|start| text.get(start..start + bytes.len()));
            if there.is_some_and(|there| {
                there.iter().zip(bytes).all(|(a, b)| a == b || *folded && a.to_ascii_lowercase() == *b)
            }) {
                self.shared[index].1.iter().for_each(|&pattern| seen[pattern] = true);
            }
        }
    }
}

impl Sampler {
    fn run<const STRIDE: usize>(&self, text: &[u8], mut confirm: impl FnMut(usize)) {
        const BATCH: usize = 32;
        let listed = |bytes: &[u8], at: usize| {
            let slot = slot_of(gram_at(bytes, at));
            (self.table[slot / 64] >> (slot % 64)) as u32 & 1
        };
        let mut start = 0;
        // A batch has no branch in it to mispredict.
        while let Some(batch) = text.get(start..start + BATCH * STRIDE + GRAM) {
            let mut hits = (0..BATCH).fold(0, |hits, step| hits | listed(batch, step * STRIDE) << step);
            while hits != 0 {
                confirm(start + hits.trailing_zeros() as usize * STRIDE);
                hits &= hits - 1;
            }
            start += BATCH * STRIDE;
        }
        (start..(text.len() + 1).saturating_sub(GRAM))
            .step_by(STRIDE)
            .filter(|&at| listed(text, at) == 1)
            .for_each(confirm);
    }
}

/// Which patterns one text could match.
pub struct Candidates<'a> {
    scanner: &'a Scanner,
    text: &'a [u8],
    seen: Vec<bool>,
    lone: Vec<Cell<Option<bool>>>,
    is_ascii: OnceCell<bool>,
}

impl Candidates<'_> {
    /// False only if the pattern at this position cannot match.
    #[inline]
    pub fn may_match(&self, pattern: usize) -> bool {
        self.seen[pattern]
            || self.scanner.patterns[pattern]
                .as_ref()
                .is_none_or(|lone| lone.iter().any(|&index| self.holds(index)))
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

/// Setting one bit folds letters; it confuses some other bytes, which `confirm` tells apart.
#[inline]
fn gram_at(bytes: &[u8], at: usize) -> u32 {
    bytes[at..].first_chunk().map_or(0, |&gram| u32::from_le_bytes(gram)) | 0x2020_2020
}

#[inline]
fn slot_of(gram: u32) -> usize {
    (gram.wrapping_mul(0x9E37_79B1) >> (32 - TABLE_BITS)) as usize
}

/// The offset of the least common run of `length` bytes. Rules and indents repeat one byte endlessly.
fn rarest(bytes: &[u8], length: usize) -> usize {
    let commonness = |window: &[u8]| {
        let repeats = window.len() - window.chunk_by(u8::eq).count();
        window.iter().map(|&byte| usize::from(rank(byte))).sum::<usize>() + 40 * repeats
    };
    bytes
        .windows(length)
        .enumerate()
        .min_by_key(|(_, window)| commonness(window))
        .map_or(0, |(offset, _)| offset)
}

/// Each way to write a short literal.
fn spellings(needle: &Needle) -> impl Iterator<Item = Vec<u8>> + use<> {
    let mut all = vec![needle.bytes.clone()];
    for at in (0..needle.bytes.len()).filter(|&at| needle.folded && needle.bytes[at].is_ascii_lowercase()) {
        let half = all.len();
        all.extend_from_within(..);
        all[half..].iter_mut().for_each(|spelling| spelling[at].make_ascii_uppercase());
    }
    all.into_iter()
}
