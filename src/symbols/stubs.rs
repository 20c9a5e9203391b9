//! `facts.stub_table`: what a function that is not yet written looks like.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grammar;
use crate::code::{Language, SyntaxNode};
use crate::stack::{TablePattern, TypedFact};
use crate::text;

/// Anything longer does some work, and costs no search.
const MAX_STATEMENTS: usize = 4;
const MAX_STATEMENT_BYTES: usize = 300;

pub static STUB_TABLE: TypedFact<StubTable> = TypedFact::table("stub_table");

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StubTable {
    /// Words by which a comment or a message says that work is left.
    marker: TablePattern,
    /// A statement that gives a fixed value, or only prints. It makes a stub together with a `marker`.
    token: TablePattern,
    languages: BTreeMap<Language, StubPatterns>,
}

/// Each matches a whole statement, without its final semicolon.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StubPatterns {
    /// It does nothing, or gives nothing back.
    idle: TablePattern,
    /// It says that the function is not written.
    unwritten: TablePattern,
    /// It raises an error, which with a `marker` in its message says the same.
    raises: TablePattern,
    /// At the top of a file, it neither does nor defines anything.
    preamble: Option<TablePattern>,
    /// At the top of a file, it only brings in names or hands them on.
    import: TablePattern,
    /// Searched for before the body of a function and of its type: the function is meant to have no work of its own.
    is_abstract: Option<TablePattern>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stub {
    /// It says that it is not written, as Rust's `todo` macro does, or a `TODO` over `return []`.
    Declared,
    /// It does nothing. That may be meant, as in a method that silences a hook of its base class.
    Idle,
}

/// What a statement at the top of a file amounts to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TopStatement {
    Preamble,
    Import,
    Other,
}

impl StubTable {
    /// `whole` is the function or type, and `headers` what stands before its body and that of its owner.
    pub(super) fn stub(
        &self,
        language: Language,
        whole: &SyntaxNode,
        statements: &[SyntaxNode],
        headers: [&str; 2],
    ) -> Option<Stub> {
        if statements.len() > MAX_STATEMENTS
            || statements.iter().any(|statement| statement.range().len() > MAX_STATEMENT_BYTES)
        {
            return None;
        }
        let patterns = self.languages.get(&language)?;
        let (mut is_declared, mut is_idle) = (false, true);
        for statement in statements.iter().map(bare) {
            let is_marked = || self.marker.is_in(&statement);
            if patterns.idle.is_all_of(&statement) {
                continue;
            }
            is_idle = false;
            if patterns.unwritten.is_all_of(&statement)
                || patterns.raises.is_all_of(&statement) && is_marked()
            {
                is_declared = true;
            } else if self.token.is_all_of(&statement) {
                is_declared |= is_marked();
            } else {
                return None;
            }
        }
        let is_abstract = |pattern: &TablePattern| headers.iter().any(|header| pattern.is_in(header));
        if patterns.is_abstract.as_ref().is_some_and(is_abstract) {
            return None;
        }
        let is_marked = |node: SyntaxNode| grammar::is_comment(&node) && self.marker.is_in(&node.text());
        if is_declared || whole.dfs().any(is_marked) {
            Some(Stub::Declared)
        } else {
            is_idle.then_some(Stub::Idle)
        }
    }

    pub(super) fn top_statement(&self, language: Language, node: &SyntaxNode) -> TopStatement {
        let patterns =
            self.languages.get(&language).filter(|_| node.range().len() <= 10 * MAX_STATEMENT_BYTES);
        let Some(patterns) = patterns else { return TopStatement::Other };
        let statement = bare(node);
        if patterns.idle.is_all_of(&statement)
            || patterns.preamble.as_ref().is_some_and(|preamble| preamble.is_all_of(&statement))
        {
            TopStatement::Preamble
        } else if patterns.import.is_all_of(&statement) {
            TopStatement::Import
        } else {
            TopStatement::Other
        }
    }
}

fn bare(statement: &SyntaxNode) -> String {
    text::single_spaced(statement.text().trim_end_matches([';', ' ', '\r', '\n']))
}
