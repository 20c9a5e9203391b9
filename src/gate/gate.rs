//! A phase's gate: the union of its definition, its boxes, its file, due workflows and its pin.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::checklist::Checklist;
use super::deliverable;
use super::ledger::{Pin, Pinned, PinnedRule};
use super::model::{Declared, List, PhaseId, item_key, quoted};
use super::project::Project;
use super::read::entries::Entry;
use crate::error::{Code, Error, Result};
use crate::repo::RepoPath;
use crate::text;

pub struct Gate {
    pub phase: PhaseId,
    pub is_locked: bool,
    pub file: RepoPath,
    pub plan_file: RepoPath,
    pub items: Vec<Item>,
    pub dependencies: Vec<PhaseId>,
    pub allow_attested: bool,
    /// What blocks the phase whatever its items say.
    pub obstacles: Vec<Missing>,
    pub(super) checklist: Option<Checklist>,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub text: String,
    pub list: List,
    /// The file, folder or glob that it names.
    pub path: Option<String>,
    pub declared: Vec<Declared>,
    pub pinned: Option<Pinned>,
    /// A workflow that the configuration demands.
    pub required: bool,
    /// Its lines in either file.
    pub(super) mentions: Vec<Mention>,
}

#[derive(Debug, Clone)]
pub(super) struct Mention {
    pub in_plan: bool,
    pub entry: Entry,
}

/// Something that keeps a phase from being locked.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Missing {
    pub item: String,
    pub reason: String,
    pub help: String,
}

impl Missing {
    pub fn new(item: impl ToString, reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { item: item.to_string(), reason: reason.into(), help: help.into() }
    }
}

impl Item {
    fn new(list: List, text: &str) -> Self {
        Self {
            text: text.to_owned(),
            list,
            path: None,
            declared: Vec::new(),
            pinned: None,
            required: false,
            mentions: Vec::new(),
        }
    }

    /// An item as a receipt has it.
    pub(super) fn of_pinned(pinned: &Pinned) -> Self {
        Self {
            path: pinned.path.clone(),
            pinned: Some(pinned.clone()),
            ..Self::new(pinned.list, &pinned.text)
        }
    }

    /// Whether anything but the pin still has it.
    pub fn is_written(&self) -> bool {
        self.required || !self.declared.is_empty() || !self.mentions.is_empty()
    }

    pub fn waiver(&self) -> Option<&str> {
        self.pinned.as_ref()?.waived.as_deref()
    }

    pub fn evidence(&self) -> Option<&str> {
        self.mentions.iter().find_map(|mention| Some(mention.entry.evidence.as_ref()?.text.as_str()))
    }

    pub(super) fn to_pinned(&self, rules: Vec<PinnedRule>) -> Pinned {
        Pinned {
            text: self.pinned.as_ref().map_or(&self.text, |pinned| &pinned.text).clone(),
            list: self.list,
            path: self.path.clone(),
            rules,
            waived: self.waiver().map(str::to_owned),
            met: None,
            evidence: None,
            measures: serde_json::Map::new(),
        }
    }
}

/// Items by their keys, in the order of their first mention.
struct Union<'a> {
    project: &'a Project<'a>,
    items: IndexMap<String, Item>,
}

impl Union<'_> {
    fn add(&mut self, list: List, text: &str) -> &mut Item {
        // A path is written in a code span only so that it renders.
        let text = text
            .strip_prefix('`')
            .and_then(|rest| rest.strip_suffix('`'))
            .filter(|inner| !inner.contains(['`', ' ']))
            .unwrap_or(text);
        let gates = &self.project.config.settings.gates;
        let item =
            self.items.entry(deliverable::identity(text, gates)).or_insert_with(|| Item::new(list, text));
        if list == List::Deliverables && item.path.is_none() {
            item.path = deliverable::path_in(text, gates);
        }
        item
    }

    fn mention<'e>(&mut self, entries: impl IntoIterator<Item = &'e Entry>, in_plan: bool) {
        for entry in entries {
            let list = entry.list().unwrap_or(List::Tasks);
            self.add(list, &entry.text).mentions.push(Mention { in_plan, entry: entry.clone() });
        }
    }
}

