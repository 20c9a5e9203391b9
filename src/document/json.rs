//! JSON, and JSON with comments.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::de::IgnoredAny;

use super::builder::{MapEntry, StoreBuilder};
use super::store::NodeId;
use super::{MAX_DEPTH, SyntaxError, Tree};

/// With comments and trailing commas, this is what editors accept in `tsconfig.json` and the like.
const TOKENS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

fn parse(text: &str) -> Result<Tree, SyntaxError> {
    serde_json::from_str(text).map_err(|error| explain(text, &error))
}

fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    let error = SyntaxError::at_position(text, error.line(), error.column(), &error.to_string());
    if error.message == "recursion limit exceeded" { SyntaxError::too_deep(error.offset) } else { error }
}

pub fn read_strict(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        let mut error = explain(text, &error);
        // Only when it builds a tree does serde_json name the commonest mistake.
        let (before, after) = text.split_at(error.offset);
        if before.trim_end().ends_with(',') && after.starts_with([']', '}']) {
            "trailing comma".clone_into(&mut error.message);
        }
        return Err(error);
    }
    read(text, builder)
}

pub fn read(text: &str, builder: &mut StoreBuilder) -> Result<NodeId, SyntaxError> {
    let mut parser =
        JsonParser { scanner: Scanner::new(text, &TOKENS), builder, items: Vec::new(), entries: Vec::new() };
    let Some(first) = parser.token()? else { return Ok(parser.builder.value(0..0, ())) };
    let root = parser.value(Some(first), 0)?;
    match parser.token()? {
        None => Ok(root),
        Some(_) => Err(parser.mistake("Text cannot contain more than one JSON value")),
    }
}

struct JsonParser<'a, 'b> {
    scanner: Scanner<'a>,
    builder: &'b mut StoreBuilder,
    /// The children of the collections that are open.
    items: Vec<NodeId>,
    entries: Vec<MapEntry>,
}

impl<'a> JsonParser<'a, '_> {
    fn token(&mut self) -> Result<Option<Token<'a>>, SyntaxError> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(SyntaxError::new(error.range().start, error.kind().to_string())),
            }
        }
    }

    fn range(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn mistake(&self, message: &str) -> SyntaxError {
        SyntaxError::new(self.scanner.token_start(), message)
    }

    fn value(&mut self, token: Option<Token<'a>>, depth: usize) -> Result<NodeId, SyntaxError> {
        let range = self.range();
        Ok(match token {
            Some(Token::Null) => self.builder.value(range, ()),
            Some(Token::Boolean(flag)) => self.builder.value(range, flag),
            Some(Token::String(text)) => self.builder.text(range, &text),
            Some(Token::Number(digits)) => {
                let number = parse(digits).map_err(|error| self.mistake(&error.message))?;
                self.builder.value(range, number)
            }
            Some(Token::OpenBracket | Token::OpenBrace) if depth >= MAX_DEPTH => {
                return Err(SyntaxError::too_deep(range.start));
            }
            Some(Token::OpenBracket) => self.list(range.start, depth + 1)?,
            Some(Token::OpenBrace) => self.map(range.start, depth + 1)?,
            _ => return Err(self.mistake("Expected a value")),
        })
    }

    fn list(&mut self, start: usize, depth: usize) -> Result<NodeId, SyntaxError> {
        let (first, mut token) = (self.items.len(), self.token()?);
        while token != Some(Token::CloseBracket) {
            let item = self.value(token, depth)?;
            self.items.push(item);
            token = self.after_comma(&Token::CloseBracket)?;
        }
        let list = self.builder.list(start..self.range().end, &self.items[first..]);
        self.items.truncate(first);
        Ok(list)
    }

    fn map(&mut self, start: usize, depth: usize) -> Result<NodeId, SyntaxError> {
        let (first, mut token) = (self.entries.len(), self.token()?);
        while token != Some(Token::CloseBrace) {
            let Some(Token::String(name)) = token else {
                return Err(self.mistake("Expected a key in double quotes"));
            };
            let key = self.builder.text(self.range(), &name);
            if self.token()? != Some(Token::Colon) {
                return Err(self.mistake("Expected colon after the key"));
            }
            let value = self.token().and_then(|token| self.value(token, depth))?;
            self.entries.push((key, value));
            token = self.after_comma(&Token::CloseBrace)?;
        }
        let map = self.builder.map(start..self.range().end, &self.entries[first..]);
        self.entries.truncate(first);
        Ok(map)
    }

    /// The first token of the next child, or the closing bracket.
    fn after_comma(&mut self, closing: &Token) -> Result<Option<Token<'a>>, SyntaxError> {
        let end = self.range().end;
        match self.token()? {
            Some(Token::Comma) => self.token(),
            Some(token) if token == *closing => Ok(Some(token)),
            _ => Err(SyntaxError::new(end, format!("Expected comma or `{}`", closing.as_str()))),
        }
    }
}
