//! The search language, which is Obsidian's.

use regex::bytes::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

const MAX_QUERY_CHARACTERS: usize = 1_000;
const MAX_NESTING: usize = 16;

/// Obsidian has these too. Searching for them as text would give a wrong answer quietly.
const UNSUPPORTED: [&str; 8] =
    ["line", "block", "section", "task", "task-todo", "task-done", "match-case", "ignore-case"];

/// Where a term is looked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    /// The note's text or its name.
    Anywhere,
    Content,
    File,
    Path,
    Tag,
}

#[derive(Debug)]
pub struct Term {
    pub field: Field,
    pub pattern: Regex,
    /// It is not negated, so a match of it is a reason for the note to be found.
    pub wanted: bool,
}

#[derive(Debug)]
enum Node {
    Term(usize),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
}

#[derive(Debug)]
pub struct Query {
    terms: Vec<Term>,
    root: Node,
}

impl Query {
    pub fn parse(text: &str) -> Result<Self> {
        if text.chars().nth(MAX_QUERY_CHARACTERS).is_some() {
            return Err(invalid(&format!("is longer than {MAX_QUERY_CHARACTERS} characters")));
        }
        let text = text.replace(['“', '”'], "\"");
        let mut parser = Parser { rest: &text, terms: Vec::new() };
        let root = parser.alternatives(Scope { field: Field::Anywhere, wanted: true, depth: 0 })?;
        if !parser.rest.is_empty() {
            return Err(invalid("has a `)` that closes nothing"));
        }
        Ok(Self { terms: parser.terms, root })
    }

