//! The layers of `sentinel.yml`, rule files and templates, read and merged.

mod folder;
mod layers;
mod linters;
mod managed;
mod plan_files;
mod policies;
mod remote;
mod repo_name;
mod secrets;
pub mod settings;
mod source;
mod typed;
mod user_file;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use folder::Folder;
pub use layers::{LayerTemplate, Layers, Options, Passage, is_users_template};
pub use linters::Linter;
pub use managed::{Managed, ManagedRepo, managed_repos};
pub use policies::PolicyVersion;
pub use repo_name::RepoName;
pub use secrets::{SECRET_UNAVAILABLE, read_secret_file, read_secret_variable, read_user_file};
pub use settings::Settings;
pub use source::{LayerKind, Precedence, Source};
pub use typed::{Mistake, schema_of, typed};
pub use user_file::UserFile;

use crate::document::Tree;
use crate::error::{Code, Error, Problem, Result};
use crate::template::{self, Templates, Value};
use crate::text;

/// Keys of `sentinel.yml` that the loader and the rule graph read; the rest are settings.
pub const GRAPH_KEYS: [&str; 6] = ["extends", "policy", "facts", "rules", "overrides", "waivers"];
pub const SETTINGS_NAMES: [&str; 2] = ["sentinel.yml", "sentinel.yaml"];

#[derive(Debug)]
pub struct Config {
    pub settings: Settings,
    pub templates: Templates,
    tree: Tree,
    /// Each `sentinel.yml`, earliest first.
    settings_files: Vec<Arc<Source>>,
    layers: Layers,
    visible: OnceLock<Value>,
}

impl Config {
    /// Merges the layers, adding every mistake to `problems`. Settings with mistakes give way to the
    /// built-in ones, so that a caller can go on to find the mistakes in rules too.
    pub fn merge(layers: Layers, problems: &mut Vec<Problem>) -> Result<Self> {
        let settings_files = [source::built_in_settings(), &layers.settings_files].concat();
        let tree = merged(&settings_files, problems);
        let settings = typed::<Settings>(&tree).or_else(|mistakes| {
            problems.extend(mistakes.into_iter().map(|mistake| problem(&settings_files, mistake)));
            typed(&merged(source::built_in_settings(), problems))
                .map_err(|_| Error::from_problems(Code::INVALID_CONFIG, problems.clone()))
        })?;
        let overrides: BTreeMap<_, _> =
            layers.templates.iter().map(|template| (template.name.clone(), template.own.clone())).collect();
        let templates = Templates::new(overrides.clone());
        let checked = overrides
            .iter()
            .filter(|(name, own)| own.file.ends_with(".j2") || Templates::built_in(name).is_some());
        problems.extend(checked.filter_map(|(name, _)| templates.inspect(name).err()).flatten());
        problems.extend(layers.problems.iter().cloned());
        Ok(Self { settings, templates, tree, settings_files, layers, visible: OnceLock::new() })
    }

    pub fn load(layers: Layers) -> Result<Self> {
        let mut problems = Vec::new();
        let config = Self::merge(layers, &mut problems)?;
        if problems.is_empty() {
            Ok(config)
        } else {
            Err(Error::from_problems(Code::INVALID_CONFIG, problems))
        }
    }

    pub fn layers(&self) -> &Layers {
        &self.layers
    }

    /// All merged settings as written, private ones included.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The settings that rules and templates see.
    pub fn visible(&self) -> &Value {
        self.visible.get_or_init(|| {
            let section = |key: &str| self.tree.get(key).map(template::from_tree);
            Value::from_pairs(settings::SHARED_KEYS.iter().filter_map(|key| Some((*key, section(key)?))))
        })
    }

    /// Each `sentinel.yml`, earliest first.
    pub fn settings_files(&self) -> &[Arc<Source>] {
        &self.settings_files
    }

    /// Every file that may hold rules and facts, earliest first.
    pub fn rule_files(&self) -> impl Iterator<Item = &Arc<Source>> {
        source::built_in_rules().iter().chain(&self.layers.rule_files)
    }

    /// The file that gave the setting at a JSON pointer its value.
    pub fn origin(&self, pointer: &str) -> Option<&Arc<Source>> {
        self.settings_files.iter().rev().find(|file| file.tree.pointer(pointer).is_some())
    }

    /// A mistake in the setting at a JSON pointer, placed in the file that set it.
    pub fn problem(&self, pointer: &str, message: impl Into<String>) -> Problem {
        problem(&self.settings_files, Mistake::new(pointer, message))
    }
}

fn problem(files: &[Arc<Source>], mistake: Mistake) -> Problem {
    let file = text::ancestors(&mistake.pointer)
        .find_map(|pointer| files.iter().rev().find(|file| file.tree.pointer(pointer).is_some()));
    file.unwrap_or(&files[0]).report(mistake)
}

fn merged(files: &[Arc<Source>], problems: &mut Vec<Problem>) -> Tree {
    let mut tree = Tree::Object(serde_json::Map::new());
    files.iter().for_each(|file| merge_settings(&mut tree, file, problems));
    tree
}

fn merge_settings(tree: &mut Tree, file: &Source, problems: &mut Vec<Problem>) {
    for (key, value) in file.entries().filter(|(key, _)| !GRAPH_KEYS.contains(&key.as_str())) {
        if file.kind == LayerKind::Repository && !settings::SHARED_KEYS.contains(&key.as_str()) {
            problems.push(file.report(refused_key(key)));
        } else if !value.is_null() {
            merge(&mut tree[key], value);
        }
    }
}

fn refused_key(key: &str) -> Mistake {
    let at = pointer("", key);
    if schema_of::<Settings>()["properties"].get(key).is_some() {
        return Mistake::new(at, format!("a repository cannot set `{key}`"))
            .with_help("move it to your own sentinel.yml, outside the repository");
    }
    let known = settings::SHARED_KEYS.iter().chain(&GRAPH_KEYS).copied();
    Mistake::new(at, format!("unknown key `{key}`")).with_help(text::suggest(key, known)).on_key()
}

/// Maps merge, a null removes an entry, and anything else replaces.
pub fn merge(base: &mut Tree, later: &Tree) {
    let (Tree::Object(map), Tree::Object(entries)) = (&mut *base, later) else {
        return later.clone_into(base);
    };
    for (key, value) in entries {
        if value.is_null() {
            map.shift_remove(key);
        } else {
            merge(map.entry(key).or_insert(Tree::Null), value);
        }
    }
}

/// The JSON pointer of a child.
pub fn pointer(parent: &str, key: impl ToString) -> String {
    format!("{parent}/{}", key.to_string().replace('~', "~0").replace('/', "~1"))
}
