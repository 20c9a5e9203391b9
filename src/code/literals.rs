//! The text that every match of a rule needs. A file without it is never parsed.

use std::ops::Range;

use ast_grep_config::{DeserializeEnv, Rule, SerializableRule};
use ast_grep_core::MatchStrictness;
use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_language::LanguageExt;
use regex_syntax::hir::{Hir, HirKind, Repetition};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::adjacency::Predecessor;
use super::language::Language;
use super::spec::RuleObject;
use crate::pattern::Pattern;

/// Utilities may refer to each other in a circle, through relations.
const MAX_UTILITIES: usize = 64;
const WORD_EDGE: &str = r"(?-u:\b)";

#[derive(Debug)]
pub(super) enum Required {
    /// With the length of its shortest match, by which longer is taken for rarer.
    Text(Box<Pattern>, usize),
    /// A word, directly after another token.
    After(Predecessor, Box<Pattern>, usize),
    /// Empty where nothing is required.
    All(Vec<Required>),
    Any(Vec<Required>),
    /// Somewhere in the file, perhaps outside the matched node.
    Nearby(Box<Required>),
}

impl Required {
    const NOTHING: Self = Self::All(Vec::new());

    pub fn of(object: &RuleObject, language: Language) -> Self {
        Analysis { object, language, utilities: 0, is_in_constraint: false }.rule(&object.rule)
    }

    fn text(regex: &str, length: usize) -> Self {
        Pattern::new(regex).map_or(Self::NOTHING, |pattern| Self::Text(Box::new(pattern), length))
    }

    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for part in parts {
            match part {
                Self::All(inner) => all.extend(inner),
                other => all.push(other),
            }
        }
        all.sort_by_key(|part| std::cmp::Reverse(part.rarity()));
        Self::All(all)
    }

    fn rarity(&self) -> usize {
        match self {
            Self::Text(_, length) | Self::After(_, _, length) => *length,
            Self::All(parts) => parts.first().map_or(0, Self::rarity),
            Self::Any(options) => options.iter().map(Self::rarity).min().unwrap_or(0),
            Self::Nearby(inner) => inner.rarity(),
        }
    }

    pub fn is_in(&self, text: &str) -> bool {
        match self {
            Self::Text(pattern, _) => pattern.is_match(text).unwrap_or(true),
            Self::After(predecessor, word, _) => word
                .find_all(text)
                .map_or(true, |mut found| found.any(|spot| predecessor.may_end(&text[..spot.start]))),
            Self::All(parts) => parts.iter().all(|part| part.is_in(text)),
            Self::Any(options) => options.iter().any(|option| option.is_in(text)),
            Self::Nearby(inner) => inner.is_in(text),
        }
    }

    /// Regular expressions of which one matches any file that has a match.
    pub fn alternatives(&self) -> Option<Vec<&str>> {
        match self {
            Self::Text(pattern, _) | Self::After(_, pattern, _) => Some(vec![pattern.source()]),
            Self::All(parts) => parts.iter().find_map(Self::alternatives),
            Self::Any(options) => {
                Some(options.iter().map(Self::alternatives).collect::<Option<Vec<_>>>()?.concat())
            }
            Self::Nearby(inner) => inner.alternatives(),
        }
    }

    /// Stretches of the text, of which each matching node overlaps one. `None` if it could lie anywhere.
    pub fn spots(&self, text: &str) -> Option<Vec<Range<usize>>> {
        match self {
            Self::Text(pattern, _) => Some(pattern.find_all(text).ok()?.collect()),
            Self::After(predecessor, word, _) => Some(
                word.find_all(text).ok()?.filter(|spot| predecessor.may_end(&text[..spot.start])).collect(),
            ),
            Self::All(parts) => parts.iter().find_map(|part| part.spots(text)),
            Self::Any(options) => {
                Some(options.iter().map(|option| option.spots(text)).collect::<Option<Vec<_>>>()?.concat())
            }
            Self::Nearby(_) => None,
        }
    }
}

/// The `pattern` of one rule, compiled by itself.
pub(super) fn pattern_of(
    rule: &Json,
    language: Language,
) -> Option<Result<ast_grep_core::Pattern, ast_grep_config::RuleSerializeError>> {
    let alone = SerializableRule::deserialize(json!({"pattern": rule.get("pattern")?})).ok()?;
    match DeserializeEnv::new(language.grammar()).deserialize_rule(alone) {
        Ok(Rule::Pattern(pattern)) => Some(Ok(pattern)),
        Ok(_) => None,
        Err(error) => Some(Err(error)),
    }
}

struct Analysis<'a> {
    object: &'a RuleObject,
    language: Language,
    utilities: usize,
    /// What a constraint captures is not constrained in its turn.
    is_in_constraint: bool,
}

