//! How each grammar writes a definition.

use crate::code::{Language, SyntaxNode};

/// What one node defines.
pub(super) enum Definition<'a> {
    Function(Function<'a>),
    Type {
        name: String,
        /// Without members of its own, it would still do something.
        inherits: bool,
        /// The block of a class. Other types are whole without one.
        members: Option<SyntaxNode<'a>>,
    },
    /// It only lends its name to what it holds, as Rust's `impl` does.
    Scope(String),
    Value(String),
}

pub(super) struct Function<'a> {
    pub name: Option<String>,
    /// The type that a Go method belongs to.
    pub receiver: Option<String>,
    /// A block, or the one expression that it gives.
    pub body: Option<SyntaxNode<'a>>,
    /// It has no body because another supplies one.
    pub is_signature: bool,
}

pub(super) fn definition<'a>(language: Language, node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match language {
        Language::Python => python(node),
        Language::JavaScript | Language::TypeScript | Language::Tsx => script(node),
        Language::Go => go(node),
        Language::Rust => rust(node),
        Language::Java | Language::CSharp => java_or_csharp(node),
        Language::Ruby => ruby(node),
        Language::Php => php(node),
        Language::Elixir => elixir(node),
    }
}

fn field(node: &SyntaxNode, name: &str) -> Option<String> {
    node.field(name).map(|child| child.text().into_owned())
}

fn function<'a>(node: &SyntaxNode<'a>, name: Option<String>) -> Function<'a> {
    let body = node.field("body");
    Function { name, receiver: None, is_signature: body.is_none(), body }
}

fn named_function<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    Some(Definition::Function(function(node, field(node, "name"))))
}

fn plain_type<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    Some(Definition::Type { name: field(node, "name")?, inherits: false, members: None })
}

/// `heritage` are the kinds of child by which a class gets members from elsewhere.
fn class<'a>(node: &SyntaxNode<'a>, heritage: &[&str]) -> Option<Definition<'a>> {
    let inherits = node.children().any(|child| heritage.contains(&&*child.kind()));
    Some(Definition::Type { name: field(node, "name")?, inherits, members: node.field("body") })
}

fn value<'a>(name: Option<SyntaxNode<'a>>) -> Option<Definition<'a>> {
    name.filter(SyntaxNode::is_named_leaf).map(|name| Definition::Value(name.text().into_owned()))
}

/// `Store` of `*Store[T]` and of `&mut store::Store<T>`.
fn type_name(node: &SyntaxNode) -> Option<String> {
    node.dfs().find(|part| part.kind() == "type_identifier").map(|name| name.text().into_owned())
}

fn python<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        "function_definition" => named_function(node),
        "class_definition" => class(node, &["argument_list"]),
        "assignment" => value(node.field("left")),
        "type_alias_statement" => value(node.field("left")?.dfs().find(SyntaxNode::is_named_leaf)),
        _ => None,
    }
}

fn script<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    const LITERALS: [&str; 3] = ["arrow_function", "function_expression", "generator_function"];
    let is_literal =
        |field| node.field(field).is_some_and(|given: SyntaxNode| LITERALS.contains(&&*given.kind()));
    match &*node.kind() {
        "function_declaration" | "generator_function_declaration" | "method_definition" => {
            named_function(node)
        }
        kind if LITERALS.contains(&kind) => {
            Some(Definition::Function(function(node, given_name(node).or_else(|| field(node, "name")))))
        }
        "class_declaration" | "abstract_class_declaration" | "class" => class(node, &["class_heritage"]),
        "interface_declaration" | "type_alias_declaration" | "enum_declaration" => plain_type(node),
        "internal_module" => field(node, "name").map(Definition::Scope),
        "variable_declarator" | "public_field_definition" if !is_literal("value") => {
            value(node.field("name"))
        }
        "field_definition" if !is_literal("value") => value(node.field("property")),
        "assignment_expression" if is_export_target(node) && !is_literal("right") => {
            value(node.field("left")?.field("property").filter(|name| name.text() != "exports"))
        }
        _ => None,
    }
}

