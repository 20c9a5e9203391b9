//! One YAML file of a layer, with what is needed to point at a place in it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, OnceLock};

use schemars::JsonSchema;
use serde::Serialize;

use super::{Folder, Mistake};
use crate::document::{self, Document, Format, Locator, NodeRef, Tree, VALUE_BYTES};
use crate::error::Problem;
use crate::text::{self, Lines};

/// Sections into which someone may paste a token, where a reference belongs.
const SECRET_KEYS: [&str; 3] = ["integrations", "secrets", "extends"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LayerKind {
    BuiltIn,
    User,
    Repository,
}

/// How a layer stands to the one that `--config` or `OVERSEER_CONFIG` names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// The later of the two wins.
    #[default]
    InOrder,
    /// The repository inherits it, so it gives way wherever both speak.
    Outranked,
    /// It is another version of that layer, or a parent of one, so it gives way altogether.
    Superseded,
}

pub struct Source {
    /// The path to show.
    pub name: String,
    pub text: Cow<'static, str>,
    /// It is built only if something looks into it.
    pub tree: LazyLock<Tree, Box<dyn FnOnce() -> Tree + Send>>,
    /// The bytes that its aliases add, beyond any tree that a text of its size could give.
    pub(super) expansion: usize,
    embedded: Option<&'static Embedded>,
    pub kind: LayerKind,
    /// The position of its layer. Each file named by `extends` is a layer of its own.
    pub rank: usize,
    pub precedence: Precedence,
    /// The JSON pointers of what has been left out. A list keeps such an item, so that the others keep their places.
    struck: BTreeSet<String>,
    /// Where its layer lies; built-in files lie nowhere.
    pub folder: Option<Folder>,
    /// Whether this is a `sentinel.yml` rather than a rule file.
    pub holds_settings: bool,
    whole_tree: OnceLock<Tree>,
    locator: OnceLock<(Arc<str>, Locator)>,
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl Source {
    pub(super) fn parse(
        name: String,
        text: String,
        kind: LayerKind,
        folder: &Folder,
    ) -> Result<Self, Problem> {
        let at = |offset: usize, message: &str| Problem {
            is_private: SECRET_KEYS.iter().any(|key| text.contains(&format!("{key}:"))),
            ..Problem::new(&name, text.as_str(), offset..offset, message)
        };
        let document =
            Document::read(Format::Yaml, &text).map_err(|error| at(error.offset, &error.message))?;
        let mut filled = document.roots().filter(|root| !root.is_null());
        let root = match (filled.next(), filled.next().is_none()) {
            (root, true) if root.is_none_or(NodeRef::is_map) => root.map(NodeRef::to_owned_node),
            (_, true) => {
                return Err(
                    at(0, "the file is not a map of keys").with_help("rules go in a list under `rules:`")
                );
            }
            (_, false) => {
                return Err(
                    at(0, "the file holds several YAML documents").with_help("remove the `---` between them")
                );
            }
        };
        let expansion =
            root.as_ref().map_or(0, |root| root.node().size()).saturating_sub(VALUE_BYTES * text.len());
        let (text, folder) = (text.into(), Some(folder.clone()));
        Ok(Self {
            name,
            text,
            tree: LazyLock::new(Box::new(|| root.map(|root| root.node().to_tree()).unwrap_or_default())),
            expansion,
            embedded: None,
            kind,
            rank: 0,
            precedence: Precedence::InOrder,
            struck: BTreeSet::new(),
            folder,
            holds_settings: false,
            whole_tree: OnceLock::new(),
            locator: OnceLock::new(),
        })
    }

    /// The same file, as if it did not have the values at these JSON pointers.
    pub(super) fn without(&self, pointers: &[&str]) -> Self {
        let mut tree = Tree::clone(&self.tree);
        for pointer in pointers {
            if let Some(Tree::Object(map)) = tree.pointer_mut(text::dir_name(pointer)) {
                map.shift_remove(&text::base_name(pointer).replace("~1", "/").replace("~0", "~"));
            }
        }
        Self {
            name: self.name.clone(),
            text: self.text.clone(),
            tree: LazyLock::new(Box::new(|| tree)),
            struck: self
                .struck
                .iter()
                .cloned()
                .chain(pointers.iter().map(|&pointer| pointer.to_owned()))
                .collect(),
            folder: self.folder.clone(),
            whole_tree: OnceLock::new(),
            locator: OnceLock::new(),
            ..*self
        }
    }

    pub fn is_struck(&self, pointer: &str) -> bool {
        self.struck.contains(pointer)
    }

    /// The top-level entries. Keys that start with `x-` are free for YAML anchors.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Tree)> {
        self.tree.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with("x-"))
    }

    /// The ids of a built-in file's rules and the names of its facts, known without parsing it.
    pub fn built_in_names(&self) -> Option<[impl Iterator<Item = &'static str>; 2]> {
        self.embedded.map(|file| [file.rule_ids, file.fact_names].map(str::split_ascii_whitespace))
    }

    /// Whether its name is a path in the repository that is being checked.
    pub fn is_in_repository(&self) -> bool {
        matches!(self.folder, Some(Folder::InRepo(_)))
    }

    /// The tree with the `examples` that the build leaves out of built-in rules.
    pub fn whole_tree(&self) -> &Tree {
        let parse = || {
            document::parse(Format::Yaml, &self.text)
                .ok()
                .and_then(|mut trees| trees.pop())
                .unwrap_or_default()
        };
        if self.kind == LayerKind::BuiltIn { self.whole_tree.get_or_init(parse) } else { &self.tree }
    }

    pub fn report(&self, mistake: Mistake) -> Problem {
        let (text, locator) = self.locator();
        let span = locator.locate(0, &mistake.pointer);
        let is_block = text.get(span.value.clone()).is_some_and(|value| value.contains('\n'));
        let span = span.key.filter(|_| mistake.is_about_key || is_block).unwrap_or(span.value);
        let section = mistake.pointer.split('/').nth(1).filter(|key| SECRET_KEYS.contains(key));
        Problem {
            help: mistake.help,
            is_private: section.is_some(),
            ..Problem::new(&self.name, text.clone(), span, mistake.message)
        }
    }

    pub fn line(&self, pointer: &str) -> u32 {
        Lines::new(self.text.as_bytes()).position(self.locator().1.locate(0, pointer).start()).line
    }

    fn locator(&self) -> &(Arc<str>, Locator) {
        self.locator.get_or_init(|| (self.text.as_ref().into(), Locator::new(Format::Yaml, &self.text)))
    }
}

