//! Compiles the pieces of one rule or fact, noting every mistake and everything referred to.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::spec::{Code, Fields};
use super::{RuleGraph, vocabulary};
use crate::config::settings::SHARED_KEYS;
use crate::config::{self, Mistake, typed};
use crate::document::Tree;
use crate::pattern::{Globs, Pattern};
use crate::template::{self, Expression, Snippet, Uses, Value};
use crate::{process, text};

/// Fields that may hold `{{ }}` over settings and `params`, filled in before the rule is compiled.
const FILLED_KEYS: [&str; 16] = [
    "files",
    "dirs",
    "commits",
    "exclude",
    "each",
    "each_match",
    "exists",
    "name",
    "contains",
    "forbids",
    "first_lines",
    "last_lines",
    "text",
    "schema",
    "template",
    "timeout",
];

pub(super) struct Builder<'a> {
    pub graph: &'a RuleGraph,
    pub params: Fields,
    /// The variables in reach besides settings and `params`.
    pub variables: Vec<&'static str>,
    pub uses: Uses,
    pub mistakes: Vec<Mistake>,
    /// Fields were dropped as unreadable, so what is missing now may not be the author's omission.
    pub is_partial: bool,
}

impl<'a> Builder<'a> {
    pub fn new(graph: &'a RuleGraph, params: Fields) -> Self {
        Self {
            graph,
            params,
            variables: Vec::new(),
            uses: Uses::default(),
            mistakes: Vec::new(),
            is_partial: false,
        }
    }

    pub fn mistake(&mut self, at: &str, message: impl Into<String>, help: impl Into<String>) {
        self.mistakes.push(Mistake::new(at, message).with_help(help));
    }

    /// Reads the fields as a type. Those at fault are dropped, so that the rest can still be checked.
    pub fn read<T: DeserializeOwned + JsonSchema>(&mut self, mut fields: Fields) -> Option<T> {
        for key in FILLED_KEYS {
            if let Some(value) = fields.get_mut(key).filter(|value| key != "schema" || value.is_string()) {
                self.fill(value, &config::pointer("", key));
            }
        }
        let mut tree = Tree::Object(fields);
        loop {
            let mistakes = match typed(&tree) {
                Ok(spec) => return Some(spec),
                Err(mistakes) => mistakes,
            };
            let map = tree.as_object_mut()?;
            let before = map.len();
            map.retain(|key, _| {
                !mistakes.iter().any(|mistake| {
                    format!("{}/", mistake.pointer).starts_with(&format!("{}/", config::pointer("", key)))
                })
            });
            self.is_partial = true;
            self.mistakes.extend(mistakes);
            if map.len() == before {
                return None;
            }
        }
    }

    /// A space must follow `{{`, since globs and regular expressions have braces of their own.
    fn fill(&mut self, value: &mut Tree, at: &str) {
        match value {
            Tree::String(text) if text.contains("{{ ") => {
                let snippet = self.snippet(at, text);
                let context = minijinja::value::merge_maps([
                    template::context! {params => self.params_value()},
                    self.graph.config.visible().clone(),
                ]);
                let filled = match snippet.sole_expression() {
                    Some(expression) => expression.eval(context).and_then(|value| template::to_tree(&value)),
                    None => snippet.render(context).map(Tree::String),
                };
                match filled {
                    Ok(filled) => *value = filled,
                    Err(cause) => self.mistakes.push(Mistake::new(at, cause)),
                }
            }
            Tree::Array(items) => {
                items
                    .iter_mut()
                    .enumerate()
                    .for_each(|(index, item)| self.fill(item, &config::pointer(at, index)));
                let spliced = std::mem::take(items)
                    .into_iter()
                    .flat_map(|item| if let Tree::Array(inner) = item { inner } else { vec![item] });
                *items = spliced.filter(|item| !item.is_null()).collect();
            }
            Tree::Object(map) => {
                map.iter_mut().for_each(|(key, inner)| self.fill(inner, &config::pointer(at, key)))
            }
            _ => {}
        }
    }

    pub fn params_value(&self) -> Value {
        Value::from_pairs(self.params.iter().map(|(name, value)| (name.as_str(), template::from_tree(value))))
    }

