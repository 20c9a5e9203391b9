//! Takes apart a line such as "✅ Phase 2 — Firing log (done)".

use std::collections::BTreeSet;

use super::words::{Mark, Words, has_case, strip_word};
use crate::document::markdown::boxes;
use crate::plan::formats::native::inline;

const SEPARATORS: [char; 12] = [':', '：', '—', '–', '-', '‑', '−', '·', '•', '.', '|', '、'];
const DASHES: [&str; 7] = [" — ", " – ", " - ", " -- ", " · ", " | ", ": "];
const BRACKETS: [(char, char); 4] = [('(', ')'), ('（', '）'), ('[', ']'), ('【', '】')];
/// No title is this long, and the bound keeps the work on each line small.
const LONGEST_BYTES: usize = 1000;

/// The word before a title's number. Earlier ones are more likely to mean a phase.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word {
    /// The rank of one of `phase_words`.
    Known(usize),
    /// A bare number.
    Absent,
    Unknown(String),
    /// No number either.
    Unnumbered,
}

#[derive(Debug, Clone)]
pub struct Title {
    pub word: Word,
    pub label: Option<String>,
    /// Empty if the title is only a word and a number.
    pub name: String,
    pub mark: Option<Mark>,
    /// Punctuation, or nothing at all, follows the number: "Phase 2: Exit" but not "Phase 2 exit criteria".
    pub separated: bool,
    /// The title without its marks.
    pub whole: String,
}

impl Title {
    pub fn parse(written: &str, words: &Words) -> Self {
        let written = &written[..written.floor_char_boundary(LONGEST_BYTES)];
        let mut marks = Marks { words, found: None };
        let ticked = boxes::leading(written, 0);
        marks.add(
            ticked
                .as_ref()
                .map(|found| if found.is_ticked(&words.settings.ticks) { Mark::Done } else { Mark::Open }),
        );
        let text = inline::plain(ticked.map_or(written, |found| found.text));
        let text = marks.strip_lead(&text);
        let (word, label, rest) = numbering(text, words).unwrap_or((Word::Unnumbered, None, text));
        let (separated, name) =
            if word == Word::Unnumbered { (false, rest) } else { marks.strip_separator(rest) };
        let name = marks.strip_tail(name);
        let number = &text[..text.len() - rest.len()];
        let whole = if name.is_empty() { number } else { marks.strip_tail(text) };
        let separated = separated || name.is_empty();
        Self { word, label, name: name.to_owned(), mark: marks.found, separated, whole: whole.to_owned() }
    }

    pub fn is_known(&self) -> bool {
        matches!(self.word, Word::Known(_))
    }
}

/// The word, the label and the rest of a numbered title.
fn numbering<'t>(text: &'t str, words: &Words) -> Option<(Word, Option<String>, &'t str)> {
    let known = |text: &'t str| {
        let qualified =
            words.settings.qualifiers.iter().find_map(|word| strip_word(text, &word.to_lowercase()));
        let (rank, rest) = words.phase_word(text).or_else(|| words.phase_word(qualified?.trim_start()))?;
        match label(rest.trim_start_matches([' ', '#', '-', '_', '№']), words) {
            // In "第一阶段" the number stands inside the word.
            Some((label, rest)) => {
                Some((Word::Known(rank), Some(label), words.phase_word(rest).map_or(rest, |(_, rest)| rest)))
            }
            None => rest.starts_with([':', '：']).then_some((Word::Known(rank), None, rest)),
        }
    };
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return known(text).or_else(|| {
            let rest = text.trim_start_matches(char::is_alphabetic);
            let word = &text[..text.len() - rest.len()];
            let (number, after) = label(rest.trim_start(), words)
                .filter(|(label, _)| label.starts_with(|c: char| c.is_ascii_digit()))?;
            // "M1" and "v0.2" are labels as a whole.
            let label = if rest.starts_with(' ') { number } else { format!("{word}{number}") };
            Some((Word::Unknown(word.to_lowercase()), Some(label), after))
        });
    }
    let (number, rest) = label(text, words)?;
    let after_number = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
    let word_after =
        words.phase_word(after_number).filter(|(_, rest)| rest.trim_start().starts_with(SEPARATORS));
    match (known(after_number).filter(|(_, label, _)| label.is_some()), word_after) {
        (Some(numbered_twice), _) => Some(numbered_twice),
        (None, Some((rank, rest))) => Some((Word::Known(rank), Some(number), rest)),
        (None, None) => Some((Word::Absent, Some(number), rest)),
    }
}

/// A label at the start of the text: 3, 2.5, 4.5+, 2a, 4–5, G0, B, IV or a number word.
fn label<'t>(text: &'t str, words: &Words) -> Option<(String, &'t str)> {
    let mut end = 0;
    for (at, c) in text.char_indices() {
        let before_digit = text[at + c.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        if !(c.is_ascii_alphanumeric()
            || (at > 0 && (c == '+' || (matches!(c, '.' | '-' | '–') && before_digit))))
        {
            break;
        }
        end = at + c.len_utf8();
    }
    let token = &text[..end];
    let letters = token.chars().filter(char::is_ascii_alphabetic).count();
    let numbered = token.contains(|c: char| c.is_ascii_digit()) && letters <= 2;
    let lettered = token.chars().all(|c| c.is_ascii_uppercase())
        && (letters == 1 || token.chars().all(|c| "IVX".contains(c)));
    if token.is_empty() || !(numbered || lettered) {
        let mut rest = text;
        while let Some(after) = words
            .settings
            .number_words
            .iter()
            .find_map(|word| strip_word(rest, word).filter(|after| after.len() < rest.len()))
        {
            rest = after;
        }
        end = text.len() - rest.len();
    }
    let (label, rest) = text.split_at(end);
    (end > 0 && !rest.starts_with(has_case)).then(|| (label.to_owned(), rest))
}

/// Collects the status marks that are stripped from around a name.
struct Marks<'a> {
    words: &'a Words<'a>,
    found: Option<Mark>,
}

