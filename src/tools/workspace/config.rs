//! `get_config`

use std::sync::Arc;

use clap::Args;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::{self, Config, LayerKind, Source};
use crate::error::{Code, Error, Result};
use crate::text;
use crate::tools::{Context, Effect, Host, Tool, Toolset};
use crate::workspace::secrets::Secrets;

/// The rest of a reply is for their origins.
const DEFAULT_BYTES: usize = crate::tools::page::LIST_BYTES * 2 / 3;
const NEGLIGIBLE_BYTES: usize = 200;

pub struct GetConfig;

#[derive(Serialize, Deserialize, JsonSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// One setting or section, as in journal.emails
    pub key: Option<String>,
    /// Whose layer to include
    pub repo_root: Option<String>,
    /// Keep large sections too
    #[arg(long)]
    #[serde(default)]
    pub full: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    /// Secrets appear as the references to them.
    pub settings: serde_json::Map<String, Value>,
    /// By dotted key. A key stands for everything under it.
    #[schemars(with = "std::collections::BTreeMap<String, Origin>")]
    pub origins: IndexMap<String, Origin>,
    /// The files over the built-in layer, earliest first.
    pub layers: Vec<Origin>,
    /// Sections left out for their size. Ask for one by `key`.
    pub omitted: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Origin {
    pub layer: LayerKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Origin {
    fn of(source: &Source) -> Self {
        Self { layer: source.kind, file: (source.kind != LayerKind::BuiltIn).then(|| source.name.clone()) }
    }
}

struct Setting<'a> {
    key: &'a str,
    pointer: String,
    value: &'a Value,
}

impl Setting<'_> {
    fn is_default(&self, config: &Config) -> bool {
        config.origin(&self.pointer).is_none_or(|file| file.kind == LayerKind::BuiltIn)
    }
}

impl Tool for GetConfig {
    const NAME: &str = "get_config";
    const COMMAND: &[&str] = &["config"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Show the settings in effect and the layer each came from. Never a secret's value.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        // At a terminal, the folder comes first where no key is wanted. No key looks like a path.
        let (key, repo_root) = match (input.key, input.repo_root) {
            (Some(path), None) if path.starts_with(['.', '/', '~']) => (None, Some(path)),
            given => given,
        };
        let config = effective(&context.host, repo_root.as_deref())?;
        let mut tree = config.tree().clone();
        // A value that was pasted where its reference belongs is among those that are masked.
        Secrets::new(&config.settings, &context.cancel).mask().json(&mut tree);

        let key = key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        let mut chosen = match key {
            Some(key) => vec![find(&tree, key)?],
            None => {
                let sections = tree.as_object().into_iter().flatten();
                sections
                    .map(|(key, value)| Setting { key, pointer: config::pointer("", key), value })
                    .collect()
            }
        };
        chosen.sort_by_key(|setting| setting.is_default(&config));
        let omitted =
            if key.is_some() || input.full { Vec::new() } else { omit_heaviest(&config, &mut chosen) };
        let files = config.settings_files().iter().filter(|file| file.kind != LayerKind::BuiltIn);
        Ok(Output {
            origins: chosen.iter().flat_map(|it| origins(&config, it.key, &it.pointer, it.value)).collect(),
            settings: chosen.iter().map(|it| (it.key.to_owned(), it.value.clone())).collect(),
            layers: files.map(|file| Origin::of(file)).collect(),
            omitted,
        })
    }
}

/// A server may stand in a folder that it is not allowed to open, and then has just the user's settings.
fn effective(host: &Host, repo_root: Option<&str>) -> Result<Arc<Config>> {
    let repo = match host.repo(repo_root) {
        Err(_) if repo_root.is_none() => None,
        repo => Some(repo?),
    };
    let layers = host.layers(repo.as_ref())?;
    // Only the graph knows what a lock or `--config` sets aside, but a mistake in a rule hides no setting.
    host.compile(layers.clone())
        .map(|graph| graph.config.clone())
        .or_else(|_| Config::load(layers).map(Arc::new))
}

/// Takes sections away until the rest is small, and names them.
fn omit_heaviest(config: &Config, chosen: &mut Vec<Setting>) -> Vec<String> {
    let size = |setting: &Setting| setting.value.to_string().len();
    // What nobody has changed goes first.
    let is_dispensable = |setting: &Setting| size(setting) > NEGLIGIBLE_BYTES && setting.is_default(config);
    let mut omitted = Vec::new();
    while chosen.iter().map(size).sum::<usize>() > DEFAULT_BYTES {
        let heaviest =
            (0..chosen.len()).max_by_key(|&index| (is_dispensable(&chosen[index]), size(&chosen[index])));
        omitted.extend(heaviest.map(|index| chosen.remove(index).key.to_owned()));
    }
    omitted
}

/// A name in a dotted key may itself hold dots, as a glob does.
fn find<'a>(tree: &'a Value, key: &'a str) -> Result<Setting<'a>> {
    let (mut pointer, mut value, mut rest) = (String::new(), tree, key);
    while !rest.is_empty() {
        let children: Vec<(String, &Value)> = match value {
            Value::Array(items) => {
                items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
            }
            _ => value.as_object().into_iter().flatten().map(|(name, child)| (name.clone(), child)).collect(),
        };
        let leads = |name: &str| {
            rest.strip_prefix(name).is_some_and(|after| after.is_empty() || after.starts_with('.'))
        };
        let Some((name, child)) =
            children.iter().filter(|(name, _)| leads(name)).max_by_key(|(name, _)| name.len())
        else {
            let missing = rest.split('.').next().unwrap_or(rest);
            return Err(Error::new(Code::NOT_FOUND, format!("no layer sets `{}`", text::shorten(key, 100)))
                .with_help(text::suggest(missing, children.iter().map(|(name, _)| name.as_str()))));
        };
        (pointer, value, rest) =
            (config::pointer(&pointer, name), child, rest.get(name.len() + 1..).unwrap_or_default());
    }
    Ok(Setting { key, pointer, value })
}

/// As few entries as say where every part of a value came from. Lists are replaced whole.
fn origins(config: &Config, key: &str, pointer: &str, value: &Value) -> Vec<(String, Origin)> {
    let inner =
        |(name, child)| origins(config, &format!("{key}.{name}"), &config::pointer(pointer, name), child);
    let parts: Vec<_> = value.as_object().into_iter().flatten().flat_map(inner).collect();
    match parts.first() {
        None => config.origin(pointer).map(|file| (key.to_owned(), Origin::of(file))).into_iter().collect(),
        Some((_, first)) if parts.iter().all(|(_, origin)| origin == first) => {
            vec![(key.to_owned(), first.clone())]
        }
        Some(_) => parts,
    }
}
