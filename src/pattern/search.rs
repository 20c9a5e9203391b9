//! A regular expression that is compiled only when some text has to be searched.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::OnceLock;

use regex_automata::meta::Regex;
use regex_automata::util::captures::Captures;
use regex_automata::util::iter::Searcher;
use regex_automata::{Anchored, Input};
use regex_syntax::hir::{Capture, Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

use super::probe::Probe;
use super::{MAX_REGEX_BYTES, parse_regex, too_big};

/// Checking candidates may go over a text this many times before plain search takes over.
const CANDIDATE_EFFORT: usize = 4;
/// A pattern with fewer parts than this, counts multiplied out, cannot reach the size limit.
const SURELY_SMALL: u64 = 20_000;
const BYTES_PER_PART: usize = 16;
/// One Unicode class has several hundred parts.
const WORTH_COARSENING: u64 = 500;
/// Asking whether a text is ASCII for each of its matches is cheap only while the text is short.
const SHORT_TEXT: usize = 1_000;

#[derive(Debug)]
pub struct Pattern {
    source: String,
    hir: Hir,
    exact: OnceLock<Option<Regex>>,
    /// Present if classes such as `\w` make `exact` large. For ASCII text they can be a fraction of the size.
    for_ascii: Option<OnceLock<Option<Regex>>>,
    /// Without Unicode word boundaries, which only the slow engines handle in text beyond ASCII.
    relaxed: OnceLock<Option<Regex>>,
    probe: OnceLock<Option<Box<Probe>>>,
}

impl Pattern {
    pub fn new(source: &str) -> Result<Self, String> {
        let hir = parse_regex(source)?;
        let size = parts(&hir);
        let for_ascii = (size > WORTH_COARSENING).then(OnceLock::new);
        let pattern = Self {
            source: source.to_owned(),
            hir,
            exact: OnceLock::new(),
            for_ascii,
            relaxed: OnceLock::new(),
            probe: OnceLock::new(),
        };
        if size > SURELY_SMALL {
            pattern.exact()?;
        }
        Ok(pattern)
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether it has `^`, `$`, `\A` or `\z` anywhere.
    pub fn is_anchored(&self) -> bool {
        self.hir.properties().look_set().contains_anchor()
    }

    /// Roughly the bytes that it takes once compiled.
    pub fn size(&self) -> usize {
        let compiled = self.exact.get().and_then(Option::as_ref).map_or(0, Regex::memory_usage);
        compiled
            + parts(&self.hir).min(SURELY_SMALL) as usize * BYTES_PER_PART
            + self.source.len() * BYTES_PER_PART
    }

    pub fn group_count(&self) -> usize {
        self.hir.properties().explicit_captures_len()
    }

    pub fn group_names(&self) -> Vec<String> {
        fn gather(hir: &Hir, names: &mut Vec<String>) {
            if let HirKind::Capture(capture) = hir.kind() {
                names.extend(capture.name.as_deref().map(str::to_owned));
            }
            hir.kind().subs().iter().for_each(|inner| gather(inner, names));
        }
        let mut names = Vec::new();
        gather(&self.hir, &mut names);
        names
    }

    pub(super) fn hir(&self) -> &Hir {
        &self.hir
    }

    fn exact(&self) -> Result<&Regex, String> {
        self.exact.get_or_init(|| compile(&self.hir)).as_ref().ok_or_else(too_big)
    }

    fn exact_for(&self, text: &str) -> Result<&Regex, String> {
        let coarse = self.for_ascii.as_ref().filter(|_| text.is_ascii());
        let coarse =
            coarse.and_then(|cell| cell.get_or_init(|| compile(&rewrite(&self.hir, coarsen))).as_ref());
        coarse.map_or_else(|| self.exact(), Ok)
    }

    pub fn is_match(&self, text: &str) -> Result<bool, String> {
        if self.relaxed_for(text).is_some() {
            return Ok(self.find_all(text)?.next().is_some());
        }
        Ok(self.exact_for(text)?.is_match(text))
    }

    /// Every match, leftmost first, without overlaps.
    pub fn find_all<'a>(&'a self, text: &'a str) -> Result<impl Iterator<Item = Range<usize>> + 'a, String> {
        self.find_from(text, 0)
    }

    /// The same, where `starts` has every offset at which a match can begin, in order.
    pub fn find_among<'a>(
        &'a self,
        text: &'a str,
        starts: Option<Vec<usize>>,
    ) -> Result<impl Iterator<Item = Range<usize>> + 'a, String> {
        let probe =
            || self.probe.get_or_init(|| Probe::new(&rewrite(&self.hir, relax)).map(Box::new)).as_ref();
        let (found, unsearched) = match starts.and_then(|starts| Some((probe()?, starts))) {
            Some((probe, starts)) => self.try_starts(text, probe, starts)?,
            None => (Vec::new(), Some(0)),
        };
        let rest = unsearched.map(|offset| self.find_from(text, offset)).transpose()?;
        Ok(found.into_iter().chain(rest.into_iter().flatten()))
    }

    /// The matches, and the offset at which trying one place after another became too costly, if it did.
    fn try_starts(
        &self,
        text: &str,
        probe: &Probe,
        starts: Vec<usize>,
    ) -> Result<(Vec<Range<usize>>, Option<usize>), String> {
        let (mut found, mut probing) =
            (Vec::<Range<usize>>::new(), probe.start(text.len() * CANDIDATE_EFFORT));
        let exact = LazyCell::new(|| self.exact_for(text));
        for start in starts.into_iter().filter(|&start| text.is_char_boundary(start)) {
            if found.last().is_some_and(|last| start < last.end) {
                continue;
            }
            let input = Input::new(text).range(start..).anchored(Anchored::Yes);
            match probing.may_match(&input) {
                None => return Ok((found, Some(start))),
                Some(false) => {}
                Some(true) => match exact.clone()?.search(&input) {
                    Some(hit) => found.push(hit.range()),
                    // It may have read to the end.
                    None => probing.spend(text.len() - start),
                },
            }
        }
        Ok((found, None))
    }

    fn find_from<'a>(
        &'a self,
        text: &'a str,
        offset: usize,
    ) -> Result<impl Iterator<Item = Range<usize>> + 'a, String> {
        let (exact, relaxed) = (self.exact_for(text)?, self.relaxed_for(text));
        let mut effort = text.len() * CANDIDATE_EFFORT;
        let find = move |input: &Input| {
            let mut input = input.clone();
            while let Some(relaxed) = relaxed.filter(|_| effort > 0) {
                let Some(candidate) = relaxed.search(&input) else { return Ok(None) };
                if let Some(found) =
                    exact.search(&input.clone().range(candidate.start()..).anchored(Anchored::Yes))
                {
                    return Ok(Some(found));
                }
                effort = effort.saturating_sub(candidate.len() + 1);
                let Some(first) = text[candidate.start()..].chars().next() else { return Ok(None) };
                input.set_start(candidate.start() + first.len_utf8());
            }
            Ok(exact.search(&input))
        };
        let matches = Searcher::new(Input::new(text).range(offset..)).into_matches_iter(find);
        Ok(matches.infallible().map(|found| found.range()))
    }

    /// The groups of the match that starts at an offset.
    pub fn captures(&self, text: &str, start: usize) -> Result<Captures, String> {
        let exact = if text.len() < SHORT_TEXT { self.exact_for(text)? } else { self.exact()? };
        let mut captures = exact.create_captures();
        exact.search_captures(&Input::new(text).range(start..).anchored(Anchored::Yes), &mut captures);
        Ok(captures)
    }

    fn relaxed_for(&self, text: &str) -> Option<&Regex> {
        let is_slow = self.hir.properties().look_set().contains_word_unicode() && !text.is_ascii();
        is_slow.then(|| self.relaxed.get_or_init(|| compile(&rewrite(&self.hir, relax))).as_ref()).flatten()
    }
}

