//! What is particular to Ruby's grammar.

use super::lowering::{Lowering, Syntax, children, field};
use super::tree::{Class, Form, Function, Handler, Node, Span};

impl<'a> Lowering<'a> {
    pub(super) fn ruby(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "simple_symbol" | "hash_key_symbol" => at.text(self.source(node).trim_start_matches(':')),
            "scope_resolution" => at.name(self.source(node)),
            "element_reference" => {
                let mut parts = self.all(node).into_iter();
                at.item(parts.next()?, parts.next()?)
            }
            "call" => {
                let name = self.field_text(node, &["method"]);
                let receiver = field(node, &["receiver"]).map(|receiver| self.lower(receiver));
                let mut arguments = self.all_in(node, &["arguments"]);
                arguments.extend(field(node, &["block"]).map(|block| self.ruby_function(block).into_value()));
                at.call(receiver.map_or(at.name(name), |receiver| at.member(receiver, name)), arguments)
            }
            "method" => self.ruby_function(node).into_declaration(),
            "class" | "module" => {
                let (name, members) = (self.field_text(node, &["name"]).into(), self.all_in(node, &["body"]));
                Class { name, bases: Vec::new(), marks: Vec::new(), members }.into_declaration(at)
            }
            "unless" | "unless_modifier" => {
                let (condition, body) =
                    (self.part(node, &["condition"]), field(node, &["consequence", "body"])?);
                at.branch(condition, self.part(node, &["alternative"]), self.ruby_statement(body))
            }
            "if_modifier" => at.branch(
                self.part(node, &["condition"]),
                self.ruby_statement(field(node, &["body"])?),
                at.null(),
            ),
            "body_statement" | "block_body" | "begin" | "then" => self.ruby_body(node, at),
            _ => return None,
        })
    }

    fn ruby_function(&mut self, node: Syntax<'a>) -> Function {
        let (parameters, body) = (self.all_in(node, &["parameters"]), self.part(node, &["body"]));
        Function::new(self.span(node), self.field_text(node, &["name"]), parameters, body)
    }

    /// A name that stands alone is a call.
    fn ruby_statement(&mut self, node: Syntax<'a>) -> Node {
        let lowered = self.lower(node);
        if node.kind() == "identifier" { lowered.span.call(lowered, Vec::new()) } else { lowered }
    }

    fn ruby_body(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let (mut statements, mut handlers) = (Vec::new(), Vec::new());
        for child in children(node) {
            if child.kind() == "rescue" {
                // A failed assertion is no `StandardError`, which is all that a bare `rescue` catches.
                let mut types = self.all_in(child, &["exceptions"]);
                types.push(at.name("StandardError"));
                handlers.push(Handler {
                    span: self.span(child),
                    types,
                    pattern: at.null(),
                    body: self.part(child, &["body"]),
                });
            } else {
                statements.push(self.ruby_statement(child));
            }
        }
        let body = at.block(statements);
        if handlers.is_empty() {
            return body;
        }
        at.with(Form::Try { body: body.into(), handlers, afterwards: at.null().into() })
    }
}
