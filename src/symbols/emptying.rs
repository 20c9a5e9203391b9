//! Makes a function return nothing, so that its file still builds: the old body stays, behind an early return.

use std::ops::Range;

use super::grammar::{self, Function};
use super::hollowing::HollowingTable;
use crate::code::{Language, SyntaxNode};
use crate::text;

/// Text in place of a range of bytes.
pub type Replacement = (Range<usize>, String);

/// Empty where the language has no value for nothing that fits the function's type.
pub(super) fn emptying(
    language: Language,
    node: &SyntaxNode,
    function: &Function,
    table: &HollowingTable,
) -> Vec<Replacement> {
    let Some(body) = &function.body else { return Vec::new() };
    let nothing = |field: &str| {
        let written =
            node.field(field).map(|written| text::single_spaced(&written.text())).unwrap_or_default();
        table.nothing_of(language, &written)
    };
    let opening =
        |statement: String| body.text().starts_with('{').then(|| vec![at(body.range().start + 1, statement)]);
    let replacements = match language {
        Language::Python => python(body),
        Language::JavaScript | Language::TypeScript | Language::Tsx => {
            Some(script(language, node, body, table))
        }
        Language::Go => opening(" if true { return };".to_owned()).map(|early| [go(node), early].concat()),
        Language::Rust
            if node
                .children()
                .any(|child| child.kind() == "function_modifiers" && child.text().contains("const")) =>
        {
            None
        }
        Language::Rust => {
            nothing("return_type").and_then(|value| opening(format!(" if true {{ return {value}; }}")))
        }
        Language::Java if node.kind() != "method_declaration" => None,
        Language::Java => nothing("type").and_then(|value| opening(format!(" if (true) return {value};"))),
        Language::CSharp => csharp(node, body),
        Language::Php => nothing("return_type").and_then(|value| opening(format!(" return {value};"))),
        Language::Ruby if grammar::is_block(body) => {
            Some(vec![at(body.range().start, "return nil; ".to_owned())])
        }
        Language::Elixir if grammar::is_block(body) => Some(vec![(body.range(), "do nil end".to_owned())]),
        Language::Ruby | Language::Elixir => Some(vec![(body.range(), "nil".to_owned())]),
    };
    replacements.unwrap_or_default()
}

fn at(offset: usize, text: String) -> Replacement {
    (offset..offset, text)
}

fn python(body: &SyntaxNode) -> Option<Vec<Replacement>> {
    let start = grammar::statements(body).first()?.range().start;
    let margin = body.get_doc().src[..start].rsplit('\n').next()?;
    let gap = if margin.trim().is_empty() { format!("\n{margin}") } else { "; ".to_owned() };
    Some(vec![at(start, format!("return{gap}"))])
}

/// A handler that merely returned would leave its caller waiting for ever, so it ends its answer or calls back.
fn script(
    language: Language,
    node: &SyntaxNode,
    body: &SyntaxNode,
    table: &HollowingTable,
) -> Vec<Replacement> {
    let is_typed = language != Language::JavaScript;
    let cast = |value: &str, to: &str| if is_typed { format!("({value} as {to})") } else { value.to_owned() };
    let names = parameter_names(node);
    let ending = table.endings.iter().find(|(name, _)| names.contains(name));
    let ending = ending.map(|(name, call)| format!("{}{call}, ", cast(name, "any"))).unwrap_or_default();
    let (always, nothing) = (cast("true", "boolean"), cast(&format!("({ending}undefined)"), "never"));
    if !grammar::is_block(body) {
        return vec![at(body.range().start, format!("{always} ? {nothing} : "))];
    }
    let gives_none = node.field("name").is_some_and(|name| name.text() == "constructor")
        || node.text().starts_with("set ");
    let after_super =
        grammar::statements(body).into_iter().find(|statement| statement.text().starts_with("super("));
    let start = after_super.map_or(body.range().start + 1, |call| call.range().end);
    let gap =
        if start == body.range().start + 1 || body.get_doc().src[..start].ends_with(';') { "" } else { ";" };
    vec![at(start, format!("{gap} if ({always}) return {};", if gives_none { "" } else { &nothing }))]
}

pub(super) fn parameter_names(node: &SyntaxNode) -> Vec<String> {
    let lone = node.field("parameter").into_iter();
    let listed = node.field("parameters").into_iter().flat_map(|list| list.children().collect::<Vec<_>>());
    let name = |parameter: SyntaxNode| {
        let named = parameter.field("pattern").or_else(|| parameter.field("name")).unwrap_or(parameter);
        named.is_named_leaf().then(|| named.text().into_owned())
    };
    lone.chain(listed).filter_map(name).collect()
}

/// Results that are named, if only `_`, start as zero, and a bare `return` gives them.
fn go(node: &SyntaxNode) -> Vec<Replacement> {
    let Some(result) = node.field("result") else { return Vec::new() };
    if result.kind() != "parameter_list" {
        return vec![at(result.range().start, "(_ ".to_owned()), at(result.range().end, ")".to_owned())];
    }
    let unnamed =
        result.children().filter(|one| one.kind() == "parameter_declaration" && one.field("name").is_none());
    unnamed.map(|one| at(one.range().start, "_ ".to_owned())).collect()
}

fn csharp(node: &SyntaxNode, body: &SyntaxNode) -> Option<Vec<Replacement>> {
    let returns = node.field("returns").or_else(|| node.field("type"))?;
    let is_async = node.children().any(|child| child.text() == "async");
    let gives_none = returns.text() == "void" || is_async && !returns.text().contains('<');
    if node.field("parameters")?.text().contains("out ") || body.text().contains("yield ") {
        return None;
    }
    Some(vec![match (body.kind() == "block", gives_none) {
        (true, true) => at(body.range().start + 1, " if (true) return;".to_owned()),
        (true, false) => at(body.range().start + 1, " if (true) return default!;".to_owned()),
        (false, true) => (body.range(), "=> System.GC.KeepAlive(null)".to_owned()),
        (false, false) => (body.range(), "=> default!".to_owned()),
    }])
}

/// Makes replacements that do not overlap.
pub fn replaced(text: &str, mut replacements: Vec<Replacement>) -> String {
    replacements.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, new) in replacements {
        edited.extend([&text[copied..range.start.max(copied)], &new]);
        copied = range.end.max(copied);
    }
    edited + &text[copied..]
}
