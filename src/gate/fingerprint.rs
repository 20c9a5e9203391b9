//! What the repository's own layer said when a rule was pinned.
//!
//! A fingerprint covers the whole layer and nothing built in. Which parts of it a rule rests on is asked
//! only when two are compared, so a release that defines its rules otherwise changes no pin.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::config::LayerKind;
use crate::repo::{OVERSEER_DIR, Repo, RepoPath};
use crate::rules::{Input, InputName, Owner, RuleGraph};
use crate::text;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fingerprint {
    /// A digest of each value, by its owner and its pointer there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<Owner, BTreeMap<String, String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exclude: Vec<String>,
}

/// Equal for equal fingerprints.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FingerprintId(String);

impl Fingerprint {
    /// Of a repository that has no layer.
    pub const BLANK: &Self = &Self { values: BTreeMap::new(), exclude: Vec::new() };

    pub fn of(graph: &RuleGraph, repo: &Repo) -> Self {
        let (graph, mut fingerprint) = (graph.as_written(), Self::default());
        for owner in graph.owners() {
            let mut written = BTreeMap::<String, Vec<Value>>::new();
            for input in graph.demands(&owner) {
                written.entry(input.name.field).or_default().push(input.origin.tree().clone());
            }
            if let Owner::Rule(id) = &owner {
                for (field, text) in models(graph, repo, id) {
                    written.entry(field.to_owned()).or_default().push(text.replace("\r\n", "\n").into());
                }
            }
            if !written.is_empty() {
                let digests = written.into_iter().map(|(field, values)| (field, digest(values.into())));
                fingerprint.values.insert(owner, digests.collect());
            }
        }
        if graph.config.origin("/exclude").is_some_and(|source| source.kind == LayerKind::Repository) {
            fingerprint.exclude = graph.config.settings.exclude.to_vec();
        }
        fingerprint
    }

    pub fn id(&self) -> FingerprintId {
        FingerprintId(digest(json!(self)))
    }

    /// The values that a later state of the layer has otherwise. Dropping a rule's overrides only brings it back.
    pub fn changes(&self, later: &Self) -> Vec<InputName> {
        let mut changed = Vec::new();
        for owner in self.values.keys().chain(later.values.keys()).collect::<BTreeSet<_>>() {
            let (was, is) = (self.values.get(owner), later.values.get(owner));
            if was == is || (is.is_none() && matches!(owner, Owner::Overrides(_))) {
                continue;
            }
            let fields: BTreeSet<&String> = was.into_iter().chain(is).flat_map(BTreeMap::keys).collect();
            let differs =
                |field: &&String| was.and_then(|was| was.get(*field)) != is.and_then(|is| is.get(*field));
            let name = |field: &String| InputName { owner: owner.clone(), field: field.clone() };
            changed.extend(fields.into_iter().filter(differs).map(name));
        }
        changed
    }

    /// The first of those changes on which a rule rests.
    pub fn redefinition(&self, later: &Self, rule: &str, graph: &RuleGraph) -> Option<InputName> {
        if self.values == later.values {
            return None;
        }
        self.changes(later).into_iter().find(graph.rests_on(rule))
    }

    /// The globs that a later state of the layer excludes and this does not.
    pub fn new_exclusions(&self, later: &Self) -> Vec<String> {
        later.exclude.iter().filter(|glob| !self.exclude.contains(glob)).cloned().collect()
    }
}

/// The templates and the schema that a rule holds files to, if the layer supplies them, each with its field.
/// A schema elsewhere in the repository is part of the work, and grows with it.
fn models(graph: &RuleGraph, repo: &Repo, id: &str) -> Vec<(&'static str, String)> {
    let templates =
        graph.templates_of(id).into_iter().filter_map(|name| graph.config.templates.source_of(name));
    let templates = templates.filter(|template| template.file.starts_with(OVERSEER_DIR));
    let schema = graph.header(id).schema_file().and_then(|name| {
        let paths = ["", "rules/"]
            .into_iter()
            .filter_map(|folder| RepoPath::new(&format!("{OVERSEER_DIR}/{folder}{name}")).ok());
        paths.filter(|path| path.as_str().starts_with(OVERSEER_DIR)).find_map(|path| repo.read(&path).ok()?)
    });
    let templates = templates.map(|template| ("/template", template.text.to_string()));
    templates.chain(schema.map(|bytes| ("/schema", text::decode(&bytes).into_owned()))).collect()
}

/// What the user's own layer says that a rule rests on. Another machine may lack it.
pub fn personal_inputs(graph: &RuleGraph, rule: &str) -> BTreeSet<Owner> {
    let is_personal = |input: &Input| input.origin.source.kind == LayerKind::User;
    if graph.config.rule_files().all(|file| file.kind != LayerKind::User) {
        return BTreeSet::new();
    }
    graph.inputs(rule).into_iter().filter(is_personal).map(|input| input.name.owner).collect()
}

/// The order of a map's keys is no part of what it says.
fn digest(mut value: Value) -> String {
    value.sort_all_objects();
    text::sha256(value.to_string().as_bytes())[..16].to_owned()
}
