//! Follows the value of a read through the code around it, to see what happens when the variable is unset.

use super::syntax::{self, Call, after, before, is_same, literal_in, parts, text_of};
use super::table::{Idioms, Verb};
use crate::code::SyntaxNode;

/// A value is followed through this many assignments, and at each to this many uses within so many bytes.
const MAX_ASSIGNMENTS: u8 = 2;
const MAX_USES: usize = 8;
const USES_WITHIN: usize = 20_000;

/// Nodes that have the value of what they hold.
const WRAPPERS: [&str; 14] = [
    "argument",
    "as_expression",
    "await_expression",
    "cast_expression",
    "expression_list",
    "non_null_expression",
    "parenthesized_expression",
    "parenthesized_statements",
    "postfix_unary_expression",
    "reference_expression",
    "satisfies_expression",
    "type_assertion",
    "unary_expression",
    "unary_op_expression",
];
/// Nodes whose statements all run.
const BLOCKS: [&str; 14] = [
    "block",
    "block_body",
    "body",
    "body_statement",
    "compound_statement",
    "do_block",
    "else",
    "else_block",
    "else_clause",
    "expression_statement",
    "parenthesized_expression",
    "statement_block",
    "statement_list",
    "then",
];
const READS_WITH_FALLBACK: [&str; 4] = ["getenv", "get_env", "environ.get", "env.fetch"];
const EMPTY: [&str; 12] = [
    "\"\"",
    "''",
    "0",
    "None",
    "nil",
    "null",
    "NULL",
    "false",
    "undefined",
    "'undefined'",
    "\"undefined\"",
    "string.Empty",
];

/// In the order of how much each asks of whoever runs the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// The code sets the variable here.
    Written,
    /// There is a fallback.
    Optional,
    /// The code asks whether it is set, which covers the file's other reads.
    Tested,
    /// The value is used as it comes.
    Used,
    /// The code stops if it is unset.
    Demanded,
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub need: Need,
    pub default: Option<String>,
}

impl From<Need> for Outcome {
    fn from(need: Need) -> Self {
        Self { need, default: None }
    }
}

/// What an expression gives when the variable is unset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unset {
    /// Null or empty text, in place of the value.
    Nothing,
    /// The answer to a question about it.
    Answer(bool),
}

impl Unset {
    fn is_true(self) -> bool {
        self == Self::Answer(true)
    }

    fn ignored(self) -> Outcome {
        if self == Self::Nothing { Need::Used } else { Need::Tested }.into()
    }
}

enum Step<'a> {
    Up(SyntaxNode<'a>, Unset),
    Done(Outcome),
}

#[derive(Clone, Copy)]
pub struct Flow<'a> {
    idioms: &'a Idioms,
    /// The text of the read, or of the name that now holds its value.
    origin: &'a str,
    assignments: u8,
}

impl<'a> Flow<'a> {
    pub fn new(idioms: &'a Idioms, read: &SyntaxNode<'a>) -> Self {
        Self { idioms, origin: text_of(read), assignments: 0 }
    }

    pub fn follow(self, start: &SyntaxNode<'a>, unset: Unset) -> Outcome {
        let mut step = written(start).map_or(Step::Up(start.clone(), unset), |need| Step::Done(need.into()));
        loop {
            step = match step {
                Step::Up(node, unset) => self.step(&node, unset).unwrap_or(Step::Done(unset.ignored())),
                Step::Done(outcome) => return outcome,
            };
        }
    }

    /// For a read that raises an error if the variable is unset. Only a handler makes it optional.
    pub fn follow_error(self, start: &SyntaxNode<'a>) -> Outcome {
        let is_handler = |part: &SyntaxNode| {
            let catches = text_of(part).lines().next().is_some_and(|head| head.contains("KeyError"));
            catches && parts(part).last().is_some_and(|body| !self.fails(body))
        };
        let attempt = start.ancestors().find(|outer| matches!(&*outer.kind(), "try_statement" | "begin"));
        let is_caught = attempt.is_some_and(|attempt| parts(&attempt).iter().skip(1).any(is_handler));
        written(start).unwrap_or(if is_caught { Need::Optional } else { Need::Used }).into()
    }

