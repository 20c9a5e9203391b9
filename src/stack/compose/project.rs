//! The project that Compose would see.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::node::{Node, Place};
use crate::error::Error;

/// The top-level maps that `include` and override files add to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Services,
    Networks,
    Volumes,
    Secrets,
    Configs,
    Models,
}

impl Section {
    pub const ALL: [Self; 6] =
        [Self::Services, Self::Networks, Self::Volumes, Self::Secrets, Self::Configs, Self::Models];

    pub fn named(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Services => "services",
            Self::Networks => "networks",
            Self::Volumes => "volumes",
            Self::Secrets => "secrets",
            Self::Configs => "configs",
            Self::Models => "models",
        }
    }
}

pub type Definitions = IndexMap<Arc<str>, Node>;

/// What each section defines, by name.
#[derive(Debug, Clone, Default)]
pub struct Model([Definitions; Section::ALL.len()]);

impl std::ops::Index<Section> for Model {
    type Output = Definitions;

    fn index(&self, section: Section) -> &Definitions {
        &self.0[section as usize]
    }
}

impl std::ops::IndexMut<Section> for Model {
    fn index_mut(&mut self, section: Section) -> &mut Definitions {
        &mut self.0[section as usize]
    }
}

#[derive(Debug, Default)]
pub struct Project {
    /// The main file first.
    pub files: Vec<Arc<str>>,
    pub model: Model,
    pub references: Vec<Reference>,
    pub problems: Vec<Problem>,
    /// Why the first file that could not be read could not.
    pub unreadable: Option<Error>,
    /// The size of its files.
    pub bytes: usize,
}

/// A variable that a value interpolates.
#[derive(Debug)]
pub struct Reference {
    pub name: Arc<str>,
    pub place: Place,
    pub is_required: bool,
    pub default: Option<String>,
    /// The value's key and the text before the variable, which may show that it is a secret.
    pub lead: Box<str>,
}

/// Why Compose would not load the project, or why overseer cannot see all of it.
#[derive(Debug)]
pub struct Problem {
    pub place: Place,
    pub kind: ProblemKind,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ProblemKind {
    /// A file is not a YAML map.
    Syntax,
    /// An `include` or `extends` leads nowhere, or in a circle, so definitions are missing.
    Unresolved,
    /// Compose refuses a value.
    Invalid,
}

impl Project {
    pub fn services(&self) -> &Definitions {
        &self.model[Section::Services]
    }

    pub fn path(&self, place: Place) -> &Arc<str> {
        &self.files[place.file as usize]
    }

    pub fn problems_of(&self, kind: ProblemKind) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(move |problem| problem.kind == kind)
    }

    pub(super) fn complain(&mut self, place: Place, kind: ProblemKind, message: impl Into<String>) {
        self.problems.push(Problem { place, kind, message: message.into() });
    }
}

/// Whether `docker compose up` takes a service in, with no profile chosen.
pub fn is_enabled(service: &Node) -> bool {
    service.items_at("profiles").is_empty()
}

/// Whether that also starts a container for it.
pub fn is_started(service: &Node) -> bool {
    is_enabled(service) && !service.says("scale", "0") && !service.says("deploy.replicas", "0")
}