struct Embedded {
    name: &'static str,
    yaml: &'static str,
    json: &'static str,
    /// Separated by spaces.
    rule_ids: &'static str,
    fact_names: &'static str,
}

fn load(files: &'static [Embedded], holds_settings: bool) -> Vec<Arc<Source>> {
    let source = |file: &'static Embedded| Source {
        name: format!("built-in {}", file.name),
        text: file.yaml.into(),
        // The build wrote this JSON.
        tree: LazyLock::new(Box::new(|| serde_json::from_str(file.json).unwrap_or_default())),
        expansion: 0,
        embedded: Some(file),
        kind: LayerKind::BuiltIn,
        rank: 0,
        precedence: Precedence::InOrder,
        struck: BTreeSet::new(),
        folder: None,
        holds_settings,
        whole_tree: OnceLock::new(),
        locator: OnceLock::new(),
    };
    files.iter().map(source).map(Arc::new).collect()
}

pub(super) fn built_in_settings() -> &'static [Arc<Source>] {
    static FILES: LazyLock<Vec<Arc<Source>>> =
        LazyLock::new(|| load(include!(concat!(env!("OUT_DIR"), "/config.rs")), true));
    &FILES
}

pub(super) fn built_in_rules() -> &'static [Arc<Source>] {
    static FILES: LazyLock<Vec<Arc<Source>>> =
        LazyLock::new(|| load(include!(concat!(env!("OUT_DIR"), "/rules.rs")), false));
    &FILES
}