    /// What follows from using `fallback` in place of the value.
    pub fn falling_back(self, fallback: &SyntaxNode) -> Outcome {
        if self.fails(fallback) {
            return Need::Demanded.into();
        }
        Outcome { need: Need::Optional, default: literal_in(text_of(fallback)) }
    }

    fn step(self, node: &SyntaxNode<'a>, unset: Unset) -> Option<Step<'a>> {
        let parent = node.parent()?;
        if let Some(outcome) =
            self.as_condition(node, &parent, unset).or_else(|| self.as_subject(node, &parent))
        {
            return Some(Step::Done(outcome));
        }
        if let Some(step) =
            self.as_operand(node, &parent, unset).or_else(|| self.as_receiver(node, &parent, unset))
        {
            return Some(step);
        }
        if syntax::is_argument_list(&parent) {
            return self.as_argument(node, &Call::of(&parent.parent()?)?, unset);
        }
        if parent.kind() == "object_pattern" {
            let bound = node.dfs().find(|part| part.kind() == "identifier").unwrap_or_else(|| node.clone());
            return Some(Step::Done(self.through(&[(bound, unset)], &parent.parent()?, unset)));
        }
        if before(node).is_some_and(|token| matches!(text_of(&token), "=" | ":=" | "<-")) {
            return self.as_assigned(node, &parent, unset);
        }
        let is_wrapper = WRAPPERS.contains(&&*parent.kind())
            || text_of(&parent).starts_with('(') && parent.kind() == "block";
        is_wrapper.then_some(Step::Up(parent, unset))
    }

    fn as_condition(self, node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>, unset: Unset) -> Option<Outcome> {
        let choice = Choice::on(node, parent)?;
        let (taken, other) = if unset.is_true() == choice.is_negated {
            (choice.otherwise, choice.then)
        } else {
            (choice.then, choice.otherwise)
        };
        let Some(taken) = taken else { return Some(Need::Tested.into()) };
        if self.fails(&taken) {
            return Some(Need::Demanded.into());
        }
        // A branch gives a default only if it stands in for the value.
        let source = text_of(&taken).trim_start_matches(|c: char| c == '{' || c.is_whitespace());
        let reassigned =
            source.strip_prefix(self.origin).and_then(|rest| rest.trim_start().strip_prefix('='));
        // PHP's `a ?: b` has no other branch.
        let stands_in = other
            .map_or(parent.kind() == "conditional_expression", |other| text_of(&other).contains(self.origin));
        Some(Outcome {
            need: Need::Tested,
            default: reassigned.or(stands_in.then_some(source)).and_then(literal_in),
        })
    }

    /// The value that a `match`, `switch` or `case` looks at.
    fn as_subject(self, node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>) -> Option<Outcome> {
        let is_keyword = |word: &str| matches!(word, "match" | "switch" | "case");
        let whole = match parent.parent().as_ref().and_then(Call::of) {
            Some(call) if call.callee() == "case" => call.node,
            _ if before(node).is_some_and(|token| is_keyword(text_of(&token))) => parent.clone(),
            _ => return None,
        };
        let arms = parts(&whole).into_iter().flat_map(|part| parts(&part));
        let mut unset_arms = arms
            .filter(|arm| ["Err", "None", "nil", ":error"].iter().any(|word| text_of(arm).starts_with(word)));
        let outcome =
            unset_arms.next().and_then(|arm| parts(&arm).pop()).map(|body| self.falling_back(&body));
        Some(outcome.unwrap_or(Need::Tested.into()))
    }

    fn as_operand(self, node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>, unset: Unset) -> Option<Step<'a>> {
        let answer = |is_true| Some(Step::Up(parent.clone(), Unset::Answer(is_true)));
        let done = |outcome: Outcome| Some(Step::Done(outcome));
        let sides = [(after(node), true), (before(node), false)];
        for (token, is_left) in sides.into_iter().filter_map(|(token, is_left)| Some((token?, is_left))) {
            let other = if is_left { after(&token) } else { before(&token) };
            let is_to_nothing = other.as_ref().is_some_and(|other| is_empty(text_of(other)));
            return match (text_of(&token), is_left) {
                ("||" | "??" | "or", true) if !unset.is_true() => match self.falling_back(&other?) {
                    Outcome { need: Need::Optional, default: None } if unset != Unset::Nothing => {
                        answer(false)
                    }
                    outcome => done(outcome),
                },
                ("&&" | "and", true) if unset.is_true() && self.fails(other.as_ref()?) => {
                    done(Need::Demanded.into())
                }
                ("||" | "??" | "or" | "&&" | "and", _) => answer(unset.is_true()),
                ("==" | "===" | "is", _) if is_to_nothing => answer(!unset.is_true()),
                ("!=" | "!==" | "is not", _) | (">", true) if is_to_nothing => answer(unset.is_true()),
                ("==" | "===" | "is" | "!=" | "!==" | "is not" | "=~", _) | ("in" | "not in", true) => {
                    done(Need::Tested.into())
                }
                ("!" | "not", false) => answer(!unset.is_true()),
                ("assert", false) if !unset.is_true() => done(Need::Demanded.into()),
                ("?", true) if parent.kind() == "try_expression" => done(Need::Demanded.into()),
                ("?", true) => answer(false),
                _ => continue,
            };
        }
        None
    }

