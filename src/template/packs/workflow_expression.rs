//! Which contexts can supply the text that a `${{ }}` of GitHub Actions is replaced with.

use std::iter::Peekable;
use std::vec::IntoIter;

/// GitHub refuses an expression that is nested more deeply.
const MAX_DEPTH: usize = 50;
/// These give a boolean or a digest, whatever they are given.
const OPAQUE_FUNCTIONS: [&str; 4] = ["contains", "startswith", "endswith", "hashfiles"];

/// A context's path in lower case, with `*` for any index.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct ContextUse {
    pub steps: Vec<String>,
    /// It passes through `toJSON`, so all below it is printed too.
    pub is_dumped: bool,
}

#[derive(PartialEq, Eq)]
enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
    Comparison,
    And,
    Or,
    Symbol(char),
}

/// The contexts of each expression in a text, with the offset of that expression.
pub(super) fn printed_contexts(text: &str) -> Vec<(usize, ContextUse)> {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some((before, inside)) = rest.split_once("${{") {
        let offset = text.len() - rest.len() + before.len();
        let (tokens, after) = tokens(inside);
        let mut parser = ExpressionParser { tokens: tokens.into_iter().peekable(), depth: 0 };
        found.extend(parser.alternatives().into_iter().map(|context| (offset, context)));
        rest = after;
    }
    found
}

/// The tokens up to `}}`, and the text after it.
fn tokens(mut text: &str) -> (Vec<Token<'_>>, &str) {
    let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '-' | '*');
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return (tokens, text) };
        let (token, length) = match text.get(..2).unwrap_or_default() {
            "}}" => return (tokens, &text[2..]),
            "&&" => (Token::And, 2),
            "||" => (Token::Or, 2),
            "==" | "!=" | "<=" | ">=" => (Token::Comparison, 2),
            _ if first == '<' || first == '>' => (Token::Comparison, 1),
            _ if first == '\'' => {
                let inner = text[1..].split('\'').next().unwrap_or_default();
                (Token::Text(inner), (inner.len() + 2).min(text.len()))
            }
            _ if is_word(first) => {
                let length = text.find(|character| !is_word(character)).unwrap_or(text.len());
                (Token::Word(&text[..length]), length)
            }
            _ => (Token::Symbol(first), first.len_utf8()),
        };
        // Two quotes stand for one, so what looks like a second text continues the first.
        if !matches!((tokens.last(), &token), (Some(Token::Text(_)), Token::Text(_))) {
            tokens.push(token);
        }
        text = &text[length..];
    }
}

struct ExpressionParser<'a> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    depth: usize,
}

impl<'a> ExpressionParser<'a> {
    fn take(&mut self, token: &Token<'a>) -> bool {
        self.tokens.next_if_eq(token).is_some()
    }

    fn alternatives(&mut self) -> Vec<ContextUse> {
        if self.depth == MAX_DEPTH {
            return Vec::new();
        }
        self.depth += 1;
        let mut contexts = self.conjunction();
        while self.take(&Token::Or) {
            contexts.extend(self.conjunction());
        }
        self.depth -= 1;
        contexts
    }

    /// What stands before `&&` is the result only if it is empty.
    fn conjunction(&mut self) -> Vec<ContextUse> {
        let mut contexts = self.comparison();
        while self.take(&Token::And) {
            contexts = self.comparison();
        }
        contexts
    }

    fn comparison(&mut self) -> Vec<ContextUse> {
        let mut contexts = self.operand();
        while self.take(&Token::Comparison) {
            self.operand();
            contexts.clear();
        }
        contexts
    }

    fn operand(&mut self) -> Vec<ContextUse> {
        let mut is_negated = false;
        while self.take(&Token::Symbol('!')) {
            is_negated = true;
        }
        let contexts = match self.tokens.next() {
            Some(Token::Symbol('(')) => {
                let inner = self.arguments().concat();
                self.members();
                inner
            }
            Some(Token::Word(name)) if self.take(&Token::Symbol('(')) => self.call(&name.to_lowercase()),
            Some(Token::Word(name)) => {
                let steps = std::iter::once(name.to_lowercase()).chain(self.members()).collect();
                vec![ContextUse { steps, is_dumped: false }]
            }
            _ => Vec::new(),
        };
        if is_negated { Vec::new() } else { contexts }
    }

    fn call(&mut self, function: &str) -> Vec<ContextUse> {
        let arguments = self.arguments();
        self.members();
        let count = arguments.len();
        // `case` takes pairs of a condition and a result, then a default.
        let is_result = |at: usize| function != "case" || at % 2 == 1 || at + 1 == count;
        let is_printed = |at: usize| is_result(at) && !OPAQUE_FUNCTIONS.contains(&function);
        let printed = arguments.into_iter().enumerate().filter(|(at, _)| is_printed(*at));
        (printed.flat_map(|(_, contexts)| contexts))
            .map(|context| ContextUse { is_dumped: context.is_dumped || function == "tojson", ..context })
            .collect()
    }

    /// Up to and including the closing bracket.
    fn arguments(&mut self) -> Vec<Vec<ContextUse>> {
        let mut arguments = Vec::new();
        while !self.take(&Token::Symbol(')')) {
            arguments.push(self.alternatives());
            if !self.take(&Token::Symbol(',')) {
                self.take(&Token::Symbol(')'));
                break;
            }
        }
        arguments
    }

    fn members(&mut self) -> Vec<String> {
        let mut steps = Vec::new();
        loop {
            if self.take(&Token::Symbol('.')) {
                let Some(Token::Word(name)) = self.tokens.next() else { return steps };
                steps.push(name.to_lowercase());
            } else if self.take(&Token::Symbol('[')) {
                steps.push(match self.tokens.peek() {
                    Some(Token::Text(name)) => name.to_lowercase(),
                    _ => "*".to_owned(),
                });
                self.alternatives();
                self.take(&Token::Symbol(']'));
            } else {
                return steps;
            }
        }
    }
}
