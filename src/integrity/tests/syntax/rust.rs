//! What is particular to Rust's grammar, which leaves the arguments of macros and attributes as tokens.

use std::ops::Range;

use super::literals::Literal;
use super::lowering::{Lowering, Syntax, child_of_kind, children, field};
use super::tree::{Class, Form, Function, Node, Span};
use crate::code::{Language, SourceFile};

/// Each level of macros within macros is parsed again.
const MAX_MACRO_DEPTH: usize = 6;

/// The items of a file of production code that exist only for tests, with their attributes.
pub fn inline_test_ranges(source: &SourceFile) -> Vec<Range<usize>> {
    let lowering = Lowering::new(source, 0);
    let (mut ranges, mut ahead) = (Vec::new(), vec![source.root().get_inner_node()]);
    while let Some(list) = ahead.pop() {
        for (attributes, item) in attributed(list) {
            if lowering.is_for_tests(&attributes, item) {
                ranges.push(attributes.first().unwrap_or(&item).start_byte()..item.end_byte());
            } else if item.kind() == "mod_item" {
                ahead.extend(field(item, &["body"]));
            }
        }
    }
    ranges.sort_by_key(|range| range.start);
    ranges
}

/// Each item with the attributes before it.
fn attributed(list: Syntax) -> Vec<(Vec<Syntax>, Syntax)> {
    let (mut items, mut attributes) = (Vec::new(), Vec::new());
    for child in children(list) {
        match child.kind() {
            "attribute_item" => attributes.push(child),
            _ => items.push((std::mem::take(&mut attributes), child)),
        }
    }
    items
}

impl<'a> Lowering<'a> {
    fn is_for_tests(&self, attributes: &[Syntax], item: Syntax) -> bool {
        let says_so = |attribute: &Syntax| {
            let written = self.source(*attribute);
            let words: Vec<&str> = written.split(|letter: char| !letter.is_alphanumeric()).collect();
            let is_conditional =
                ["not(test", "any(test", "cfg_attr", "doc"].iter().any(|word| written.contains(word));
            !is_conditional
                && words.iter().any(|word| matches!(*word, "test" | "rstest"))
                && !written.contains("\"test")
        };
        let is_module = item.kind() == "mod_item";
        attributes.iter().any(says_so)
            || is_module && matches!(self.field_text(item, &["name"]), "tests" | "test")
    }

    pub(super) fn rust_items(&mut self, list: Syntax<'a>, is_all_tests: bool) -> Vec<Node> {
        let mut items = Vec::new();
        for (attributes, item) in attributed(list) {
            let is_test_code = is_all_tests || self.is_for_tests(&attributes, item);
            if !is_test_code && item.kind() != "mod_item" {
                continue;
            }
            let at = Span { start: self.span(*attributes.first().unwrap_or(&item)).start, ..self.span(item) };
            let marks = if is_test_code { self.each_of(attributes) } else { Vec::new() };
            let name = self.field_text(item, &["name"]);
            items.push(match (item.kind(), field(item, &["body"])) {
                ("function_item", _) => {
                    Function { span: at, marks, ..self.function(item) }.into_declaration()
                }
                ("mod_item", Some(body)) => {
                    let members = self.rust_items(body, is_test_code);
                    Class { name: name.into(), bases: Vec::new(), marks, members }.into_declaration(at)
                }
                _ => self.lower(item),
            });
        }
        items.sort_by_key(|item| !item.declares_function());
        items
    }