/// The name that a function literal gets from what it is assigned to.
fn given_name(literal: &SyntaxNode) -> Option<String> {
    let owner = literal.parent()?;
    let name = match &*owner.kind() {
        "variable_declarator" | "public_field_definition" => owner.field("name"),
        "field_definition" => owner.field("property"),
        "pair" => owner.field("key"),
        "assignment_expression" => owner.field("left").map(|left| left.field("property").unwrap_or(left)),
        _ => None,
    };
    name.map(|name| name.text().trim_matches(['"', '\'']).to_owned()).filter(|name| name != "exports")
}

fn is_export_target(assignment: &SyntaxNode) -> bool {
    let is_exports = |left: SyntaxNode| left.text().trim_start_matches("module.").starts_with("exports");
    assignment.kind() == "assignment_expression" && assignment.field("left").is_some_and(is_exports)
}

fn go<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        "function_declaration" | "func_literal" => named_function(node),
        "method_declaration" => Some(Definition::Function(Function {
            receiver: node.field("receiver").and_then(|receiver| type_name(&receiver)),
            ..function(node, field(node, "name"))
        })),
        "type_spec" | "type_alias" => plain_type(node),
        "const_spec" | "var_spec" => value(node.field("name")),
        _ => None,
    }
}

fn rust<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        "function_item" | "function_signature_item" => named_function(node),
        "struct_item" | "enum_item" | "union_item" | "trait_item" | "type_item" => plain_type(node),
        "impl_item" => type_name(&node.field("type")?).map(Definition::Scope),
        "mod_item" if node.field("body").is_some() => field(node, "name").map(Definition::Scope),
        "const_item" | "static_item" | "macro_definition" | "mod_item" => value(node.field("name")),
        _ => None,
    }
}

fn java_or_csharp<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        "method_declaration" | "constructor_declaration" | "local_function_statement" => named_function(node),
        "lambda_expression" => Some(Definition::Function(function(node, None))),
        "class_declaration" => {
            class(node, &["superclass", "super_interfaces", "base_list", "parameter_list"])
        }
        "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "struct_declaration"
        | "delegate_declaration"
        | "annotation_type_declaration" => plain_type(node),
        "variable_declarator" | "property_declaration" => value(node.field("name")),
        _ => None,
    }
}

fn ruby<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        // An empty method has no node for its body.
        "method" | "singleton_method" => Some(Definition::Function(Function {
            is_signature: false,
            ..function(node, field(node, "name"))
        })),
        "class" | "module" => Some(Definition::Type {
            name: field(node, "name")?.rsplit("::").next()?.to_owned(),
            inherits: node.field("superclass").is_some(),
            members: Some(node.field("body").unwrap_or_else(|| node.clone())),
        }),
        "assignment" => value(node.field("left").filter(|left| left.kind() == "constant")),
        _ => None,
    }
}

fn php<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    match &*node.kind() {
        "function_definition" | "method_declaration" | "anonymous_function" => named_function(node),
        "class_declaration" | "trait_declaration" => class(node, &["base_clause"]),
        "interface_declaration" | "enum_declaration" => plain_type(node),
        "const_element" => value(node.child(0)),
        _ => None,
    }
}

