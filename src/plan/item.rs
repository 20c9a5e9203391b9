//! The items of a phase, and what makes an item the same one as the plan changes.

use std::collections::VecDeque;
use std::fmt;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Map;

use super::proof::{NamedRule, Proof};
use super::{deliverable, wording};
use crate::config::settings::Gates;
use crate::repo::RepoPath;
use crate::text::one_line;

/// The three lists that make up a gate.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum List {
    Tasks,
    Deliverables,
    DoneCriteria,
}

impl List {
    pub const ALL: [Self; 3] = [Self::Tasks, Self::Deliverables, Self::DoneCriteria];

    pub fn key(self) -> &'static str {
        match self {
            Self::Tasks => "tasks",
            Self::Deliverables => "deliverables",
            Self::DoneCriteria => "done_criteria",
        }
    }
}

/// An item's words, however they are capitalised, quoted or spaced. Letter case counts only in a path.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Wording {
    folded: String,
    path: Option<String>,
}

impl Wording {
    pub fn of(text: &str, gates: &Gates) -> Self {
        let bare = wording::bare(text);
        Self { folded: bare.to_lowercase(), path: deliverable::path_in(&bare, gates) }
    }
}

/// Tells an item from the others of its phase.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum ItemId {
    /// The plan's own, such as `T012`, which outlasts a rewording.
    Given(String),
    Worded {
        wording: Wording,
        under: Vec<String>,
    },
}

/// What a plan calls an item. Records keep this, and work out the id from it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemName {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// What it stands under, outermost first, as far as that tells it from others with its words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub under: Vec<String>,
}

impl ItemName {
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn item_id(&self, gates: &Gates) -> ItemId {
        self.id.clone().map_or_else(|| self.by_words(gates), ItemId::Given)
    }

    fn by_words(&self, gates: &Gates) -> ItemId {
        let under = self.under.iter().map(|parent| wording::folded(parent)).collect();
        ItemId::Worded { wording: Wording::of(&self.text, gates), under }
    }

    /// Whether two names, perhaps from different states of a plan, can only mean one item.
    pub fn is_same(&self, other: &Self, gates: &Gates) -> bool {
        (self.id.is_some() && self.id == other.id) || self.by_words(gates) == other.by_words(gates)
    }

    pub fn quoted(&self) -> String {
        wording::quoted(&self.to_string())
    }
}

impl fmt::Display for ItemName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.under.iter().try_for_each(|parent| write!(f, "{parent} > "))?;
        f.write_str(&self.text)
    }
}

/// For each earlier item, the position of the later one that it has become. None is used twice.
///
/// An item is known by its words and place; failing that by its given id; failing that by its words,
/// since it may have gained or lost a twin, or its parent may have been reworded.
pub fn pair(earlier: &[ItemName], later: &[&ItemName], gates: &Gates) -> Vec<Option<usize>> {
    let mut pairs = vec![None; earlier.len()];
    pair_by(&mut pairs, earlier, later, |name| Some(name.by_words(gates)));
    pair_by(&mut pairs, earlier, later, |name| name.id.clone());
    pair_by(&mut pairs, earlier, later, |name| Some(Wording::of(&name.text, gates)));
    pairs
}

fn pair_by<K: Hash + Eq>(
    pairs: &mut [Option<usize>],
    earlier: &[ItemName],
    later: &[&ItemName],
    key: impl Fn(&ItemName) -> Option<K>,
) {
    if pairs.iter().all(Option::is_some) {
        return;
    }
    let mut is_taken = vec![false; later.len()];
    pairs.iter().flatten().for_each(|&at| is_taken[at] = true);
    let mut free = FxHashMap::<K, VecDeque<usize>>::default();
    for (at, name) in later.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
        if let Some(key) = key(name) {
            free.entry(key).or_default().push_back(at);
        }
    }
    for (pair, name) in pairs.iter_mut().zip(earlier).filter(|(pair, _)| pair.is_none()) {
        *pair = key(name).and_then(|key| free.get_mut(&key)?.pop_front());
    }
}

/// One item, however many times and in however many files the plan mentions it.
#[derive(Debug, Clone)]
pub struct PlanItem {
    pub id: ItemId,
    pub name: ItemName,
    pub list: List,
    /// The file, folder or glob that it names.
    pub path: Option<String>,
    /// The files that its sentence asks to be written. Its tick needs them.
    pub files: Vec<String>,
    pub rules: Vec<NamedRule>,
    pub proofs: Vec<Proof>,
    /// Its rules and proofs cover only a part of it, so its box must be ticked too, and never is by overseer.
    pub needs_tick: bool,
    pub boxes: Vec<Checkbox>,
    pub evidence: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Checkbox {
    pub ticked: bool,
    pub file: RepoPath,
    pub line: usize,
}

/// An item as it is to be written.
#[derive(Debug, Clone)]
pub struct NewItem {
    pub list: List,
    pub text: String,
    pub rule: Option<NamedRule>,
    pub proofs: Vec<Proof>,
}

impl NewItem {
    pub fn new(list: List, text: &str) -> Self {
        Self { list, text: one_line(text), rule: None, proofs: Vec::new() }
    }

    #[must_use]
    pub fn bound_to(self, rule: Option<&str>) -> Self {
        Self { rule: rule.map(|rule| NamedRule { rule: rule.to_owned(), params: Map::new() }), ..self }
    }
}