    pub(super) fn rust(&mut self, kind: &str, node: Syntax<'a>, at: Span) -> Option<Node> {
        Some(match kind {
            "identifier" if self.source(node) == "None" => at.null(),
            "unit_expression" | "struct_item" | "enum_item" | "impl_item" | "trait_item" | "type_item"
            | "mod_item" => at.null(),
            "block" => at.block(self.rust_items(node, true)),
            "attribute_item" => self.attribute(node.named_child(0)?, at),
            "inner_attribute_item" => at.with(Form::Mark(self.attribute(node.named_child(0)?, at).into())),
            "use_declaration" => self.uses("", field(node, &["argument"])?, at),
            "scoped_identifier" | "scoped_type_identifier" => self.path(node, at),
            "generic_function" | "generic_type" | "type_cast_expression" | "unsafe_block" | "async_block" => {
                self.first(node)
            }
            "reference_expression" => at.operation("&", vec![self.part(node, &["value"])]),
            "mut_pattern" | "ref_pattern" | "reference_pattern" => self.optional(children(node).pop(), at),
            "parameter" => self.part(node, &["pattern"]),
            "try_expression" => at.call(at.member(self.first(node), "unwrap"), Vec::new()),
            "index_expression" => {
                let [owner, key] = self.all(node).try_into().ok()?;
                at.item(owner, key)
            }
            "field_expression" if field(node, &["field"])?.kind() == "integer_literal" => {
                at.item(self.part(node, &["value"]), self.part(node, &["field"]))
            }
            "array_expression" if field(node, &["length"]).is_some() => {
                at.operation("repeat", self.all(node))
            }
            "range_expression" => {
                at.operation(if self.source(node).contains("..=") { "..=" } else { ".." }, self.all(node))
            }
            "struct_expression" => at.with(Form::Record(self.all_in(node, &["body"]))),
            "struct_pattern" => at.with(Form::Record(self.each_of(children(node).into_iter().skip(1)))),
            "field_initializer" | "shorthand_field_initializer" | "field_pattern" => {
                let name = self.source(field(node, &["field", "name"]).unwrap_or(node));
                at.pair(
                    at.text(name),
                    field(node, &["value", "pattern"]).map_or(at.name(name), |value| self.lower(value)),
                )
            }
            "base_field_initializer" => at.with(Form::Spread(self.first(node).into())),
            "tuple_struct_pattern" => {
                at.call(self.first(node), self.each_of(children(node).into_iter().skip(1)))
            }
            "const_item" | "static_item" => {
                at.declare(self.part(node, &["name"]), self.part(node, &["value"]))
            }
            "let_declaration" | "let_condition" => self.binding(node, at)?,
            "let_chain" => {
                self.all(node).into_iter().reduce(|left, right| at.operation("&&", vec![left, right]))?
            }
            "for_expression" => at.each(
                self.part(node, &["pattern"]),
                self.part(node, &["value"]),
                self.part(node, &["body"]),
            ),
            "loop_expression" => at.repeat(at.boolean(true), self.part(node, &["body"])),
            "match_expression" => self.match_expression(node, at)?,
            "macro_invocation" => self.invocation(node, at)?,
            "macro_definition" => self.macro_as_function(node, at).unwrap_or(at.null()),
            _ => return None,
        })
    }

    /// Modules are written in lower case, and are left out of a name as an import's are.
    fn path(&mut self, node: Syntax<'a>, at: Span) -> Node {
        let (owner, name) = (self.field_text(node, &["path"]), self.field_text(node, &["name"]));
        let is_module =
            owner.chars().all(|letter| letter.is_lowercase() || letter.is_numeric() || "_:".contains(letter));
        at.member(if is_module { at.import(owner) } else { self.part(node, &["path"]) }, name)
    }

    fn uses(&mut self, prefix: &str, node: Syntax<'a>, at: Span) -> Node {
        let joined =
            |path: &str| if prefix.is_empty() { path.to_owned() } else { format!("{prefix}::{path}") };
        let path =
            joined(self.source(
                field(node, &["path"]).filter(|_| node.kind() != "scoped_identifier").unwrap_or(node),
            ));
        match node.kind() {
            "scoped_use_list" => field(node, &["list"]).map_or(at.null(), |list| self.uses(&path, list, at)),
            "use_list" => {
                at.sequence(children(node).into_iter().map(|part| self.uses(prefix, part, at)).collect())
            }
            "use_wildcard" => at.with(Form::ImportAll(path.trim_end_matches("::*").into())),
            _ => match path.rsplit_once("::") {
                Some((module, name)) => {
                    let alias = field(node, &["alias"]).map_or(name, |alias| self.source(alias));
                    at.declare(at.name(alias), at.member(at.import(module), name))
                }
                None => at.null(),
            },
        }
    }

    /// Whether a value fits a pattern.
    fn fits(&mut self, value: Node, pattern: Syntax<'a>, at: Span) -> Node {
        let written: String = self.source(pattern).split_whitespace().collect();
        let (variant, inside) = written.split_once('(').unwrap_or((&written, "_)"));
        let is_variable =
            |word: &str| word.chars().all(|letter| letter.is_lowercase() || "_)".contains(letter));
        let question = match variant {
            "Some" => "is_some",
            "None" => "is_none",
            "Ok" => "is_ok",
            "Err" => "is_err",
            _ if pattern.kind().ends_with("literal") => {
                return at.operation("==", vec![value, self.lower(pattern)]);
            }
            _ if is_variable(&written) => return at.boolean(true),
            _ => "",
        };
        if question.is_empty() || !is_variable(inside) {
            return at.operation("fits", vec![value, at.text(&written)]);
        }
        at.call(at.member(value, question), Vec::new())
    }

