//! The words that may come next in a layer's file, each with what it means. Completion and hover both use them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::cursor::{Cursor, is_in_id, is_in_name};
use super::layer_file::Role;
use crate::config::settings::SHARED_KEYS;
use crate::config::{LayerKind, schema_of};
use crate::document::Tree;
use crate::rules::{Definition, Relation, RuleFile, RuleGraph, SentinelFile, vocabulary};
use crate::{template, text};

/// Fields that are an expression from end to end. In the others, one stands between `{{ }}`.
const EXPRESSIONS: [&str; 11] = [
    "assert",
    "when",
    "where",
    "unique",
    "each_item",
    "value",
    "collect",
    "expect",
    "set",
    "http",
    "coverage",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SuggestionKind {
    Key,
    Value,
    Rule,
    Variable,
    Function,
}

#[derive(Debug, Clone)]
pub struct Suggestion {
    pub label: String,
    pub kind: SuggestionKind,
    /// Plain text, in which backticks quote code.
    pub meaning: String,
}

pub struct Suggestions {
    /// The byte offset of the word that they would replace.
    pub start: usize,
    pub items: Vec<Suggestion>,
}

/// The manual's tables, by name. A test keeps the file in step with them.
#[derive(Default, Deserialize)]
struct Glossary {
    filters: BTreeMap<String, String>,
    tests: BTreeMap<String, String>,
    names: BTreeMap<String, String>,
}

static GLOSSARY: LazyLock<Glossary> =
    LazyLock::new(|| serde_json::from_str(include_str!("glossary.json")).unwrap_or_default());
static SETTINGS_SCHEMA: LazyLock<Tree> = LazyLock::new(schema_of::<SentinelFile>);
static RULES_SCHEMA: LazyLock<Tree> = LazyLock::new(schema_of::<RuleFile>);

fn suggestion(label: &str, kind: SuggestionKind, meaning: impl Into<String>) -> Suggestion {
    Suggestion { label: label.to_owned(), kind, meaning: meaning.into() }
}

impl Suggestions {
    /// `before` is the file's text up to the cursor.
    pub(super) fn at(graph: &RuleGraph, role: Role, before: &str) -> Self {
        let cursor = if role == Role::Template { Cursor::default() } else { Cursor::after(before) };
        let line =
            if role == Role::Template { before } else { before.rsplit('\n').next().unwrap_or_default() };
        let is_in_braces = line.rfind("{{").max(line.rfind("{%")) > line.rfind("}}").max(line.rfind("%}"));
        let is_data = cursor
            .keys
            .iter()
            .any(|key| ["data", "params", "conventions", "examples"].contains(&key.as_str()));
        let is_expression = match &cursor.keys[..] {
            [.., parent, _] if parent == "measure" => true,
            [.., field] => EXPRESSIONS.contains(&field.as_str()),
            [] => false,
        };
        if is_in_braces || is_expression && cursor.takes_value && !is_data {
            let lead = before.trim_end_matches(is_in_name);
            return Self { start: lead.len(), items: in_expression(graph, &cursor, lead) };
        }
        let schema = if role == Role::Rules { &*RULES_SCHEMA } else { &*SETTINGS_SCHEMA };
        let items = if role == Role::Template {
            Vec::new()
        } else {
            in_yaml(graph, &cursor, Schema(schema), is_data)
        };
        Self { start: before.trim_end_matches(is_in_id).len(), items }
    }
}

/// `lead` ends where the word starts.
fn in_expression(graph: &RuleGraph, cursor: &Cursor, lead: &str) -> Vec<Suggestion> {
    if let Some(path) = lead.strip_suffix('.') {
        let start = path.trim_end_matches(|character| is_in_name(character) || character == '.').len();
        return members(graph, cursor, &path[start..].split('.').collect::<Vec<_>>());
    }
    let explained = |names: &'static str, glossary: &BTreeMap<String, String>, kind: &str| {
        let meaning = |name| glossary.get(name).cloned().unwrap_or_else(|| format!("A {kind}."));
        let all = names.split_whitespace().chain(glossary.keys().map(String::as_str));
        let all: std::collections::BTreeSet<&str> = all.collect();
        all.into_iter().map(|name| suggestion(name, SuggestionKind::Function, meaning(name))).collect()
    };
    let mut words = lead.split_whitespace().rev();
    let (last, earlier) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    // After a key, `|` opens a block of text.
    if last.ends_with('|') && !(last == "|" && earlier.ends_with(':')) {
        return explained(template::FILTER_NAMES, &GLOSSARY.filters, "filter of minijinja");
    }
    if last == "is" || (earlier, last) == ("is", "not") {
        return explained(template::TEST_NAMES, &GLOSSARY.tests, "test of minijinja");
    }
    let of_subjects = [
        vocabulary::OF_PATH,
        vocabulary::OF_NODE,
        vocabulary::OF_MATCH,
        vocabulary::OF_COMMIT,
        vocabulary::OF_CALL,
    ];
    let names = vocabulary::surroundings()
        .chain(["params"])
        .chain(SHARED_KEYS.iter().copied())
        .chain(of_subjects.concat());
    let name = |name: &str| {
        let kind = if vocabulary::FUNCTIONS.iter().any(|(function, _)| *function == name) {
            SuggestionKind::Function
        } else {
            SuggestionKind::Variable
        };
        suggestion(name, kind, GLOSSARY.names.get(name).cloned().unwrap_or_default())
    };
    names.collect::<std::collections::BTreeSet<_>>().into_iter().map(name).collect()
}

