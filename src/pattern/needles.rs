//! Literals of which every match of a regular expression must contain at least one.

use regex_syntax::hir::{Class, Hir, HirKind};

const MAX_CLASS: usize = 16;
const MAX_PRODUCT: usize = 32;
const MAX_UNION: usize = 512;
/// A longer literal is no rarer in practice.
const MAX_LENGTH: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Needle {
    /// In lower case if `folded`.
    pub bytes: Vec<u8>,
    /// ASCII letters match in either case.
    pub folded: bool,
}

/// `None` if the pattern can match without any particular literal.
pub(super) fn required(hir: &Hir) -> Option<Vec<Needle>> {
    let choices = best(hir)?;
    let needle = |mut bytes: Vec<u8>| {
        bytes.truncate(MAX_LENGTH);
        let folded = choices.folded && bytes.iter().any(u8::is_ascii_alphabetic);
        Needle { bytes: if folded { bytes.to_ascii_lowercase() } else { bytes }, folded }
    };
    let mut needles: Vec<Needle> =
        choices.strings.iter().chain(&choices.escapes).cloned().map(needle).collect();
    needles.sort();
    needles.dedup();
    // Needles are sought in a file's raw bytes, where bad UTF-8 has not become this character yet.
    let replacement = "\u{fffd}".as_bytes();
    needles
        .iter()
        .all(|needle| !needle.bytes.windows(3).any(|window| window == replacement))
        .then_some(needles)
}

/// The text is one of `strings`, or holds one of `escapes`.
#[derive(Clone)]
struct Choices {
    strings: Vec<Vec<u8>>,
    /// Unicode's other forms of a letter, such as the Kelvin sign, which would multiply `strings`.
    escapes: Vec<Vec<u8>>,
    folded: bool,
}

impl Choices {
    fn only(bytes: &[u8]) -> Self {
        Self { strings: vec![bytes.to_vec()], escapes: Vec::new(), folded: false }
    }

    fn then(&self, next: &Self) -> Option<Self> {
        let fits = self.strings.len() * next.strings.len() <= MAX_PRODUCT
            && self.strings.iter().all(|string| string.len() < MAX_LENGTH);
        fits.then(|| Self {
            strings: self
                .strings
                .iter()
                .flat_map(|a| next.strings.iter().map(move |b| [&a[..], b].concat()))
                .collect(),
            escapes: [&self.escapes[..], &next.escapes].concat(),
            folded: self.folded || next.folded,
        })
    }

    fn any_of(options: impl Iterator<Item = Option<Self>>, limit: usize) -> Option<Self> {
        let mut all = Self { strings: Vec::new(), escapes: Vec::new(), folded: false };
        for option in options {
            let option = option.filter(|option| all.strings.len() + option.strings.len() <= limit)?;
            all.strings.extend(option.strings);
            all.escapes.extend(option.escapes);
            all.folded |= option.folded;
        }
        Some(all)
    }

    /// Higher for fewer and more varied strings; `None` if one is empty, and so rules nothing out.
    fn merit(&self) -> Option<(usize, isize)> {
        let length = |string: &Vec<u8>| if string.is_ascii() { string.len().min(4) } else { 4 };
        let variety = |string: &Vec<u8>| string.chunk_by(u8::eq).count().min(8) as isize;
        let shortest = self.strings.iter().map(length).min().filter(|&shortest| shortest > 0)?;
        Some((shortest, 4 * self.strings.iter().map(variety).min()? - self.strings.len() as isize))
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
    let (strings, escapes) = (characters.iter().filter(|c| !has_twin(c)))
        .map(|c| c.to_string().into_bytes())
        .partition(|bytes| !folded || bytes.is_ascii());
    (1..=MAX_CLASS).contains(&characters.len()).then_some(Choices { strings, escapes, folded })
}

fn best(hir: &Hir) -> Option<Choices> {
    match hir.kind() {
        HirKind::Capture(capture) => best(&capture.sub),
        HirKind::Repetition(repeat) if repeat.min > 0 => {
            best_of([exact(hir), best(&repeat.sub)].into_iter().flatten())
        }
        HirKind::Alternation(options) => Choices::any_of(options.iter().map(best), MAX_UNION),
        HirKind::Concat(parts) => {
            let (mut candidates, mut run) = (Vec::new(), None::<Choices>);
            for part in parts {
                let whole = exact(part);
                candidates.extend(whole.clone().or_else(|| best(part)));
                run = whole.map(|whole| run.and_then(|run| run.then(&whole)).unwrap_or(whole));
                candidates.extend(run.clone());
            }
            best_of(candidates.into_iter())
        }
        _ => best_of(exact(hir).into_iter()),
    }
}

fn best_of(candidates: impl Iterator<Item = Choices>) -> Option<Choices> {
    candidates.filter(|choices| choices.merit().is_some()).max_by_key(Choices::merit)
}
