//! Four spellings that the specification forbids and libyaml, which most programs use, accepts.
//!
//! The parser is given a copy in which they are put right. Only a text that it has refused pays for this.

use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, StructureStyle};

/// Stands for a lone dash, whose value is then taken from the original.
pub const DASH_STAND_IN: &str = "_";

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    /// `[a, -, b]`
    LoneDash,
    /// A line between brackets that is indented with a tab.
    Tab,
    /// `"a"# comment`
    CrampedComment,
    /// `*alias: value`
    CrampedColon,
}

#[derive(Default)]
pub struct Repaired {
    pub text: String,
    /// The offsets of the spaces that the original lacks.
    added: Vec<usize>,
}

impl Repaired {
    /// `None` if the text has no such spelling.
    pub fn of(text: &str) -> Option<Self> {
        let suspects = suspects(text);
        if suspects.is_empty() {
            return None;
        }
        let slips = Self::without(text, &suspects).confirm(suspects);
        (!slips.is_empty()).then(|| Self::without(text, &slips))
    }

    /// The same place in the original.
    pub fn original(&self, offset: usize) -> usize {
        offset - self.added.partition_point(|&added| added < offset)
    }

    fn without(text: &str, slips: &[(usize, Slip)]) -> Self {
        let (mut repaired, mut done) = (Self::default(), 0);
        for &(at, slip) in slips {
            repaired.text.push_str(&text[done..at]);
            let replaces = matches!(slip, Slip::LoneDash | Slip::Tab);
            if !replaces {
                repaired.added.push(repaired.text.len());
            }
            repaired.text.push_str(if slip == Slip::LoneDash { DASH_STAND_IN } else { " " });
            done = at + usize::from(replaces);
        }
        repaired.text.push_str(&text[done..]);
        repaired
    }

    /// Drops the suspects that turn out to be part of a scalar, and tabs outside brackets.
    fn confirm(&self, suspects: Vec<(usize, Slip)>) -> Vec<(usize, Slip)> {
        let (mut suspects, mut slips) = (suspects.into_iter().peekable(), Vec::new());
        let (mut in_brackets, mut plain_end) = (Vec::new(), None);
        for (event, span) in
            Parser::new_from_str_with_options(&self.text, granit_parser::options! { emit_comments: false })
                .map_while(Result::ok)
        {
            let Range { start, end } = span.byte_range().unwrap_or_default();
            let (start, end) = (self.original(start), self.original(end));
            while let Some((at, slip)) = suspects.next_if(|&(at, _)| at < end) {
                let in_scalar = at >= start && matches!(event, Event::Scalar(..));
                let is_slip = match slip {
                    Slip::LoneDash => in_scalar && end - start == 1,
                    Slip::Tab => in_brackets.last() == Some(&true),
                    Slip::CrampedComment | Slip::CrampedColon => !in_scalar && plain_end != Some(at),
                };
                slips.extend(is_slip.then_some((at, slip)));
            }
            match event {
                Event::SequenceStart(style, ..) | Event::MappingStart(style, ..) => {
                    in_brackets.push(style == StructureStyle::Flow);
                }
                Event::SequenceEnd | Event::MappingEnd => drop(in_brackets.pop()),
                Event::Scalar(_, ScalarStyle::Plain, ..) => plain_end = Some(end),
                _ => {}
            }
        }
        slips
    }
}

fn suspects(text: &str) -> Vec<(usize, Slip)> {
    let (bytes, mut suspects) = (text.as_bytes(), Vec::new());
    let (mut word_start, mut is_indentation) = (0, true);
    for (at, &byte) in bytes.iter().enumerate() {
        let (word, next) = (&bytes[word_start..at], bytes.get(at + 1).copied().unwrap_or(b'\n'));
        let slip = match byte {
            b'-' if word.is_empty() && b",]}".contains(&next) => Some(Slip::LoneDash),
            b'\t' if is_indentation => Some(Slip::Tab),
            b'#' if ends_node(&bytes[..at], word) => Some(Slip::CrampedComment),
            b':' if word.starts_with(b"*") && next.is_ascii_whitespace() => Some(Slip::CrampedColon),
            _ => None,
        };
        suspects.extend(slip.map(|slip| (at, slip)));
        is_indentation = byte == b'\n' || is_indentation && matches!(byte, b' ' | b'\t');
        if byte.is_ascii_whitespace() || b"[{,".contains(&byte) {
            word_start = at + 1;
        }
    }
    suspects
}

/// A quote or bracket, or the header of a block scalar.
fn ends_node(before: &[u8], word: &[u8]) -> bool {
    before.last().is_some_and(|last| b"\"']}".contains(last))
        || matches!(word, [b'|' | b'>'] | [b'|' | b'>', b'-' | b'+'])
}
