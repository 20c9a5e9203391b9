//! Puts the guards into the source of an expression or template. Every line keeps its number.

use std::ops::Range;

use minijinja::Error;
use minijinja::machinery::ast::{BinOpKind, Call, CallArg, CompareOpKind, Expr, Macro, Stmt};
use minijinja::machinery::{self, Token};
use minijinja::syntax::SyntaxConfig;

use super::tokens::Tokens;

/// `x | f(a)` becomes `x | __apply('f', a)`.
pub(super) const APPLY: &str = "__apply";
/// `a * b` becomes `(a) | __operate('*', b)`.
pub(super) const OPERATE: &str = "__operate";
/// `a < b <= c` becomes `(a) | __compare('<', b, '<=', c)`.
pub(super) const COMPARE: &str = "__compare";
/// `[a, b]` becomes `(([a, b]) | __made)`.
pub(super) const MADE: &str = "__made";
pub(super) const STORED: &str = "__stored";
pub(super) const PRINTED: &str = "__printed";

/// These give a number, or a value that they were given.
const HARMLESS: [&str; 13] = [
    "length", "count", "default", "d", "first", "last", "attr", "int", "float", "bool", "abs", "round",
    "version",
];

/// A source with its guards.
#[derive(Debug)]
pub struct Guarded {
    pub source: String,
    pub calls: Vec<FilterCall>,
}

/// A filter or test as the source names it.
#[derive(Debug)]
pub struct FilterCall {
    pub is_test: bool,
    pub name: String,
    pub line: usize,
    /// Its argument, if it has just one and that is a literal text.
    pub text: Option<String>,
}

impl Guarded {
    pub fn expression(source: &str) -> Result<Self, Error> {
        let mut rewriter = Rewriter::new(Tokens::of(source, true, SyntaxConfig::default())?);
        rewriter.expression(&machinery::parse_expr(source)?);
        Ok(rewriter.finish(source))
    }

    pub fn template(name: &str, source: &str, syntax: &SyntaxConfig) -> Result<Self, Error> {
        let mut rewriter = Rewriter::new(Tokens::of(source, false, syntax.clone())?);
        // Beside another tag, and not beside the text, so that white space is trimmed as before.
        for (offset, bytes) in rewriter.tokens.plain_text_before_tags(source.len()) {
            let payment = format!("''|{PRINTED}({bytes})");
            let at_end = offset == source.len();
            rewriter.insert(
                offset,
                if at_end {
                    format!("{{{{ {payment} }}}}")
                } else {
                    format!("if {payment} %}}{{% endif %}}{{% ")
                },
            );
        }
        rewriter.statement(&machinery::parse(source, name, syntax.clone())?, true);
        Ok(rewriter.finish(source))
    }
}

struct Rewriter<'s> {
    tokens: Tokens<'s>,
    /// Those at one place are in the order in which they are to stand.
    changes: Vec<(Range<usize>, String)>,
    calls: Vec<FilterCall>,
}

impl<'s> Rewriter<'s> {
    fn new(tokens: Tokens<'s>) -> Self {
        Self { tokens, changes: Vec::new(), calls: Vec::new() }
    }

    fn finish(mut self, source: &str) -> Guarded {
        self.changes.sort_by_key(|(range, _)| range.start);
        let (mut guarded, mut done) = (String::new(), 0);
        for (range, new) in &self.changes {
            guarded.extend([source.get(done..range.start).unwrap_or_default(), new]);
            done = done.max(range.end);
        }
        Guarded { source: guarded + &source[done..], calls: self.calls }
    }

    fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.changes.push((offset..offset, text.into()));
    }

    fn statements(&mut self, body: &[Stmt], is_exported: bool) {
        body.iter().for_each(|statement| self.statement(statement, is_exported));
    }

    /// `is_exported` says that a variable set here is one of the template's own.
    fn statement(&mut self, statement: &Stmt, is_exported: bool) {
        let (expressions, bodies): (Vec<&Expr>, Vec<&[Stmt]>) = match statement {
            Stmt::Template(template) => (vec![], vec![&template.children]),
            Stmt::EmitExpr(emit) => return self.wrap(&emit.expr, &format!("{PRINTED}(0)"), Self::expression),
            Stmt::IfCond(branch) => (vec![&branch.expr], vec![&branch.true_body, &branch.false_body]),
            Stmt::AutoEscape(block) => (vec![&block.enabled], vec![&block.body]),
            Stmt::FilterBlock(block) => (vec![&block.filter], vec![&block.body]),
            Stmt::SetBlock(block) => (block.filter.iter().collect(), vec![&block.body]),
            Stmt::Block(block) => (vec![], vec![&block.body]),
            Stmt::WithBlock(block) => {
                (block.assignments.iter().map(|(_, value)| value).collect(), vec![&block.body])
            }
            Stmt::ForLoop(repeat) => {
                self.statements(&repeat.body, false);
                ([&repeat.iter].into_iter().chain(&repeat.filter_expr).collect(), vec![&repeat.else_body])
            }
            Stmt::Import(import) => (vec![&import.expr], vec![]),
            Stmt::FromImport(import) => (vec![&import.expr], vec![]),
            Stmt::Extends(parent) => (vec![&parent.name], vec![]),
            Stmt::Include(include) => (vec![&include.name], vec![]),
            Stmt::Set(set) if is_exported || sets_member(&set.target) => {
                return self.wrap(
                    &set.expr,
                    &format!("{STORED}({})", sets_member(&set.target)),
                    Self::expression,
                );
            }
            Stmt::Set(set) => (vec![&set.expr], vec![]),
            Stmt::Macro(definition) => return self.definition(definition),
            Stmt::CallBlock(block) => {
                self.definition(&block.macro_decl);
                (operands_of_call(&block.call), vec![])
            }
            Stmt::Do(action) => (operands_of_call(&action.call), vec![]),
            Stmt::EmitRaw(_) | Stmt::Continue(_) | Stmt::Break(_) => return,
        };
        expressions.into_iter().for_each(|expression| self.expression(expression));
        bodies.into_iter().for_each(|body| self.statements(body, is_exported));
    }

    fn definition(&mut self, definition: &Macro) {
        definition.defaults.iter().for_each(|default| self.expression(default));
        self.statements(&definition.body, false);
    }

    fn expression(&mut self, expression: &Expr) {
        if let Some((filter, operators)) = guarded_operators(expression) {
            return self.operators(expression, filter, &operators);
        }
        let is_made = match expression {
            Expr::List(_) | Expr::Tuple(_) | Expr::Map(_) => !is_literal(expression),
            Expr::Call(call) => call.args.iter().any(|argument| !matches!(argument, CallArg::Pos(_))),
            _ => matches!(expression, Expr::Slice(_)),
        };
        if is_made { self.wrap(expression, MADE, Self::parts) } else { self.parts(expression) }
    }

    fn wrap(&mut self, expression: &Expr, filter: &str, inside: fn(&mut Self, &Expr)) {
        let range = self.extent(expression);
        self.insert(range.start, "((");
        inside(self, expression);
        self.insert(range.end, format!(")|{filter})"));
    }

    fn parts(&mut self, expression: &Expr) {
        self.calls.extend(filter_call(expression));
        let mut operands = operands(expression).into_iter();
        if let Expr::Filter(filter) = expression
            && !HARMLESS.contains(&filter.name)
        {
            if let Some(value) = &filter.expr {
                self.expression(value);
                operands.next();
            }
            let start = filter.span().start_offset as usize;
            let (name, end) = (start..start + filter.name.len(), filter.span().end_offset as usize);
            let (replaced, closing) = match self.tokens.next_from(name.end) {
                Some((Token::ParenOpen, opening)) if opening.start < end => (opening, ","),
                _ => (name.end..name.end, ")"),
            };
            let written: String = filter.name.split_whitespace().collect();
            self.changes.extend([(name, APPLY.to_owned()), (replaced, format!("('{written}'{closing}"))]);
        }
        operands.for_each(|operand| self.expression(operand));
    }

    fn operators(&mut self, expression: &Expr, filter: &str, operators: &[&str]) {
        let (operands, range) = (operands(expression), self.extent(expression));
        // The left side of `a ~ b ~ c` is a filter by now. Brackets around it would soon nest too deep.
        let needs_brackets = guarded_operators(operands[0]).is_none();
        if needs_brackets {
            self.insert(range.start, "(");
        }
        self.expression(operands[0]);
        for (index, (pair, operator)) in operands.windows(2).zip(operators).enumerate() {
            let opening = match (index, needs_brackets) {
                (0, true) => format!(")|{filter}("),
                (0, false) => format!("|{filter}("),
                _ => ",".to_owned(),
            };
            let mut written = self.tokens.operator_after(pair[0].span().end_offset as usize);
            if *operator == "not in" {
                self.changes.push((written.clone(), String::new()));
                written = self.tokens.operator_after(written.end);
            }
            self.changes.push((written, format!("{opening}'{operator}',")));
            self.expression(pair[1]);
        }
        self.insert(range.end, ")");
    }

    fn extent(&self, expression: &Expr) -> Range<usize> {
        self.tokens.balanced(self.first_token(expression)..expression.span().end_offset as usize)
    }

    /// Brackets around an operand aside. minijinja's spans end where they should, but many start elsewhere.
    fn first_token(&self, expression: &Expr) -> usize {
        let own = expression.span().start_offset as usize;
        let Some(&first) = operands(expression).first() else { return own };
        match expression {
            Expr::List(_) | Expr::Map(_) | Expr::Tuple(_) => own.min(self.first_token(first)),
            Expr::UnaryOp(_) if !self.is_negated_within(first) => {
                self.tokens.operator_before(self.extent(first).start)
            }
            _ => self.first_token(first),
        }
    }

    /// Whether this is written `a not in b` or `a is not b`, where the negation has no token before it.
    fn is_negated_within(&self, negated: &Expr) -> bool {
        let Some(left) = operands(negated).first().map(|left| left.span().end_offset as usize) else {
            return false;
        };
        let operator = self.tokens.operator_after(left);
        let is_not = |offset| matches!(self.tokens.next_from(offset), Some((Token::Ident("not"), _)));
        match negated {
            Expr::BinOp(_) => is_not(operator.start),
            Expr::Test(_) => is_not(operator.end),
            _ => false,
        }
    }
}

