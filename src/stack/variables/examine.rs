//! Finds the reads in one file, or says why some may have been missed.

use std::borrow::Cow;

use super::flow::{Need, Outcome};
use super::names::Naming;
use super::reading::{ActiveReader, Read, lead_of, reads_in};
use super::syntax::{self, text_of};
use super::table::{Embedding, VariableTable};
use crate::code::{Language, SourceFile, SyntaxNode};
use crate::stack::TablePattern;
use crate::text::Lines;

/// The arguments of Rust's macros are read as code, to this depth of macros within macros.
const MAX_MACRO_DEPTH: usize = 4;

#[derive(Default)]
pub struct Examined {
    pub reads: Vec<Read>,
    /// The line of a read that could not be made out, and the cause.
    pub doubt: Option<(u32, String)>,
}

pub struct Examiner<'a> {
    pub table: &'a VariableTable,
    pub is_ambient: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Examiner<'_> {
    pub fn code(&self, language: Language, text: &str, readers: &[ActiveReader]) -> Examined {
        if readers.is_empty() {
            return Examined::default();
        }
        let file = match SourceFile::parse(language, text) {
            Ok(file) => file,
            Err(limit) => return self.unread(text, &limit.to_string()),
        };
        let reads = self.reads_with_macros(&file, readers, 0);
        if file.parsed_wholly() {
            return Examined { reads, doubt: None };
        }
        let root = file.root();
        let is_explained = |at: usize| {
            let earlier = &reads[..reads.partition_point(|read| read.bytes.start <= at)];
            earlier.last().is_some_and(|read| read.bytes.end > at)
                || syntax::node_at(&root, at..at + 1).is_some_and(|node| is_understood(&node))
        };
        let doubt = self.signs(text).find(|&at| !is_explained(at)).map(|_| {
            (syntax::line_of(&first_error(root.clone())), format!("it does not parse as {}", language.name()))
        });
        Examined { reads, doubt }
    }

    /// A file that is not read at all matters only if it shows a sign of reading a variable.
    pub fn unread(&self, text: &str, cause: &str) -> Examined {
        let line = self.signs(text).min().map(|at| Lines::new(text.as_bytes()).position(at).line);
        Examined { reads: Vec::new(), doubt: line.map(|line| (line, cause.to_owned())) }
    }

    /// Where the text seems to read a variable, other than one that the system supplies.
    fn signs<'a>(&'a self, text: &'a str) -> impl Iterator<Item = usize> {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let all = self.table.signs.values().flatten().flat_map(|pattern| pattern.groups(text));
        all.map(|groups| groups.whole).filter_map(move |sign| {
            let rest = text.get(sign.end..)?.trim_start_matches(['.', '(', '[', '{', '"', '\'', ' ']);
            (!(self.is_ambient)(rest.split(|c| !is_word(c)).next()?)).then_some(sign.start)
        })
    }

    fn reads_with_macros(&self, file: &SourceFile, readers: &[ActiveReader], depth: usize) -> Vec<Read> {
        let mut reads = reads_in(file, readers, &self.table.idioms);
        if file.language() != Language::Rust || depth == MAX_MACRO_DEPTH {
            return reads;
        }
        let root = file.root();
        let invocations = root.dfs().filter(|node| node.kind() == "macro_invocation");
        for tokens in invocations
            .filter_map(|node| node.children().last())
            .filter(|tokens| text_of(tokens).contains("env"))
        {
            let source = text_of(&tokens);
            let inner = source.get(1..source.len() - 1).unwrap_or_default();
            let (open, close) = if source.starts_with('{') { ("fn f(){", "}") } else { ("fn f(){g(", ");}") };
            let Ok(fragment) = SourceFile::parse(Language::Rust, &[open, inner, close].concat()) else {
                continue;
            };
            let moved = |at: usize| (tokens.range().start + 1 + at).saturating_sub(open.len());
            reads.extend(self.reads_with_macros(&fragment, readers, depth + 1).into_iter().map(|read| {
                Read {
                    bytes: moved(read.bytes.start)..moved(read.bytes.end),
                    line: read.line + syntax::line_of(&tokens) - 1,
                    ..read
                }
            }));
        }
        let tests: Vec<_> = root.children().filter(is_rust_test).map(|item| item.range()).collect();
        reads.retain(|read| {
            let next = tests.get(tests.partition_point(|test| test.end <= read.bytes.start));
            next.is_none_or(|test| read.bytes.start < test.start)
        });
        reads.sort_by_key(|read| read.bytes.start);
        reads
    }
}

/// Grammars reject some valid code, so an error counts only against its own statement. It can also make code
/// look like part of a string.
fn is_understood(node: &SyntaxNode) -> bool {
    let is_unit = |outer: &SyntaxNode| {
        outer.is_error()
            || ["statement", "declaration", "definition"].iter().any(|end| outer.kind().ends_with(end))
    };
    let is_sound = node.ancestors().find(is_unit).is_some_and(|unit| !unit.get_inner_node().has_error());
    syntax::is_comment(node) || is_sound && !node.kind().contains("string")
}

/// Rust keeps tests in the file that they test.
fn is_rust_test(item: &SyntaxNode) -> bool {
    syntax::before(item).is_some_and(|above| {
        above.kind() == "attribute_item"
            && (text_of(&above) == "#[cfg(test)]" || text_of(&above).ends_with("test]"))
    })
}

fn first_error(mut node: SyntaxNode) -> SyntaxNode {
    loop {
        let faulty = node.children().find(|child| child.get_inner_node().has_error());
        match faulty {
            Some(child) if !node.is_error() => node = child,
            _ => return node,
        }
    }
}

/// The pieces of code in a file, each on the lines where it is written.
pub fn embedded_code<'a>(text: &'a str, embedding: Option<&Embedding>) -> Cow<'a, str> {
    let Some(embedding) = embedding else { return text.into() };
    let (mut code, mut end) = (String::new(), 0);
    for groups in embedding.pattern.groups(text) {
        let Some((start, piece)) = groups.named("code").or_else(|| groups.named("expression")) else {
            continue;
        };
        code.extend(text[end..start].matches('\n'));
        code.extend([piece, ";"]);
        end = start + piece.len();
    }
    code.into()
}

pub fn placeholders(text: &str, pattern: &TablePattern) -> Vec<Read> {
    let (mut lines, mut reads) = (Lines::new(text.as_bytes()), Vec::new());
    for groups in pattern.groups(text) {
        let Some((start, name)) = groups.named("name") else { continue };
        let default = groups.named("default").map(|(_, default)| default.to_owned());
        let need =
            if default.is_some() || groups.named("optional").is_some() { Need::Optional } else { Need::Used };
        reads.push(Read {
            naming: Naming::Written(vec![name.to_owned()]),
            synonym: None,
            bytes: groups.whole.clone(),
            line: lines.position(start).line,
            outcome: Outcome { need, default },
            lead: lead_of(text, start).to_owned(),
            is_declaration: false,
            is_uncertain: false,
        });
    }
    reads
}
