//! What is particular to the grammars of JavaScript and TypeScript.

use super::lowering::{Lowering, Syntax, child_of_kind, children, field};
use super::tree::{Class, Form, Node, Span};
use crate::text;

impl<'a> Lowering<'a> {
    pub(super) fn javascript(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        let source = self.source(node);
        Some(match kind {
            "property_identifier" => at.text(source),
            "jsx_text" => at.text(&text::single_spaced(source)),
            "regex" => at.operation("pattern", vec![at.text(self.field_text(node, &["pattern"]))]),
            "shorthand_property_identifier" | "shorthand_property_identifier_pattern" => {
                at.pair(at.text(source), at.name(source))
            }
            "pair_pattern" => at.pair(self.part(node, &["key"]), self.part(node, &["value"])),
            "object_assignment_pattern" => {
                let name = self.field_text(node, &["left"]);
                at.pair(at.text(name), at.declare(at.name(name), self.part(node, &["right"])))
            }
            "assignment_pattern" => at.declare(self.part(node, &["left"]), self.part(node, &["right"])),
            "required_parameter" | "optional_parameter" => match field(node, &["value"]) {
                Some(default) => at.declare(self.part(node, &["pattern"]), self.lower(default)),
                None => self.part(node, &["pattern"]),
            },
            "as_expression"
            | "satisfies_expression"
            | "non_null_expression"
            | "computed_property_name"
            | "jsx_expression" => self.first(node),
            "type_assertion" => self.optional(children(node).pop(), at),
            "subscript_expression" => at.item(self.part(node, &["object"]), self.part(node, &["index"])),
            "variable_declarator" => at.declare(self.part(node, &["name"]), self.part(node, &["value"])),
            "assignment_expression" => {
                let target = self.field_text(node, &["left"]);
                let exported = target.trim_start_matches("module.").strip_prefix("exports")?;
                let name = if exported.is_empty() { "default" } else { exported.strip_prefix('.')? };
                at.declare(at.name(name), self.part(node, &["right"]))
            }
            "call_expression" => return self.javascript_call(node, at),
            "method_definition" => {
                let function = self.function(node);
                at.pair(at.text(&function.name), function.into_value())
            }
            "class_declaration" => self.javascript_class(node, at)?,
            "for_in_statement" => {
                let mut items = self.part(node, &["right"]);
                if self.field_text(node, &["operator"]) == "in" {
                    items = at.call(at.member(at.name("Object"), "keys"), vec![items]);
                }
                at.each(self.part(node, &["left"]), items, self.part(node, &["body"]))
            }
            "for_statement" => {
                let body = self.part(node, &["body"]);
                self.counting_loop(node, body, at)
            }
            "switch_statement" => {
                let subject = self.part(node, &["value"]);
                self.switch(Some(subject), children(field(node, &["body"])?), at)
            }
            "import_statement" => self.javascript_import(node, at),
            "export_statement" => self.export(node, at),
            "interface_declaration" | "type_alias_declaration" | "type_annotation" | "type_arguments" => {
                at.null()
            }
            _ => return None,
        })
    }

    fn module_named(&self, source: Option<Syntax>) -> &'a str {
        source.map_or("", |source| self.source(source).trim_matches(['"', '\'', '`']))
    }

    /// `require`, `import()` and the tables of tagged templates.
    fn javascript_call(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let (callee, arguments) = (self.field_text(node, &["function"]), field(node, &["arguments"])?);
        if matches!(callee, "require" | "import") {
            return Some(at.import(self.module_named(Some(child_of_kind(arguments, "string")?))));
        }
        if arguments.kind() != "template_string" || !callee.ends_with(".each") {
            return None;
        }
        let (heading, _) = self.source(arguments).trim_start_matches('`').split_once("${")?;
        let columns: Vec<&str> = heading.split('|').map(str::trim).collect();
        let cells = children(arguments).into_iter().filter(|cell| cell.kind() == "template_substitution");
        let cells: Vec<Node> = cells.map(|cell| self.first(cell)).collect();
        let row = |cells: &[Node]| {
            let named =
                columns.iter().zip(cells).map(|(column, cell)| at.pair(at.text(column), cell.clone()));
            at.with(Form::Record(named.collect()))
        };
        let rows = at.with(Form::List(cells.chunks(columns.len()).map(row).collect()));
        Some(at.call(self.part(node, &["function"]), vec![rows]))
    }

    fn javascript_class(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let base = child_of_kind(node, "class_heritage").and_then(|heritage| heritage.named_child(0));
        let bases = self.each_of(base.map(|base| field(base, &["value"]).unwrap_or(base)));
        let member = |member: Syntax<'a>| match member.kind() {
            "method_definition" => self.function(member).into_declaration(),
            _ => at.declare(
                at.name(self.field_text(member, &["name", "property"])),
                self.part(member, &["value"]),
            ),
        };
        let members = children(field(node, &["body"])?).into_iter().map(member).collect();
        let name = self.field_text(node, &["name"]).into();
        Some(Class { name, bases, marks: Vec::new(), members }.into_declaration(at))
    }

    fn javascript_import(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let Some(clause) = children(node).into_iter().find(|child| child.kind().ends_with("_clause")) else {
            return at.with(Form::ImportAll(self.module_named(field(node, &["source"])).into()));
        };
        let module = at.import(self.module_named(field(node, &["source"]).or(field(clause, &["source"]))));
        let bind = |part: Syntax<'a>| match part.kind() {
            "identifier" => at.declare(self.lower(part), at.member(module.clone(), "default")),
            "namespace_import" => at.declare(self.first(part), module.clone()),
            "named_imports" => self.specifiers(part, Some(&module), at),
            _ => at.null(),
        };
        at.sequence(children(clause).into_iter().map(bind).collect())
    }

    fn specifiers(&self, list: Syntax, module: Option<&Node>, at: Span) -> Node {
        let bind = |specifier: Syntax| {
            let name = self.field_text(specifier, &["name"]);
            let value = module.map_or(at.name(name), |module| at.member(module.clone(), name));
            at.declare(at.name(self.field_text(specifier, &["alias", "name"])), value)
        };
        at.sequence(children(list).into_iter().map(bind).collect())
    }

    fn export(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let module = field(node, &["source"]).map(|source| self.module_named(Some(source)));
        if let Some(list) = child_of_kind(node, "export_clause") {
            return self.specifiers(list, module.map(|module| at.import(module)).as_ref(), at);
        }
        if let Some(module) = module {
            return at.with(Form::ImportAll(module.into()));
        }
        let exported = self.part(node, &["declaration", "value"]);
        if child_of_kind(node, "default").is_some() {
            at.declare(at.name("default"), exported)
        } else {
            exported
        }
    }
}
