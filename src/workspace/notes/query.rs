//! The search language, which is Obsidian's.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::parts::Part;
use crate::error::{Error, Result};
use crate::pattern::{Pattern, Scanner};

const MAX_QUERY_CHARACTERS: usize = 1_000;
const MAX_NESTING: usize = 16;

/// Stands for the term that `[status]` and `task:""` leave out.
const ANYTHING: &str = ".*";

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
    pub part: Option<Part>,
    pattern: Pattern,
    /// It is not negated, so a match of it is a reason for the note to be found.
    pub wanted: bool,
}

// Parsing compiled the pattern, so using it cannot fail.
impl Term {
    pub fn is_in(&self, text: &str) -> bool {
        self.pattern.is_match(text) == Ok(true)
    }

    pub fn find_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> {
        self.pattern.find_all(text).into_iter().flatten()
    }
}

#[derive(Debug)]
pub enum Node {
    /// An index into the query's terms.
    Term(usize),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    /// Holds within some one part of the note.
    Within(Part, Box<Node>),
}

#[derive(Debug)]
pub struct Query {
    pub terms: Vec<Term>,
    pub root: Node,
    /// Rules terms out of a note in one pass, however many there are.
    pub scanner: Scanner,
}

impl Query {
    pub fn parse(text: &str) -> Result<Self> {
        if text.chars().nth(MAX_QUERY_CHARACTERS).is_some() {
            return Err(invalid(&format!("is longer than {MAX_QUERY_CHARACTERS} characters")));
        }
        let text = text.replace(['“', '”'], "\"");
        let mut parser = Parser { rest: &text, terms: Vec::new() };
        let root = parser.alternatives(&Scope {
            field: Field::Anywhere,
            part: None,
            match_case: false,
            wanted: true,
            depth: 0,
        })?;
        if !parser.rest.is_empty() {
            return Err(invalid("has a `)` that closes nothing"));
        }
        Ok(Self {
            scanner: Scanner::new(parser.terms.iter().map(|term| Some(&term.pattern))),
            terms: parser.terms,
            root,
        })
    }

    pub fn wanted_terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| term.wanted)
    }
}

/// What the enclosing operators mean for a term.
#[derive(Clone)]
struct Scope {
    field: Field,
    part: Option<Part>,
    match_case: bool,
    wanted: bool,
    depth: usize,
}

struct Parser<'a> {
    rest: &'a str,
    terms: Vec<Term>,
}

impl<'a> Parser<'a> {
    fn alternatives(&mut self, scope: &Scope) -> Result<Node> {
        let mut alternatives = vec![self.sequence(scope)?];
        while self.next_word() == "OR" {
            self.take("OR");
            alternatives.push(self.sequence(scope)?);
        }
        Ok(Node::Any(alternatives))
    }