/// Of the value at a dotted path.
fn members(graph: &RuleGraph, cursor: &Cursor, path: &[&str]) -> Vec<Suggestion> {
    let plain =
        |names: &[&str]| names.iter().map(|name| suggestion(name, SuggestionKind::Variable, "")).collect();
    let within = |tree: Option<&Tree>, path: &[&str]| {
        let map = path.iter().fold(tree, |tree, key| tree?.get(key)).and_then(Tree::as_object);
        let member = |(name, value): (&String, &Tree)| {
            suggestion(
                name,
                SuggestionKind::Variable,
                format!("`{}`", text::shorten(&value.to_string(), 300)),
            )
        };
        map.into_iter().flatten().map(member).collect()
    };
    match path {
        ["facts"] => facts(graph, true),
        ["facts", name, rest @ ..] => within(graph.fact_data(name).as_ref(), rest),
        ["params", rest @ ..] => {
            within(cursor.rule.as_ref().map(|id| graph.fields(id)).unwrap_or_default().get("params"), rest)
        }
        ["file" | "dir"] => plain(vocabulary::FILE_MEMBERS),
        ["commit"] => plain(vocabulary::COMMIT_MEMBERS),
        [section, ..] if SHARED_KEYS.contains(section) => within(Some(graph.config.tree()), path),
        _ => Vec::new(),
    }
}

fn in_yaml(graph: &RuleGraph, cursor: &Cursor, schema: Schema, is_data: bool) -> Vec<Suggestion> {
    let (keys, mut items): (Vec<&str>, _) = (cursor.keys.iter().map(String::as_str).collect(), Vec::new());
    let nodes = schema.at(&keys);
    if cursor.takes_key {
        items.extend(schema.keys(&nodes));
        match keys[..] {
            ["overrides", "rules"] => items.extend(rules(graph)),
            ["facts"] => items.extend(facts(graph, false)),
            _ => {}
        }
    }
    if cursor.takes_value {
        items.extend(Schema::words(&nodes));
        let named = |names: Vec<&str>| {
            names.into_iter().map(|name| suggestion(name, SuggestionKind::Value, "")).collect::<Vec<_>>()
        };
        match keys[..] {
            _ if is_data => {}
            ["packs"] => items.extend(packs(graph)),
            ["rules", "id"] | ["waivers", "rule"] => items.extend(rules(graph)),
            ["rules", key] if Relation::ALL.iter().any(|relation| relation.key() == key) => {
                items.extend(rules(graph))
            }
            ["rules", "fix"] | ["generators", _] | [.., "template"] => {
                items.extend(named(graph.config.templates.names().into_iter().collect()))
            }
            _ => {}
        }
    }
    items
}

/// Where it is written, unless it is built in. Finding a line would parse every built-in file.
fn origin(definition: &Definition) -> String {
    match definition.home() {
        file if file.kind == LayerKind::BuiltIn => file.name.clone(),
        file => format!("{}:{}", file.name, definition.origins[0].line()),
    }
}

