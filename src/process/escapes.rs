//! Reads a text with one kind of escape undone, and maps what is found there back to the text.
//!
//! Programs differ in which characters they escape, so the spellings of a secret cannot be listed.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

type Undo = fn(&str) -> Vec<u8>;

struct Scheme {
    escape: Regex,
    undo: Undo,
}

static SCHEMES: LazyLock<Vec<Scheme>> = LazyLock::new(|| {
    let schemes: [(&str, Undo); 4] = [
        // What wrapping, colouring and UTF-16 put between the characters.
        (r"(?:[\r\n][ \t]*|\\[rn]|\x00|\x1b\[[0-9;]*[a-zA-Z])+", |_| Vec::new()),
        ("%[0-9a-fA-F]{2}", |escape| percent_encoding::percent_decode_str(escape).collect()),
        (r#"(?:\\u[0-9a-fA-F]{4})+|\\x[0-9a-fA-F]{2}|\\[0-3][0-7]{2}|\\[ -~]|'\\''|'"'"'"#, undo_backslash),
        ("&(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});", undo_entity),
    ];
    let compile =
        |(pattern, undo)| Scheme { escape: Regex::new(pattern).expect("the pattern is valid"), undo };
    schemes.into_iter().map(compile).collect()
});

/// As JSON, Python, C and shells write them.
fn undo_backslash(escape: &str) -> Vec<u8> {
    let byte = |digits, radix| u8::from_str_radix(digits, radix).into_iter().collect();
    match escape.as_bytes() {
        [b'\'', ..] => b"'".to_vec(),
        [_, b'n'] => b"\n".to_vec(),
        [_, b'r'] => b"\r".to_vec(),
        [_, b't'] => b"\t".to_vec(),
        [_, other] => vec![*other],
        [_, b'x', ..] => byte(&escape[2..], 16),
        [_, b'u', ..] => {
            let units = escape.split("\\u").filter_map(|digits| u16::from_str_radix(digits, 16).ok());
            String::from_utf16_lossy(&units.collect::<Vec<_>>()).into_bytes()
        }
        _ => byte(&escape[1..], 8),
    }
}

fn undo_entity(escape: &str) -> Vec<u8> {
    let character = match &escape[1..escape.len() - 1] {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        name => match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok().and_then(char::from_u32),
            None => name[1..].parse().ok().and_then(char::from_u32),
        },
    };
    character.map(String::from).unwrap_or_default().into_bytes()
}

pub(super) struct Unescaped {
    pub bytes: Vec<u8>,
    /// Where each escape's meaning lies in `bytes`, and where the escape lay in the text.
    escapes: Vec<(Range<usize>, Range<usize>)>,
}

impl Unescaped {
    /// One reading for each kind of escape that the text holds.
    pub fn readings(text: &str) -> impl Iterator<Item = Self> {
        SCHEMES.iter().filter(|scheme| scheme.escape.is_match(text)).map(|scheme| Self::by(scheme, text))
    }

    fn by(scheme: &Scheme, text: &str) -> Self {
        let (mut bytes, mut escapes, mut done) = (Vec::with_capacity(text.len()), Vec::new(), 0);
        for escape in scheme.escape.find_iter(text) {
            bytes.extend(&text.as_bytes()[done..escape.start()]);
            let start = bytes.len();
            bytes.extend((scheme.undo)(escape.as_str()));
            escapes.push((start..bytes.len(), escape.range()));
            done = escape.end();
        }
        bytes.extend(&text.as_bytes()[done..]);
        Self { bytes, escapes }
    }

    /// The part of the text that a part of `bytes` came from.
    pub fn source_of(&self, found: Range<usize>) -> Range<usize> {
        self.source_of_byte(found.start).start..self.source_of_byte(found.end - 1).end
    }

    fn source_of_byte(&self, at: usize) -> Range<usize> {
        let start = match self.escapes[..self.escapes.partition_point(|(own, _)| own.start <= at)].last() {
            Some((own, source)) if at < own.end => return source.clone(),
            Some((own, source)) => source.end + at - own.end,
            None => at,
        };
        start..start + 1
    }
}