impl Marks<'_> {
    fn add(&mut self, mark: Option<Mark>) -> bool {
        self.found = match (self.found, mark) {
            // "⏳ ... (in progress)" is in progress.
            (Some(Mark::Open), Some(Mark::Current)) | (Some(Mark::Current), Some(Mark::Open)) => {
                Some(Mark::Current)
            }
            (Some(earlier), Some(mark)) => Some(earlier.min(mark)),
            (earlier, mark) => earlier.or(mark),
        };
        mark.is_some()
    }

    /// Whether the text is a status or a schedule, and so no part of a name.
    fn take(&mut self, aside: &str) -> bool {
        let boxed = format!("[{aside}]");
        let ticked =
            boxes::leading(&boxed, 0).is_some_and(|found| found.is_ticked(&self.words.settings.ticks));
        self.add(self.words.remark(aside).or(ticked.then_some(Mark::Done))) || self.words.is_schedule(aside)
    }

    fn strip_symbols<'t>(&mut self, text: &'t str) -> &'t str {
        let rest = text.trim_start_matches(is_decoration);
        self.add(self.words.symbol(&text[..text.len() - rest.len()]));
        rest
    }

    fn strip_bracket<'t>(&mut self, text: &'t str) -> &'t str {
        let text = self.strip_symbols(text);
        match BRACKETS.iter().find_map(|&(open, close)| text.strip_prefix(open)?.split_once(close)) {
            Some((aside, rest)) if self.take(aside) => self.strip_symbols(rest),
            _ => text,
        }
    }

    fn strip_lead<'t>(&mut self, text: &'t str) -> &'t str {
        let text = self.strip_bracket(text);
        let Some((prefix, rest)) = text.split_once([':', '：', '—', '–']) else { return text };
        let is_status = !prefix.contains(|c: char| c.is_ascii_digit()) && self.add(self.words.remark(prefix));
        if is_status { self.strip_symbols(rest) } else { text }
    }

    fn strip_separator<'t>(&mut self, text: &'t str) -> (bool, &'t str) {
        let text = self.strip_bracket(text);
        // In "Phase 2 (backend): API" the brackets belong to the number.
        let qualified =
            text.strip_prefix('(').and_then(|text| text.split_once(')')).map(|(_, rest)| rest.trim_start());
        let text = qualified.filter(|rest| rest.starts_with(SEPARATORS)).unwrap_or(text);
        let rest = text.trim_start_matches(SEPARATORS).trim_start_matches(')');
        (rest.len() < text.len(), self.strip_bracket(rest))
    }

    fn strip_tail<'t>(&mut self, mut text: &'t str) -> &'t str {
        loop {
            let bare =
                text.trim_end_matches(|c: char| is_decoration(c) || (SEPARATORS.contains(&c) && c != '.'));
            self.add(self.words.symbol(&text[bare.len()..]));
            match self.without_aside(bare) {
                Some(shorter) => text = shorter,
                None => return bare,
            }
        }
    }

    /// The text without a closing status or schedule, if it has one.
    fn without_aside<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let bracket = BRACKETS.iter().find_map(|&(open, close)| text.strip_suffix(close)?.rsplit_once(open));
        if let Some((rest, _)) = bracket.filter(|(_, aside)| self.take(aside)) {
            return Some(rest);
        }
        let is_outside =
            |at: &usize| text[..*at].matches(['(', '（']).count() == text[..*at].matches([')', '）']).count();
        let is_symbol =
            |(_, c): &(usize, char)| !c.is_ascii() && self.words.symbol(c.encode_utf8(&mut [0; 4])).is_some();
        let symbol = text.char_indices().find(is_symbol).map(|(at, _)| at);
        let dashes = DASHES.iter().flat_map(|dash| text.match_indices(dash)).map(|(at, _)| at);
        let dashes: BTreeSet<usize> = dashes.collect();
        let cut =
            symbol.into_iter().chain(dashes).filter(is_outside).find(|&at| at > 0 && self.take(&text[at..]));
        cut.map(|at| &text[..at]).or_else(|| self.without_shout(text))
    }

    /// The text without a closing status in capitals, as in "Storage NOT STARTED".
    fn without_shout<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let last_lower = text.rfind(char::is_lowercase)?;
        let mut spaces = text[last_lower..].match_indices(' ').map(|(at, _)| last_lower + at);
        let is_word = |at: &usize| !text[*at..].contains(|c: char| c.is_ascii_digit());
        spaces.find(|at| is_word(at) && self.add(self.words.remark(&text[*at..]))).map(|at| &text[..at])
    }
}

/// Spaces, emoji and what joins them.
pub fn is_decoration(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{200b}'..='\u{200d}' | '\u{20e3}' | '\u{2139}' | '\u{2190}'..='\u{2bff}' | '\u{fe00}'..='\u{fe0f}' | '\u{1f000}'..)
}
