//! The tokens of a source, which tell what its syntax tree leaves out: where brackets and operators stand.

use std::ops::Range;

use minijinja::Error;
use minijinja::machinery::{self, Token};
use minijinja::syntax::SyntaxConfig;

use crate::template::failure;

/// minijinja goes one call deeper for each operator of a chain, and for each `elif`.
const MAX_OPERATORS: usize = 1_000;

/// The operators inside one pair of brackets since the last comma, and the most before any comma.
#[derive(Default, Clone, Copy)]
struct Chain {
    operators: usize,
    earlier: usize,
}

impl Chain {
    fn longest(self) -> usize {
        self.operators.max(self.earlier)
    }
}

pub struct Tokens<'s>(Vec<(Token<'s>, Range<usize>)>);

impl<'s> Tokens<'s> {
    /// Stops at a mistake, which the parser then describes.
    pub fn of(source: &'s str, is_expression: bool, syntax: SyntaxConfig) -> Result<Self, Error> {
        let (mut tokens, mut branches, mut open) = (Vec::new(), 0, vec![Chain::default()]);
        for (token, span) in machinery::tokenize(source, is_expression, syntax).map_while(Result::ok) {
            let last = open.len() - 1;
            match token {
                Token::VariableStart | Token::BlockStart => open = vec![Chain::default()],
                Token::Comma => open[last] = Chain { operators: 0, earlier: open[last].longest() },
                Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                    open[last].operators += 1;
                    open.push(Chain::default());
                }
                Token::ParenClose | Token::BracketClose | Token::BraceClose if last > 0 => {
                    open[last - 1].operators += open[last].longest();
                    open.pop();
                }
                Token::Ident("elif") => branches += 1,
                Token::Ident("and" | "or" | "not" | "if" | "is" | "in") => open[last].operators += 1,
                Token::Ident(_) | Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Float(_) => {}
                _ => open[last].operators += 1,
            }
            if branches.max(open.iter().map(|chain| chain.operators).sum()) > MAX_OPERATORS {
                return Err(failure(format!(
                    "it has more than the limit of {MAX_OPERATORS} operators in a row"
                )));
            }
            tokens.push((token, span.start_offset as usize..span.end_offset as usize));
        }
        Ok(Self(tokens))
    }

    fn index_from(&self, offset: usize) -> usize {
        self.0.partition_point(|(_, range)| range.start < offset)
    }

    pub fn next_from(&self, offset: usize) -> Option<(&Token<'s>, Range<usize>)> {
        self.0.get(self.index_from(offset)).map(|(token, range)| (token, range.clone()))
    }

    /// The operator that follows an operand, beyond any brackets around that.
    pub fn operator_after(&self, offset: usize) -> Range<usize> {
        let found =
            self.0[self.index_from(offset)..].iter().find(|(token, _)| !matches!(token, Token::ParenClose));
        found.map_or(offset..offset, |(_, range)| range.clone())
    }

    /// Where the `not` or minus sign before an operand starts.
    pub fn operator_before(&self, offset: usize) -> usize {
        let found =
            self.0[..self.index_from(offset)].iter().rfind(|(token, _)| !matches!(token, Token::ParenOpen));
        found.map_or(offset, |(_, range)| range.start)
    }

    /// The start of each statement, and the end of the source, with the bytes of plain text since the one before.
    pub fn plain_text_before_tags(&self, end: usize) -> Vec<(usize, usize)> {
        // minijinja's own charge covers less than this.
        const NOTABLE_BYTES: usize = 8;
        let (mut places, mut bytes) = (Vec::new(), 0);
        for (index, (token, _)) in self.0.iter().enumerate() {
            match (token, self.0.get(index + 1)) {
                (Token::TemplateData(text), _) => bytes += text.len(),
                (Token::BlockStart, Some((_, keyword))) => {
                    places.push((keyword.start, std::mem::take(&mut bytes)))
                }
                _ => {}
            }
        }
        places.push((end, bytes));
        places.retain(|&(_, bytes)| bytes > NOTABLE_BYTES);
        places
    }

    /// The range, from as far back as the brackets open that it closes.
    pub fn balanced(&self, range: Range<usize>) -> Range<usize> {
        let (first, end) = (self.index_from(range.start), self.index_from(range.end));
        let (mut depth, mut unopened) = (0_usize, 0);
        for (token, _) in &self.0[first..end] {
            match token {
                Token::ParenOpen => depth += 1,
                Token::ParenClose if depth == 0 => unopened += 1,
                Token::ParenClose => depth -= 1,
                _ => {}
            }
        }
        self.0.get(first.saturating_sub(unopened)).map_or(range.start, |(_, token)| token.start)..range.end
    }
}