fn compile(hir: &Hir) -> Option<Regex> {
    let config = Regex::config()
        .nfa_size_limit(Some(MAX_REGEX_BYTES))
        .hybrid_cache_capacity(MAX_REGEX_BYTES)
        .dfa(false);
    Regex::builder().configure(config).build_from_hir(hir).ok()
}

/// The same expression with each of its leaves changed.
fn rewrite(hir: &Hir, change: fn(&Hir) -> Hir) -> Hir {
    let inner = |part: &Hir| rewrite(part, change);
    match hir.kind() {
        HirKind::Capture(capture) => Hir::capture(Capture {
            sub: Box::new(inner(&capture.sub)),
            index: capture.index,
            name: capture.name.clone(),
        }),
        HirKind::Repetition(repeat) => {
            Hir::repetition(Repetition { sub: Box::new(inner(&repeat.sub)), ..*repeat })
        }
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(inner).collect()),
        HirKind::Alternation(options) => Hir::alternation(options.iter().map(inner).collect()),
        _ => change(hir),
    }
}

/// A class that has all beyond ASCII if it had any of it, and so treats ASCII text as before.
fn coarsen(leaf: &Hir) -> Hir {
    let HirKind::Class(Class::Unicode(class)) = leaf.kind() else { return leaf.clone() };
    let mut class = class.clone();
    if !class.is_ascii() {
        class.union(&ClassUnicode::new([ClassUnicodeRange::new('\u{80}', char::MAX)]));
    }
    Hir::class(Class::Unicode(class))
}

/// Matches wherever the original does, and in more places.
fn relax(leaf: &Hir) -> Hir {
    if leaf.properties().look_set().contains_word_unicode() { Hir::empty() } else { coarsen(leaf) }
}

fn parts(hir: &Hir) -> u64 {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() as u64,
        HirKind::Repetition(repeat) => {
            parts(&repeat.sub).saturating_mul(repeat.max.unwrap_or(repeat.min).max(1).into())
        }
        other => other.subs().iter().map(parts).fold(1, u64::saturating_add),
    }
}