fn rules(graph: &RuleGraph) -> Vec<Suggestion> {
    let rule = |(id, rule): (&str, &Definition)| {
        let description = graph.description(id).map(|text| format!("{text}\n")).unwrap_or_default();
        let lock = if rule.lock().is_some() { ", locked" } else { "" };
        let meaning =
            format!("{description}Severity: {}{lock}\nFrom {}", graph.severity(id).name(), origin(rule));
        suggestion(id, SuggestionKind::Rule, meaning)
    };
    graph.definitions().map(rule).collect()
}

/// A layer's private facts are offered in expressions, since they are likely to be those of the file at hand.
fn facts(graph: &RuleGraph, with_private: bool) -> Vec<Suggestion> {
    let is_offered = |(name, fact): &(&str, &Definition)| {
        !fact.is_private() || with_private && !fact.is_built_in() && !name.contains("__")
    };
    let fact = |(name, fact): (&str, &Definition)| {
        let description = fact.field("description").and_then(Tree::as_str).map(|text| format!("{text}\n"));
        suggestion(
            name,
            SuggestionKind::Variable,
            format!("{}From {}", description.unwrap_or_default(), origin(fact)),
        )
    };
    graph.fact_definitions().filter(is_offered).map(fact).collect()
}

fn packs(graph: &RuleGraph) -> Vec<Suggestion> {
    let files = graph.config.rule_files().filter(|file| file.kind == LayerKind::BuiltIn);
    let description = |tree: &Tree| tree["description"].as_str().unwrap_or_default().to_owned();
    files
        .map(|file| suggestion(text::stem(&file.name), SuggestionKind::Value, description(&file.tree)))
        .collect()
}

#[derive(Clone, Copy)]
struct Schema<'a>(&'a Tree);

impl<'a> Schema<'a> {
    /// The schemas that may apply under these keys.
    fn at(self, keys: &[&str]) -> Vec<&'a Tree> {
        keys.iter().fold(self.forms(self.0), |nodes, key| {
            let children = nodes
                .into_iter()
                .filter_map(|node| node["properties"].get(key).or(node.get("additionalProperties")));
            children.flat_map(|child| self.forms(child)).collect()
        })
    }

    /// A schema, with all that it refers to, combines or lists.
    fn forms(self, node: &'a Tree) -> Vec<&'a Tree> {
        let (mut forms, mut next) = (vec![node], 0);
        while let Some(&node) = forms.get(next) {
            let target = node["$ref"].as_str().and_then(|target| self.0.pointer(target.strip_prefix('#')?));
            let parts =
                ["allOf", "anyOf", "oneOf"].into_iter().filter_map(|key| node[key].as_array()).flatten();
            for form in target.into_iter().chain(node.get("items")).chain(parts) {
                if !forms.iter().any(|known| std::ptr::eq(*known, form)) {
                    forms.push(form);
                }
            }
            next += 1;
        }
        forms
    }

    fn keys(self, nodes: &[&'a Tree]) -> Vec<Suggestion> {
        let properties = nodes.iter().filter_map(|node| node["properties"].as_object()).flatten();
        let key = |(name, property): (&String, &'a Tree)| {
            let description =
                self.forms(property).into_iter().take(3).find_map(|form| form["description"].as_str());
            suggestion(name, SuggestionKind::Key, description.unwrap_or_default())
        };
        properties.collect::<indexmap::IndexMap<_, _>>().into_iter().map(key).collect()
    }

    /// The fixed values that the schemas allow.
    fn words(nodes: &[&Tree]) -> Vec<Suggestion> {
        let mut words = indexmap::IndexMap::new();
        for node in nodes {
            let listed = node["enum"].as_array().into_iter().flatten().filter_map(Tree::as_str);
            let is_flag = node["type"] == "boolean" || node["type"][0] == "boolean";
            words.extend(
                listed.chain(["true", "false"].into_iter().filter(|_| is_flag)).map(|word| (word, "")),
            );
            words.extend(
                node["const"].as_str().map(|word| (word, node["description"].as_str().unwrap_or_default())),
            );
        }
        words.into_iter().map(|(word, meaning)| suggestion(word, SuggestionKind::Value, meaning)).collect()
    }
}
