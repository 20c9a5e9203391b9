//! Compiles the pieces of one rule or fact, noting every mistake and everything referred to.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::catalog::Catalog;
use super::definition::Origin;
use super::file_reads::FileReads;
use super::spec::{Code, Fields};
use super::{keys, private, vocabulary};
use crate::config::settings::SHARED_KEYS;
use crate::config::{self, LayerKind, Mistake, Source, typed};
use crate::document::Tree;
use crate::pattern::{Globs, Pattern};
use crate::template::{self, Expression, Share, Snippet, Uses, Value};
use crate::{process, text};

pub(super) struct Builder<'a> {
    catalog: &'a Catalog,
    /// Where its fields are written, the latest first.
    origins: Vec<&'a Origin>,
    pub params: Fields,
    /// The variables in reach besides settings and `params`.
    pub variables: Vec<&'static str>,
    /// The members of `value`, under `each_code`.
    pub metavariables: Option<Vec<String>>,
    pub uses: Uses,
    pub reads: FileReads,
    pub share: Share,
    pub mistakes: Vec<Mistake>,
    /// Fields were dropped as unreadable, so what is missing now may not be the author's omission.
    pub is_partial: bool,
}

impl<'a> Builder<'a> {
    pub fn new(catalog: &'a Catalog, params: Fields, origins: Vec<&'a Origin>) -> Self {
        Self {
            catalog,
            origins,
            metavariables: None,
            params,
            variables: Vec::new(),
            uses: Uses::default(),
            reads: FileReads::default(),
            share: Share::of(&catalog.budget),
            mistakes: Vec::new(),
            is_partial: false,
        }
    }

    pub fn mistake(&mut self, at: &str, message: impl Into<String>, help: impl Into<String>) {
        self.mistakes.push(Mistake::new(at, message).with_help(help));
    }

    /// What was compiled, unless there was a mistake.
    pub fn finish<T>(self, compiled: Option<T>) -> Result<T, Vec<Mistake>> {
        match compiled {
            Some(compiled) if self.mistakes.is_empty() => Ok(compiled),
            _ => Err(self.mistakes),
        }
    }

    /// Whether it comes from a built-in file, whatever later layers changed.
    pub fn is_built_in(&self) -> bool {
        self.origins.last().is_some_and(|origin| origin.source.kind == LayerKind::BuiltIn)
    }

    /// Whether it is built in, and no layer has changed it.
    pub fn is_unchanged(&self) -> bool {
        self.origins.iter().all(|origin| origin.source.kind == LayerKind::BuiltIn)
    }

