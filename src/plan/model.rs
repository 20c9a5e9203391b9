//! A plan as it was read, with the places where its parts are written.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::formats::native::read::Form;
use super::formats::native::read::definition::{Fence, Place};
use super::formats::native::read::entries::Entry;
use super::formats::native::read::words::Mark;
use super::formats::source::Source;
use crate::error::{Code, Error, Result};
use crate::text::one_line;

/// A phase's number. It may be given as `1`, `"1"` or `"01"`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct PhaseId(pub u32);

impl PhaseId {
    #[must_use]
    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl FromStr for PhaseId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.trim()
            .parse()
            .map(Self)
            .map_err(|_| format!("`{text}` is not a phase id, which is a whole number"))
    }
}

impl<'de> Deserialize<'de> for PhaseId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
        };
        text.parse().map_err(serde::de::Error::custom)
    }
}

impl JsonSchema for PhaseId {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "PhaseId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [{"type": "integer", "minimum": 0}, {"type": "string"}]})
    }
}

impl fmt::Display for PhaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pending,
    #[serde(rename = "in_progress")]
    Current,
    Locked,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Pending, Self::Current, Self::Locked];

    /// The word in a plan file.
    pub fn written(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Current => "current",
            Self::Locked => "locked",
        }
    }
}

impl From<Mark> for Status {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Done => Self::Locked,
            Mark::Current => Self::Current,
            Mark::Open | Mark::Dropped => Self::Pending,
        }
    }
}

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

/// An item as a phase's definition gives it.
#[derive(Debug, Clone)]
pub struct Declared {
    pub list: List,
    pub text: String,
    pub rule: Option<String>,
    pub params: Map<String, Value>,
    /// Where it is in the definition's YAML.
    pub(crate) pointer: String,
}

impl Declared {
    pub fn new(list: List, text: &str) -> Self {
        Self { list, text: one_line(text), rule: None, params: Map::new(), pointer: String::new() }
    }

    /// The item as it is written in a definition.
    pub fn to_value(&self) -> Value {
        match &self.rule {
            None => json!(self.text),
            Some(rule) if self.params.is_empty() => json!({"text": self.text, "rule": rule}),
            Some(rule) => json!({"text": self.text, "rule": rule, "with": self.params}),
        }
    }
}

/// What makes two mentions the same item, however they are capitalised, quoted or spaced.
pub fn item_key(text: &str) -> String {
    let text = one_line(&plain_hyphens(text).replace('`', "")).to_lowercase();
    text.trim_end_matches('.').to_owned()
}

/// An item's text for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('`', ""))
}

/// Word processors and assistants write hyphens that no file name has.
pub fn plain_hyphens(text: &str) -> String {
    text.replace(['\u{2010}', '\u{2011}'], "-")
}

#[derive(Debug, Clone)]
pub struct Phase {
    pub id: PhaseId,
    /// The number as written, where it is not the id.
    pub label: Option<String>,
    pub name: String,
    /// Of the phases that are not locked, exactly one is current, whatever the file says.
    pub status: Status,
    pub description: String,
    pub declared: Vec<Declared>,
    pub dependencies: Vec<PhaseId>,
    pub(crate) written_status: Status,
    /// The boxes in its section of the plan.
    pub(crate) boxes: Vec<Entry>,
    /// The work that its prose lists without boxes, if it has no definition.
    pub(crate) seeds: Vec<String>,
    /// The keys of its definition, as they are spelt.
    pub(crate) keys: Vec<String>,
    pub(crate) section: Section,
}

impl Phase {
    pub fn is_locked(&self) -> bool {
        self.status == Status::Locked
    }

    /// Whether it has a fenced definition.
    pub fn is_normalised(&self) -> bool {
        self.section.definition.as_ref().is_some_and(|place| place.fence == Fence::Closed)
    }
}

/// Where a phase is written.
#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub form: Form,
    /// The level that its heading has, or would have.
    pub level: usize,
    pub title: Range<usize>,
    pub span: Range<usize>,
    pub definition: Option<Place>,
}

#[derive(Debug, Clone)]
pub struct Plan {
    pub source: Source,
    pub phases: Vec<Phase>,
    /// What was unclear in the file, and how it was read.
    pub notes: Vec<String>,
}

impl Plan {
    pub fn current(&self) -> Option<&Phase> {
        self.phases.iter().find(|phase| phase.status == Status::Current)
    }

    pub fn get(&self, id: PhaseId) -> Option<&Phase> {
        self.phases.iter().find(|phase| phase.id == id)
    }

    pub fn phase(&self, id: PhaseId) -> Result<&Phase> {
        self.get(id).ok_or_else(|| {
            let ids: Vec<String> = self.phases.iter().map(|phase| phase.id.to_string()).collect();
            Error::new(Code::NOT_FOUND, format!("{} has no phase {id}", self.source.path))
                .with_help(format!("its phases are {}", crate::text::shorten(&ids.join(", "), 200)))
        })
    }

    /// The current phase, which must be the expected one.
    pub fn expect_current(&self, expected: Option<PhaseId>) -> Result<&Phase> {
        let expected = expected.map(|id| self.phase(id)).transpose()?;
        let error = match (self.current(), expected) {
            (Some(current), Some(expected)) if current.id != expected.id => {
                let message = format!(
                    "phase {} is {}; phase {} is current",
                    expected.id,
                    expected.status.written(),
                    current.id
                );
                Error::new(super::WRONG_PHASE, message).with_help(format!("work on phase {}", current.id))
            }
            (Some(current), _) => return Ok(current),
            (None, _) => Error::new(super::WRONG_PHASE, "every phase is locked")
                .with_help("add or reopen one with update_phases"),
        };
        Err(error.with_detail("current_phase", self.current().map(|phase| phase.id)))
    }

    /// Whether every phase has a YAML definition, fenced or not.
    pub fn is_defined(&self) -> bool {
        self.phases.iter().all(|phase| phase.section.definition.is_some())
    }
}
