//! An ast-grep pattern or rule object, compiled for each language when a file first needs it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::OnceLock;

use ast_grep_config::{DeserializeEnv, RuleCore};
use ast_grep_core::Matcher;
use ast_grep_core::matcher::{PatternNode, kind_utils};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use super::go_calls;
use super::language::Language;
use super::literals::{self, Required};
use super::spec::{BadPattern, RuleObject};
use crate::pattern::Pattern;
use crate::text;

/// Reading one checks its shape. [`CodePattern::check`] says whether it is code in a language.
pub struct CodePattern {
    written: Json,
    object: RuleObject,
    compiled: [OnceLock<Result<Box<Compiled>, BadPattern>>; Language::ALL.len()],
}

pub(super) struct Compiled {
    pub matcher: RuleCore,
    /// The kinds of node that it can match.
    pub kinds: Vec<u16>,
    pub required: Required,
}

impl CodePattern {
    pub fn new(written: Json) -> Result<Self, BadPattern> {
        Ok(Self { object: RuleObject::read(&written)?, written, compiled: Default::default() })
    }

    /// The pattern's text, or else the rule object as JSON.
    pub fn source(&self) -> Cow<'_, str> {
        let plain = self.written.as_str().or_else(|| self.object.rule.get("pattern")?.as_str());
        plain.map_or_else(|| self.object.rule.to_string().into(), Into::into)
    }

    /// Those that its `language` names, or else all.
    pub fn languages(&self) -> &[Language] {
        &self.object.languages
    }

    pub fn check(&self, language: Language) -> Result<(), BadPattern> {
        self.compile(language).as_ref().map(drop).map_err(Clone::clone)
    }

    /// Whether it is meant for a language, and is code in it. If not, it matches nothing there.
    pub fn applies_to(&self, language: Language) -> bool {
        self.compiled(language).is_some()
    }

    /// False only if the text has no match, because it lacks a literal that any match needs.
    pub fn may_match(&self, language: Language, text: &str) -> bool {
        self.compiled(language).is_some_and(|compiled| compiled.required.is_in(text))
    }

    /// For a [`Scanner`](crate::pattern::Scanner): it matches each file in these languages that has a match.
    /// `None` if no literal is needed.
    pub fn prefilter(&self, languages: &[Language]) -> Option<Pattern> {
        let mut alternatives = BTreeSet::new();
        for compiled in languages.iter().filter_map(|&language| self.compiled(language)) {
            alternatives.extend(compiled.required.alternatives()?);
        }
        Pattern::new(&Vec::from_iter(alternatives).join("|")).ok()
    }

    /// The names of its metavariables, without dollar signs.
    pub fn metavariables(&self, language: Language) -> BTreeSet<&str> {
        self.compiled(language).into_iter().flat_map(|compiled| compiled.matcher.defined_vars()).collect()
    }

    pub(super) fn compiled(&self, language: Language) -> Option<&Compiled> {
        if self.object.languages.contains(&language) { self.compile(language).as_deref().ok() } else { None }
    }

    fn compile(&self, language: Language) -> &Result<Box<Compiled>, BadPattern> {
        self.compiled[language as usize].get_or_init(|| {
            if language == Language::Go {
                return compile(&RuleObject::read(&go_calls::within_function(&self.written))?, language);
            }
            compile(&self.object, language)
        })
    }
}

fn compile(object: &RuleObject, language: Language) -> Result<Box<Compiled>, BadPattern> {
    for (at, part) in object.parts() {
        check_part(&at, part, language)?;
    }
    let matcher = (object.core.get_matcher(DeserializeEnv::new(language.grammar())))
        .map_err(|error| BadPattern::from_cause("", &error))?;
    let Some(kinds) = matcher.potential_kinds() else {
        let help = "add a `kind`, or a `pattern` that is more than one metavariable";
        return Err(BadPattern::new("", "the rule does not say what kind of node it selects", help));
    };
    let kinds = kinds.iter().map(|kind| kind as u16).collect();
    Ok(Box::new(Compiled { matcher, kinds, required: Required::of(object, language) }))
}

/// A pattern with a syntax error compiles, and then matches nothing, so its rule would pass for ever.
fn check_part(at: &str, part: &Json, language: Language) -> Result<(), BadPattern> {
    fn has_error(node: &PatternNode) -> bool {
        match node {
            PatternNode::MetaVar { .. } => false,
            PatternNode::Terminal { kind_id, .. } => kind_utils::is_error_kind(*kind_id),
            PatternNode::Internal { kind_id, children } => {
                kind_utils::is_error_kind(*kind_id) || children.iter().any(has_error)
            }
        }
    }
    let name = language.name();
    if let Some(kind) = part.get("kind").and_then(Json::as_str)
        && ast_grep_config::parse_selector(kind, language.grammar()).is_err()
    {
        let grammar = ast_grep_language::LanguageExt::get_ts_language(&language.grammar());
        let ids = (0..grammar.node_kind_count() as u16).filter(|&id| grammar.node_kind_is_named(id));
        let help = text::suggest(kind, ids.filter_map(|id| grammar.node_kind_for_id(id)));
        return Err(BadPattern::new(
            &format!("{at}/kind"),
            format!("{name} has no node of kind `{kind}`"),
            help,
        ));
    }
    match literals::pattern_of(part, language) {
        None => Ok(()),
        Some(Ok(pattern)) if !has_error(&pattern.node) => Ok(()),
        Some(Ok(_) | Err(_)) => Err(BadPattern::new(
            &format!("{at}/pattern"),
            format!("the pattern is not one expression, statement or declaration of {name}"),
            "complete it; for a fragment, write `pattern: {context: WHOLE CODE, selector: KIND}`",
        )),
    }
}

impl fmt::Debug for CodePattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "CodePattern({})", self.written)
    }
}

impl<'de> Deserialize<'de> for CodePattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Json::deserialize(deserializer)?)
            .map_err(|bad| serde::de::Error::custom(format!("{}; {}", bad.message, bad.help)))
    }
}

impl JsonSchema for CodePattern {
    fn schema_name() -> Cow<'static, str> {
        "CodePattern".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An ast-grep pattern, or a rule object with any `constraints`, `utils`, `transform` and `language`.",
            "type": ["string", "object"],
        })
    }
}
