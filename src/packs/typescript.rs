//! What each tsconfig file comes to, once what it extends is merged in.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Serialize;

use crate::document::{Format, Tree};
use crate::error::Result;
use crate::stack::{RepoView, TypedFact};
use crate::text;

pub static TSCONFIGS: TypedFact<BTreeMap<String, Tsconfig>> = TypedFact::computed("tsconfigs", &[], read_all);

#[derive(Serialize)]
pub struct Tsconfig {
    /// It is not just a base for others, or a list of references to them.
    compiles: bool,
    /// The `compilerOptions` that are on, and those that are turned off.
    on: Vec<String>,
    off: Vec<String>,
}

fn read_all(view: &dyn RepoView) -> Result<BTreeMap<String, Tsconfig>> {
    let (mut configs, mut bases) = (BTreeMap::new(), BTreeSet::new());
    for path in view.glob(["**/tsconfig{,.*}.json", "!**/node_modules/**"])? {
        let Some(own) = load(view, &path) else { continue };
        let lists_nothing = |key: &str| own[key].as_array().is_some_and(Vec::is_empty);
        let compiles = !(lists_nothing("files") && own["include"].is_null() || lists_nothing("include"));
        let flags = merged_flags(view, &path, &mut bases);
        let names = |wanted: bool| flags.keys().filter(|name| flags[*name] == wanted).cloned().collect();
        configs.insert(path, Tsconfig { compiles, on: names(true), off: names(false) });
    }
    // The compiler picks up a tsconfig.json by itself, whether or not another extends it.
    for (path, config) in &mut configs {
        config.compiles &= !bases.contains(path) || text::base_name(path) == "tsconfig.json";
    }
    Ok(configs)
}

/// A file that does not parse sets nothing; `repository/json-parses` reports it.
fn load(view: &dyn RepoView, path: &str) -> Option<Tree> {
    view.load(path, Some(Format::Jsonc)).ok()?
}

/// A file's own options win, then those of the last file that it extends.
fn merged_flags(view: &dyn RepoView, path: &str, bases: &mut BTreeSet<String>) -> BTreeMap<String, bool> {
    let (mut flags, mut pending, mut seen) = (BTreeMap::new(), vec![path.to_owned()], HashSet::new());
    while let Some(path) = pending.pop() {
        let Some(config) = load(view, &path) else { continue };
        for (name, value) in config["compilerOptions"].as_object().into_iter().flatten() {
            if let Some(flag) = value.as_bool() {
                flags.entry(name.clone()).or_insert(flag);
            }
        }
        let extends =
            config["extends"].as_array().map_or(std::slice::from_ref(&config["extends"]), Vec::as_slice);
        for base in extends.iter().filter_map(Tree::as_str).filter(|base| base.starts_with('.')) {
            let suffix = if base.ends_with(".json") { "" } else { ".json" };
            let base =
                crate::template::resolve(format!("{base}{suffix}"), Some(text::dir_name(&path).into()));
            if seen.insert(base.clone()) {
                bases.insert(base.clone());
                pending.push(base);
            }
        }
    }
    flags
}
