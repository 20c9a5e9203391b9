//! Cuts a large TOML text into pieces that parse alone, since the parser takes forty times what it is given.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::document::SyntaxError;

/// A text up to this size is one piece, and so is this much of one table.
const PIECE_BYTES: usize = 256 << 10;
/// A value cannot be cut.
const MAX_ITEMS: usize = 100_000;

pub struct Piece {
    pub range: Range<usize>,
    /// If it goes on with a table: that table's header, written so as to open no new item of an array.
    pub header: String,
}

/// Calls `visit` for each table in turn, and for each stretch of a long one.
pub fn each(text: &str, mut visit: impl FnMut(Piece) -> Result<(), SyntaxError>) -> Result<(), SyntaxError> {
    if text.len() <= PIECE_BYTES {
        return visit(Piece { range: 0..text.len(), header: String::new() });
    }
    let (mut start, mut depth, mut items) = (0, 0_usize, 0);
    let (mut starts_line, mut in_header) = (true, false);
    let (mut name, mut header) = (0..0, String::new());
    for token in Source::new(text).lex() {
        let (kind, at) = (token.kind(), token.span().start());
        if matches!(kind, TokenKind::Whitespace | TokenKind::Comment) {
            continue;
        }
        if starts_line {
            in_header = kind == TokenKind::LeftSquareBracket;
            items = 0;
            if in_header || at - start > PIECE_BYTES {
                let goes_on = !in_header && !name.is_empty();
                let next = if goes_on { format!("[{}]\n", &text[name.clone()]) } else { String::new() };
                visit(Piece { range: start..at, header: std::mem::replace(&mut header, next) })?;
                start = at;
            }
        }
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            TokenKind::Comma if items == MAX_ITEMS => {
                return Err(SyntaxError::too_many(at, MAX_ITEMS, "items in one value"));
            }
            TokenKind::Comma => items += 1,
            _ => {}
        }
        if in_header && kind == TokenKind::LeftSquareBracket {
            name = at + 1..at + 1;
        } else if in_header && kind == TokenKind::RightSquareBracket {
            (name.end, in_header) = (at, false);
        }
        starts_line = depth == 0 && kind == TokenKind::Newline;
    }
    visit(Piece { range: start..text.len(), header })
}
