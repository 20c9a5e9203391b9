//! Literals of which every match of a regular expression must contain at least one.

use std::ops::RangeInclusive;

use regex_syntax::hir::{Class, Hir, HirKind};

const MAX_CLASS: usize = 16;
const MAX_PRODUCT: usize = 32;
const MAX_UNION: usize = 512;
/// A longer literal is no rarer in practice.
const MAX_LENGTH: usize = 32;
/// Each possible start before a literal is tried on its own.
const MAX_LEAD_SPREAD: usize = 24;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Needle {
    /// In lower case if `folded`.
    pub bytes: Vec<u8>,
    /// ASCII letters match in either case.
    pub folded: bool,
}

impl Needle {
    pub fn starts(&self, text: &[u8]) -> bool {
        text.get(..self.bytes.len()).is_some_and(|there| {
            there.iter().zip(&self.bytes).all(|(a, b)| a == b || self.folded && a.to_ascii_lowercase() == *b)
        })
    }

    /// Each way to write it, which is many unless it is short.
    pub fn spellings(&self) -> impl Iterator<Item = Vec<u8>> + use<> {
        let mut all = vec![self.bytes.clone()];
        for at in (0..self.bytes.len()).filter(|&at| self.folded && self.bytes[at].is_ascii_lowercase()) {
            let half = all.len();
            all.extend_from_within(..);
            all[half..].iter_mut().for_each(|spelling| spelling[at].make_ascii_uppercase());
        }
        all.into_iter()
    }
}

/// How many bytes of a match come before a literal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lead {
    Between(usize, usize),
    Unknown,
}

impl Lead {
    const NONE: Self = Self::Between(0, 0);

    fn of(part: &Hir) -> Self {
        let lengths = part.properties().minimum_len().zip(part.properties().maximum_len());
        lengths.map_or(Self::Unknown, |(least, most)| Self::Between(least, most))
    }

    fn plus(self, other: Self) -> Self {
        let (Self::Between(a, b), Self::Between(c, d)) = (self, other) else { return Self::Unknown };
        let (least, most) = (a.saturating_add(c), b.saturating_add(d));
        if most - least <= MAX_LEAD_SPREAD { Self::Between(least, most) } else { Self::Unknown }
    }

    /// Where a match can start, if its literal is at this offset.
    pub fn starts_before(self, offset: usize) -> Option<RangeInclusive<usize>> {
        let Self::Between(least, most) = self else { return None };
        Some(offset.saturating_sub(most)..=offset.saturating_sub(least))
    }
}

pub(super) type Placed = (Needle, Lead);

/// `None` if the pattern can match without any particular literal.
pub(super) fn required(hir: &Hir) -> Option<Vec<Placed>> {
    let Choices { strings, escapes } = best(hir)?;
    let tidy = |(Needle { mut bytes, folded }, lead): Placed| {
        bytes.truncate(MAX_LENGTH);
        let folded = folded && bytes.iter().any(u8::is_ascii_alphabetic);
        (Needle { bytes: if folded { bytes.to_ascii_lowercase() } else { bytes }, folded }, lead)
    };
    let escapes = escapes.into_iter().map(|bytes| (Needle { bytes, folded: false }, Lead::Unknown));
    let mut needles: Vec<_> = strings.into_iter().chain(escapes).map(tidy).collect();
    needles.sort();
    needles.dedup();
    // Needles are sought in a file's raw bytes, where bad UTF-8 has not become this character yet.
    let replacement = "\u{fffd}".as_bytes();
    needles
        .iter()
        .all(|(needle, _)| !needle.bytes.windows(3).any(|window| window == replacement))
        .then_some(needles)
}

/// The text is one of `strings`, or holds one of `escapes`.
#[derive(Clone)]
struct Choices {
    strings: Vec<Placed>,
    /// Unicode's other forms of a letter, such as the Kelvin sign, which would multiply `strings`.
    escapes: Vec<Vec<u8>>,
}

impl Choices {
    fn only(bytes: &[u8]) -> Self {
        Self {
            strings: vec![(Needle { bytes: bytes.to_vec(), folded: false }, Lead::NONE)],
            escapes: Vec::new(),
        }
    }

    fn then(&self, next: &Self) -> Option<Self> {
        let fits = self.strings.len() * next.strings.len() <= MAX_PRODUCT
            && self.strings.iter().all(|(string, _)| string.bytes.len() < MAX_LENGTH);
        let joined = |(a, lead): &Placed, (b, _): &Placed| {
            (Needle { bytes: [&a.bytes[..], &b.bytes].concat(), folded: a.folded || b.folded }, *lead)
        };
        fits.then(|| Self {
            strings: self.strings.iter().flat_map(|a| next.strings.iter().map(|b| joined(a, b))).collect(),
            escapes: [&self.escapes[..], &next.escapes].concat(),
        })
    }

