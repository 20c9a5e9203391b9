//! What is particular to Elixir's grammar, in which nearly everything is a call.

use super::lowering::{Lowering, Syntax, child_of_kind, children, field};
use super::tree::{Class, Form, Function, Node, Span};

impl<'a> Lowering<'a> {
    pub(super) fn elixir(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "atom" | "keyword" => at.text(self.source(node).trim_matches([':', ' ', '\n', '\r'])),
            "keywords" => at.with(Form::Record(self.all(node))),
            "dot" => at.member(self.part(node, &["left"]), self.field_text(node, &["right"])),
            "do_block" => at.block(self.tagged_statements(node)),
            "anonymous_function" => Function::new(at, "", Vec::new(), at.block(self.all(node))).into_value(),
            "stab_clause" => self.part(node, &["right"]),
            "binary_operator" if self.field_text(node, &["operator"]) == "=" => {
                let (pattern, value) = (self.part(node, &["left"]), self.part(node, &["right"]));
                let fits =
                    at.operation("fits", vec![value.clone(), at.text(self.field_text(node, &["left"]))]);
                at.sequence(vec![at.declare(pattern, value), fits])
            }
            "call" => self.elixir_call(node, at)?,
            _ => return None,
        })
    }

    fn elixir_call(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let written = child_of_kind(node, "arguments").map(children).unwrap_or_default();
        let block = child_of_kind(node, "do_block");
        let inline = written.last().filter(|last| self.source(**last).starts_with("do:"));
        let body = block.or_else(|| field(inline?.named_child(0)?, &["value"]));
        match self.field_text(node, &["target"]) {
            "defmodule" => {
                let (name, members) = (self.source(*written.first()?).into(), self.tagged_statements(block?));
                Some(Class { name, bases: Vec::new(), marks: Vec::new(), members }.into_declaration(at))
            }
            "def" | "defp" => {
                let head = *written.first()?;
                let parameters =
                    child_of_kind(head, "arguments").map(|list| self.all(list)).unwrap_or_default();
                let name = self.source(field(head, &["target"]).unwrap_or(head));
                Some(Function::new(at, name, parameters, self.lower(body?)).into_declaration())
            }
            _ => {
                let count = written.len() - usize::from(inline.is_some());
                let mut arguments = self.each_of(written[..count].iter().copied());
                arguments.extend(
                    body.map(|body| Function::new(at, "", Vec::new(), self.lower(body)).into_value()),
                );
                Some(at.call(self.part(node, &["target"]), arguments))
            }
        }
    }

    /// `@tag` becomes an option of the call that follows, and `@moduletag` a mark.
    fn tagged_statements(&mut self, block: Syntax<'a>) -> Vec<Node> {
        let (mut statements, mut tags) = (Vec::new(), Vec::new());
        for child in children(block) {
            let attribute = field(child, &["operand"]).filter(|_| self.source(child).starts_with('@'));
            let value = attribute.and_then(|attribute| child_of_kind(attribute, "arguments"));
            match (attribute.map(|attribute| self.field_text(attribute, &["target"])), value) {
                (Some("tag"), Some(value)) => tags.push(self.first(value)),
                (Some("moduletag" | "describetag"), Some(value)) => {
                    statements.push(self.span(child).with(Form::Mark(self.first(value).into())));
                }
                _ => {
                    let mut statement = self.lower(child);
                    if let Form::Call(_, arguments) = &mut statement.form {
                        arguments.append(&mut tags);
                    }
                    statements.push(statement);
                }
            }
        }
        statements
    }
}
