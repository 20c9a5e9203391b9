//! What is particular to Go's grammar.

use super::literals::Literal;
use super::lowering::{Lowering, Syntax, child_of_kind, children, field, fields};
use super::tree::{Form, Function, Node, Span};

/// A type may be declared as itself.
const MAX_ALIASES: usize = 8;

impl<'a> Lowering<'a> {
    pub(super) fn go_file(&mut self, root: Syntax<'a>) -> Vec<Node> {
        let declarations = children(root).into_iter().filter(|child| child.kind() == "type_declaration");
        self.each_of(declarations);
        let mut statements = self.statements(root);
        let head = root.children(&mut root.walk()).take_while(Syntax::is_extra).collect::<Vec<_>>();
        statements.extend(head.into_iter().find_map(|comment| self.build_constraint(comment)));
        statements
    }

    /// `//go:build a && !b`, or the older `// +build a,!b`, as the mark `build(a && !b)`.
    fn build_constraint(&self, comment: Syntax) -> Option<Node> {
        let (at, line) = (self.span(comment), self.source(comment));
        let older = || Some(line.strip_prefix("// +build ")?.trim().replace(' ', "||").replace(',', "&&"));
        let written = line.strip_prefix("//go:build ").map(str::to_owned).or_else(older)?;
        let tag = |word: &str| {
            let word = word.trim_matches([' ', '(', ')', '\r']);
            let name = word.trim_start_matches(['!', '(']);
            let holds = if name.starts_with("go1") { at.boolean(true) } else { at.name(name) };
            if word.starts_with('!') { at.operation("!", vec![holds]) } else { holds }
        };
        let all = |tags: &str| tags.split("&&").map(tag).reduce(|a, b| at.operation("&&", vec![a, b]));
        let condition = written.split("||").filter_map(all).reduce(|a, b| at.operation("||", vec![a, b]))?;
        Some(at.with(Form::Mark(at.call(at.name("build"), vec![condition]).into())))
    }