/// In Elixir every definition is a call.
fn elixir<'a>(node: &SyntaxNode<'a>) -> Option<Definition<'a>> {
    if node.kind() != "call" {
        return None;
    }
    let child = |kind: &str| node.children().find(|child| child.kind() == kind);
    let (keyword, arguments) = (node.field("target")?, child("arguments")?);
    let head = arguments.children().find(SyntaxNode::is_named)?;
    match &*keyword.text() {
        "defmodule" | "defprotocol" => Some(Definition::Type {
            name: head.text().into_owned(),
            inherits: false,
            members: child("do_block"),
        }),
        "defimpl" => Some(Definition::Scope(head.text().into_owned())),
        "def" | "defp" | "defmacro" | "defmacrop" | "defdelegate" | "defguard" => {
            let name = head.dfs().find(|part| part.kind() == "identifier")?.text().into_owned();
            let inline = || {
                let keywords = arguments.children().find(|child| child.kind() == "keywords")?;
                let is_do = |pair: &SyntaxNode| field(pair, "key").is_some_and(|key| key.trim() == "do:");
                keywords.children().find(is_do)?.field("value")
            };
            let body = child("do_block").or_else(inline);
            Some(Definition::Function(Function {
                name: Some(name),
                receiver: None,
                is_signature: body.is_none(),
                body,
            }))
        }
        _ => None,
    }
}

/// Whether other files may use what a node defines, as far as the node itself says.
pub(super) fn is_exported(language: Language, node: &SyntaxNode, name: &str) -> bool {
    let says = |word: &str| {
        let mut modifiers = node.children().filter(|child| child.kind().contains("modifier"));
        modifiers.any(|modifier| modifier.text().split([' ', '\n', '(']).any(|own| own == word))
    };
    match language {
        Language::Python => !name.starts_with('_') || name.ends_with("__"),
        Language::JavaScript | Language::TypeScript | Language::Tsx => {
            let is_export =
                |above: SyntaxNode| above.kind() == "export_statement" || is_export_target(&above);
            let is_exported = is_export_target(node) || node.ancestors().any(is_export);
            is_exported && !name.starts_with('#') && !says("private")
        }
        Language::Go => name.starts_with(char::is_uppercase),
        Language::Rust => {
            let is_of_trait =
                |above: SyntaxNode| above.kind() == "trait_item" || above.field("trait").is_some();
            says("pub") || node.ancestors().take(2).any(is_of_trait)
        }
        Language::Java | Language::CSharp | Language::Php => !says("private"),
        Language::Ruby => true,
        Language::Elixir => !field(node, "target").is_some_and(|keyword| keyword.ends_with('p')),
    }
}

/// The names that a script exports apart from their definitions: `export {a}`, `module.exports = {a}`.
pub(super) fn exported_apart(root: &SyntaxNode) -> Vec<String> {
    let lists = root.children().filter_map(|statement| match &*statement.kind() {
        "export_statement" if statement.field("declaration").is_none() => Some(statement),
        "expression_statement" => statement.child(0).filter(is_export_target)?.field("right"),
        _ => None,
    });
    let is_name = |node: &SyntaxNode| matches!(&*node.kind(), "identifier" | "shorthand_property_identifier");
    lists
        .flat_map(|list| list.dfs().filter(is_name).map(|name| name.text().into_owned()).collect::<Vec<_>>())
        .collect()
}

pub(super) fn is_block(node: &SyntaxNode) -> bool {
    matches!(
        &*node.kind(),
        "block"
            | "statement_block"
            | "statement_list"
            | "compound_statement"
            | "constructor_body"
            | "body_statement"
            | "do_block"
            | "arrow_expression_clause"
            | "class_body"
            | "declaration_list"
    )
}

pub(super) fn is_comment(node: &SyntaxNode) -> bool {
    let is_docstring = node.kind() == "expression_statement"
        && node.children().all(|child| matches!(&*child.kind(), "string" | "concatenated_string" | ";"));
    is_docstring || node.kind().ends_with("comment")
}

/// The statements of a block, without comments and docstrings. An expression is its own one statement.
pub(super) fn statements<'a>(body: &SyntaxNode<'a>) -> Vec<SyntaxNode<'a>> {
    if !is_block(body) {
        return vec![body.clone()];
    }
    let own = body.children().filter(|child| child.is_named() && !is_comment(child));
    own.flat_map(|child| if child.kind() == "statement_list" { statements(&child) } else { vec![child] })
        .collect()
}
