//! Finds every place where any of many literals stands, in one or two passes over a text.
//!
//! A few are sought with SIMD. Many are sought by hashing every few positions' next four bytes into a table,
//! which costs the same however many there are.

use aho_corasick::{Span, packed};
use indexmap::IndexMap;
use regex_syntax::hir::literal::rank;
use rustc_hash::FxHashMap;

use super::needles::Needle;

pub(super) const GRAM: usize = 4;
/// Past these counts the SIMD searcher's buckets fill, and it stops at too many false candidates.
const PACKED_ALONE: usize = 24;
const PACKED_BESIDE_SAMPLING: usize = 32;
const WIDE_STRIDE: usize = 4;
const TABLE_BITS: u32 = 16;

/// A literal's position among all, and the offset in it of the piece that is sought.
type Piece = (usize, usize);

#[derive(Debug, Default)]
pub(super) struct Searchers {
    needles: Vec<Needle>,
    packed: Option<Packed>,
    sampler: Option<Sampler>,
}

#[derive(Debug)]
struct Packed {
    searcher: packed::Searcher,
    /// For each of the searcher's patterns. These are equally long, so only one can match at a place.
    pieces: Vec<Vec<Piece>>,
}

#[derive(Debug)]
struct Sampler {
    stride: usize,
    /// A byte for each slot, which is twice as quick to test as a bit.
    table: Box<[u8; 1 << TABLE_BITS]>,
    /// By four bytes with case folded.
    pieces: FxHashMap<u32, Vec<Piece>>,
}

impl Searchers {
    /// `None` if some literals are shorter than `GRAM`, and SIMD cannot take them.
    pub fn new(needles: Vec<Needle>) -> Option<Self> {
        let all: Vec<usize> = (0..needles.len()).collect();
        if let Some(packed) = Packed::new(&needles, &all, PACKED_ALONE) {
            return Some(Self { needles, packed: Some(packed), sampler: None });
        }
        // The wider the stride, the cheaper the sampling, and the more literals are too short for it.
        for stride in (1..=WIDE_STRIDE).rev() {
            let (long, short): (Vec<_>, Vec<_>) =
                all.iter().partition(|&&index| needles[index].bytes.len() >= GRAM + stride - 1);
            let packed = Packed::new(&needles, &short, PACKED_BESIDE_SAMPLING);
            if packed.is_some() || short.is_empty() {
                return Some(Self { sampler: Sampler::new(&needles, &long), packed, needles });
            }
        }
        None
    }

    /// Calls `found` with a literal's position among all and its offset in the text, in no order.
    pub fn each_place(&self, text: &[u8], mut found: impl FnMut(usize, usize)) {
        let mut confirm = |at: usize, pieces: &[Piece]| {
            for &(index, offset) in pieces {
                if let Some(start) = at.checked_sub(offset)
                    && self.needles[index].starts(&text[start..])
                {
                    found(index, start);
                }
            }
        };
        if let Some(Packed { searcher, pieces }) = &self.packed {
            let mut from = 0;
            while let Some(hit) = searcher.find_in(text, Span { start: from, end: text.len() }) {
                confirm(hit.start(), &pieces[hit.pattern()]);
                from = hit.start() + 1;
            }
        }
        if let Some(sampler) = &self.sampler {
            let listed = &mut |at| sampler.pieces.get(&gram_at(text, at)).map_or((), |all| confirm(at, all));
            match sampler.stride {
                1 => sampler.run::<1>(text, listed),
                2 => sampler.run::<2>(text, listed),
                3 => sampler.run::<3>(text, listed),
                _ => sampler.run::<WIDE_STRIDE>(text, listed),
            }
        }
    }
}

impl Packed {
    fn new(needles: &[Needle], chosen: &[usize], limit: usize) -> Option<Self> {
        let width = chosen.iter().map(|&index| needles[index].bytes.len().min(GRAM)).min()?;
        let mut pieces = IndexMap::<_, Vec<Piece>>::new();
        if chosen.len() > limit {
            return None;
        }
        for &index in chosen {
            let Needle { bytes, folded } = &needles[index];
            // Narrow pieces match often by chance, so there must be few.
            let shared = if width < GRAM { most_shared(needles, chosen, index, width) } else { None };
            let offset = shared.unwrap_or_else(|| rarest(bytes, width));
            let piece = Needle { bytes: bytes[offset..offset + width].to_vec(), folded: *folded };
            piece.spellings().for_each(|spelling| pieces.entry(spelling).or_default().push((index, offset)));
            if pieces.len() > limit {
                return None;
            }
        }
        Some(Self { searcher: packed::Searcher::new(pieces.keys())?, pieces: pieces.into_values().collect() })
    }
}

impl Sampler {
    /// Of any `stride` neighbouring grams of a literal, one lies at a sampled position.
    fn new(needles: &[Needle], chosen: &[usize]) -> Option<Self> {
        let shortest = chosen.iter().map(|&index| needles[index].bytes.len()).min()?;
        let stride = (shortest - GRAM + 1).min(WIDE_STRIDE);
        let mut sampler = Self { stride, table: Box::new([0; _]), pieces: FxHashMap::default() };
        for &index in chosen {
            let bytes = &needles[index].bytes;
            let first = rarest(bytes, GRAM + stride - 1);
            for offset in first..first + stride {
                let gram = gram_at(bytes, offset);
                sampler.table[slot_of(gram)] = 1;
                sampler.pieces.entry(gram).or_default().push((index, offset));
            }
        }
        Some(sampler)
    }

    fn run<const STRIDE: usize>(&self, text: &[u8], listed: &mut dyn FnMut(usize)) {
        const BATCH: usize = 32;
        let table = &*self.table;
        let mark = |bytes: &[u8], at: usize| u32::from(table[slot_of(gram_at(bytes, at))]);
        let mut start = 0;
        // A batch has no branch in it to mispredict.
        while let Some(batch) = text.get(start..start + BATCH * STRIDE + GRAM) {
            let mut hits = (0..BATCH).rfold(0, |hits, step| hits * 2 + mark(batch, step * STRIDE));
            while hits != 0 {
                listed(start + hits.trailing_zeros() as usize * STRIDE);
                hits &= hits - 1;
            }
            start += BATCH * STRIDE;
        }
        let rest = (start..(text.len() + 1).saturating_sub(GRAM)).step_by(STRIDE);
        rest.filter(|&at| mark(text, at) == 1).for_each(listed);
    }
}

/// Setting one bit folds letters; it confuses some other bytes, which the whole literal tells apart.
#[inline]
fn gram_at(bytes: &[u8], at: usize) -> u32 {
    bytes[at..].first_chunk().map_or(0, |&gram| u32::from_le_bytes(gram)) | 0x2020_2020
}

#[inline]
fn slot_of(gram: u32) -> usize {
    (gram.wrapping_mul(0x9E37_79B1) >> (32 - TABLE_BITS)) as usize
}

/// The offset of a run of bytes that other literals have too, so that one piece serves them all.
fn most_shared(needles: &[Needle], chosen: &[usize], own: usize, length: usize) -> Option<usize> {
    let holders = |window: &[u8]| {
        chosen.iter().filter(|&&other| needles[other].bytes.windows(length).any(|it| it == window)).count()
    };
    let counts = needles[own].bytes.windows(length).map(holders).enumerate();
    counts.filter(|&(_, holders)| holders > 1).max_by_key(|&(_, holders)| holders).map(|(offset, _)| offset)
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
