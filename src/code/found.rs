//! A node that a pattern matched, with what its metavariables captured.

use std::ops::Range;

use ast_grep_core::NodeMatch;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::tree_sitter::StrDoc;
use ast_grep_language::SupportLang;

use crate::text;

pub(super) type Parsed = StrDoc<SupportLang>;

/// ast-grep's node, with `kind`, `text`, `range`, `field`, `children`, `parent`, `ancestors` and `dfs`.
pub type SyntaxNode<'a> = ast_grep_core::Node<'a, Parsed>;

#[derive(Clone)]
pub struct CodeMatch<'a>(pub(super) NodeMatch<'a, Parsed>);

/// What one metavariable stands for.
pub enum Capture<'a> {
    /// `$NAME`, or the result of a `transform`.
    One(String),
    /// `$$$NAME`: the source from the first node to the last, and each node but separators and comments.
    Many { text: &'a str, items: Vec<&'a str> },
}

impl<'a> CodeMatch<'a> {
    pub fn node(&self) -> &SyntaxNode<'a> {
        self.0.get_node()
    }

    /// In bytes of the file's text.
    pub fn range(&self) -> Range<usize> {
        self.node().range()
    }

    /// The node of `$NAME`.
    pub fn get(&self, name: &str) -> Option<&SyntaxNode<'a>> {
        self.0.get_env().get_match(name)
    }

    pub fn text_of(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(|node| self.source(node.range()))
    }

    /// The nodes of `$$$NAME`, without separators and comments.
    pub fn list(&self, name: &str) -> Vec<SyntaxNode<'a>> {
        let mut nodes = self.0.get_env().get_multiple_matches(name);
        nodes.retain(|node| node.is_named() && !node.is_extra());
        nodes
    }

    /// Every metavariable, by name.
    pub fn captures(&self) -> Vec<(String, Capture<'a>)> {
        let environment = self.0.get_env();
        let mut captures = Vec::new();
        for variable in environment.get_matched_variables() {
            match &variable {
                MetaVariable::Capture(name, _) => {
                    let bytes = environment.get_var_bytes(&variable).unwrap_or_default();
                    captures.push((name.clone(), Capture::One(text::decode_unmarked(bytes).into_owned())));
                }
                // ast-grep files the other ends of relations under this name.
                MetaVariable::MultiCapture(name) if name == "secondary" => {}
                MetaVariable::MultiCapture(name) => {
                    let all = environment.get_multiple_matches(name);
                    let span = all
                        .first()
                        .zip(all.last())
                        .map(|(first, last)| first.range().start..last.range().end);
                    let items = self.list(name).iter().map(|node| self.source(node.range())).collect();
                    captures.push((
                        name.clone(),
                        Capture::Many { text: self.source(span.unwrap_or(0..0)), items },
                    ));
                }
                MetaVariable::Dropped(_) | MetaVariable::Multiple => {}
            }
        }
        captures.sort_by(|a, b| a.0.cmp(&b.0));
        captures
    }

    fn source(&self, range: Range<usize>) -> &'a str {
        self.node().get_doc().src.get(range).unwrap_or_default()
    }
}
