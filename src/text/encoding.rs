//! Bytes to text and back.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