    fn binding(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let (pattern, value) = (field(node, &["pattern"])?, self.part(node, &["value"]));
        let alternative = field(node, &["alternative"]);
        if node.kind() == "let_declaration" && alternative.is_none() {
            return Some(at.declare(self.lower(pattern), value));
        }
        let test = self.destructuring(value, pattern, at);
        Some(match alternative {
            Some(alternative) => at.branch(test, at.null(), self.lower(alternative)),
            None => test,
        })
    }

    /// Binds a pattern's names, and gives whether the value fits it.
    fn destructuring(&mut self, value: Node, pattern: Syntax<'a>, at: Span) -> Node {
        let held = at.name("matched value");
        let test = self.fits(held.clone(), pattern, at);
        at.sequence(vec![at.declare(held.clone(), value), at.declare(self.lower(pattern), held), test])
    }

    fn match_expression(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let (held, mut arms) = (at.name("match subject"), Vec::new());
        for arm in children(field(node, &["body"])?) {
            let head = field(arm, &["pattern"])?;
            let mut condition = self.destructuring(held.clone(), head.child(0)?, at);
            if let Some(guard) = field(head, &["condition"]) {
                condition = at.operation("&&", vec![condition, self.lower(guard)]);
            }
            arms.push((condition, self.part(arm, &["value"])));
        }
        // The last arm takes whatever is left.
        let (binds, last) = arms.pop()?;
        let arms = at.arms(arms, at.block(vec![binds, last]));
        Some(at.block(vec![at.declare(held, self.part(node, &["value"])), arms]))
    }

    fn attribute(&mut self, node: Syntax<'a>, at: Span) -> Node {
        // Attributes have names of their own, which `mod test` and `fn test` do not hide.
        let name = if self.source(node) == "test" { at.name("core.test") } else { self.first(node) };
        let Some(tokens) = field(node, &["arguments"]) else { return name };
        match name.bound_name().map(|name| &**name) {
            Some("cfg") => at.call(name, self.conditions(tokens)),
            Some("cfg_attr") if self.source(tokens).contains("ignore") => {
                let holds = self.conditions(tokens).into_iter().take(1).collect();
                at.call(at.name("cfg"), vec![at.operation("!", holds)])
            }
            Some("derive" | "allow" | "expect" | "cfg_attr") => name,
            _ => at.call(name, self.arguments(tokens)),
        }
    }

    /// The predicates of `cfg`.
    fn conditions(&mut self, tokens: Syntax<'a>) -> Vec<Node> {
        let (at, mut conditions) = (self.span(tokens), Vec::<Node>::new());
        let mut name = "";
        for token in children(tokens) {
            let condition = match (token.kind(), name) {
                ("token_tree", "not") => at.operation("!", self.conditions(token)),
                ("token_tree", _) => {
                    let operator = if name == "all" { "&&" } else { "||" };
                    let join = |left, right| at.operation(operator, vec![left, right]);
                    self.conditions(token).into_iter().fold(at.boolean(name == "all"), join)
                }
                ("string_literal", _) => at.operation("==", vec![at.name(name), self.lower(token)]),
                _ => {
                    name = self.source(token);
                    conditions.push(if name == "test" { at.boolean(true) } else { self.lower(token) });
                    continue;
                }
            };
            conditions.pop();
            conditions.push(condition);
        }
        conditions
    }

    fn invocation(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let name = self.field_text(node, &["macro"]).rsplit("::").next()?;
        let tokens = child_of_kind(node, "token_tree")?;
        Some(match name {
            "vec" => at.with(Form::List(self.arguments(tokens))),
            "format" => at.call(at.name("format!"), with_captures(self.arguments(tokens), at)),
            "cfg" => self.conditions(tokens).pop()?,
            "matches" | "assert_matches" => {
                let [value, pattern] = &pieces(tokens)[..] else { return None };
                let written =
                    format!("if let {} = {} {{}}", &self.text[pattern.clone()], &self.text[value.clone()]);
                let test = match self.reparsed("fn f(){", &written, "}", value.start).map(|found| found.form)
                {
                    Some(Form::Block(mut parts)) => match parts.pop()?.form {
                        Form::If { condition, .. } => Node { span: at, ..*condition },
                        _ => return None,
                    },
                    _ => at.operation("fits", self.arguments(tokens)),
                };
                if name == "matches" { test } else { at.call(at.name("assert!"), vec![test]) }
            }
            _ => at.call(at.name(&format!("{name}!")), self.arguments(tokens)),
        })
    }