    fn after(mut self, before: Lead) -> Self {
        self.strings.iter_mut().for_each(|(_, lead)| *lead = before.plus(*lead));
        self
    }

    fn any_of(options: impl Iterator<Item = Option<Self>>, limit: usize) -> Option<Self> {
        let mut all = Self { strings: Vec::new(), escapes: Vec::new() };
        for option in options {
            let option = option.filter(|option| all.strings.len() + option.strings.len() <= limit)?;
            all.strings.extend(option.strings);
            all.escapes.extend(option.escapes);
        }
        Some(all)
    }

    /// Higher for fewer and more varied strings; `None` if one is empty, and so rules nothing out.
    fn merit(&self) -> Option<(usize, isize)> {
        let length =
            |(Needle { bytes, .. }, _): &Placed| if bytes.is_ascii() { bytes.len().min(4) } else { 4 };
        let variety = |(needle, _): &Placed| needle.bytes.chunk_by(u8::eq).count().min(8) as isize;
        let shortest = self.strings.iter().map(length).min().filter(|&shortest| shortest > 0)?;
        Some((shortest, 8 * self.strings.iter().map(variety).min()? - self.strings.len() as isize))
    }
}

/// Every string that the expression matches, if they are few.
fn exact(hir: &Hir) -> Option<Choices> {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Some(Choices::only(b"")),
        HirKind::Literal(literal) => Some(Choices::only(&literal.0)),
        HirKind::Class(class) => members(class),
        HirKind::Capture(capture) => exact(&capture.sub),
        HirKind::Concat(parts) => {
            parts.iter().try_fold(Choices::only(b""), |so_far, part| so_far.then(&exact(part)?))
        }
        HirKind::Alternation(options) => Choices::any_of(options.iter().map(exact), MAX_PRODUCT),
        HirKind::Repetition(repeat) => match (repeat.min, repeat.max?) {
            (0, 1) => {
                Choices::any_of([Some(Choices::only(b"")), exact(&repeat.sub)].into_iter(), MAX_PRODUCT)
            }
            (min, max) if min == max && min as usize <= MAX_LENGTH => {
                let once = exact(&repeat.sub)?;
                (0..min).try_fold(Choices::only(b""), |so_far, _| so_far.then(&once))
            }
            _ => None,
        },
    }
}

fn members(class: &Class) -> Option<Choices> {
    let characters: Vec<char> = match class {
        Class::Unicode(class) => {
            class.iter().flat_map(|range| range.start()..=range.end()).take(MAX_CLASS + 1).collect()
        }
        Class::Bytes(class) => class
            .iter()
            .flat_map(|range| range.start()..=range.end())
            .take(MAX_CLASS + 1)
            .map(char::from)
            .collect(),
    };
    let has_twin = |c: &char| c.is_ascii_uppercase() && characters.contains(&c.to_ascii_lowercase());
    let folded = characters.iter().any(has_twin);
    let (strings, escapes): (Vec<_>, _) = (characters.iter().filter(|c| !has_twin(c)))
        .map(|c| c.to_string().into_bytes())
        .partition(|bytes| !folded || bytes.is_ascii());
    let strings = strings.into_iter().map(|bytes| (Needle { bytes, folded }, Lead::NONE)).collect();
    (1..=MAX_CLASS).contains(&characters.len()).then_some(Choices { strings, escapes })
}

fn best(hir: &Hir) -> Option<Choices> {
    match hir.kind() {
        HirKind::Capture(capture) => best(&capture.sub),
        HirKind::Repetition(repeat) if repeat.min > 0 => {
            best_of([exact(hir), best(&repeat.sub)].into_iter().flatten())
        }
        HirKind::Alternation(options) => Choices::any_of(options.iter().map(best), MAX_UNION),
        HirKind::Concat(parts) => {
            let (mut found, mut run, mut lead) = (None::<Choices>, None::<Choices>, Lead::NONE);
            let mut offer = |candidate: Option<&Choices>| {
                let to_beat = found.as_ref().and_then(Choices::merit);
                if candidate.and_then(Choices::merit).is_some_and(|merit| Some(merit) >= to_beat) {
                    found = candidate.cloned();
                }
            };
            for part in parts {
                let whole = exact(part).map(|whole| whole.after(lead));
                match &whole {
                    Some(whole) => offer(Some(whole)),
                    None => offer(best(part).map(|inner| inner.after(lead)).as_ref()),
                }
                run = whole.map(|whole| run.and_then(|run| run.then(&whole)).unwrap_or(whole));
                offer(run.as_ref());
                lead = lead.plus(Lead::of(part));
            }
            found
        }
        _ => best_of(exact(hir).into_iter()),
    }
}

fn best_of(candidates: impl Iterator<Item = Choices>) -> Option<Choices> {
    candidates.filter(|choices| choices.merit().is_some()).max_by_key(Choices::merit)
}
