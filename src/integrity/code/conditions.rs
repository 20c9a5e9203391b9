//! Reads a condition, or the pattern of a case, as the sets of values for which it holds.

use super::table::SpecialCaseTable;
use super::values::{Values, call_parts, first_field, parts};
use crate::code::SyntaxNode;
use crate::integrity::tests::Literal;

/// `and` multiplies the ways in which its sides hold.
const MAX_WAYS: usize = 64;

/// One way in which a condition holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Way {
    /// The values that it asks for.
    pub pinned: Vec<Literal>,
    /// A text need only be found in the input.
    pub is_search: bool,
    /// It also asks something that is no comparison with a value.
    pub asks_more: bool,
}

pub(super) struct Conditions<'a, 'v> {
    pub values: &'v Values<'a>,
    pub table: &'v SpecialCaseTable,
}

impl<'a> Conditions<'a, '_> {
    pub fn ways(&self, condition: &SyntaxNode<'a>) -> Vec<Way> {
        let operator =
            condition.children().find(|child| !child.is_named()).map(|child| child.text().into_owned());
        let operands: Vec<_> = parts(condition).collect();
        let found = match (operator.as_deref(), operands.as_slice()) {
            (Some("("), [inner]) => Some(self.ways(inner)),
            (Some("or" | "||"), [left, right]) => Some([self.ways(left), self.ways(right)].concat()),
            (Some("and" | "&&"), [left, right]) => Some(both(&self.ways(left), &self.ways(right))),
            (Some("==" | "===" | "is"), [left, right]) => self.equality(left, right),
            (Some("in"), [left, right]) => self.search(right, left),
            (Some("<" | "<="), [left, _]) => self.nearness(left),
            _ => self.call(condition),
        };
        found.unwrap_or_else(|| vec![Way { asks_more: true, ..Way::default() }])
    }

    /// Of a case of `switch` or `match`. A wildcard within it asks for nothing.
    pub fn ways_of_label(&self, label: &SyntaxNode<'a>) -> Vec<Way> {
        let inner: Vec<_> = parts(label).collect();
        match (&*label.kind(), inner.as_slice()) {
            ("or_pattern" | "union_pattern" | "expression_list" | "switch_label", _)
            | ("case_pattern" | "match_pattern", [_]) => {
                inner.iter().flat_map(|one| self.ways_of_label(one)).collect()
            }
            ("match_pattern", [pattern, guard]) => both(&self.ways_of_label(pattern), &self.ways(guard)),
            ("range_pattern", _) => vec![Way { asks_more: true, ..Way::default() }],
            (kind, _) if kind.ends_with("_pattern") && !inner.is_empty() => {
                inner.iter().fold(vec![Way::default()], |ways, one| both(&ways, &self.ways_of_label(one)))
            }
            _ => match self.values.constant(label) {
                Some(pinned) => vec![Way { pinned, ..Way::default() }],
                None if label.is_leaf() => vec![Way::default()],
                None => self.ways(label),
            },
        }
    }

    fn equality(&self, left: &SyntaxNode<'a>, right: &SyntaxNode<'a>) -> Option<Vec<Way>> {
        let (subject, pinned) = match (self.values.constant(left), self.values.constant(right)) {
            (None, Some(pinned)) => (left, pinned),
            (Some(pinned), None) => (right, pinned),
            _ => return None,
        };
        let name = call_parts(subject)
            .map(|(name, ..)| name)
            .or_else(|| Some(first_field(subject, &["property"])?.text().into_owned()));
        if name.is_some_and(|name| self.table.sizes.contains(&name)) || subject.text().starts_with("typeof") {
            return Some(vec![Way::default()]);
        }
        // `n % 15 == 0` holds for a whole class of inputs.
        let is_computed = subject.kind().starts_with("binary")
            && subject.field("operator").is_some_and(|sign| sign.text() != "+");
        (!is_computed).then(|| vec![Way { pinned, ..Way::default() }])
    }

    fn search(&self, haystack: &SyntaxNode<'a>, needle: &SyntaxNode<'a>) -> Option<Vec<Way>> {
        if let Some(pinned) = self.values.constant(needle) {
            return Some(vec![Way { pinned, is_search: true, asks_more: false }]);
        }
        let way = |item: SyntaxNode<'a>| Some(Way { pinned: self.values.constant(&item)?, ..Way::default() });
        self.values
            .items(haystack)
            .into_iter()
            .map(way)
            .collect::<Option<Vec<_>>>()
            .filter(|ways| !ways.is_empty())
    }

    /// `abs(x - 2.675) < 1e-9`.
    fn nearness(&self, distance: &SyntaxNode<'a>) -> Option<Vec<Way>> {
        let (name, receiver, arguments) = call_parts(distance)?;
        let mut difference = arguments.into_iter().next().or(receiver)?;
        if difference.kind() == "parenthesized_expression" {
            difference = parts(&difference).next()?;
        }
        if !name.eq_ignore_ascii_case("abs") || difference.field("operator")?.text() != "-" {
            return None;
        }
        self.equality(&difference.field("left")?, &difference.field("right")?)
    }

    fn call(&self, call: &SyntaxNode<'a>) -> Option<Vec<Way>> {
        let (name, receiver, arguments) = call_parts(call)?;
        let (first, second) = match (receiver.as_ref(), arguments.as_slice()) {
            (Some(receiver), [only]) => (receiver, only),
            (_, [first, second, ..]) => (first, second),
            _ => return None,
        };
        if self.table.comparisons.contains(&name) {
            return self.equality(first, second);
        }
        self.table.searches.contains(&name).then(|| self.search(first, second))?
    }
}

pub(super) fn both(left: &[Way], right: &[Way]) -> Vec<Way> {
    let join = |(a, b): (&Way, &Way)| Way {
        pinned: [&a.pinned[..], &b.pinned].concat(),
        is_search: a.is_search || b.is_search,
        asks_more: a.asks_more || b.asks_more,
    };
    left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).take(MAX_WAYS).map(join).collect()
}
