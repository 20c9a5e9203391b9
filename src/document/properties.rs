//! Java properties, as `java.util.Properties` reads them.

use std::iter::Peekable;
use std::str::CharIndices;

use super::SyntaxError;
use super::builder::StoreBuilder;
use super::store::NodeId;

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut cursor = Cursor { characters: text.char_indices().peekable(), length: text.len() };
    let mut entries = Vec::new();
    loop {
        cursor.skip(|character| is_blank(character) || is_break(character));
        match cursor.characters.peek() {
            None => return Ok(builder.map(0..text.len(), &entries)),
            Some((_, '#' | '!')) => cursor.skip(|character| !is_break(character)),
            Some(&(key_start, _)) => {
                let key = cursor.read(|character| is_blank(character) || is_separator(character))?;
                let key_range = key_start..cursor.offset();
                cursor.skip(is_blank);
                cursor.characters.next_if(|&(_, character)| is_separator(character));
                cursor.skip(is_blank);
                let start = cursor.offset();
                let value = cursor.read(|_| false)?;
                entries.push((builder.text(key_range, &key), builder.text(start..cursor.offset(), &value)));
            }
        }
    }
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\u{c}')
}

fn is_break(character: char) -> bool {
    matches!(character, '\r' | '\n')
}

fn is_separator(character: char) -> bool {
    matches!(character, '=' | ':')
}

struct Cursor<'a> {
    characters: Peekable<CharIndices<'a>>,
    length: usize,
}

impl Cursor<'_> {
    fn offset(&mut self) -> usize {
        self.characters.peek().map_or(self.length, |&(at, _)| at)
    }

    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        while self.characters.next_if(|&(_, character)| skipped(character)).is_some() {}
    }

    /// Text up to a stop or the end of the logical line. Escapes name UTF-16 units, so it is built in those.
    fn read(&mut self, stops: impl Fn(char) -> bool) -> Result<String, SyntaxError> {
        let mut units = Vec::new();
        while let Some((at, character)) =
            self.characters.next_if(|&(_, next)| !stops(next) && !is_break(next))
        {
            if character != '\\' {
                units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
                continue;
            }
            match self.characters.next().map(|(_, escaped)| escaped) {
                None => {}
                Some(ending @ ('\r' | '\n')) => {
                    self.characters.next_if(|&(_, next)| ending == '\r' && next == '\n');
                    self.skip(is_blank);
                }
                Some('u') => units.push(self.code_unit(at)?),
                Some('t') => units.push(0x9),
                Some('n') => units.push(0xa),
                Some('f') => units.push(0xc),
                Some('r') => units.push(0xd),
                Some(other) => units.extend_from_slice(other.encode_utf16(&mut [0; 2])),
            }
        }
        Ok(String::from_utf16_lossy(&units))
    }

    fn code_unit(&mut self, escape: usize) -> Result<u16, SyntaxError> {
        (0..4)
            .try_fold(0, |unit, _| Some(unit * 16 + self.characters.next()?.1.to_digit(16)? as u16))
            .ok_or_else(|| SyntaxError::new(escape, r"`\u` needs four hex digits; write a backslash as `\\`"))
    }
}
