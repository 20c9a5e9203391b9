//! Finds where code gives a fixed result for fixed values: branches, cases, rows of tables and whole functions.

use std::ops::Range;

use super::conditions::{Conditions, Way, both};
use super::table::{Rarity, SpecialCaseTable};
use super::values::{Values, call_parts, first_field, is_function, parts};
use crate::code::{SourceFile, SyntaxNode};
use crate::integrity::edited::EditedFile;
use crate::integrity::tests::Literal;

/// How many levels of the tree are searched for branches around a branch.
const MAX_NESTING: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Answer {
    pub range: Range<usize>,
    pub way: Way,
    pub result: Outcome,
    pub form: AnswerForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AnswerForm {
    Branch,
    Row,
    /// The function takes parameters, and looks at none.
    WholeFunction,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Outcome {
    Fixed(Vec<Literal>),
    Raises,
    Computed,
}

/// The answers of one function, or of one table outside any.
pub(super) struct Family {
    pub name: String,
    pub answers: Vec<Answer>,
    /// Besides these, there is code that works a result out.
    pub has_general_path: bool,
}

/// Whether any new line could be part of an answer. Most changes are spared a parse by this.
pub(super) fn may_be_in(file: &EditedFile) -> bool {
    file.added().any(|line| {
        let line = line.trim_start();
        !["//", "#", "*", "import ", "from ", "use "].iter().any(|start| line.starts_with(start))
            && line.contains(|letter: char| {
                letter.is_ascii_digit() || letter == '"' || letter == '\'' || letter == '`'
            })
    })
}

pub(super) struct AnswerFinder<'a, 't> {
    source: &'a SourceFile,
    values: Values<'a>,
    table: &'t SpecialCaseTable,
}

impl<'a, 't> AnswerFinder<'a, 't> {
    pub fn new(source: &'a SourceFile, table: &'t SpecialCaseTable) -> Self {
        Self { source, values: Values::of(source), table }
    }

    /// Those in the parts of the file that `is_wanted` accepts.
    pub fn families(&self, is_wanted: &dyn Fn(&Range<usize>) -> bool) -> Vec<Family> {
        let (mut families, mut ahead) = (Vec::new(), vec![self.source.root()]);
        while let Some(node) = ahead.pop() {
            let is_table = parts(&node).next().is_some_and(|row| is_row(&row));
            if is_function(&node) || is_table {
                families.extend(self.family(&node, is_table));
            }
            if !is_table {
                ahead.extend(
                    own_parts(&node, is_function(&node)).into_iter().filter(|part| is_wanted(&part.range())),
                );
            }
        }
        families
    }

    fn family(&self, top: &SyntaxNode<'a>, is_table: bool) -> Option<Family> {
        let mut answers: Vec<Answer> = within(top).iter().flat_map(|node| self.answers(node)).collect();
        answers.extend(self.whole_function(top));
        if answers.is_empty() {
            return None;
        }
        let named =
            |node: SyntaxNode| Some(first_field(&node, &["name", "left", "key"])?.text().into_owned());
        let name =
            std::iter::once(top.clone()).chain(top.ancestors().take(4)).find_map(named).unwrap_or_default();
        let has_general_path =
            match is_table {
                true => self.source.root().dfs().any(|user| {
                    is_function(&user) && user.text().contains(&name) && self.computes(&user, &[])
                }),
                false => self.computes(top, &answers),
            };
        Some(Family { name, answers, has_general_path })
    }

    fn answers(&self, node: &SyntaxNode<'a>) -> Vec<Answer> {
        let Some((mut ways, body, form)) = self.choice(node) else { return Vec::new() };
        ways.retain(|way| !way.pinned.is_empty());
        if ways.is_empty() {
            return Vec::new();
        }
        // A branch within a branch asks for the values of both.
        let around = node.ancestors().take_while(|outer| !is_function(outer)).take(MAX_NESTING);
        for (outer, within, _) in
            around.filter(|_| form == AnswerForm::Branch).filter_map(|outer| self.choice(&outer))
        {
            let is_rare =
                |way: &Way| way.pinned.iter().any(|value| self.table.rarity(value) >= Rarity::SmallNumber);
            if within.range().contains(&node.range().start) && !outer.is_empty() && outer.iter().all(is_rare)
            {
                ways = both(&outer, &ways);
            }
        }
        let (range, result) = (node.range().start..body.range().end, self.outcome(&body));
        ways.into_iter()
            .map(|way| Answer { range: range.clone(), way, result: result.clone(), form })
            .collect()
    }

    /// Of a branch, case or row: when it is taken, and what it then gives.
    fn choice(&self, node: &SyntaxNode<'a>) -> Option<(Vec<Way>, SyntaxNode<'a>, AnswerForm)> {
        let conditions = Conditions { values: &self.values, table: self.table };
        let (kind, inner) = (node.kind(), Vec::from_iter(parts(node)));
        Some(match (&*kind, inner.as_slice()) {
            (_, [key, value]) if is_row(node) => {
                let is_field = key.kind().ends_with("identifier")
                    || key.kind() == "literal_element" && key.text().starts_with(char::is_alphabetic);
                (
                    if is_field { Vec::new() } else { conditions.ways_of_label(key) },
                    value.clone(),
                    AnswerForm::Row,
                )
            }
            ("conditional_expression", [then, condition, _]) if node.field("condition").is_none() => {
                (conditions.ways(condition), then.clone(), AnswerForm::Branch)
            }
            ("case_clause", [label, guard, body]) if guard.kind() == "if_clause" => {
                let guards: Vec<Way> =
                    parts(guard).flat_map(|condition| conditions.ways(&condition)).collect();
                (both(&conditions.ways_of_label(label), &guards), body.clone(), AnswerForm::Branch)
            }
            (
                "case_clause"
                | "switch_case"
                | "expression_case"
                | "match_arm"
                | "switch_rule"
                | "switch_block_statement_group"
                | "case_statement"
                | "when",
                [label, rest @ ..],
            ) => {
                let body = rest.iter().rfind(|statement| statement.kind() != "break_statement");
                (conditions.ways_of_label(label), body.unwrap_or(node).clone(), AnswerForm::Branch)
            }
            _ => match node.field("condition").zip(first_field(node, &["consequence", "body"])) {
                Some((condition, body)) if !kind.contains("while") && !kind.contains("for") => {
                    (conditions.ways(&condition), body, AnswerForm::Branch)
                }
                _ => return None,
            },
        })
    }

    fn whole_function(&self, function: &SyntaxNode<'a>) -> Option<Answer> {
        let (parameters, body) =
            (first_field(function, &["parameters", "parameter"])?, function.field("body")?);
        let is_own = |name: &str| ["self", "cls", "&self", "&mut self"].contains(&name);
        let takes_some =
            parameters.is_leaf() || parts(&parameters).any(|parameter| !is_own(&parameter.text()));
        let mut statements = if is_block(&body) { Vec::from_iter(parts(&body)) } else { vec![body.clone()] };
        statements.retain(|statement| {
            !(statement.kind() == "expression_statement" && statement.text().starts_with(['"', '\'']))
        });
        let [only] = statements.as_slice() else { return None };
        let result = self.outcome(only);
        let is_lone = only.kind() != "statement_list" || parts(only).count() == 1;
        (takes_some && is_lone && matches!(result, Outcome::Fixed(_))).then(|| Answer {
            range: function.range(),
            way: Way::default(),
            result,
            form: AnswerForm::WholeFunction,
        })
    }

    fn outcome(&self, body: &SyntaxNode<'a>) -> Outcome {
        let kind = body.kind();
        if is_block(body) || kind == "expression_statement" {
            return parts(body).next_back().map_or(Outcome::Computed, |last| self.outcome(&last));
        }
        if kind.starts_with("raise") || kind.starts_with("throw") || body.text().starts_with("panic") {
            return Outcome::Raises;
        }
        let is_assignment = matches!(&*kind, "assignment" | "assignment_expression" | "assignment_statement");
        // Setting a field is a step of the work, where setting a variable may give its result.
        if is_assignment && body.field("left").is_some_and(|target| target.text().contains('.')) {
            return Outcome::Computed;
        }
        let value = if is_assignment { body.field("right") } else { None };
        let literals = self.values.constant(value.as_ref().unwrap_or(body));
        literals.filter(|literals| !literals.is_empty()).map_or(Outcome::Computed, Outcome::Fixed)
    }

    /// Whether a function has arithmetic, a loop or a real call, apart from its answers and its errors.
    fn computes(&self, function: &SyntaxNode<'a>, answers: &[Answer]) -> bool {
        let mut ahead = Vec::from_iter(function.field("body"));
        while let Some(node) = ahead.pop() {
            let (kind, range) = (node.kind(), node.range());
            let is_answer = answers
                .iter()
                .any(|answer| answer.range.start <= range.start && range.end <= answer.range.end);
            if is_answer || kind.starts_with("raise") || kind.starts_with("throw") {
                continue;
            }
            let is_arithmetic =
                node.field("operator").is_some_and(|sign| sign.text().starts_with(['+', '-', '*', '/', '%']))
                    && node.field("left").is_some();
            let is_work = call_parts(&node).is_some_and(|(name, ..)| !self.table.idle_calls.contains(&name));
            // A predicate works its result out by comparing.
            let is_verdict = kind.starts_with("return")
                && parts(&node)
                    .any(|value| matches!(&*value.kind(), "comparison_operator" | "binary_expression"));
            if is_arithmetic
                || is_verdict
                || is_work
                || ["for_", "while_", "loop_", "slice"].iter().any(|start| kind.starts_with(start))
            {
                return true;
            }
            ahead.extend(parts(&node));
        }
        false
    }
}

fn is_row(node: &SyntaxNode) -> bool {
    matches!(&*node.kind(), "pair" | "keyed_element" | "array_element_initializer")
}

fn is_block(node: &SyntaxNode) -> bool {
    matches!(
        &*node.kind(),
        "block" | "statement_block" | "statement_list" | "compound_statement" | "then" | "body_statement"
    )
}

/// The nodes of a function or table, without those of the functions within it.
fn within<'a>(top: &SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
    let (mut all, mut ahead) = (Vec::new(), Vec::from_iter(parts(top)));
    while let Some(node) = ahead.pop() {
        if !is_function(&node) {
            ahead.extend(parts(&node));
            all.push(node);
        }
    }
    all
}

/// Where to look for further families. A table within a function is that function's.
fn own_parts<'a>(node: &SyntaxNode<'a>, is_in_function: bool) -> Vec<SyntaxNode<'a>> {
    if is_in_function {
        within(node).iter().chain([node]).flat_map(parts).filter(is_function).collect()
    } else {
        parts(node).collect()
    }
}