    pub fn expression(&mut self, at: &str, code: &Code) -> Expression {
        let expression = Expression::new(&code.0);
        if code.0.trim_start().starts_with("{{") {
            self.mistake(at, "an expression is written without `{{ }}`", "remove the braces");
        } else {
            self.note(at, expression.uses());
        }
        expression
    }

    pub fn snippet(&mut self, at: &str, text: &str) -> Snippet {
        let snippet = Snippet::new(text);
        self.note(at, snippet.uses());
        snippet
    }

    pub fn pattern(&mut self, at: &str, source: &str) -> Option<Pattern> {
        let help = "put a backslash before a character that is meant as itself; there is no look-around";
        Pattern::new(source).map_err(|cause| self.mistake(at, cause, help)).ok()
    }

    pub fn globs(&mut self, at: &str, written: &[String], covering: bool) -> Globs {
        let build =
            |written: &[String]| if covering { Globs::covering(written) } else { Globs::new(written) };
        if !written.is_empty() && written.iter().all(|glob| glob.starts_with('!')) {
            self.mistake(
                at,
                "these globs only take paths away, so they match nothing",
                "add one that matches, such as `**`",
            );
        }
        let key = (written.to_vec(), covering);
        if let Some(known) = process::lock(&self.graph.globs).get(&key) {
            return known.clone();
        }
        if let Ok(globs) = build(written) {
            process::lock(&self.graph.globs).insert(key, globs.clone());
            return globs;
        }
        for (index, glob) in written.iter().enumerate() {
            if let Err(cause) = build(std::slice::from_ref(glob)) {
                self.mistake(
                    &config::pointer(at, index),
                    cause,
                    "globs are relative to the root, as in `src/**/*.{c,h}`",
                );
            }
        }
        Globs::default()
    }

    pub fn template(&mut self, at: &str, name: &str) -> String {
        let templates = &self.graph.config.templates;
        let name = name.strip_suffix(".j2").unwrap_or(name);
        if !templates.has(name) {
            self.mistake(
                at,
                format!("there is no template named `{name}`"),
                text::suggest(name, templates.names()),
            );
        }
        name.to_owned()
    }

    pub fn rule_ids(&mut self, at: &str, ids: &[String]) -> Vec<String> {
        for (index, id) in ids.iter().enumerate() {
            self.mistakes.extend(
                self.graph.unknown_rule(id).map(|error| Mistake::of(config::pointer(at, index), &error)),
            );
        }
        ids.to_vec()
    }

    /// Refuses names that nothing supplies, which would otherwise be quietly undefined.
    fn note(&mut self, at: &str, mut uses: Uses) {
        for (_, message) in std::mem::take(&mut uses.mistakes) {
            self.mistakes.push(Mistake::new(at, message));
        }
        let known: Vec<&str> = self.variables.iter().chain(SHARED_KEYS).copied().chain(["params"]).collect();
        for name in uses.variables.iter().filter(|name| !known.contains(&name.as_str())) {
            self.mistake(
                at,
                format!("`{name}` means nothing here"),
                text::suggest(name, known.iter().copied()),
            );
        }
        if uses.bare.contains("facts") {
            self.mistake(at, "a fact must be named in full", "write `facts.NAME`");
        }
        for (owner, member) in uses.members.iter().filter(|(owner, _)| uses.variables.contains(owner)) {
            let members: Vec<&str> = match owner.as_str() {
                "facts" if !self.graph.facts.contains_key(member) => {
                    self.graph.facts.keys().map(String::as_str).collect()
                }
                "params" => self.params.keys().map(String::as_str).collect(),
                "file" | "dir" => vocabulary::FILE_MEMBERS.to_vec(),
                "commit" => vocabulary::COMMIT_MEMBERS.to_vec(),
                _ => continue,
            };
            if !members.contains(&member.as_str()) {
                let mistake = Mistake::new(at, format!("there is no `{owner}.{member}`"))
                    .with_help(text::suggest(member, members));
                self.mistakes.push(mistake);
            }
        }
        self.uses.absorb(uses);
    }
}
