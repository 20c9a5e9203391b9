//! Bytes to text and back, positions in text, and "did you mean".

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::Serialize;

/// Text as UTF-8, or as UTF-16 after a byte-order mark. The mark is dropped and bad bytes replaced.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// UTF-8 that may be cut from the middle of a file, with bad bytes replaced.
pub fn decode_unmarked(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode_without_bom_handling(bytes).0
}

/// How much of a file decides whether it is binary. This is git's figure.
pub const BINARY_PROBE: usize = 8000;

pub fn is_binary(bytes: &[u8]) -> bool {
    let probe = &bytes[..bytes.len().min(BINARY_PROBE)];
    memchr::memchr(0, probe).is_some() && !Encoded::of(bytes).is_utf16()
}

/// The way a file was saved, so that an edit can be saved the same way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Encoded {
    mark: Option<&'static Encoding>,
}

impl Encoded {
    pub fn of(bytes: &[u8]) -> Self {
        Self { mark: Encoding::for_bom(bytes).map(|(encoding, _)| encoding) }
    }

    /// The text and its encoding, or `None` if saving it again would not give back these bytes.
    pub fn decode_exactly(bytes: &[u8]) -> Option<(Cow<'_, str>, Self)> {
        let (text, _, lossy) = UTF_8.decode(bytes);
        (!lossy).then(|| (text, Self::of(bytes)))
    }

    /// Stricter than the test for binary files, since an edit to packed data or to a PDF's offsets ruins it.
    pub fn for_editing(bytes: &[u8]) -> Option<(Cow<'_, str>, Self)> {
        let (text, encoded) = Self::decode_exactly(bytes)?;
        let is_packed = |byte: u8| (byte < b' ') & !matches!(byte, b'\t' | b'\n' | 0x0c | b'\r' | 0x1b);
        let is_data =
            text.starts_with("%PDF-") || text.bytes().fold(false, |found, byte| found | is_packed(byte));
        (!is_data).then_some((text, encoded))
    }

    pub fn utf8(with_mark: bool) -> Self {
        Self { mark: with_mark.then_some(UTF_8) }
    }

    pub fn has_mark(self) -> bool {
        self.mark.is_some()
    }

    pub fn is_utf16(self) -> bool {
        self.mark.is_some_and(|encoding| encoding != UTF_8)
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self.mark {
            Some(encoding) if encoding == UTF_16LE => units().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units().flat_map(u16::to_be_bytes).collect(),
            Some(_) => ["\u{feff}", text].concat().into_bytes(),
            None => text.into(),
        }
    }
}

/// The line ending that a text uses, judged by its first line.
pub fn line_ending(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// Both count from 1; columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Turns byte offsets into positions. Ascending offsets cost one pass over the text in all.
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, position: Position { line: 1, column: 1 } }
    }

    pub fn position(&mut self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        if offset < self.offset {
            let line_start = memchr::memrchr(b'\n', &self.text[..offset]).map_or(0, |end| end + 1);
            let line = self.position.line
                - memchr::memchr_iter(b'\n', &self.text[line_start..self.offset]).count() as u32;
            (self.offset, self.position) = (line_start, Position { line, column: 1 });
        }
        let mut passed = &self.text[self.offset..offset];
        if let Some(last_break) = memchr::memrchr(b'\n', passed) {
            self.position.line += memchr::memchr_iter(b'\n', passed).count() as u32;
            self.position.column = 1;
            passed = &passed[last_break + 1..];
        }
        self.position.column += count_characters(passed) as u32;
        self.offset = offset;
        self.position
    }
}

pub fn count_characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// At most `limit` characters, with an ellipsis where the rest was.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// The known name that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = shorten(name, 100).to_lowercase();
    known
        .into_iter()
        .map(|other| (strsim::normalized_damerau_levenshtein(&name, &other.to_lowercase()), other))
        .filter(|(likeness, _)| *likeness >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))
        .map(|(_, other)| other)
}

/// A remedy for an unknown name: the closest known one, or else a list of them.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(name, known.iter().copied()) {
        Some(other) => format!("did you mean `{other}`?"),
        None if known.is_empty() => "none is defined".to_owned(),
        None if known.len() > LISTED => format!("use one of: {}, …", known[..LISTED].join(", ")),
        None => format!("use one of: {}", known.join(", ")),
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    hex(&<sha2::Sha256 as sha2::Digest>::digest(bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Text that cannot steer a terminal: control characters but line breaks and tabs are shown escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    text.replace("\r\n", "\n").chars().map(shown).collect::<String>().into()
}

pub fn base_name(path: &str) -> &str {
    memchr::memrchr(b'/', path.as_bytes()).map_or(path, |slash| &path[slash + 1..])
}

/// Empty at the root.
pub fn dir_name(path: &str) -> &str {
    memchr::memrchr(b'/', path.as_bytes()).map_or("", |slash| &path[..slash])
}

/// A path from the root, for one that is written from `folder`. The root itself is empty.
pub fn resolve_path(path: &str, folder: &str) -> String {
    let from = if path.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in from.split('/').chain(path.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        match (part, parts.last()) {
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The base name without its last extension. A leading dot starts no extension.
pub fn stem(path: &str) -> &str {
    let name = base_name(path);
    name.rfind('.').filter(|&dot| dot > 0).map_or(name, |dot| &name[..dot])
}

pub fn extension(path: &str) -> &str {
    base_name(path).get(stem(path).len() + 1..).unwrap_or_default()
}

/// A URL without its user name and password.
pub fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let authority = rest.split('/').next().unwrap_or(rest);
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

/// A path or JSON pointer, then each shorter one that it lies under.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| Some(path.rsplit_once('/')?.0))
}

/// Trimmed, with one space for each run of white space.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Like `single_spaced`, with control characters counting as white space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
