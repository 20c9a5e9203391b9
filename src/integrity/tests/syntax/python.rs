//! What is particular to Python's grammar.

use super::lowering::{Lowering, Syntax, child_of_kind, children, field, fields};
use super::tree::{Class, Form, Node, Span};

impl<'a> Lowering<'a> {
    pub(super) fn python(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "string" => {
                let prefix = self.source(node.child(0)?);
                self.string(node, prefix.contains(['r', 'R']))
            }
            "concatenated_string" => at.operation("format", self.all(node)),
            "set" => at.call(at.name("set"), vec![at.with(Form::List(self.all(node)))]),
            "subscript" => self.python_subscript(node, at),
            "keyword_argument" => {
                at.pair(at.text(self.field_text(node, &["name"])), self.part(node, &["value"]))
            }
            "comparison_operator" => self.comparisons(node, at)?,
            "conditional_expression" => {
                let [then, condition, otherwise] = self.all(node).try_into().ok()?;
                at.branch(condition, then, otherwise)
            }
            "named_expression" | "default_parameter" | "typed_default_parameter" => {
                at.declare(self.part(node, &["name"]), self.part(node, &["value"]))
            }
            "typed_parameter" | "as_pattern_target" | "if_clause" => self.first(node),
            "decorator" => at.with(self.first(node).form),
            "dictionary_splat_pattern" => at.operation("**", self.all(node)),
            "list_comprehension" | "generator_expression" => self.comprehension(node, at),
            "set_comprehension" => at.call(at.name("set"), vec![self.comprehension(node, at)]),
            "dictionary_comprehension" => at.call(at.name("dict"), vec![self.comprehension(node, at)]),
            "yield" => {
                self.has_yielded = true;
                at.with(Form::Yield(self.first(node).into()))
            }
            "for_statement" => {
                at.each(self.part(node, &["left"]), self.part(node, &["right"]), self.part(node, &["body"]))
            }
            "with_statement" => self.with_statement(node, at)?,
            "match_statement" => self.match_statement(node, at)?,
            "global_statement" | "nonlocal_statement" => {
                let names: Vec<_> = children(node).into_iter().map(|name| self.source(name)).collect();
                self.outer_names.extend(names);
                at.null()
            }
            "delete_statement" => at.declare(self.first(node), at.null()),
            "assignment" if field(node, &["right"]).is_none() => at.null(),
            "decorated_definition" => {
                let marks =
                    self.each_of(children(node).into_iter().filter(|mark| mark.kind() == "decorator"));
                self.python_definition(field(node, &["definition"])?, marks, at)
            }
            "class_definition" => self.python_definition(node, Vec::new(), at),
            "import_statement" | "import_from_statement" => self.python_import(node, at),
            _ => return None,
        })
    }

    fn python_definition(&mut self, node: Syntax<'a>, marks: Vec<Node>, at: Span) -> Node {
        if node.kind() == "class_definition" {
            let (name, bases) =
                (self.field_text(node, &["name"]).into(), self.all_in(node, &["superclasses"]));
            return Class { name, bases, marks, members: self.all_in(node, &["body"]) }.into_declaration(at);
        }
        let mut function = self.function(node);
        (function.marks, function.span) = (marks, at);
        function.into_declaration()
    }

    fn python_import(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let from = self.field_text(node, &["module_name"]);
        if child_of_kind(node, "wildcard_import").is_some() {
            return at.with(Form::ImportAll(from.into()));
        }
        let bind = |imported: Syntax| {
            let path = self.source(field(imported, &["name"]).unwrap_or(imported));
            let alias = field(imported, &["alias"]).map(|alias| self.source(alias));
            if !from.is_empty() {
                return at.declare(at.name(alias.unwrap_or(path)), at.member(at.import(from), path));
            }
            let package = path.split('.').next().unwrap_or(path);
            at.declare(
                at.name(alias.unwrap_or(package)),
                at.import(if alias.is_some() { path } else { package }),
            )
        };
        at.sequence(fields(node, "name").into_iter().map(bind).collect())
    }

    fn python_subscript(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let owner = self.part(node, &["value"]);
        let Some(slice) = child_of_kind(node, "slice") else {
            return at.item(owner, self.part(node, &["subscript"]));
        };
        let mut operands = vec![owner, at.null()];
        for part in slice.children(&mut slice.walk()).filter(|part| !part.is_extra()) {
            if part.is_named() {
                operands.pop();
            }
            operands.push(self.optional(Some(part).filter(Syntax::is_named), at));
        }
        at.operation("slice", operands)
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparisons(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let operands = self.all(node);
        let operators = fields(node, "operators").into_iter().map(|operator| operator.kind());
        let pairs =
            operators.zip(operands.windows(2)).map(|(operator, two)| at.operation(operator, two.to_vec()));
        pairs.reduce(|left, right| at.operation("and", vec![left, right]))
    }

    fn comprehension(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let mut inner = at.with(Form::Emit(self.part(node, &["body"]).into()));
        for clause in children(node).into_iter().skip(1).rev() {
            inner = match clause.kind() {
                "if_clause" => at.branch(self.first(clause), inner, at.null()),
                _ => at.each(self.part(clause, &["left"]), self.part(clause, &["right"]), inner),
            };
        }
        at.with(Form::Collect(inner.into()))
    }

    fn with_statement(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let mut body = self.part(node, &["body"]);
        for item in children(child_of_kind(node, "with_clause")?).into_iter().rev() {
            let value = field(item, &["value"])?;
            let manager = if value.kind() == "as_pattern" { self.first(value) } else { self.lower(value) };
            let pattern = self.part(value, &["alias"]).into();
            body = at.with(Form::With { manager: manager.into(), pattern, body: body.into() });
        }
        Some(body)
    }

    fn match_statement(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let subject = self.part(node, &["subject"]);
        let mut arms = Vec::new();
        for case in children(field(node, &["body"])?) {
            let pattern = self.source(child_of_kind(case, "case_pattern")?);
            let mut condition = match pattern {
                "_" => at.boolean(true),
                _ => at.operation("fits", vec![subject.clone(), at.text(pattern)]),
            };
            if let Some(guard) = field(case, &["guard"]) {
                condition = at.operation("and", vec![condition, self.lower(guard)]);
            }
            arms.push((condition, self.part(case, &["consequence"])));
        }
        Some(at.arms(arms, at.null()))
    }
}
