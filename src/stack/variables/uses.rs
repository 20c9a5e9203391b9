//! Every use of a variable, by Compose or by code, with no default that may be a secret.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::flow::Need;
use super::names::{Naming, is_variable_name};
use super::scan::ScannedFile;
use super::secrecy::{Secrecy, is_plain};
use crate::stack::compose::{Place, Project, Section};

/// Compose sets the first itself, and any shell the others.
const SET_FOR_COMPOSE: [&str; 5] = ["COMPOSE_PROJECT_NAME", "HOME", "PATH", "PWD", "USER"];

#[derive(Debug, Clone, Serialize)]
pub struct VariableUse {
    pub name: Arc<str>,
    pub path: Arc<str>,
    pub line: u32,
    pub required: bool,
    pub default: Option<String>,
    /// Its default looks like a secret, or stands where one would.
    pub secret: bool,
    #[serde(rename = "in")]
    pub user: User,
    #[serde(skip)]
    pub synonym: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum User {
    Compose,
    Code,
}

/// A use that overseer cannot see. Its `path` also vouches for a file that could not be examined.
#[derive(Deserialize, JsonSchema)]
pub struct ExtraVariable {
    pub name: Option<String>,
    pub path: Option<String>,
    pub line: Option<u32>,
    #[serde(default)]
    pub required: bool,
    pub default: Option<serde_json::Value>,
}

impl VariableUse {
    fn new(name: &str, path: &Arc<str>, line: u32, required: bool, user: User) -> Self {
        Self {
            name: name.into(),
            path: path.clone(),
            line,
            required,
            default: None,
            secret: false,
            user,
            synonym: None,
        }
    }

    fn defaulting_to(self, default: Option<&str>, lead: &str, secrecy: &Secrecy) -> Self {
        let Some(default) = default else { return self };
        let secret = secrecy.is_secret_default(default, lead);
        let is_shown = !secret && !secrecy.is_secret_name(&self.name) && is_plain(default);
        Self { secret, default: is_shown.then(|| default.to_owned()), ..self }
    }
}

/// The variables that Compose interpolates, then those that it hands on by name alone.
pub fn of_compose(project: &Project, secrecy: &Secrecy) -> Vec<VariableUse> {
    let mut seen = FxHashSet::default();
    let mut used = |name: &str, place: Place, required: bool| {
        let is_new = !SET_FOR_COMPOSE.contains(&name) && seen.insert((name.to_owned(), place, required));
        is_new.then(|| VariableUse::new(name, project.path(place), place.line, required, User::Compose))
    };
    let mut uses = Vec::new();
    for reference in &project.references {
        let found = used(&reference.name, reference.place, reference.is_required);
        uses.extend(
            found.map(|found| found.defaulting_to(reference.default.as_deref(), &reference.lead, secrecy)),
        );
    }
    let settings = project
        .services()
        .values()
        .flat_map(|service| service.entries_at("environment").chain(service.entries_at("build.args")));
    let handed_on = settings.filter(|(_, value)| value.is_null()).map(|(name, value)| (&**name, value.place));
    let sources =
        [Section::Secrets, Section::Configs].into_iter().flat_map(|section| project.model[section].values());
    let sourced = sources
        .filter_map(|source| source.get("environment"))
        .filter_map(|node| Some((node.as_str()?, node.place)));
    // Compose does not warn of these when they are unset, so only the code can require them.
    uses.extend(
        handed_on
            .chain(sourced)
            .filter(|(name, _)| is_variable_name(name))
            .filter_map(|(name, place)| used(name, place, false)),
    );
    uses
}

pub fn of_code(files: &[ScannedFile], secrecy: &Secrecy) -> Vec<VariableUse> {
    fn named(file: &ScannedFile) -> impl Iterator<Item = (&str, Need, &super::reading::Read)> {
        file.examined.reads.iter().flat_map(|read| {
            let (names, need) = match &read.naming {
                Naming::Written(names) => (&names[..], read.outcome.need),
                Naming::RequiredList(names) => (&names[..], Need::Demanded),
                Naming::Constant(_) | Naming::Parameter { .. } | Naming::Any | Naming::Computed => {
                    (&[][..], read.outcome.need)
                }
            };
            names.iter().filter(|name| is_variable_name(name)).map(move |name| (name.as_str(), need, read))
        })
    }
    let declared_optional: FxHashSet<&str> = files
        .iter()
        .flat_map(named)
        .filter(|(_, need, read)| read.is_declaration && *need < Need::Used)
        .map(|(name, ..)| name)
        .collect();
    let mut uses = Vec::new();
    for file in files {
        let path = Arc::from(file.path.as_str());
        let guarded: FxHashSet<&str> = named(file)
            .filter(|(_, need, _)| matches!(need, Need::Tested | Need::Written))
            .map(|(name, ..)| name)
            .collect();
        for (name, need, read) in named(file) {
            let required = match need {
                Need::Written => continue,
                Need::Optional | Need::Tested => false,
                Need::Used => {
                    read.is_declaration || !guarded.contains(name) && !declared_optional.contains(name)
                }
                Need::Demanded => true,
            };
            let found = VariableUse {
                synonym: read.synonym.clone(),
                ..VariableUse::new(name, &path, read.line, required, User::Code)
            };
            uses.push(found.defaulting_to(read.outcome.default.as_deref(), &read.lead, secrecy));
        }
    }
    uses
}

pub fn of_extra(extra: &ExtraVariable, secrecy: &Secrecy) -> Option<VariableUse> {
    let path = Arc::from(extra.path.as_deref().unwrap_or(".overseer/sentinel.yml"));
    let default =
        extra.default.as_ref().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    let found =
        VariableUse::new(extra.name.as_deref()?, &path, extra.line.unwrap_or(1), extra.required, User::Code);
    Some(found.defaulting_to(default.as_deref(), "", secrecy))
}
