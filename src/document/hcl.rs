//! HCL, in the shape of Terraform's JSON syntax. Expressions are not evaluated.

use std::ops::Range;

use hcl_edit::Span as _;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Block, Body, Structure};

use super::outline::{Content, Entries, Outline};
use super::{MAX_DEPTH, SyntaxError, Tree};

/// The parser compares each key of an object with all the keys before it.
const MAX_ASSIGNMENTS: usize = 50_000;
/// It takes several hundred bytes for each.
const MAX_ITEMS: usize = 100_000;

pub fn outline(text: &str) -> Result<Outline, SyntaxError> {
    if let Some(offset) = memchr::memchr2_iter(b'=', b':', text.as_bytes()).nth(MAX_ASSIGNMENTS) {
        return Err(SyntaxError::too_many(offset, MAX_ASSIGNMENTS, "assignments"));
    }
    if let Some(offset) = memchr::memchr2_iter(b'{', b',', text.as_bytes()).nth(MAX_ITEMS) {
        return Err(SyntaxError::too_many(offset, MAX_ITEMS, "blocks and list items"));
    }
    let parsed = hcl_edit::parser::parse_body(text)
        .map_err(|error| SyntaxError::new(error.location().offset(), error.message()))?;
    body(text, &parsed, 0..text.len(), 0)
}

fn body(text: &str, body: &Body, range: Range<usize>, depth: usize) -> Result<Outline, SyntaxError> {
    let mut entries = Entries::new();
    for structure in body {
        match structure {
            Structure::Attribute(attribute) => {
                let node = expression(text, &attribute.value).with_key(attribute.key.span());
                entries.insert(attribute.key.as_str().to_owned(), node);
            }
            Structure::Block(block) => add_block(text, block, &mut entries, depth)?,
        }
    }
    Ok(Outline::map(range, entries))
}

/// A block's type and labels are nested keys, which lead to the list of the bodies that share them.
fn add_block(text: &str, block: &Block, mut entries: &mut Entries, depth: usize) -> Result<(), SyntaxError> {
    let range = block.span().unwrap_or_default();
    let depth = depth + block.labels.len() + 2;
    if depth >= MAX_DEPTH {
        return Err(SyntaxError::too_deep(range.start));
    }
    let clash = || {
        let message = format!(
            "`{}` is also used with another number of labels, or as an attribute",
            block.ident.as_str()
        );
        SyntaxError::new(range.start, message)
    };
    let mut name = block.ident.as_str();
    for label in &block.labels {
        let level =
            entries.entry(name.to_owned()).or_insert_with(|| Outline::map(range.clone(), Entries::new()));
        let Content::Map(inner) = &mut level.content else { return Err(clash()) };
        (entries, name) = (inner, label.as_str());
    }
    let level = entries.entry(name.to_owned()).or_insert_with(|| Outline::list(range.clone(), Vec::new()));
    let Content::List(bodies) = &mut level.content else { return Err(clash()) };
    bodies.push(body(text, &block.body, range.clone(), depth)?);
    Ok(())
}

fn expression(text: &str, source: &Expression) -> Outline {
    let range = source.span().unwrap_or_default();
    let written = text.get(range.clone()).unwrap_or_default();
    match source {
        Expression::Null(_) => Outline::leaf(range, Tree::Null),
        Expression::Bool(flag) => Outline::leaf(range, *flag.value()),
        Expression::Number(number) => {
            let number = number.value();
            Outline::leaf(range, number.as_i64().map_or_else(|| number.as_f64().into(), Tree::from))
        }
        Expression::String(string) => Outline::leaf(range, string.value().as_str()),
        Expression::StringTemplate(_) => {
            Outline::leaf(range, written.get(1..written.len().saturating_sub(1)).unwrap_or(written))
        }
        Expression::HeredocTemplate(heredoc) => {
            Outline::leaf(range, heredoc.template.to_string().replace("\r\n", "\n"))
        }
        Expression::Array(items) => {
            Outline::list(range, items.iter().map(|item| expression(text, item)).collect())
        }
        Expression::Object(object) => {
            let entries = object.iter().map(|(key, value)| {
                (object_key(text, key), expression(text, value.expr()).with_key(key.span()))
            });
            Outline::map(range, entries.collect())
        }
        _ => Outline::leaf(range, format!("${{{}}}", written.replace("\r\n", "\n"))),
    }
}

fn object_key(text: &str, key: &ObjectKey) -> String {
    match key {
        ObjectKey::Ident(name) => name.as_str().to_owned(),
        ObjectKey::Expression(key) => match expression(text, key).content {
            Content::Leaf(Tree::String(name)) => name,
            Content::Leaf(other) => other.to_string(),
            _ => text.get(key.span().unwrap_or_default()).unwrap_or_default().to_owned(),
        },
    }
}
