//! Reads the values that a piece of code spells out, in any of the grammars.

use rustc_hash::FxHashMap;

use crate::code::{SourceFile, SyntaxNode};
use crate::integrity::tests::{Literal, literal_of};

/// Constants may be defined by one another.
const MAX_INDIRECTION: usize = 3;

pub(super) struct Values<'a> {
    source: &'a SourceFile,
    /// What the file gives each name that is written in capitals.
    constants: FxHashMap<String, SyntaxNode<'a>>,
}

impl<'a> Values<'a> {
    pub fn of(source: &'a SourceFile) -> Self {
        let (mut constants, mut ahead) = (FxHashMap::default(), vec![(source.root(), 0)]);
        while let Some((node, depth)) = ahead.pop() {
            match (first_field(&node, &["left", "name"]), first_field(&node, &["right", "value"])) {
                (Some(name), Some(value)) if is_constant_name(&name.text()) => {
                    constants.insert(name.text().into_owned(), value);
                }
                _ if depth < 3 && !is_function(&node) => {
                    ahead.extend(parts(&node).map(|part| (part, depth + 1)))
                }
                _ => {}
            }
        }
        Self { source, constants }
    }

    /// Its literals in order, if it rests on no variable. Names of types, calls and fields are no variables.
    pub fn constant(&self, node: &SyntaxNode<'a>) -> Option<Vec<Literal>> {
        let mut literals = Vec::new();
        self.gather(node, &mut literals, 0).then_some(literals)
    }

    fn gather(&self, node: &SyntaxNode<'a>, literals: &mut Vec<Literal>, depth: usize) -> bool {
        if let Some(literal) = literal_of(self.source, node) {
            literals.push(literal);
            return true;
        }
        let kind = node.kind();
        if matches!(
            &*kind,
            "identifier" | "constant" | "variable_name" | "self" | "this" | "shorthand_property_identifier"
        ) {
            let name = node.text();
            return match self.constants.get(&*name) {
                Some(value) => depth < MAX_INDIRECTION && self.gather(value, literals, depth + 1),
                None => name.starts_with(char::is_uppercase),
            };
        }
        let named = ["function", "constructor", "macro", "type", "name", "method", "attribute"];
        let is_name = |part: &SyntaxNode| {
            let is_plain = part.is_leaf() || part.kind().starts_with("scoped");
            is_plain
                && named
                    .iter()
                    .any(|field| node.field(field).is_some_and(|own| own.node_id() == part.node_id()))
        };
        !is_function(node) && parts(node).all(|part| is_name(&part) || self.gather(&part, literals, depth))
    }

    /// The items of a list that is written out, here or as a constant.
    pub fn items(&self, node: &SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
        let mut list = self.constants.get(&*node.text()).unwrap_or(node).clone();
        // As in `new Set([..])`, `&[..]` and `[]int{..}`.
        while !is_list(&list)
            && let Some(inner) = parts(&list).last()
        {
            list = inner;
        }
        if is_list(&list) { parts(&list).collect() } else { Vec::new() }
    }
}

fn is_constant_name(name: &str) -> bool {
    name.contains(char::is_uppercase)
        && name.chars().all(|letter| letter.is_uppercase() || letter.is_numeric() || letter == '_')
}

fn is_list(node: &SyntaxNode) -> bool {
    matches!(
        &*node.kind(),
        "list"
            | "tuple"
            | "set"
            | "array"
            | "array_expression"
            | "literal_value"
            | "array_creation_expression"
    )
}

pub(super) fn is_function(node: &SyntaxNode) -> bool {
    let kind = node.kind();
    let is_call = kind.contains("call") || kind.contains("invocation");
    ["function", "func_literal", "method", "lambda", "closure"].iter().any(|word| kind.contains(word))
        && !is_call
        && node.field("body").is_some()
}

/// Named children, without comments.
pub(super) fn parts<'a>(node: &SyntaxNode<'a>) -> impl DoubleEndedIterator<Item = SyntaxNode<'a>> + use<'a> {
    Vec::from_iter(node.children().filter(|child| child.is_named() && !child.is_extra())).into_iter()
}

pub(super) fn first_field<'a>(node: &SyntaxNode<'a>, names: &[&str]) -> Option<SyntaxNode<'a>> {
    names.iter().find_map(|name| node.field(name))
}

/// A call's name without its receiver, that receiver, and its arguments.
pub(super) fn call_parts<'a>(
    node: &SyntaxNode<'a>,
) -> Option<(String, Option<SyntaxNode<'a>>, Vec<SyntaxNode<'a>>)> {
    let arguments = node.field("arguments")?;
    let callee = first_field(node, &["function", "name", "method", "constructor"])?;
    let member = first_field(&callee, &["attribute", "property", "field", "name"]);
    let receiver = first_field(node, &["object", "receiver"])
        .or_else(|| first_field(&callee, &["object", "operand", "value"]));
    Some((member.unwrap_or(callee).text().into_owned(), receiver, parts(&arguments).collect()))
}
