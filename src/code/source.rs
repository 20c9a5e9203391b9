//! One parsed source file, and one walk of its tree for any number of patterns.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use ast_grep_core::AstGrep;
use ast_grep_core::matcher::MatcherExt;
use ast_grep_language::LanguageExt;
use rustc_hash::FxHashMap;
use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use super::found::{CodeMatch, Parsed, SyntaxNode};
use super::language::Language;
use super::pattern::{CodePattern, Compiled};

/// A tree takes some 30 times the memory of its text, and that of minified text several times more.
const MAX_BYTES: usize = 2 << 20;
const MAX_MINIFIED_BYTES: usize = 512 << 10;
/// Text whose lines are longer than this, on average, is minified.
const MINIFIED_LINE: usize = 500;
/// Comparing two nodes recurses, and a relation costs each node its depth.
const MAX_DEPTH: usize = 1000;
/// Recovery from errors can take quadratic time.
const MAX_TIME: Duration = Duration::from_secs(20);

/// The limit that a file exceeds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TooComplex {
    Large,
    Minified,
    Deep,
    Slow,
}

impl fmt::Display for TooComplex {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Large => write!(out, "it is larger than the limit of {} MiB for code", MAX_BYTES >> 20),
            Self::Minified => {
                write!(
                    out,
                    "it is larger than the limit of {} KiB for minified code",
                    MAX_MINIFIED_BYTES >> 10
                )
            }
            Self::Deep => write!(out, "its code is nested deeper than the limit of {MAX_DEPTH} levels"),
            Self::Slow => {
                write!(out, "parsing it took more than the limit of {} seconds", MAX_TIME.as_secs())
            }
        }
    }
}

pub struct SourceFile {
    language: Language,
    tree: AstGrep<Parsed>,
}

impl SourceFile {
    /// A syntax error is no failure: the tree holds all that could be read around it.
    pub fn parse(language: Language, text: &str) -> Result<Self, TooComplex> {
        if text.len() > MAX_BYTES {
            return Err(TooComplex::Large);
        }
        if text.len() > MAX_MINIFIED_BYTES && text.len() / text.lines().count() > MINIFIED_LINE {
            return Err(TooComplex::Minified);
        }
        // The grammars take a NUL for the end of the file, even in a comment or a string.
        let tree = parse_in_time(language, text.replace('\0', " ").as_bytes()).ok_or(TooComplex::Slow)?;
        if is_too_deep(&tree) {
            return Err(TooComplex::Deep);
        }
        Ok(Self {
            language,
            tree: AstGrep::doc(Parsed { src: text.to_owned(), lang: language.grammar(), tree }),
        })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn text(&self) -> &str {
        self.tree.source()
    }

    pub fn root(&self) -> SyntaxNode<'_> {
        self.tree.root()
    }

    pub fn parsed_wholly(&self) -> bool {
        !self.root().get_inner_node().has_error()
    }

    /// True of an empty file too. A `#!` line, PHP's tags and Python's docstrings count as comments.
    pub fn has_only_comments(&self) -> bool {
        let is_docstring = |node: &SyntaxNode| {
            self.language == Language::Python
                && node.kind() == "expression_statement"
                && node.children().all(|child| child.kind() == "string")
        };
        self.root().children().all(|node| {
            node.kind().ends_with("comment")
                || matches!(
                    &*node.kind(),
                    "hash_bang_line" | "shebang" | "shebang_directive" | "php_tag" | "php_end_tag"
                )
                || is_docstring(&node)
        })
    }

    /// The matches of each pattern, nested ones too, in the order of the text, from one walk.
    pub fn find_each(&self, patterns: &[&CodePattern]) -> Vec<Vec<CodeMatch<'_>>> {
        self.find_each_in(&self.root(), patterns)
    }

    /// Like [`Self::find_each`], among one node and those within it.
    pub fn find_each_in<'a>(
        &'a self,
        top: &SyntaxNode<'a>,
        patterns: &[&CodePattern],
    ) -> Vec<Vec<CodeMatch<'a>>> {
        let (mut by_kind, mut spots) =
            (FxHashMap::<u16, Vec<(usize, &Compiled)>>::default(), Some(Vec::new()));
        let is_whole = top.node_id() == self.root().node_id();
        for (index, pattern) in patterns.iter().enumerate() {
            let Some(compiled) = pattern.compiled(self.language) else { continue };
            // Searching the file's text for each of its nodes would take quadratic time.
            let own = if is_whole { compiled.required.spots(self.text()) } else { None };
            spots = spots.zip(own).map(|(all, own)| [all, own].concat());
            for &kind in &compiled.kinds {
                by_kind.entry(kind).or_default().push((index, compiled));
            }
        }
        let mut matches = vec![Vec::new(); patterns.len()];
        walk(top.get_inner_node(), spots, |node| {
            for (index, compiled) in by_kind.get(&node.kind_id()).into_iter().flatten() {
                matches[*index].extend(compiled.matcher.match_node(self.tree.adopt(node)).map(CodeMatch));
            }
        });
        matches
    }
}

fn parse_in_time(language: Language, text: &[u8]) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar().get_ts_language()).ok()?;
    let start = Instant::now();
    let mut in_time = |_: &ParseState| {
        if start.elapsed() < MAX_TIME { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut in_time);
    parser.parse_with_options(&mut |offset, _| text.get(offset..).unwrap_or_default(), None, Some(options))
}

/// Only a node with enough descendants can reach the limit, so few are visited.
fn is_too_deep(tree: &Tree) -> bool {
    let mut ahead = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = ahead.pop() {
        if depth > MAX_DEPTH {
            return true;
        }
        if depth + node.descendant_count() > MAX_DEPTH {
            ahead.extend(node.children(&mut node.walk()).map(|child| (child, depth + 1)));
        }
    }
    false
}

/// Visits nodes in the order of the text: all of them, or those that overlap one of the `spots`.
fn walk<'a>(
    top: tree_sitter::Node<'a>,
    mut spots: Option<Vec<Range<usize>>>,
    mut visit: impl FnMut(tree_sitter::Node<'a>),
) {
    if let Some(spots) = &mut spots {
        spots.sort_by_key(|spot| std::cmp::Reverse(spot.start));
    }
    let mut cursor = top.walk();
    loop {
        let node = cursor.node();
        let is_wanted = spots.as_mut().is_none_or(|ahead| {
            while ahead.pop_if(|spot| spot.end <= node.start_byte()).is_some() {}
            ahead.last().is_some_and(|spot| spot.start < node.end_byte())
        });
        if is_wanted {
            visit(node);
            if cursor.goto_first_child() {
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return;
            }
        }
    }
}
