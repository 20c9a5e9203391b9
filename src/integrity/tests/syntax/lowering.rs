//! Lowers the node kinds that several grammars share.

use rustc_hash::{FxHashMap, FxHashSet};
pub(super) use tree_sitter::Node as Syntax;

use super::literals::{Literal, unescape};
use super::tree::{Form, Function, Handler, Jump, Node, Span, Word};
use crate::code::{Language, SourceFile, SyntaxNode};

/// What is nested deeper is kept as its text.
const MAX_DEPTH: usize = 150;

pub(super) struct Lowering<'a> {
    pub language: Language,
    pub text: &'a str,
    /// What to add to an offset, when `text` is a piece that was parsed apart from its file.
    pub shift: isize,
    /// Python's `global` and `nonlocal` names.
    pub outer_names: FxHashSet<&'a str>,
    /// The types that a Go file declares.
    pub types: FxHashMap<&'a str, Syntax<'a>>,
    /// Whether the function being lowered has yielded.
    pub has_yielded: bool,
    /// How many Rust macros `text` lies within.
    pub macro_depth: usize,
    pub depth: usize,
}

/// The statements of a file. Of a Rust file that is not all tests, only the tests are kept.
pub fn lower_file(source: &SourceFile, is_all_tests: bool) -> Vec<Node> {
    let (mut lowering, root) = (Lowering::new(source, 0), source.root().get_inner_node());
    match source.language() {
        Language::Rust => lowering.rust_items(root, is_all_tests),
        Language::Go => lowering.go_file(root),
        _ => lowering.statements(root),
    }
}

/// The value of a node that is a literal, or a negated number.
pub fn literal_of(source: &SourceFile, node: &SyntaxNode) -> Option<Literal> {
    match Lowering::new(source, 0).lower(node.get_inner_node()).form {
        Form::Literal(literal) => Some(literal),
        Form::Operation(sign, operands) if &*sign == "-" => match operands[..] {
            [Node { form: Form::Literal(Literal::Number(number)), .. }] => Some(Literal::Number(-number)),
            _ => None,
        },
        _ => None,
    }
}

/// Named children, without comments.
pub(super) fn children(node: Syntax) -> Vec<Syntax> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

pub(super) fn fields<'a>(node: Syntax<'a>, name: &str) -> Vec<Syntax<'a>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

pub(super) fn child_of_kind<'a>(node: Syntax<'a>, kind: &str) -> Option<Syntax<'a>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// The first of these fields that the node has.
pub(super) fn field<'a>(node: Syntax<'a>, names: &[&str]) -> Option<Syntax<'a>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

impl<'a> Lowering<'a> {
    pub fn new(source: &'a SourceFile, shift: isize) -> Self {
        let (language, text) = (source.language(), source.text());
        let (outer_names, types) = Default::default();
        Self { language, text, shift, outer_names, types, has_yielded: false, macro_depth: 0, depth: 0 }
    }

    pub fn span(&self, node: Syntax) -> Span {
        let shifted = |offset: usize| offset.saturating_add_signed(self.shift);
        Span { start: shifted(node.start_byte()), end: shifted(node.end_byte()) }
    }

