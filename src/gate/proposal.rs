//! Phases and items that are asked for, and what makes them unacceptable.

use std::borrow::Cow;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::binding;
use crate::error::{Error, Result};
use crate::plan::wording::quoted;
use crate::plan::{List, NewItem, PhaseDraft, PhaseId, PhaseState, Proof, deliverable};
use crate::repo::RepoPath;
use crate::rules::RuleGraph;
use crate::text::one_line;

// What `infer_phases` gives, `plan_project` takes.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub id: Option<PhaseId>,
    pub name: String,
    pub description: Option<String>,
    #[serde(default)]
    pub tasks: Vec<ProposedItem>,
    #[serde(default)]
    pub deliverables: Vec<ProposedItem>,
    #[serde(default)]
    pub done_criteria: Vec<ProposedItem>,
    pub dependencies: Option<Vec<PhaseId>>,
    #[serde(default)]
    pub evidence: Vec<String>,
}

/// Written as its text alone, or as a map of `text` and what verifies it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct ProposedItem {
    pub text: String,
    pub rule: Option<String>,
    pub proofs: Vec<Proof>,
}

impl Proposal {
    fn items(&self) -> impl Iterator<Item = NewItem> {
        let lists = List::ALL.into_iter().zip([&self.tasks, &self.deliverables, &self.done_criteria]);
        lists.flat_map(|(list, items)| items.iter().map(move |item| item.in_list(list)))
    }

    pub fn proofs(&self, graph: &RuleGraph) -> Vec<Proof> {
        self.items().flat_map(|item| binding::proofs_brought(graph, Some(&item.text), &item.proofs)).collect()
    }

    /// For each item, what will decide it.
    pub fn bindings(&self, graph: &RuleGraph) -> Vec<String> {
        self.items()
            .map(|item| format!("{}: {}", quoted(&item.text), binding::described(graph, &item)))
            .collect()
    }
}

impl ProposedItem {
    fn in_list(&self, list: List) -> NewItem {
        NewItem {
            proofs: self.proofs.clone(),
            ..NewItem::new(list, &self.text).bound_to(self.rule.as_deref())
        }
    }
}

impl TryFrom<Value> for ProposedItem {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let mut fields = match written {
            Value::String(text) => return Ok(Self { text, ..Self::default() }),
            Value::Object(fields) => fields,
            other => return Err(format!("{other} is not an item; write text, or a map with `text`")),
        };
        // Some clients send every key, and leave empty those that they have no use for.
        fields.retain(|_, value| !value.is_null() && *value != "");
        let mut text_of = |key| fields.shift_remove(key).and_then(|value| value.as_str().map(str::to_owned));
        let (text, rule) = (text_of("text").ok_or("an item needs `text`")?, text_of("rule"));
        let proofs = fields.iter().map(|(key, value)| Proof::read(key, value)).collect::<Result<_, _>>()?;
        Ok(Self { text, rule, proofs })
    }
}

impl From<ProposedItem> for Value {
    fn from(ProposedItem { text, rule, proofs }: ProposedItem) -> Self {
        if rule.is_none() && proofs.is_empty() {
            return text.into();
        }
        let named = [("text", Some(text)), ("rule", rule)].into_iter();
        let named = named.filter_map(|(key, value)| Some((key, Value::from(value?))));
        named.chain(proofs.iter().map(|proof| (proof.key(), proof.value()))).collect()
    }
}

impl JsonSchema for ProposedItem {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "ProposedItem".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let text = json!({"type": "string"});
        json_schema!({"anyOf": [text, {"type": "object", "required": ["text"], "properties": {
            "text": text, "test": text, "run": text, "defines": text, "rule": text,
            "http": {"anyOf": [text, {"type": "object"}]}, "coverage": {"type": "number"},
        }}]})
    }
}

/// Unless a phase says otherwise, its id is the next and it depends on the one before it.
pub fn drafts(graph: &RuleGraph, proposals: &[Proposal]) -> Result<Vec<PhaseDraft>> {
    let (mut drafts, mut ids) = (Vec::<PhaseDraft>::new(), BTreeSet::new());
    for proposal in proposals {
        let previous = drafts.last().map(|previous| previous.id);
        let (id, name) =
            (proposal.id.unwrap_or(previous.unwrap_or_default().next()), one_line(&proposal.name));
        if name.is_empty() || !ids.insert(id) {
            return Err(Error::invalid_input(format!("phase {id} needs a name and an id of its own")));
        }
        let items: Vec<NewItem> = proposal.items().collect();
        items.iter().try_for_each(|item| check_item(graph, item))?;
        drafts.push(PhaseDraft {
            id,
            label: None,
            name,
            state: if previous.is_none() { PhaseState::Current } else { PhaseState::Pending },
            description: one_line(proposal.description.as_deref().unwrap_or_default()),
            items,
            dependencies: proposal.dependencies.clone().unwrap_or_else(|| previous.into_iter().collect()),
        });
    }
    if drafts.is_empty() {
        return Err(Error::invalid_input("a plan needs at least one phase")
            .with_help("give `phases`, or check `phase_templates`"));
    }
    check_order(
        &drafts.iter().map(|draft| (draft.id, false, draft.dependencies.as_slice())).collect::<Vec<_>>(),
    )?;
    Ok(drafts)
}

/// Refuses an item that could never be met.
pub fn check_item(graph: &RuleGraph, item: &NewItem) -> Result<()> {
    if item.list == List::Deliverables
        && let Some(path) = deliverable::path_in(&item.text, &graph.config.settings.gates)
    {
        RepoPath::new(&path)?;
    }
    match &item.rule {
        _ if item.text.is_empty() => Err(Error::invalid_input("an item needs some text")),
        Some(_) if item.list == List::Tasks => {
            Err(Error::invalid_input(format!("the task `{}` cannot name a rule", item.text))
                .with_help("put it in `done_criteria`"))
        }
        Some(named) => {
            graph.definition(&named.rule)?;
            match named.params.keys().find(|name| !graph.header(&named.rule).has_param(name)) {
                Some(name) => {
                    Err(Error::invalid_input(format!("`{}` has no parameter `{name}`", named.rule)))
                }
                None => Ok(()),
            }
        }
        None => Ok(()),
    }
}

/// Takes each phase's id, whether it is locked, and its dependencies. An open phase may depend only
/// on one that is earlier or locked, which rules out cycles too.
pub fn check_order(phases: &[(PhaseId, bool, &[PhaseId])]) -> Result<()> {
    let mut usable: FxHashSet<PhaseId> =
        phases.iter().filter(|(_, locked, _)| *locked).map(|(id, ..)| *id).collect();
    for (id, _, dependencies) in phases.iter().filter(|(_, locked, _)| !locked) {
        if let Some(other) = dependencies.iter().find(|other| !usable.contains(other)) {
            let fault = if phases.iter().any(|(id, ..)| id == other) {
                "does not come before it"
            } else {
                "does not exist"
            };
            return Err(Error::invalid_input(format!(
                "phase {id} would depend on phase {other}, which {fault}"
            ))
            .with_help(format!("change the `dependencies` of phase {id}")));
        }
        usable.insert(*id);
    }
    Ok(())
}
