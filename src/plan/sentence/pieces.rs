//! Cuts a line of Markdown into words, code spans and the punctuation that divides its clauses.

use crate::config::settings::TaskWords;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'t> {
    /// It may be a path. In a script without spaces, it is a whole run of letters.
    Word(&'t str),
    Code(&'t str),
    Comma,
    Colon,
    /// The end of a clause: a full stop, a semicolon or a dash.
    Stop,
    Open,
    Close,
}

impl<'t> Piece<'t> {
    pub fn text(self) -> Option<&'t str> {
        match self {
            Self::Word(text) | Self::Code(text) => Some(text),
            Self::Comma | Self::Colon | Self::Stop | Self::Open | Self::Close => None,
        }
    }

    /// Whether it is one of the words. Those of a script without spaces may be any part of it.
    pub fn is_in(self, words: &[String]) -> bool {
        let Self::Word(word) = self else { return false };
        if word.is_ascii() {
            return words.iter().any(|listed| listed.eq_ignore_ascii_case(word));
        }
        let word = word.to_lowercase();
        words
            .iter()
            .any(|listed| *listed == word || (listed.starts_with(is_unspaced) && word.contains(listed)))
    }

    /// The same, but such a word must end it, and so stand next to what follows.
    pub fn ends_in(self, words: &[String]) -> bool {
        match self {
            Self::Word(word) if word.starts_with(is_unspaced) => {
                words.iter().any(|listed| word.ends_with(listed))
            }
            _ => self.is_in(words),
        }
    }
}

/// Chinese, Japanese and Korean, whose words may touch a path.
fn is_unspaced(c: char) -> bool {
    c >= '\u{2e80}'
}

/// The pieces of a task, without the id and the tags that it starts with.
pub fn of_task<'t>(text: &'t str, words: &TaskWords) -> Vec<Piece<'t>> {
    let is_tag = |word: &&str| {
        let word = word.trim_matches(['*', '_', ':']);
        // A task that was put in later is `T005a`.
        let numbered = word
            .strip_suffix(|c: char| c.is_ascii_lowercase())
            .filter(|rest| rest.len() > 2 && rest.ends_with(|c: char| c.is_ascii_digit()));
        let is_id = word.contains(|c: char| c.is_ascii_digit())
            && numbered
                .unwrap_or(word)
                .chars()
                .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || ".-#".contains(c));
        is_id || (word.starts_with('[') && word.ends_with(']')) || !word.contains(char::is_alphanumeric)
    };
    let tags: usize = text.split(' ').take_while(is_tag).map(|tag| tag.len() + 1).sum();
    let (mut pieces, body) = (Vec::new(), text.get(tags..).unwrap_or_default());
    let spans = body.matches('`').count();
    for (at, part) in body.split('`').enumerate() {
        if at % 2 == 1 && at < spans {
            pieces.push(Piece::Code(part.trim()));
        } else {
            part.split_whitespace().for_each(|chunk| cut(chunk, &mut pieces));
        }
    }
    pieces.retain(|piece| {
        !piece.is_in(&words.fillers) || piece.text().is_some_and(|word| word.starts_with(is_unspaced))
    });
    pieces
}

/// Cuts what lies between two spaces.
fn cut<'t>(chunk: &'t str, pieces: &mut Vec<Piece<'t>>) {
    let mut rest = chunk;
    while let Some(first) = rest.chars().next() {
        let is_alike = |c: char| wide_mark(c).is_none() && is_unspaced(c) == is_unspaced(first);
        let length = rest.find(|c| !is_alike(c)).unwrap_or(rest.len()).max(first.len_utf8());
        match wide_mark(first) {
            Some(mark) => pieces.push(mark),
            None => unwrap(&rest[..length], pieces),
        }
        rest = &rest[length..];
    }
}

/// Punctuation that no path holds.
fn wide_mark(c: char) -> Option<Piece<'static>> {
    Some(match c {
        '，' | '、' => Piece::Comma,
        '：' => Piece::Colon,
        '。' | '；' | ';' | '—' | '–' | '|' => Piece::Stop,
        '（' | '【' => Piece::Open,
        '）' | '】' => Piece::Close,
        '→' => Piece::Word("→"),
        _ => return None,
    })
}

/// Takes the punctuation from around a word. Brackets that pair up inside it, as in `app/(shop)/`, stay.
fn unwrap<'t>(mut word: &'t str, pieces: &mut Vec<Piece<'t>>) {
    const QUOTES: [char; 8] = ['"', '\'', '“', '”', '‘', '’', '「', '」'];
    if matches!(word, "-" | "--") {
        return pieces.push(Piece::Stop);
    }
    // A link's text says what its target does.
    if let Some((shown, _)) = word.split_once("](") {
        word = shown.strip_prefix('[').unwrap_or(shown);
    }
    let (mut opened, mut closed) = (word.matches('(').count(), word.matches(')').count());
    let mut after = Vec::new();
    loop {
        let bare = word.trim_matches(QUOTES).trim_start_matches("**").trim_end_matches("**");
        word = if let Some(rest) = bare.strip_prefix('(').filter(|rest| !rest.contains(")/")) {
            opened -= 1;
            pieces.push(Piece::Open);
            rest
        } else if let Some(rest) = bare.strip_suffix(')').filter(|_| closed > opened) {
            closed -= 1;
            after.push(Piece::Close);
            rest
        } else if let Some(rest) = bare.strip_suffix([',', ':', '.', '!']) {
            after.push(match &bare[rest.len()..] {
                "," => Piece::Comma,
                ":" => Piece::Colon,
                _ => Piece::Stop,
            });
            rest
        } else if bare.len() < word.len() {
            bare
        } else {
            break;
        };
    }
    pieces.extend((!word.is_empty()).then_some(Piece::Word(word)));
    // The dot of "e.g." ends nothing.
    let is_abbreviation = word.len() == 3 && word.as_bytes()[1] == b'.';
    pieces.extend(after.into_iter().rev().filter(|mark| !is_abbreviation || *mark == Piece::Close));
}
