//! JSON, and JSON with comments.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::node::{Entries, Node};
use super::{MAX_DEPTH, SyntaxError, Tree};

/// What editors accept in `tsconfig.json` and the like, and no more.
pub const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &str) -> Result<Tree, SyntaxError> {
    serde_json::from_str(text).map_err(|error| {
        let error = SyntaxError::at_position(text, error.line(), error.column(), &error.to_string());
        if error.message == "recursion limit exceeded" { SyntaxError::too_deep(error.offset) } else { error }
    })
}

pub fn outline(text: &str) -> Result<Node, SyntaxError> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &DIALECT)
        .map_err(|error| SyntaxError::new(error.range().start, error.kind().to_string()))?;
    parsed.value.map_or(Ok(Node::leaf(0..0, Tree::Null)), |value| node(value, 0))
}

fn node(value: Value<'_>, depth: usize) -> Result<Node, SyntaxError> {
    let range = value.start()..value.end();
    Ok(match value {
        Value::NullKeyword(_) => Node::leaf(range, Tree::Null),
        Value::BooleanLit(literal) => Node::leaf(range, literal.value),
        Value::StringLit(literal) => Node::leaf(range, literal.value),
        Value::NumberLit(literal) => {
            let number =
                parse(literal.value).map_err(|error| SyntaxError::new(range.start, error.message))?;
            Node::leaf(range, number)
        }
        _ if depth >= MAX_DEPTH => return Err(SyntaxError::too_deep(range.start)),
        Value::Array(array) => {
            let items = array.elements.into_iter().map(|item| node(item, depth + 1));
            Node::list(range, items.collect::<Result<_, _>>()?)
        }
        Value::Object(object) => {
            let mut entries = Entries::with_capacity(object.properties.len());
            for property in object.properties {
                let key = property.name.start()..property.name.end();
                entries.insert(
                    property.name.into_string(),
                    node(property.value, depth + 1)?.with_key(Some(key)),
                );
            }
            Node::map(range, entries)
        }
    })
}