impl Analysis<'_> {
    fn rule(&mut self, rule: &Json) -> Required {
        let mut parts = Vec::new();
        if let Some(Ok(pattern)) = pattern_of(rule, self.language) {
            parts.push(self.node(&pattern.node, &pattern.strictness));
        }
        for (key, inner) in rule.as_object().into_iter().flatten() {
            parts.push(match (key.as_str(), inner) {
                ("regex", Json::String(regex)) => unanchored(regex),
                ("kind", Json::String(kind)) => keyword_of(kind),
                ("all", Json::Array(rules)) => Required::all(rules.iter().map(|rule| self.rule(rule))),
                ("any", Json::Array(rules)) => {
                    Required::Any(rules.iter().map(|rule| self.rule(rule)).collect())
                }
                ("has", _) => self.rule(inner),
                ("inside" | "precedes" | "follows", _) => Required::Nearby(Box::new(self.rule(inner))),
                ("matches", Json::String(name)) if self.utilities < MAX_UTILITIES => {
                    self.utilities += 1;
                    self.object.utils.get(name).map_or(Required::NOTHING, |utility| self.rule(utility))
                }
                _ => Required::NOTHING,
            });
        }
        Required::all(parts)
    }

    fn node(&mut self, node: &PatternNode, strictness: &MatchStrictness) -> Required {
        match node {
            PatternNode::MetaVar { meta_var: MetaVariable::Capture(name, true) }
                if !self.is_in_constraint =>
            {
                let Some(constraint) = self.object.constraints.get(name) else { return Required::NOTHING };
                self.is_in_constraint = true;
                let required = self.rule(constraint);
                self.is_in_constraint = false;
                required
            }
            PatternNode::MetaVar { .. } => Required::NOTHING,
            PatternNode::Terminal { text, is_named, kind_id } => match (strictness, is_named) {
                (MatchStrictness::Signature, _)
                | (MatchStrictness::Ast | MatchStrictness::Relaxed, false) => Required::NOTHING,
                (MatchStrictness::Template, true) => literal(text, "", ""),
                (_, true) => self.leaf(text, *kind_id),
                (_, false) => self.token(text),
            },
            PatternNode::Internal { children, .. } => self.children(children, strictness),
        }
    }

    fn children(&mut self, children: &[PatternNode], strictness: &MatchStrictness) -> Required {
        let (mut parts, mut is_after_ellipsis) = (Vec::new(), false);
        for (index, child) in children.iter().enumerate() {
            // The matcher passes over the tokens that follow `$$$`.
            if is_after_ellipsis && child.is_trivial() {
                continue;
            }
            is_after_ellipsis = matches!(
                child,
                PatternNode::MetaVar { meta_var: MetaVariable::Multiple | MetaVariable::MultiCapture(_) }
            );
            parts.push(self.node(child, strictness));
            if matches!(strictness, MatchStrictness::Smart | MatchStrictness::Cst) {
                parts.extend(children.get(index + 1).and_then(|next| self.neighbours(child, next)));
            }
        }
        Required::all(parts)
    }

    /// That the first word of `next` follows a token.
    fn neighbours(&mut self, token: &PatternNode, mut next: &PatternNode) -> Option<Required> {
        while let PatternNode::Internal { children, .. } = next {
            next = children.first()?;
        }
        let (PatternNode::Terminal { text: first, .. }, PatternNode::Terminal { text: second, .. }) =
            (token, next)
        else {
            return None;
        };
        let predecessor = Predecessor::new(first, self.language)?;
        match self.node(next, &MatchStrictness::Smart) {
            Required::Text(word, length) if word.source().ends_with(&format!("{second}{WORD_EDGE})")) => {
                Some(Required::After(predecessor, word, first.len() + length))
            }
            _ => None,
        }
    }

    /// A named leaf matches by its text, and a name is a whole word.
    fn leaf(&self, text: &str, kind: u16) -> Required {
        let grammar = self.language.grammar().get_ts_language();
        let is_name = grammar.node_kind_for_id(kind).is_some_and(|kind| kind.ends_with("identifier"))
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_name { literal(text, WORD_EDGE, WORD_EDGE) } else { literal(text, "", "") }
    }

    /// A token matches by its kind. Keywords and operators have one spelling, but quotes and brackets have many.
    fn token(&self, text: &str) -> Required {
        if text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            // A number may touch a keyword, as in `1if`.
            literal(text, if self.language == Language::Php { "(?i-u)" } else { "" }, WORD_EDGE)
        } else if text.len() > 1 && text.bytes().all(|byte| b"=!<>&|+-*/%^~?:.".contains(&byte)) {
            literal(text, "", "")
        } else {
            Required::NOTHING
        }
    }
}

fn literal(text: &str, before: &str, after: &str) -> Required {
    if text.trim().is_empty() {
        return Required::NOTHING;
    }
    Required::text(&format!("(?:{before}{}{after})", regex_syntax::escape(text)), text.len())
}

/// The grammars name these statements after the keyword that they start with.
fn keyword_of(kind: &str) -> Required {
    match kind.strip_suffix("_statement") {
        Some(keyword @ ("debugger" | "with" | "throw" | "raise" | "try" | "goto" | "global" | "defer")) => {
            literal(keyword, "(?i-u)", WORD_EDGE)
        }
        _ => Required::NOTHING,
    }
}

/// A rule's regular expression is matched against a node, whose edges are not those of the file.
fn unanchored(regex: &str) -> Required {
    fn strip(hir: &Hir) -> Hir {
        match hir.kind() {
            HirKind::Look(_) => Hir::empty(),
            HirKind::Capture(capture) => strip(&capture.sub),
            HirKind::Repetition(repeat) => {
                Hir::repetition(Repetition { sub: Box::new(strip(&repeat.sub)), ..*repeat })
            }
            HirKind::Concat(parts) => Hir::concat(parts.iter().map(strip).collect()),
            HirKind::Alternation(options) => Hir::alternation(options.iter().map(strip).collect()),
            HirKind::Empty | HirKind::Literal(_) | HirKind::Class(_) => hir.clone(),
        }
    }
    let Ok(hir) = regex_syntax::parse(regex).map(|hir| strip(&hir)) else { return Required::NOTHING };
    match hir.properties().minimum_len() {
        Some(length) if length > 0 => Required::text(&format!("(?:{hir})"), length),
        _ => Required::NOTHING,
    }
}