    pub fn wanted_terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| term.wanted)
    }

    /// Whether a note matches, or `None` if that depends on a term that `holds` cannot judge.
    pub fn judge(&self, holds: &impl Fn(&Term) -> Option<bool>) -> Option<bool> {
        self.judge_node(&self.root, holds)
    }

    fn judge_node(&self, node: &Node, holds: &impl Fn(&Term) -> Option<bool>) -> Option<bool> {
        let (parts, deciding) = match node {
            Node::Term(index) => return holds(&self.terms[*index]),
            Node::Not(inner) => return self.judge_node(inner, holds).map(|held| !held),
            Node::All(parts) => (parts, false),
            Node::Any(parts) => (parts, true),
        };
        let mut verdict = Some(!deciding);
        for part in parts {
            match self.judge_node(part, holds) {
                Some(held) if held == deciding => return Some(deciding),
                Some(_) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

/// What the enclosing operators mean for a term.
#[derive(Clone, Copy)]
struct Scope {
    field: Field,
    wanted: bool,
    depth: usize,
}

struct Parser<'a> {
    rest: &'a str,
    terms: Vec<Term>,
}

impl<'a> Parser<'a> {
    fn alternatives(&mut self, scope: Scope) -> Result<Node> {
        let mut alternatives = vec![self.sequence(scope)?];
        while self.next_word() == "OR" {
            self.take("OR");
            alternatives.push(self.sequence(scope)?);
        }
        Ok(Node::Any(alternatives))
    }

    fn sequence(&mut self, scope: Scope) -> Result<Node> {
        let mut parts = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            if self.rest.is_empty() || self.rest.starts_with(')') || self.next_word() == "OR" {
                break;
            }
            if self.next_word() == "AND" {
                self.take("AND");
            } else {
                parts.push(self.operand(scope)?);
            }
        }
        if parts.is_empty() { Err(invalid("lacks a word to search for")) } else { Ok(Node::All(parts)) }
    }

    fn operand(&mut self, outer: Scope) -> Result<Node> {
        let scope = Scope { depth: outer.depth + 1, ..outer };
        if scope.depth > MAX_NESTING {
            return Err(invalid(&format!("is nested more than {MAX_NESTING} deep")));
        }
        // A lone dash is text, and so is an option such as `--force`.
        if self
            .rest
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|next: char| !next.is_whitespace() && !"-)".contains(next)))
        {
            self.take("-");
            return Ok(Node::Not(self.operand(Scope { wanted: !scope.wanted, ..scope })?.into()));
        }
        if self.take("(") {
            let inner = self.alternatives(scope)?;
            return if self.take(")") { Ok(inner) } else { Err(invalid("has a `(` that is never closed")) };
        }
        if let Some(field) = self.operator()? {
            return self.operand(Scope { field, ..scope });
        }
        let source = self.pattern(scope.field)?;
        let pattern = RegexBuilder::new(&source).case_insensitive(true).multi_line(true).crlf(true).build();
        let pattern =
            pattern.map_err(|error| invalid(&format!("has a pattern that cannot be used: {error}")))?;
        self.terms.push(Term { field: scope.field, pattern, wanted: scope.wanted });
        Ok(Node::Term(self.terms.len() - 1))
    }

    fn operator(&mut self) -> Result<Option<Field>> {
        let Some((name, _)) = self.next_word().split_once(':') else { return Ok(None) };
        let field = match name.to_lowercase().as_str() {
            "content" => Field::Content,
            "file" => Field::File,
            "path" => Field::Path,
            "tag" => Field::Tag,
            other if UNSUPPORTED.contains(&other) => {
                return Err(invalid(&format!("uses `{other}:`, which overseer lacks")));
            }
            _ => return Ok(None),
        };
        self.rest = self.rest[name.len() + 1..].trim_start();
        Ok(Some(field))
    }

    /// A word, a "phrase" or a /regular expression/, as the source of a regular expression.
    fn pattern(&mut self, field: Field) -> Result<String> {
        if let Some(expression) = self.regular_expression() {
            return Ok(expression.to_owned());
        }
        let text = if self.take("\"") { self.phrase()? } else { self.word().to_owned() };
        let text =
            if field == Field::Tag { text.trim_start_matches('#').trim_end_matches('/') } else { &text };
        if text.trim().is_empty() {
            return Err(invalid("lacks a word to search for"));
        }
        // A phrase may be wrapped over lines, and macOS stores accents apart from their letters.
        let literal =
            |text: String| text.split_whitespace().map(regex::escape).collect::<Vec<_>>().join(r"\s+");
        let (composed, decomposed) = (literal(text.nfc().collect()), literal(text.nfd().collect()));
        Ok(if composed == decomposed { composed } else { format!("{composed}|{decomposed}") })
    }

    /// `/etc/hosts` is a word, because its second slash does not end it.
    fn regular_expression(&mut self) -> Option<&'a str> {
        let inner = self.rest.strip_prefix('/')?;
        let (expression, rest) = split_at_unescaped(inner, '/')?;
        let ends_here = rest.chars().next().is_none_or(|next| next.is_whitespace() || next == ')');
        (ends_here && !expression.is_empty()).then(|| {
            self.rest = rest;
            expression
        })
    }

    fn phrase(&mut self) -> Result<String> {
        let (phrase, rest) =
            split_at_unescaped(self.rest, '"').ok_or_else(|| invalid("has a `\"` that is never closed"))?;
        self.rest = rest;
        Ok(phrase.replace("\\\"", "\""))
    }

    fn word(&mut self) -> &'a str {
        let word = self.next_word();
        self.rest = &self.rest[word.len()..];
        word
    }

    /// Up to a space, or to a `)` that the word did not open: `main()` is one word.
    fn next_word(&self) -> &'a str {
        let mut open = 0;
        let ends = |character: char| {
            open += i32::from(character == '(') - i32::from(character == ')');
            character.is_whitespace() || open < 0
        };
        &self.rest[..self.rest.find(ends).unwrap_or(self.rest.len())]
    }

    fn take(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }
}

fn split_at_unescaped(text: &str, delimiter: char) -> Option<(&str, &str)> {
    let mut escaped = false;
    text.split_once(|character| {
        let ends = character == delimiter && !escaped;
        escaped = character == '\\' && !escaped;
        ends
    })
}

fn invalid(fault: &str) -> Error {
    Error::invalid_input(format!("the query {fault}"))
        .with_help("write words, \"a phrase\", -word, OR, (groups), /patterns/, tag:, path:, file: or content:; quote anything meant as text")
}