    pub fn source(&self, node: Syntax) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    pub fn field_text(&self, node: Syntax, names: &[&str]) -> &'a str {
        field(node, names).map_or("", |found| self.source(found))
    }

    pub fn lower(&mut self, node: Syntax<'a>) -> Node {
        if self.depth >= MAX_DEPTH {
            return self.span(node).operation(self.source(node), Vec::new());
        }
        self.depth += 1;
        let lowered = self.lower_by_kind(node);
        self.depth -= 1;
        lowered
    }

    fn lower_by_kind(&mut self, node: Syntax<'a>) -> Node {
        let (kind, at) = (node.kind(), self.span(node));
        let own = match self.language {
            Language::Python => self.python(kind, node, at),
            Language::JavaScript | Language::TypeScript | Language::Tsx => self.javascript(kind, node, at),
            Language::Go => self.go(kind, node, at),
            Language::Rust => self.rust(kind, node, at),
            Language::Java | Language::CSharp | Language::Php => self.jvm_like(kind, node, at),
            Language::Ruby => self.ruby(kind, node, at),
            Language::Elixir => self.elixir(kind, node, at),
        };
        own.or_else(|| self.leaf(kind, node, at))
            .or_else(|| self.expression(kind, node, at))
            .or_else(|| self.statement(kind, node, at))
            .unwrap_or_else(|| match self.all(node) {
                parts if parts.is_empty() => at.operation(self.source(node), parts),
                parts => at.operation(kind, parts),
            })
    }

    pub fn optional(&mut self, node: Option<Syntax<'a>>, at: Span) -> Node {
        node.map_or_else(|| at.null(), |node| self.lower(node))
    }

    pub fn part(&mut self, node: Syntax<'a>, names: &[&str]) -> Node {
        self.optional(field(node, names), self.span(node))
    }

    pub fn first(&mut self, node: Syntax<'a>) -> Node {
        self.optional(children(node).first().copied(), self.span(node))
    }

    pub fn all(&mut self, node: Syntax<'a>) -> Vec<Node> {
        self.each_of(children(node))
    }

    pub fn each_of(&mut self, nodes: impl IntoIterator<Item = Syntax<'a>>) -> Vec<Node> {
        nodes.into_iter().map(|node| self.lower(node)).collect()
    }

    pub fn all_in(&mut self, node: Syntax<'a>, names: &[&str]) -> Vec<Node> {
        field(node, names).map(|list| self.all(list)).unwrap_or_default()
    }

    /// One value, or several as a list.
    pub fn one_or_list(&mut self, node: Syntax<'a>) -> Node {
        match <[Node; 1]>::try_from(self.all(node)) {
            Ok([only]) => only,
            Err(all) => self.span(node).with(Form::List(all)),
        }
    }

    /// Functions come first where a language lets code use them before their declaration.
    pub fn statements(&mut self, node: Syntax<'a>) -> Vec<Node> {
        let mut statements = self.all(node);
        if !matches!(self.language, Language::Python | Language::Ruby | Language::Elixir) {
            statements.sort_by_key(|statement| !statement.declares_function());
        }
        statements
    }

    pub fn function(&mut self, node: Syntax<'a>) -> Function {
        let parameters = match node.child_by_field_name("parameter") {
            Some(only) => vec![self.lower(only)],
            None => {
                let written = field(node, &["parameters"]).map(children).unwrap_or_default();
                let is_parameter =
                    |part: &Syntax| !part.kind().ends_with("_item") && !part.kind().ends_with("_separator");
                self.each_of(written.into_iter().filter(is_parameter))
            }
        };
        let outer_has_yielded = std::mem::take(&mut self.has_yielded);
        let mut body = self.part(node, &["body"]);
        let is_generator = std::mem::replace(&mut self.has_yielded, outer_has_yielded);
        if !matches!(body.form, Form::Block(_)) {
            body = body.span.jump(Jump::Return, body);
        }
        let modifiers = child_of_kind(node, "function_modifiers").unwrap_or(node);
        let is_async = child_of_kind(modifiers, "async").is_some();
        let name = self.field_text(node, &["name"]);
        Function { is_async, is_generator, ..Function::new(self.span(node), name, parameters, body) }
    }

    /// A text with its escapes read, and a `format` operation if values are put into it.
    pub fn string(&mut self, node: Syntax<'a>, is_raw: bool) -> Node {
        let (at, mut parts, mut plain) = (self.span(node), Vec::new(), String::new());
        for child in children(node) {
            let kind = child.kind();
            if kind.ends_with("content") || kind.ends_with("fragment") || kind == "escape_sequence" {
                let written = self.source(child).replace("\r\n", "\n");
                plain += &if is_raw { written } else { unescape(&written) };
            } else if !kind.ends_with("_start") && !kind.ends_with("_end") {
                parts.push(at.text(&std::mem::take(&mut plain)));
                let is_plain = child.named_child_count() == 1;
                parts.push(if is_plain { self.first(child) } else { self.lower(child) });
            }
        }
        if parts.is_empty() {
            return at.text(&plain);
        }
        parts.push(at.text(&plain));
        at.operation("format", parts)
    }

    fn leaf(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        let source = self.source(node);
        Some(match kind {
            "identifier" | "type_identifier" | "field_identifier" | "package_identifier" | "constant"
            | "name" | "self" | "this" | "instance_variable" | "alias" | "metavariable" => at.name(source),
            "true" | "false" | "boolean" | "boolean_literal" => {
                at.boolean(source.eq_ignore_ascii_case("true"))
            }
            "none" | "null" | "nil" | "undefined" | "null_literal" | "pass_statement" => at.null(),
            "integer"
            | "float"
            | "number"
            | "int_literal"
            | "float_literal"
            | "integer_literal"
            | "real_literal"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal" => at.with(Form::Literal(Literal::number(source)?)),
            "string"
            | "string_literal"
            | "interpreted_string_literal"
            | "template_string"
            | "encapsed_string" => self.string(node, false),
            "raw_string_literal" => self.string(node, true),
            "char_literal" | "rune_literal" | "character_literal" => {
                at.text(&unescape(source.trim_start_matches('b').strip_prefix('\'')?.strip_suffix('\'')?))
            }
            _ => return None,
        })
    }

    fn expression(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "parenthesized_expression"
            | "expression_statement"
            | "else_clause"
            | "finally_clause"
            | "literal_element"
            | "arrow_expression_clause" => self.first(node),
            "expression_list" => self.one_or_list(node),
            "list" | "tuple" | "array" | "array_expression" | "tuple_expression" | "array_pattern"
            | "tuple_pattern" | "list_pattern" | "pattern_list" | "slice_pattern" | "array_initializer" => {
                at.with(Form::List(self.all(node)))
            }
            "dictionary" | "object" | "object_pattern" | "hash" => at.with(Form::Record(self.all(node))),
            "pair" => at.pair(self.part(node, &["key"]), self.part(node, &["value"])),
            "list_splat" | "dictionary_splat" | "list_splat_pattern" | "spread_element" | "rest_pattern"
            | "variadic_argument" => at.with(Form::Spread(self.first(node).into())),
            "attribute"
            | "member_expression"
            | "selector_expression"
            | "field_expression"
            | "field_access"
            | "member_access_expression" => {
                let owner = self.part(node, &["object", "operand", "value", "expression"]);
                let name = self.field_text(node, &["attribute", "property", "field", "name"]);
                at.member(owner, name.split('<').next()?)
            }
            "call"
            | "call_expression"
            | "invocation_expression"
            | "function_call_expression"
            | "new_expression" => {
                let callee = self.part(node, &["function", "constructor"]);
                let arguments = match node.child_by_field_name("arguments") {
                    Some(list) if list.kind().starts_with("argument") => self.all(list),
                    only => self.each_of(only),
                };
                at.call(callee, arguments)
            }
            "binary_expression" | "binary_operator" | "boolean_operator" | "binary" => {
                let operands = vec![self.part(node, &["left"]), self.part(node, &["right"])];
                at.operation(self.field_text(node, &["operator"]), operands)
            }
            "unary_expression"
            | "unary_operator"
            | "not_operator"
            | "unary"
            | "prefix_unary_expression"
            | "unary_op_expression" => at.operation(self.source(node.child(0)?), vec![self.first(node)]),
            "await" | "await_expression" => at.with(Form::Await(self.first(node).into())),
            "lambda"
            | "arrow_function"
            | "function_expression"
            | "func_literal"
            | "closure_expression"
            | "lambda_expression"
            | "anonymous_function" => self.function(node).into_value(),
            _ => return None,
        })
    }

    fn statement(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "block" | "statement_block" | "compound_statement" | "statement_list" | "then" | "else"
            | "block_body" | "body" | "do_block" => at.block(self.statements(node)),
            "function_declaration" | "function_definition" => self.function(node).into_declaration(),
            "assignment"
            | "assignment_expression"
            | "augmented_assignment"
            | "assignment_statement"
            | "augmented_assignment_expression"
            | "compound_assignment_expr" => self.assignment(node, at),
            "update_expression" | "inc_statement" | "dec_statement" => {
                let (target, one) = (self.first(node), at.with(Form::Literal(Literal::Number(1.0))));
                let operator = if self.source(node).contains("++") { "+" } else { "-" };
                at.assign(target.clone(), at.operation(operator, vec![target, one]))
            }
            "lexical_declaration"
            | "variable_declaration"
            | "var_declaration"
            | "const_declaration"
            | "var_spec_list"
            | "local_declaration_statement"
            | "import_declaration"
            | "import_spec_list" => at.sequence(self.all(node)),
            "if_statement"
            | "if_expression"
            | "ternary_expression"
            | "conditional_expression"
            | "if"
            | "elsif"
            | "if_modifier" => self.conditional(node, at),
            "while_statement" | "while_expression" => {
                at.repeat(self.part(node, &["condition"]), self.part(node, &["body"]))
            }
            "try_statement" | "try_with_resources_statement" => self.attempt(node, at),
            "return_statement" | "return_expression" | "return" => at.jump(Jump::Return, self.first(node)),
            "throw_statement" | "throw_expression" | "raise_statement" => {
                at.jump(Jump::Throw, self.first(node))
            }
            "break_statement" | "break_expression" => at.jump(Jump::Break, at.null()),
            "continue_statement" | "continue_expression" => at.jump(Jump::Continue, at.null()),
            "assert_statement" => at.call(at.name("assert"), vec![self.first(node)]),
            _ => return None,
        })
    }

    fn assignment(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let (target, mut value) = (self.part(node, &["left"]), self.part(node, &["right"]));
        let operator = self.field_text(node, &["operator"]).trim_end_matches('=');
        if !operator.is_empty() {
            value = at.operation(operator, vec![target.clone(), value]);
        }
        let is_outer = target.bound_name().is_some_and(|name: &Word| self.outer_names.contains(&**name));
        if self.language == Language::Python && !is_outer {
            at.declare(target, value)
        } else {
            at.assign(target, value)
        }
    }

    fn conditional(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let mut arms = vec![(self.part(node, &["condition"]), self.part(node, &["consequence", "body"]))];
        let mut otherwise = at.null();
        for alternative in fields(node, "alternative") {
            if matches!(alternative.kind(), "elif_clause" | "else_if_clause") {
                let condition = self.part(alternative, &["condition"]);
                arms.push((condition, self.part(alternative, &["consequence", "body"])));
            } else {
                otherwise = self.lower(alternative);
            }
        }
        let initializer = self.part(node, &["initializer"]);
        at.block(vec![initializer, at.arms(arms, otherwise)])
    }

    fn attempt(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let (mut handlers, mut afterwards) = (Vec::new(), Vec::new());
        for child in children(node) {
            match child.kind() {
                "except_clause" | "catch_clause" => handlers.push(self.handler(child)),
                "else_clause" | "finally_clause" => afterwards.push(child),
                _ => {}
            }
        }
        let mut body = vec![self.part(node, &["body"])];
        // An `else` that only fails says that the body must raise, as a failure at the body's end does.
        let fails = |clause: &mut Syntax| {
            let text = self.source(*clause);
            clause.kind() == "else_clause"
                && ["fail(", "assert False", "raise "].iter().any(|word| text.contains(word))
        };
        let failing: Vec<_> = afterwards.extract_if(.., fails).collect();
        body.extend(self.each_of(failing));
        let afterwards = at.block(self.each_of(afterwards)).into();
        at.with(Form::Try { body: at.block(body).into(), handlers, afterwards })
    }

    fn handler(&mut self, clause: Syntax<'a>) -> Handler {
        let (at, mut parts) = (self.span(clause), children(clause));
        let body = self.optional(parts.pop(), at);
        if let Some(parameter) = clause.child_by_field_name("parameter") {
            return Handler { span: at, types: Vec::new(), pattern: self.lower(parameter), body };
        }
        let head = parts.iter().map(|part| self.source(*part)).collect::<Vec<_>>().join(" ");
        let is_separator = |letter: char| !letter.is_alphanumeric() && !"_.$".contains(letter);
        let words = head.split(is_separator).filter(|word| !matches!(*word, "" | "as" | "final"));
        let mut names: Vec<&str> = words.map(|word| word.rsplit('.').next().unwrap_or(word)).collect();
        let is_named = names.len() > 1 && (self.language != Language::Python || head.contains(" as "));
        let pattern = names.pop_if(|_| is_named).map_or(at.null(), |name| at.name(name));
        Handler { span: at, types: names.into_iter().map(|name| at.name(name)).collect(), pattern, body }
    }

    /// `for (start; condition; step) body`.
    pub fn counting_loop(&mut self, head: Syntax<'a>, body: Node, at: Span) -> Node {
        let start = self.part(head, &["initializer"]);
        let condition = field(head, &["condition"]).map_or(at.boolean(true), |found| self.lower(found));
        // A loop of one round takes the body's `continue`, so that the step still follows.
        let round = at.each(at.null(), at.with(Form::List(vec![at.null()])), body);
        let body = at.block(vec![round, self.part(head, &["increment", "update"])]);
        at.block(vec![start, at.repeat(condition, body)])
    }

    /// A `switch` whose cases do not fall through.
    pub fn switch(&mut self, subject: Option<Node>, cases: Vec<Syntax<'a>>, at: Span) -> Node {
        let (mut arms, mut otherwise) = (Vec::new(), at.null());
        for case in cases {
            let label = field(case, &["value", "type", "communication"]);
            let statements = children(case).into_iter().filter(|child| Some(*child) != label);
            let body = at.block(self.each_of(statements.filter(|child| child.kind() != "break_statement")));
            let Some(label) = label else {
                otherwise = body;
                continue;
            };
            let values =
                if label.kind() == "expression_list" { self.all(label) } else { self.each_of([label]) };
            let tests = values.into_iter().map(|value| match &subject {
                Some(subject) => at.operation("==", vec![subject.clone(), value]),
                None => value,
            });
            let condition = tests.reduce(|left, right| at.operation("||", vec![left, right]));
            arms.push((condition.unwrap_or(at.boolean(false)), body));
        }
        at.arms(arms, otherwise)
    }
}
