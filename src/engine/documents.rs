//! Reads a large document once, however many passes, facts and calls of `load` ask for it in turn.

use std::hash::BuildHasher;
use std::sync::Mutex;

use super::shared::Shared;
use crate::document::{Document, Format, SyntaxError};
use crate::process::lock;

const LARGE_BYTES: usize = 2 << 20;

/// With its format and a hash of its text.
#[derive(Default)]
struct LastLarge {
    hasher: std::hash::RandomState,
    known: Mutex<Option<((Format, u64), Document)>>,
}

pub(super) fn read(shared: &Shared, format: Format, text: &str) -> Result<Document, SyntaxError> {
    if text.len() < LARGE_BYTES {
        return Document::read(format, text);
    }
    let last = shared.memo::<LastLarge>();
    let key = (format, last.hasher.hash_one(text));
    // Held while reading, so that threads do not all take a parser's working memory at once.
    let mut known = lock(&last.known);
    let document = match known.take().filter(|(other, _)| *other == key) {
        Some((_, document)) => document,
        None => Document::read(format, text)?,
    };
    *known = Some((key, document.clone()));
    Ok(document)
}