    /// `value.method(..)`, and Elixir's `value |> function(..)`.
    fn as_receiver(self, node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>, unset: Unset) -> Option<Step<'a>> {
        let dot =
            after(node).filter(|token| matches!(text_of(token), "." | "?." | "&." | "?->" | "->" | "|>"))?;
        let member = after(&dot)?;
        let outer = parent
            .parent()
            .as_ref()
            .and_then(Call::of)
            .filter(|call| call.node.range().start == parent.range().start);
        let (word, call, whole) = match (Call::of(&member), Call::of(parent), outer) {
            (Some(piped), ..) => (piped.word(), Some(piped), parent.clone()),
            (None, None, Some(call)) if parent.kind() != "call" => {
                (text_of(&member).to_owned(), Call::of(&call.node), call.node)
            }
            (None, own, _) => (text_of(&member).to_owned(), own, parent.clone()),
        };
        if word == "case" {
            return Some(Step::Done(Need::Tested.into()));
        }
        let is_safe = matches!(text_of(&dot), "?." | "&." | "?->");
        let fallback = call.and_then(|call| call.arguments().pop());
        let passed_on = Step::Up(whole.clone(), if is_safe { Unset::Answer(false) } else { unset });
        Some(self.by_verb(&word, whole, fallback, unset).unwrap_or(passed_on))
    }

    fn as_argument(self, node: &SyntaxNode<'a>, call: &Call<'a>, unset: Unset) -> Option<Step<'a>> {
        let (word, is_first) = (call.word(), before(node).is_none_or(|token| text_of(&token) != ","));
        // One read as the fallback of another.
        if !is_first && READS_WITH_FALLBACK.iter().any(|end| call.callee().to_lowercase().ends_with(end)) {
            return Some(Step::Done(Need::Optional.into()));
        }
        self.idioms.verb(&word)?;
        self.by_verb(&word, call.node.clone(), call.arguments().pop(), unset)
    }

    fn by_verb(
        self,
        word: &str,
        whole: SyntaxNode<'a>,
        fallback: Option<SyntaxNode>,
        unset: Unset,
    ) -> Option<Step<'a>> {
        Some(match self.idioms.verb(word)? {
            Verb::FallsBack => {
                Step::Done(fallback.map_or(Need::Optional.into(), |value| self.falling_back(&value)))
            }
            Verb::Demands if unset.is_true() => Step::Done(Need::Tested.into()),
            Verb::Demands => Step::Done(Need::Demanded.into()),
            Verb::AsksIfSet => Step::Up(whole, Unset::Answer(false)),
            Verb::AsksIfUnset => Step::Up(whole, Unset::Answer(true)),
            Verb::Converts => Step::Up(whole, unset),
        })
    }

    fn as_assigned(self, node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>, unset: Unset) -> Option<Step<'a>> {
        let named = ["left", "name", "pattern"].iter().find_map(|field| parent.field(field));
        let target = named.or_else(|| parts(parent).into_iter().next())?;
        match &*parent.kind() {
            "let_condition" => {
                return Some(Step::Up(
                    parent.clone(),
                    Unset::Answer(text_of(&target).starts_with(['E', 'N'])),
                ));
            }
            "named_expression" => return Some(Step::Up(parent.clone(), unset)),
            "keyword_argument" => return None,
            _ => {}
        }
        if let Some(otherwise) = parent.field("alternative") {
            return Some(Step::Done(self.falling_back(&otherwise)));
        }
        let holders = match &parts(&target)[..] {
            // Go's second result is `ok` from the read itself, and an error from a conversion of it.
            [value, second] if target.kind() == "expression_list" && parts(node).len() == 1 => {
                vec![
                    (value.clone(), unset),
                    (second.clone(), Unset::Answer(text_of(second).starts_with("err"))),
                ]
            }
            _ => vec![(target, unset)],
        };
        let own = self.through(&holders, parent, unset);
        // An assignment has a value too, as in `if (key = ENV["KEY"])`.
        Some(if own.need == Need::Used { Step::Up(parent.clone(), unset) } else { Step::Done(own) })
    }

    /// What the later uses of the names that hold the value make of it.
    fn through(
        self,
        holders: &[(SyntaxNode<'a>, Unset)],
        assignment: &SyntaxNode<'a>,
        unset: Unset,
    ) -> Outcome {
        if self.assignments == MAX_ASSIGNMENTS {
            return unset.ignored();
        }
        let mut outcomes = Vec::new();
        for (holder, unset) in holders {
            let flow = Self { origin: text_of(holder), assignments: self.assignments + 1, ..self };
            outcomes.extend(uses_of(flow.origin, assignment).map(|node| flow.follow(&node, *unset)));
        }
        let handled: Vec<&Outcome> =
            outcomes.iter().filter(|it| matches!(it.need, Need::Optional | Need::Tested)).collect();
        if outcomes.iter().any(|outcome| outcome.need == Need::Demanded) {
            Need::Demanded.into()
        } else if handled.is_empty() {
            unset.ignored()
        } else {
            Outcome {
                need: Need::Tested,
                default: handled.iter().find_map(|outcome| outcome.default.clone()),
            }
        }
    }

    /// Whether running this ends the program or raises an error, whatever else happens.
    fn fails(self, node: &SyntaxNode) -> bool {
        let is_closure =
            ["closure", "lambda", "arrow_function"].iter().any(|word| node.kind().contains(word));
        let is_own = |part: &&SyntaxNode| part.kind() != "else_block";
        self.idioms.is_failure(text_of(node))
            || node.kind() == "call_expression"
                && node.field("function").is_some_and(|at_once| self.fails(&at_once))
            || is_closure && node.field("body").is_some_and(|body| self.fails(&body))
            || BLOCKS.contains(&&*node.kind())
                && parts(node).iter().filter(is_own).any(|part| self.fails(part))
    }
}

pub fn is_empty(literal: &str) -> bool {
    EMPTY.contains(&literal)
}

/// `Some` if the node is being set or removed rather than read.
fn written(node: &SyntaxNode) -> Option<Need> {
    let is_target = node.parent().is_some_and(|parent| parent.kind() != "object_pattern");
    match (before(node).as_ref().map(text_of), after(node).as_ref().map(text_of)) {
        (Some("del" | "delete"), _) => Some(Need::Written),
        (_, Some("=")) if is_target => Some(Need::Written),
        (_, Some("||=" | "??=")) => Some(Need::Tested),
        _ => None,
    }
}

/// The first places after an assignment, and in its function, where a name stands for itself.
fn uses_of<'a>(name: &'a str, assignment: &SyntaxNode<'a>) -> impl Iterator<Item = SyntaxNode<'a>> + use<'a> {
    let is_field = name.contains(['.', '@', '>']);
    let function = assignment.ancestors().find(|outer| outer.field("parameters").is_some() && !is_field);
    let scope = function.unwrap_or_else(|| assignment.root().root());
    let start = assignment.range().end;
    let ahead =
        &assignment.get_doc().src.as_bytes()[start..scope.range().end.clamp(start, start + USES_WITHIN)];
    let is_word = |at: usize| ahead.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let whole_words = memchr::memmem::find_iter(ahead, name.as_bytes())
        .filter(move |&at| name != "_" && !is_word(at.wrapping_sub(1)) && !is_word(at + name.len()));
    let nodes = whole_words
        .take(MAX_USES * 2)
        .filter_map(move |at| syntax::node_at(&scope, start + at..start + at + name.len()));
    // `err` is soon used again, for something else.
    let limit = if name.starts_with("err") || name == "ok" { 1 } else { MAX_USES };
    nodes
        .filter(move |node| text_of(node) == name && !node.kind().contains("string"))
        .filter(|node| before(node).is_none_or(|token| !matches!(text_of(&token), "." | "?." | "->")))
        .take(limit)
}