    fn sequence(&mut self, scope: &Scope) -> Result<Node> {
        let mut parts = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            match self.next_word() {
                "" | "OR" => break,
                "AND" => drop(self.word()),
                _ => parts.push(self.operand(scope.clone())?),
            }
        }
        if parts.is_empty() { Err(invalid("lacks a word to search for")) } else { Ok(Node::All(parts)) }
    }

    fn operand(&mut self, mut scope: Scope) -> Result<Node> {
        scope.depth += 1;
        if scope.depth > MAX_NESTING {
            return Err(invalid(&format!("is nested more than {MAX_NESTING} deep")));
        }
        // A lone dash is text, and so is an option such as `--force`.
        if self.next_word().strip_prefix('-').is_some_and(|rest| rest.starts_with(|next| next != '-')) {
            self.take("-");
            return Ok(Node::Not(self.operand(Scope { wanted: !scope.wanted, ..scope })?.into()));
        }
        if self.take("(") {
            let inner = self.alternatives(&scope)?;
            return if self.take(")") { Ok(inner) } else { Err(invalid("has a `(` that is never closed")) };
        }
        if let Some(node) = self.property(&scope)? {
            return Ok(node);
        }
        if let Some(node) = self.operator(&scope)? {
            return Ok(node);
        }
        let source = self.pattern(&scope)?;
        self.term(&source, scope)
    }

    fn term(&mut self, source: &str, Scope { field, part, match_case, wanted, .. }: Scope) -> Result<Node> {
        let pattern = Pattern::new(&format!("{}{source}", if match_case { "" } else { "(?i)" }));
        let compiled = pattern.and_then(|pattern| pattern.is_match("").map(|_| pattern));
        let pattern =
            compiled.map_err(|error| invalid(&format!("has a pattern that cannot be used: {error}")))?;
        self.terms.push(Term { field, part, pattern, wanted });
        Ok(Node::Term(self.terms.len() - 1))
    }

    /// `[name]` or `[name:query]`. A `[[link]]` is a word.
    fn property(&mut self, outer: &Scope) -> Result<Option<Node>> {
        let bracketed = self.rest.strip_prefix('[').filter(|rest| rest.starts_with(char::is_alphabetic));
        let Some((inside, after)) = bracketed.and_then(|rest| rest.split_once(']')) else { return Ok(None) };
        let (name, value) = inside.split_once(':').unwrap_or((inside, ""));
        let part = Part::Property(name.trim().to_lowercase());
        let scope = Scope { field: Field::Content, part: Some(part.clone()), ..outer.clone() };
        self.rest = value.trim();
        let inner =
            if self.rest.is_empty() { self.term(ANYTHING, scope) } else { self.alternatives(&scope) }?;
        if !std::mem::replace(&mut self.rest, after).is_empty() {
            return Err(invalid("has a `)` that closes nothing"));
        }
        Ok(Some(Node::Within(part, inner.into())))
    }

    /// Anything else before a colon, as in a URL, is part of a word.
    fn operator(&mut self, outer: &Scope) -> Result<Option<Node>> {
        let Some((name, _)) = self.next_word().split_once(':') else { return Ok(None) };
        let (mut scope, mut part) = (outer.clone(), None);
        match name.to_lowercase().as_str() {
            "content" => scope.field = Field::Content,
            "file" => scope.field = Field::File,
            "path" => scope.field = Field::Path,
            "tag" => scope.field = Field::Tag,
            "match-case" => scope.match_case = true,
            "ignore-case" => scope.match_case = false,
            "line" => part = Some(Part::Line),
            "block" => part = Some(Part::Block),
            "section" => part = Some(Part::Section),
            "task" => part = Some(Part::Task { done: None }),
            "task-todo" => part = Some(Part::Task { done: Some(false) }),
            "task-done" => part = Some(Part::Task { done: Some(true) }),
            _ => return Ok(None),
        }
        self.rest = self.rest[name.len() + 1..].trim_start();
        Ok(Some(match part {
            Some(part) => Node::Within(
                part.clone(),
                self.operand(Scope { field: Field::Content, part: Some(part), ..scope })?.into(),
            ),
            None => self.operand(scope)?,
        }))
    }

    /// A word, a "phrase" or a /regular expression/, as the source of a regular expression.
    fn pattern(&mut self, scope: &Scope) -> Result<String> {
        if let Some(expression) = self.regular_expression() {
            return Ok(expression.to_owned());
        }
        let text = if self.take("\"") { self.phrase()? } else { self.word().to_owned() };
        let text = if scope.field == Field::Tag {
            text.trim_start_matches('#').trim_end_matches('/')
        } else {
            &text
        };
        if text.trim().is_empty() {
            return scope
                .part
                .as_ref()
                .map(|_| ANYTHING.to_owned())
                .ok_or_else(|| invalid("lacks a word to search for"));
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
        .with_help("write words, \"a phrase\", -word, OR, (groups), /patterns/, [property:value] or operators such as tag: and path:; quote anything meant as text")
}