impl Gate {
    pub fn of(project: &Project, id: PhaseId) -> Result<Self> {
        let (phase, pin) = (project.plan.phase(id)?, project.lock.phases.get(&id));
        let (file, mut obstacles) = (project.phase_file(id)?, Vec::new());
        let checklist = match project.checklist(id) {
            Ok(None) if phase.section.definition.is_some() && !phase.is_locked() => {
                obstacles.push(Missing::new(
                    &file,
                    "the phase's file is missing or empty",
                    "call run_phase (`overseer run`) to write it",
                ));
                None
            }
            Ok(checklist) => checklist,
            Err(error) => {
                obstacles.push(Missing::new(
                    &file,
                    error.message(),
                    error.help().unwrap_or("make the file readable"),
                ));
                None
            }
        };

        let mut union = Union { project, items: IndexMap::new() };
        for declared in &phase.declared {
            union.add(declared.list, &declared.text).declared.push(declared.clone());
        }
        union.mention(&phase.boxes, true);
        union.mention(checklist.iter().flat_map(Checklist::items), false);
        let workflows = project.config.settings.ci_cd.workflows.iter();
        for workflow in workflows.filter(|workflow| workflow.required_in_phase.is_some_and(|due| due <= id.0))
        {
            let item = union.add(List::Deliverables, workflow.file.as_str());
            (item.required, item.path) = (true, Some(workflow.file.to_string()));
        }
        for pinned in pin.iter().flat_map(|pin| &pin.items) {
            let item = union.add(pinned.list, &pinned.text);
            (item.path, item.pinned) = (pinned.path.clone().or(item.path.take()), Some(pinned.clone()));
        }
        let mut items: Vec<Item> = union.items.into_values().collect();
        items.sort_by_key(|item| item.list);

        let mut dependencies = phase.dependencies.clone();
        dependencies.extend(
            pin.iter().flat_map(|pin| &pin.dependencies).filter(|id| !phase.dependencies.contains(id)),
        );
        let allow_attested =
            project.config.settings.gates.allow_attested && pin.is_none_or(|pin| pin.allow_attested);
        let mut gate = Self {
            phase: id,
            is_locked: phase.is_locked(),
            file,
            plan_file: project.plan.source.path.clone(),
            items,
            dependencies,
            allow_attested,
            obstacles,
            checklist,
        };
        gate.find_obstacles(project);
        Ok(gate)
    }

    /// The items that were verified when a phase was locked.
    pub(super) fn of_receipt(id: PhaseId, pin: &Pin) -> Self {
        let items = pin.items.iter().filter(|item| item.path.is_some() || !item.rules.is_empty());
        Self {
            phase: id,
            is_locked: true,
            file: super::Ledger::path(),
            plan_file: super::Ledger::path(),
            items: items.map(Item::of_pinned).collect(),
            dependencies: Vec::new(),
            allow_attested: pin.allow_attested,
            obstacles: Vec::new(),
            checklist: None,
        }
    }

    fn find_obstacles(&mut self, project: &Project) {
        let (plan, id) = (&project.plan, self.phase);
        if self.items.is_empty() {
            let help = "give it a task, deliverable or done criterion with update_phases (`overseer update add_item`)";
            self.obstacles.push(Missing::new(format!("phase {id}"), "its gate has nothing to check", help));
        }
        for dependency in &self.dependencies {
            let (reason, help) = match plan.get(*dependency) {
                Some(other) if other.is_locked() => continue,
                Some(_) => (
                    format!("phase {id} depends on it, and it is not locked"),
                    "make it current and lock it first",
                ),
                None => (
                    format!("phase {id} depends on it, and the plan has no such phase"),
                    "correct `dependencies` with update_phases",
                ),
            };
            self.obstacles.push(Missing::new(format!("phase {dependency}"), reason, help));
        }
        let unfinished =
            |pin: &Pin| pin.receipt.is_none() && pin.items.iter().any(|item| item.waived.is_none());
        for (other, pin) in project.lock.phases.iter().filter(|(other, pin)| **other != id && unfinished(pin))
        {
            let (fate, help) = match plan.get(*other) {
                None => (
                    "deleted from the plan",
                    "restore it, or call update_phases with `remove_phase` and a reason",
                ),
                Some(phase) if phase.is_locked() => {
                    ("marked as locked by hand", "set its status back to `current`, and advance it")
                }
                Some(_) => continue,
            };
            self.obstacles.push(Missing::new(
                format!("phase {other}: {}", pin.name),
                format!("its gate is pinned, but it was {fate}"),
                help,
            ));
        }
    }

    pub fn artifacts(&self) -> Vec<String> {
        self.checklist.iter().flat_map(super::checklist::artifacts).map(str::to_owned).collect()
    }

    /// The item with this text, or the only one that contains it.
    pub fn item(&self, text: &str) -> Result<&Item> {
        let wanted = item_key(text);
        let alike: Vec<&Item> =
            self.items.iter().filter(|item| item_key(&item.text).contains(&wanted)).collect();
        let exact = alike.iter().find(|item| quoted(&item.text) == quoted(text));
        match (exact.or_else(|| alike.iter().find(|item| item_key(&item.text) == wanted)), alike.as_slice()) {
            (Some(item), _) => Ok(item),
            (None, [item]) if !wanted.is_empty() => Ok(item),
            (None, [first, second, ..]) => Err(Error::invalid_input(format!(
                "`{text}` fits {} items of phase {}",
                alike.len(),
                self.phase
            ))
            .with_help(format!("give more of its text, as in `{}` or `{}`", first.text, second.text))),
            _ => Err(Error::new(Code::NOT_FOUND, format!("phase {} has no item `{text}`", self.phase))
                .with_help(text::shorten(
                    &text::suggest(text, self.items.iter().map(|item| item.text.as_str())),
                    600,
                ))),
        }
    }
}