    pub(super) fn go(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "package_clause" => at.null(),
            "type_declaration" => {
                for spec in children(node) {
                    self.types.insert(self.field_text(spec, &["name"]), field(spec, &["type"])?);
                }
                at.null()
            }
            "import_spec" => self.go_import(node, at),
            "function_declaration" => self.go_function(node).into_declaration(),
            "func_literal" => self.go_function(node).into_value(),
            "method_declaration" => {
                let mut method = self.go_function(node);
                let receiver = children(field(node, &["receiver"])?).pop()?;
                method.parameters.insert(0, self.part(receiver, &["name"]));
                method.name = format!(".{}", method.name).into();
                method.into_declaration()
            }
            "short_var_declaration" | "receive_statement" => {
                at.declare(self.results(field(node, &["left"]), at), self.part(node, &["right"]))
            }
            "assignment_statement" if self.field_text(node, &["operator"]) == "=" => {
                at.assign(self.results(field(node, &["left"]), at), self.part(node, &["right"]))
            }
            "var_spec" | "const_spec" => self.go_variables(node, at),
            "composite_literal" => self.composite(field(node, &["type"]), field(node, &["body"])?),
            "qualified_type" => at.member(self.part(node, &["package"]), self.field_text(node, &["name"])),
            "index_expression" => at.item(self.part(node, &["operand"]), self.part(node, &["index"])),
            "slice_expression" => {
                at.operation("slice", ["operand", "start", "end"].map(|name| self.part(node, &[name])).into())
            }
            "type_conversion_expression" => self.part(node, &["operand"]),
            "go_statement" => self.first(node),
            "defer_statement" => at.operation("defer", self.all(node)),
            "labeled_statement" => self.optional(children(node).pop(), at),
            "for_statement" => self.go_loop(node, at),
            "expression_switch_statement" | "type_switch_statement" | "select_statement" => {
                let subject = field(node, &["value"]).map(|value| self.lower(value));
                let cases =
                    children(node).into_iter().filter(|child| child.kind().ends_with("_case")).collect();
                at.block(vec![self.part(node, &["initializer"]), self.switch(subject, cases, at)])
            }
            _ => return None,
        })
    }

    fn go_import(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let path = self.field_text(node, &["path"]).trim_matches('"');
        let is_version = |part: &str| part.strip_prefix('v').is_some_and(|rest| rest.parse::<u8>().is_ok());
        let path =
            path.rsplit_once(['/', '.']).filter(|(_, last)| is_version(last)).map_or(path, |(rest, _)| rest);
        let name =
            field(node, &["name"]).map_or(path.rsplit('/').next().unwrap_or(path), |name| self.source(name));
        at.declare(at.name(name), at.import(path))
    }

    /// A parameter of a type of `testing` is the test's context, even where nobody is seen to pass it.
    fn go_function(&mut self, node: Syntax<'a>) -> Function {
        let (at, mut parameters) = (self.span(node), Vec::new());
        for declared in field(node, &["parameters"]).map(children).unwrap_or_default() {
            let is_context =
                self.field_text(declared, &["type"]).trim_start_matches('*').starts_with("testing.");
            let names = self.each_of(fields(declared, "name"));
            parameters.extend(names.is_empty().then(|| at.null()));
            parameters.extend(names.into_iter().map(|name| match declared.kind() {
                "variadic_parameter_declaration" => at.with(Form::Spread(name.into())),
                _ if is_context => at.declare(name, at.import("t")),
                _ => name,
            }));
        }
        let (name, mut body) = (self.field_text(node, &["name"]), self.part(node, &["body"]));
        if name.starts_with("Example")
            && let Some((_, output)) = self.source(node).split_once("utput:")
        {
            let lines: Vec<_> = output.lines().map(|line| line.trim_matches([' ', '\t', '/', '}'])).collect();
            let printed = at.call(at.name("output"), vec![at.text(name)]);
            let compared = at.operation("==", vec![printed, at.text(lines.join("\n").trim())]);
            body = at.block(vec![body, at.call(at.import("assert"), vec![compared])]);
            let marks = vec![at.name("Output")];
            return Function { marks, ..Function::new(at, name, parameters, body) };
        }
        Function::new(at, name, parameters, body)
    }

    /// The left of `value, err := f()`, where the first name stands for the call itself.
    fn results(&mut self, names: Option<Syntax<'a>>, at: Span) -> Node {
        match self.optional(names, at) {
            Node { form: Form::List(names), .. } => at.operation("results", names),
            only => only,
        }
    }

    fn go_variables(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let mut names = self.each_of(fields(node, "name").into_iter().filter(Syntax::is_named));
        let Some(values) = field(node, &["value"]) else {
            let zero = self.zero(field(node, &["type"]), at);
            return at.sequence(names.into_iter().map(|name| at.declare(name, zero.clone())).collect());
        };
        let target = if names.len() == 1 { names.remove(0) } else { at.operation("results", names) };
        at.declare(target, self.lower(values))
    }

    fn zero(&mut self, of: Option<Syntax<'a>>, at: Span) -> Node {
        let Some(of) = of else { return at.name("iota") };
        let name = self.source(of);
        if ["int", "uint", "float", "byte", "rune"].contains(&name.trim_end_matches(char::is_numeric)) {
            return at.with(Form::Literal(Literal::Number(0.0)));
        }
        match (name, of.kind()) {
            ("bool", _) => at.boolean(false),
            ("string", _) => at.text(""),
            ("error" | "any", _) => at.null(),
            (_, "type_identifier" | "qualified_type") => at.call(self.lower(of), Vec::new()),
            _ => at.null(),
        }
    }

    fn underlying(&self, mut of: Syntax<'a>) -> Syntax<'a> {
        for _ in 0..MAX_ALIASES {
            let pointee = if of.kind() == "pointer_type" { of.named_child(0) } else { None };
            match pointee.or_else(|| self.types.get(self.source(of)).copied()) {
                Some(next) => of = next,
                None => break,
            }
        }
        of
    }

    fn element(&mut self, node: Syntax<'a>, of: Option<Syntax<'a>>) -> Node {
        match child_of_kind(node, "literal_value") {
            Some(body) => self.composite(of, body),
            None => self.lower(node),
        }
    }

    fn composite(&mut self, written: Option<Syntax<'a>>, body: Syntax<'a>) -> Node {
        let (at, of) = (self.span(body), written.map(|of| self.underlying(of)));
        let (kind, inner) =
            (of.map_or("", |of| of.kind()), of.and_then(|of| field(of, &["element", "value"])));
        if let Some(list) = of.and_then(|of| child_of_kind(of, "field_declaration_list")) {
            return self.structure(list, body);
        }
        let elements = children(body);
        let is_keyed = elements.first().is_some_and(|first| first.kind() == "keyed_element");
        let lower = |element: Syntax<'a>| match (field(element, &["key"]), field(element, &["value"])) {
            (Some(key), Some(value)) if kind == "map_type" => {
                at.pair(self.lower(key), self.element(value, inner))
            }
            (Some(key), Some(value)) => {
                at.pair(at.text(self.source(key).trim_matches('"')), self.element(value, inner))
            }
            _ => self.element(element, inner),
        };
        let parts: Vec<Node> = elements.into_iter().map(lower).collect();
        match of {
            _ if is_keyed || kind == "map_type" => at.with(Form::Record(parts)),
            Some(of) if inner.is_none() => at.call(self.lower(of), parts),
            _ => at.with(Form::List(parts)),
        }
    }

    /// A value of a struct whose fields are known, so that those left out can be given their zero.
    fn structure(&mut self, list: Syntax<'a>, body: Syntax<'a>) -> Node {
        let (at, elements, mut pairs) = (self.span(body), children(body), Vec::new());
        let by_key = |element: &Syntax<'a>| {
            Some((self.source(field(*element, &["key"])?), field(*element, &["value"])?))
        };
        let keyed: Vec<_> = elements.iter().filter_map(by_key).collect();
        for declared in children(list) {
            let (of, mut names) = (field(declared, &["type"]), fields(declared, "name"));
            if names.is_empty() {
                names.extend(of);
            }
            for name in names {
                let name = self.source(name).rsplit('.').next().unwrap_or_default();
                let given = match keyed.iter().find(|(key, _)| *key == name) {
                    Some((_, value)) => Some(*value),
                    None if keyed.is_empty() => elements.get(pairs.len()).copied(),
                    None => None,
                };
                let value = match given {
                    Some(value) => self.element(value, of),
                    None => self.zero(of, at),
                };
                pairs.push(at.pair(at.text(name), value));
            }
        }
        at.with(Form::Record(pairs))
    }

    fn go_loop(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let body = self.part(node, &["body"]);
        if let Some(range) = child_of_kind(node, "range_clause") {
            let pattern = at.with(Form::List(self.all_in(range, &["left"])));
            return at.each(pattern, at.operation("entries", vec![self.part(range, &["right"])]), body);
        }
        match children(node)[..] {
            [head, _] if head.kind() == "for_clause" => self.counting_loop(head, body, at),
            [condition, _] => at.repeat(self.lower(condition), body),
            _ => at.repeat(at.boolean(true), body),
        }
    }
}