    /// The last place that sets the field at this pointer.
    pub fn origin_of(&self, at: &str) -> Option<&'a Origin> {
        let key = at.split('/').nth(1)?;
        self.origins.iter().copied().find(|origin| origin.tree().get(key).is_some())
    }

    /// The files whose private facts a field may name: its own first.
    fn files_of(&self, at: &str) -> Vec<&'a Arc<Source>> {
        self.origin_of(at)
            .into_iter()
            .chain(self.origins.iter().copied())
            .map(|origin| &origin.source)
            .collect()
    }

    /// Reads the fields as a type. Those at fault are dropped, so that the rest can still be checked.
    pub fn read<T: DeserializeOwned + JsonSchema>(&mut self, mut fields: Fields) -> Option<T> {
        // Each rule has its own copy of what it takes from another by `use`.
        if !self.affords("", fields.values().map(template::tree_size).sum()) {
            return None;
        }
        for key in keys::with(keys::FILLED) {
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

    fn fill(&mut self, value: &mut Tree, at: &str) {
        match value {
            Tree::String(text) if is_template(at, text) => match self.filled(at, text) {
                Ok(filled) if self.affords(at, template::tree_size(&filled)) => *value = filled,
                Ok(_) => {}
                Err(cause) => self.mistakes.push(Mistake::new(at, cause)),
            },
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

    fn filled(&mut self, at: &str, text: &str) -> Result<Tree, String> {
        let known = process::lock(&self.catalog.filled).get(text).cloned();
        if let Some((filled, uses)) = known {
            self.note(at, text, uses);
            return Ok(filled);
        }
        let snippet = Snippet::new(self.catalog.qualify(text, &self.files_of(at)));
        let uses = snippet.uses();
        self.note(at, text, uses.clone());
        let is_shared = uses.variables.iter().all(|name| SHARED_KEYS.contains(&name.as_str()));
        let context = minijinja::value::merge_maps([
            template::context! {params => self.params_value()},
            self.catalog.config.visible().clone(),
        ]);
        let filled = match snippet.sole_expression() {
            Some(expression) => template::to_tree(&expression.eval(context)?)?,
            None => Tree::String(snippet.render(context)?),
        };
        if is_shared && self.affords(at, template::tree_size(&filled)) {
            process::lock(&self.catalog.filled).insert(text.to_owned(), (filled.clone(), uses));
        }
        Ok(filled)
    }

    pub fn params_value(&self) -> Value {
        Value::from_pairs(self.params.iter().map(|(name, value)| (name.as_str(), template::from_tree(value))))
    }

    pub fn expression(&mut self, at: &str, code: &Code) -> Expression {
        let expression = Expression::new(self.catalog.qualify(&code.0, &self.files_of(at)));
        if code.0.trim_start().starts_with("{{") {
            self.mistake(at, "an expression is written without `{{ }}`", "remove the braces");
        } else {
            self.note(at, &code.0, expression.uses());
        }
        expression
    }

    pub fn snippet(&mut self, at: &str, text: &str) -> Snippet {
        let snippet = Snippet::new(self.catalog.qualify(text, &self.files_of(at)));
        self.note(at, text, snippet.uses());
        snippet
    }

    pub fn pattern(&mut self, at: &str, source: &str) -> Option<Pattern> {
        let help = "put a backslash before a character that is meant as itself; there is no look-around";
        let pattern = Pattern::new(source).map_err(|cause| self.mistake(at, cause, help)).ok()?;
        self.affords(at, pattern.size()).then_some(pattern)
    }

    /// Pays for something that the compiled rule keeps. The layers' rules share one limit.
    fn affords(&mut self, at: &str, bytes: usize) -> bool {
        const ALLOWANCE: usize = 16 << 20;
        let Err(limit) = self.share.grow(bytes, ALLOWANCE) else { return true };
        let message = format!("the rules take more than the limit of {limit} MiB once compiled");
        self.mistake(at, message, "use smaller patterns, globs and parameters");
        false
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
        if let Some(known) = process::lock(&self.catalog.globs).get(&key) {
            return known.clone();
        }
        if let Ok(globs) = build(written) {
            if !self.affords(at, globs.size()) {
                return Globs::default();
            }
            process::lock(&self.catalog.globs).insert(key, globs.clone());
            return globs;
        }
        let earlier_mistakes = self.mistakes.len();
        for (index, glob) in written.iter().enumerate() {
            if let Err(cause) = build(std::slice::from_ref(glob)) {
                self.mistake(
                    &config::pointer(at, index),
                    cause,
                    "globs are relative to the root, as in `src/**/*.{c,h}`",
                );
            }
        }
        if self.mistakes.len() == earlier_mistakes
            && let Err(cause) = build(written)
        {
            self.mistake(at, cause, "use fewer globs");
        }
        Globs::default()
    }

    pub fn template(&mut self, at: &str, name: &str) -> String {
        let templates = &self.catalog.config.templates;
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
                self.catalog.unknown_rule(id).map(|error| Mistake::of(config::pointer(at, index), &error)),
            );
        }
        ids.to_vec()
    }

    /// Refuses names that nothing supplies, which would otherwise be quietly undefined.
    fn note(&mut self, at: &str, source: &str, mut uses: Uses) {
        if uses.variables.is_empty() && uses.mistakes.is_empty() {
            return self.uses.absorb(uses);
        }
        if uses
            .variables
            .iter()
            .any(|name| matches!(vocabulary::sees(name), Some(vocabulary::Sees::Argument)))
        {
            self.reads.add(source);
        }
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
                "facts" => {
                    self.mistakes.extend(self.unknown_fact(at, member));
                    continue;
                }
                "value" if self.metavariables.is_some() => {
                    self.metavariables.iter().flatten().map(String::as_str).collect()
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

    fn unknown_fact(&self, at: &str, name: &str) -> Option<Mistake> {
        let files = self.files_of(at);
        match self.catalog.facts.get(name) {
            Some(fact) if private::is_visible(fact, &files) => None,
            Some(fact) => Some(
                Mistake::new(at, format!("`facts.{name}` is private to {}", fact.home().name))
                    .with_help("define a fact of your own"),
            ),
            None => {
                let visible =
                    self.catalog.fact_definitions().filter(|(_, fact)| private::is_visible(fact, &files));
                let help = text::suggest(name, visible.map(|(name, _)| name));
                Some(Mistake::new(at, format!("there is no `facts.{name}`")).with_help(help))
            }
        }
    }
}

/// A space must follow `{{`, since globs and regular expressions have braces of their own. In code even that
/// is not enough, as in JSX's `style={{ color: $C }}`.
fn is_template(at: &str, text: &str) -> bool {
    if at.starts_with("/each_code") {
        return text.contains("{{ params.") || text.contains("{{ conventions.");
    }
    text.contains("{{ ")
}