    /// The tokens between brackets as expressions. What is no expression is kept as its words.
    fn arguments(&mut self, tokens: Syntax<'a>) -> Vec<Node> {
        let (at, inside) = (self.span(tokens), tokens.start_byte() + 1..tokens.end_byte().saturating_sub(1));
        let written = self.text.get(inside.clone()).unwrap_or_default();
        if let Some(Node { form: Form::List(all), .. }) =
            self.reparsed("fn f(){[", written, "\n]}", inside.start)
        {
            return all;
        }
        let alone = |piece: Range<usize>| {
            let written = &self.text[piece.clone()];
            let words = || at.text(&written.split_whitespace().collect::<String>().replace(",}", "}"));
            self.reparsed("fn f(){(", written, "\n)}", piece.start).unwrap_or_else(words)
        };
        pieces(tokens).into_iter().map(alone).collect()
    }

    /// The one expression in a function that is made around some text, which stands at `offset`.
    fn reparsed(&self, before: &str, written: &str, after: &str, offset: usize) -> Option<Node> {
        if self.macro_depth >= MAX_MACRO_DEPTH {
            return None;
        }
        let source = SourceFile::parse(Language::Rust, &[before, written, after].concat()).ok()?;
        let body = field(source.root().get_inner_node().named_child(0)?, &["body"])?;
        let mut lowering = Lowering::new(&source, self.shift + offset as isize - before.len() as isize);
        (lowering.macro_depth, lowering.depth) = (self.macro_depth + 1, self.depth);
        source.parsed_wholly().then(|| lowering.first(body))
    }

    /// A macro of one rule that repeats nothing is as good as a function.
    fn macro_as_function(&mut self, node: Syntax<'a>, at: Span) -> Option<Node> {
        let [name, rule] = children(node)[..] else { return None };
        let (left, right) = (field(rule, &["left"])?, field(rule, &["right"])?);
        let parameter = |binding| field(binding, &["name"]).map(|name| self.lower(name));
        let parameters = children(left).into_iter().filter_map(parameter).collect();
        let written = self.source(right);
        let inside = written.get(1..written.len() - 1).filter(|inside| !inside.contains("#["))?;
        let body = self.reparsed("fn f(){{", inside, "}}", right.start_byte() + 1)?;
        Some(Function::new(at, &format!("{}!", self.source(name)), parameters, body).into_declaration())
    }
}

/// The arguments of `format!("{a} {}", b)` as those of `format!("{} {}", a, b)`.
fn with_captures(arguments: Vec<Node>, at: Span) -> Vec<Node> {
    let mut given = arguments.into_iter().peekable();
    let Some(Node { form: Form::Literal(Literal::Text(written)), .. }) =
        given.next_if(|first| matches!(first.form, Form::Literal(Literal::Text(_))))
    else {
        return given.collect();
    };
    let (written, mut values) = (written.replace("{{", "\0"), Vec::new());
    let mut pieces = written.split('{');
    let mut template = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find([':', '}']).unwrap_or_default());
        let is_captured = name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
        values.extend(if is_captured { Some(at.name(name)) } else { given.next() });
        template.extend(["{", if is_captured { rest } else { piece }]);
    }
    [at.text(&template.replace('\0', "{{"))].into_iter().chain(values).chain(given).collect()
}

/// What stands between the commas of a macro's arguments.
fn pieces(tokens: Syntax) -> Vec<Range<usize>> {
    let all: Vec<Syntax> = tokens.children(&mut tokens.walk()).filter(|token| !token.is_extra()).collect();
    let inside = all.get(1..all.len().saturating_sub(1)).unwrap_or_default();
    let piece = |tokens: &[Syntax]| Some(tokens.first()?.start_byte()..tokens.last()?.end_byte());
    inside.split(|token| token.kind() == ",").filter_map(piece).collect()
}