fn filter_call(expression: &Expr) -> Option<FilterCall> {
    let (is_test, name, arguments) = match expression {
        Expr::Filter(filter) => (false, filter.name, &filter.args),
        Expr::Test(test) => (true, test.name, &test.args),
        _ => return None,
    };
    let text = match &arguments[..] {
        [CallArg::Pos(Expr::Const(only))] => only.value.as_str().map(str::to_owned),
        _ => None,
    };
    Some(FilterCall { is_test, name: name.to_owned(), line: expression.span().start_line.into(), text })
}

fn sets_member(target: &Expr) -> bool {
    matches!(target, Expr::GetAttr(_)) || operands(target).into_iter().any(sets_member)
}

/// Written out in full, and so no larger than its source.
fn is_literal(expression: &Expr) -> bool {
    matches!(expression, Expr::Const(_) | Expr::List(_) | Expr::Tuple(_) | Expr::Map(_))
        && operands(expression).into_iter().all(is_literal)
}

/// The filter that takes over an expression's operators, and how they are written.
fn guarded_operators(expression: &Expr) -> Option<(&'static str, Vec<&'static str>)> {
    let is_version = |side: &Expr| matches!(side, Expr::Filter(filter) if filter.name == "version");
    let (filter, operator) = match expression {
        Expr::BinOp(operation) => match operation.op {
            BinOpKind::Add => (OPERATE, "+"),
            BinOpKind::Mul => (OPERATE, "*"),
            BinOpKind::Concat => (OPERATE, "~"),
            BinOpKind::Lt => (COMPARE, "<"),
            BinOpKind::Lte => (COMPARE, "<="),
            BinOpKind::Gt => (COMPARE, ">"),
            BinOpKind::Gte => (COMPARE, ">="),
            _ if !is_version(&operation.left) && !is_version(&operation.right) => return None,
            BinOpKind::Eq => (COMPARE, "=="),
            BinOpKind::Ne => (COMPARE, "!="),
            _ => return None,
        },
        Expr::Compare(chain) => {
            return Some((COMPARE, chain.ops.iter().map(|link| comparison(&link.op)).collect()));
        }
        _ => return None,
    };
    Some((filter, vec![operator]))
}

fn comparison(operator: &CompareOpKind) -> &'static str {
    match operator {
        CompareOpKind::Eq => "==",
        CompareOpKind::Ne => "!=",
        CompareOpKind::Lt => "<",
        CompareOpKind::Lte => "<=",
        CompareOpKind::Gt => ">",
        CompareOpKind::Gte => ">=",
        CompareOpKind::In => "in",
        CompareOpKind::NotIn => "not in",
    }
}

/// In the order in which they are written.
fn operands<'a, 's>(expression: &'a Expr<'s>) -> Vec<&'a Expr<'s>> {
    match expression {
        Expr::Var(_) | Expr::Const(_) => Vec::new(),
        Expr::Slice(slice) => [&slice.expr]
            .into_iter()
            .chain([&slice.start, &slice.stop, &slice.step].into_iter().flatten())
            .collect(),
        Expr::UnaryOp(operation) => vec![&operation.expr],
        Expr::BinOp(operation) => vec![&operation.left, &operation.right],
        Expr::Compare(chain) => {
            [&chain.expr].into_iter().chain(chain.ops.iter().map(|link| &link.expr)).collect()
        }
        Expr::IfExpr(choice) => {
            [&choice.true_expr, &choice.test_expr].into_iter().chain(&choice.false_expr).collect()
        }
        Expr::Filter(filter) => filter.expr.iter().chain(filter.args.iter().map(argument)).collect(),
        Expr::Test(test) => [&test.expr].into_iter().chain(test.args.iter().map(argument)).collect(),
        Expr::GetAttr(member) => vec![&member.expr],
        Expr::GetItem(item) => vec![&item.expr, &item.subscript_expr],
        Expr::Call(call) => operands_of_call(call),
        Expr::List(list) => list.items.iter().collect(),
        Expr::Tuple(tuple) => tuple.items.iter().collect(),
        Expr::Map(map) => map.keys.iter().zip(&map.values).flat_map(|(key, value)| [key, value]).collect(),
    }
}

fn operands_of_call<'a, 's>(call: &'a Call<'s>) -> Vec<&'a Expr<'s>> {
    [&call.expr].into_iter().chain(call.args.iter().map(argument)).collect()
}

fn argument<'a, 's>(argument: &'a CallArg<'s>) -> &'a Expr<'s> {
    let (CallArg::Pos(value)
    | CallArg::Kwarg(_, value)
    | CallArg::PosSplat(value)
    | CallArg::KwargSplat(value)) = argument;
    value
}
