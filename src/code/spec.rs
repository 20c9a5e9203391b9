//! A pattern or rule object as it is written, and the mistakes that show without a grammar.

use std::error::Error;

use ast_grep_config::{SerializableRule, SerializableRuleCore};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::language::Language;
use crate::text;

const RULE_KEYS: [&str; 13] = [
    "pattern", "kind", "regex", "nthChild", "range", "inside", "has", "precedes", "follows", "all", "any",
    "not", "matches",
];
const RELATIONS: [&str; 4] = ["inside", "has", "precedes", "follows"];
const RELATION_KEYS: [&str; 2] = ["stopBy", "field"];
/// What may stand beside the rule.
const OUTER_KEYS: [&str; 5] = ["rule", "constraints", "utils", "transform", "language"];

#[derive(Debug, Clone)]
pub struct BadPattern {
    /// A JSON pointer into what was written.
    pub at: String,
    pub message: String,
    pub help: String,
}

impl BadPattern {
    pub(super) fn new(at: &str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { at: at.to_owned(), message: message.into(), help: help.into() }
    }

    /// ast-grep wraps each cause in vaguer ones.
    pub(super) fn from_cause(at: &str, error: &dyn Error) -> Self {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        let message = text::one_line(&cause.to_string());
        Self::new(at, message.trim_end_matches('.'), "see https://ast-grep.github.io/reference/rule.html")
    }
}

/// The parts of a rule, whichever way it was written.
pub(super) struct RuleObject {
    pub rule: Json,
    /// Where `rule` lies in what was written.
    rule_at: &'static str,
    pub constraints: Map<String, Json>,
    pub utils: Map<String, Json>,
    pub languages: Vec<Language>,
    pub core: SerializableRuleCore,
}

impl RuleObject {
    pub fn read(written: &Json) -> Result<Self, BadPattern> {
        let mut keys = match written {
            Json::String(_) => Map::from_iter([("pattern".to_owned(), written.clone())]),
            Json::Object(keys) => keys.clone(),
            _ => {
                let help = "write it as in `console.log($$$ARGS)` or `{kind: debugger_statement}`";
                return Err(BadPattern::new("", "expected a pattern or a rule object", help));
            }
        };
        let mut outer: Map<_, _> =
            OUTER_KEYS.iter().filter_map(|key| keys.shift_remove_entry(*key)).collect();
        let rule_at = if outer.contains_key("rule") { "/rule" } else { "" };
        if let Some(stray) = keys.keys().next().filter(|_| outer.contains_key("rule")) {
            let message = format!("`{stray}` cannot stand beside `rule`");
            return Err(BadPattern::new(&format!("/{stray}"), message, text::suggest(stray, OUTER_KEYS)));
        }
        let rule = outer.entry("rule").or_insert(Json::Object(keys)).clone();
        let table = |key: &str| outer.get(key).and_then(Json::as_object).cloned().unwrap_or_default();
        let (constraints, utils) = (table("constraints"), table("utils"));
        let languages = outer.shift_remove("language").map_or(Ok(Language::ALL.into()), languages)?;
        for (at, part, is_relation) in parts(&rule, rule_at, &constraints, &utils).iter().rev() {
            check_shape(at, part, *is_relation)?;
        }
        let core = SerializableRuleCore::deserialize(Json::Object(outer))
            .map_err(|error| BadPattern::from_cause("", &error))?;
        Ok(Self { rule, rule_at, constraints, utils, languages, core })
    }

    /// Every rule within it, with where it lies.
    pub fn parts(&self) -> impl Iterator<Item = (String, &Json)> {
        parts(&self.rule, self.rule_at, &self.constraints, &self.utils)
            .into_iter()
            .map(|(at, part, _)| (at, part))
    }
}

fn languages(written: Json) -> Result<Vec<Language>, BadPattern> {
    let names = match written {
        Json::Array(names) => names,
        name => vec![name],
    };
    let mut languages = Vec::new();
    for name in names {
        let name = name.as_str().unwrap_or_default().to_lowercase().replace('#', "sharp");
        let language = Language::deserialize(Json::from(name.as_str())).ok();
        languages.push(language.or_else(|| Language::of_extension(&name)).ok_or_else(|| {
            let known = Language::ALL.map(|language| language.name().to_lowercase());
            let help = text::suggest(&name, known.iter().map(String::as_str));
            BadPattern::new("/language", format!("there is no grammar for `{name}`"), help)
        })?);
    }
    Ok(languages)
}

/// Outer rules come before those within them. The flag marks the rule of a relation.
fn parts<'a>(
    rule: &'a Json,
    rule_at: &str,
    constraints: &'a Map<String, Json>,
    utils: &'a Map<String, Json>,
) -> Vec<(String, &'a Json, bool)> {
    let mut all = vec![(rule_at.to_owned(), rule, false)];
    for (key, table) in [("constraints", constraints), ("utils", utils)] {
        all.extend(table.iter().map(|(name, part)| (format!("/{key}/{name}"), part, false)));
    }
    let mut next = 0;
    while let Some((at, part, _)) = all.get(next).cloned() {
        for (key, inner) in part.as_object().into_iter().flatten() {
            match (key.as_str(), inner) {
                ("all" | "any", Json::Array(items)) => all.extend(
                    items.iter().enumerate().map(|(n, item)| (format!("{at}/{key}/{n}"), item, false)),
                ),
                ("not", _) | ("stopBy", Json::Object(_)) => all.push((format!("{at}/{key}"), inner, false)),
                (key, _) if RELATIONS.contains(&key) => all.push((format!("{at}/{key}"), inner, true)),
                _ => {}
            }
        }
        next += 1;
    }
    all
}

/// ast-grep lets a misspelt key of a relation pass, and the rule then matches more than it says.
fn check_shape(at: &str, part: &Json, is_relation: bool) -> Result<(), BadPattern> {
    let Some(keys) = part.as_object() else {
        return Err(BadPattern::new(at, "expected a rule object", "write it as in `{pattern: ...}`"));
    };
    let known =
        || RULE_KEYS.into_iter().chain(if is_relation { &RELATION_KEYS[..] } else { &[] }.iter().copied());
    if let Some(key) = keys.keys().find(|key| !known().any(|known| known == *key)) {
        let help = text::suggest(
            key,
            known().chain(if at.is_empty() { &OUTER_KEYS[..] } else { &[] }.iter().copied()),
        );
        return Err(BadPattern::new(&format!("{at}/{key}"), format!("unknown key `{key}`"), help));
    }
    let mut own = keys.clone();
    own.retain(|key, _| !RELATION_KEYS.contains(&key.as_str()));
    SerializableRule::deserialize(Json::Object(own))
        .map(drop)
        .map_err(|error| BadPattern::from_cause(at, &error))
}