/// The two ways that a condition can go.
struct Choice<'a> {
    then: Option<SyntaxNode<'a>>,
    otherwise: Option<SyntaxNode<'a>>,
    /// `unless`
    is_negated: bool,
}

impl<'a> Choice<'a> {
    fn on(node: &SyntaxNode<'a>, parent: &SyntaxNode<'a>) -> Option<Self> {
        if parent.field("condition").is_some_and(|condition| is_same(&condition, node)) {
            let then = parent.field("consequence").or_else(|| parent.field("body"));
            // After a branch that returns, the next statement is the other branch.
            let returns = |then: &SyntaxNode| {
                text_of(then)
                    .trim_start_matches(|c: char| c == '{' || c.is_whitespace())
                    .starts_with("return")
            };
            let following = if then.as_ref().is_some_and(returns) { after(parent) } else { None };
            let is_negated = parent.kind().starts_with("unless");
            return Some(Self { then, otherwise: parent.field("alternative").or(following), is_negated });
        }
        // Python's `a if condition else b`, and a comprehension's filter.
        if let Some(keyword) = before(node).filter(|token| text_of(token) == "if") {
            return Some(Self {
                then: before(&keyword),
                otherwise: after(node).and_then(|token| after(&token)),
                is_negated: false,
            });
        }
        // In Elixir, `if` is a call.
        let call =
            Call::of(&parent.parent()?).filter(|call| matches!(call.callee().as_str(), "if" | "unless"))?;
        let block = call.node.children().find(|part| part.kind() == "do_block");
        let keyword = |name: &str| {
            let pair =
                parts(&parts(parent).pop()?).into_iter().find(|pair| text_of(pair).starts_with(name))?;
            pair.field("value")
        };
        let otherwise =
            block.as_ref().and_then(|block| block.children().find(|part| part.kind() == "else_block"));
        Some(Self {
            then: block.or_else(|| keyword("do:")),
            otherwise: otherwise.or_else(|| keyword("else:")),
            is_negated: call.callee() == "unless",
        })
    }
}
