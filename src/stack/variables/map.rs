//! Each variable with the places that use it and those that declare it.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::secrecy::Secrecy;
use super::uses::{User, VariableUse};
use crate::stack::compose::Project;
use crate::text;

const PLACES_SHOWN: usize = 3;

/// It has no field for a value, so none can be shown.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Variable {
    pub name: Arc<str>,
    /// The first use that requires it, or the first of those that no example file serves.
    path: Option<Arc<str>>,
    line: Option<u32>,
    required: bool,
    secret: bool,
    /// Required, but in no example file.
    pub missing: bool,
    uses: usize,
    /// The first few, as `path:line`.
    used_in: Vec<String>,
    declared_in: Vec<Arc<str>>,
    /// How an example file would list it.
    #[serde(skip)]
    pub(super) entry: Option<ExampleEntry>,
}

#[derive(Debug, Clone, Serialize)]
pub struct ExampleEntry {
    name: Arc<str>,
    required: bool,
    secret: bool,
    default: Option<String>,
    /// The first few files that use it.
    paths: Vec<Arc<str>>,
}

/// A line of an example env file.
pub struct Declaration {
    pub name: Arc<str>,
    pub path: Arc<str>,
    /// It serves the whole repository, and not only its own folder.
    pub is_shared: bool,
    pub is_commented: bool,
}

impl Declaration {
    fn serves(&self, found: &VariableUse) -> bool {
        let is_below =
            || found.path.strip_prefix(text::dir_name(&self.path)).is_some_and(|rest| rest.starts_with('/'));
        // Compose warns of a variable whose entry is commented out.
        (self.is_shared || is_below()) && !(self.is_commented && found.user == User::Compose)
    }
}

#[derive(Default)]
struct Places<'a> {
    uses: Vec<&'a VariableUse>,
    declarations: Vec<&'a Declaration>,
}

/// The variables to which Compose gives a value in some container, with the files that do.
pub fn set_by_compose(project: &Project) -> FxHashMap<&str, IndexSet<&Arc<str>>> {
    let mut set = FxHashMap::<&str, IndexSet<_>>::default();
    let settings = project.services().values().flat_map(|service| service.entries_at("environment"));
    for (name, value) in settings.filter(|(_, value)| !value.is_null()) {
        set.entry(name).or_default().insert(project.path(value.place));
    }
    set
}

pub fn variables(
    uses: &[VariableUse],
    declarations: &[Declaration],
    project: &Project,
    secrecy: &Secrecy,
) -> Vec<Variable> {
    let mut by_name = BTreeMap::<Arc<str>, Places>::new();
    for found in uses {
        by_name.entry(found.name.clone()).or_default().uses.push(found);
    }
    for declaration in declarations {
        by_name.entry(declaration.name.clone()).or_default().declarations.push(declaration);
    }
    let set = set_by_compose(project);
    let is_listed = |found: &VariableUse| {
        let names = [Some(&*found.name), found.synonym.as_deref()].into_iter().flatten();
        names
            .filter_map(|name| by_name.get(name))
            .flat_map(|places| &places.declarations)
            .any(|entry| entry.serves(found))
    };
    let variable = |(name, Places { uses, declarations }): (&Arc<str>, &Places)| {
        let unlisted = uses.iter().find(|found| found.required && !is_listed(found));
        let need = unlisted.or_else(|| uses.iter().find(|found| found.required));
        let secret = secrecy.is_secret_name(name) || uses.iter().any(|found| found.secret);
        let setters = set.get(&**name).into_iter().flatten().copied();
        let declared_in: IndexSet<&Arc<str>> =
            declarations.iter().map(|declaration| &declaration.path).chain(setters).collect();
        // What Compose gives to the code is nothing that a person need set.
        let is_to_list =
            uses.first().is_some_and(|first| first.user == User::Compose || !set.contains_key(&**name));
        let entry = is_to_list.then(|| ExampleEntry {
            name: name.clone(),
            required: need.is_some(),
            secret,
            default: if secret {
                None
            } else {
                uses.iter().filter_map(|found| found.default.clone()).find(|it| !it.is_empty())
            },
            paths: uses
                .iter()
                .map(|found| &found.path)
                .collect::<IndexSet<_>>()
                .into_iter()
                .take(PLACES_SHOWN)
                .cloned()
                .collect(),
        });
        Variable {
            name: name.clone(),
            path: need.map(|need| need.path.clone()),
            line: need.map(|need| need.line),
            required: need.is_some(),
            secret,
            missing: unlisted.is_some(),
            uses: uses.len(),
            used_in: uses
                .iter()
                .take(PLACES_SHOWN)
                .map(|found| format!("{}:{}", found.path, found.line))
                .collect(),
            declared_in: declared_in.into_iter().cloned().collect(),
            entry,
        }
    };
    by_name.iter().map(variable).collect()
}
