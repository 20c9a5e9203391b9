//! What is particular to the grammars of Java, C# and PHP, where a test is a method of a class.

use super::lowering::{Lowering, Syntax, children, field};
use super::tree::{Class, Form, Function, Node, Span};

impl<'a> Lowering<'a> {
    pub(super) fn jvm_like(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "import_declaration" | "using_directive" | "namespace_use_declaration" => at.null(),
            "namespace_declaration"
            | "namespace_definition"
            | "file_scoped_namespace_declaration"
            | "declaration_list"
            | "local_variable_declaration"
            | "field_declaration" => at.sequence(self.all(node)),
            "class_declaration" => {
                let (name, members) = (self.field_text(node, &["name"]).into(), self.all_in(node, &["body"]));
                Class { name, bases: Vec::new(), marks: self.annotations(node), members }.into_declaration(at)
            }
            "method_declaration" => {
                Function { marks: self.annotations(node), ..self.function(node) }.into_declaration()
            }
            "formal_parameter" | "parameter" | "simple_parameter" => self.part(node, &["name"]),
            "variable_name" => at.name(
                self.source(node)
                    .strip_prefix('$')
                    .filter(|name| *name == "this")
                    .unwrap_or(self.source(node)),
            ),
            "relative_scope" => at.name("this"),
            "generic_name" | "generic_type" => self.first(node),
            "variable_declarator" => {
                let value = children(node).into_iter().skip(1).last();
                at.declare(self.first(node), self.optional(value, at))
            }
            "argument" | "attribute_argument" | "element_value_pair" => {
                let value = self.optional(children(node).pop(), at);
                match field(node, &["name", "key"]) {
                    Some(name) => at.pair(at.text(self.source(name)), value),
                    None => value,
                }
            }
            "method_invocation" | "member_call_expression" | "scoped_call_expression" => {
                let name = self.field_text(node, &["name"]);
                let owner = field(node, &["object", "scope"]).map(|owner| self.lower(owner));
                at.call(
                    owner.map_or(at.name(name), |owner| at.member(owner, name)),
                    self.all_in(node, &["arguments"]),
                )
            }
            "object_creation_expression" => {
                let mut parts = children(node).into_iter();
                let class = self.optional(parts.next(), at);
                at.call(class, parts.flat_map(|list| self.all(list)).collect())
            }
            "array_creation_expression" => at.with(Form::List(self.all(node))),
            "array_element_initializer" => self.one_or_list(node),
            "enhanced_for_statement" => {
                at.each(self.part(node, &["name"]), self.part(node, &["value"]), self.part(node, &["body"]))
            }
            _ => return None,
        })
    }

    /// Annotations, attributes and the tags of the comment above, each by its last name.
    fn annotations(&mut self, declaration: Syntax<'a>) -> Vec<Node> {
        let (mut marks, mut ahead) = (Vec::new(), children(declaration));
        while let Some(node) = ahead.pop() {
            let at = self.span(node);
            match node.kind() {
                "modifiers" | "attribute_list" | "attribute_group" => ahead.extend(children(node)),
                "annotation" | "marker_annotation" | "attribute" => {
                    let parts = children(node);
                    let name = parts.first().and_then(|name| self.source(*name).rsplit(['.', '\\']).next());
                    let arguments = parts.get(1).map(|list| self.all(*list)).unwrap_or_default();
                    marks.push(at.call(at.name(name.unwrap_or_default()), arguments));
                }
                _ => {}
            }
        }
        if let Some(comment) = declaration.prev_named_sibling().filter(|before| before.kind() == "comment") {
            let tags = self.source(comment).split_whitespace().filter(|word| word.starts_with('@'));
            marks.extend(tags.map(|tag| self.span(comment).name(tag)));
        }
        marks
    }
}
