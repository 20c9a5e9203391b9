//! What plans and phases are known by.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Names a plan's records under `.overseer/`. It stays the same when the plan's files move.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanKey(pub Cow<'static, str>);

impl PlanKey {
    /// The plan in overseer's own format, of which a repository has at most one.
    pub const NATIVE: Self = Self(Cow::Borrowed("phases"));
    /// The folder of every other plan's key.
    pub const FOLDER: &str = "plans";

    /// The key of the second or a later plan that would have this one.
    #[must_use]
    pub fn numbered(&self, count: usize) -> Self {
        if count < 2 { self.clone() } else { Self(format!("{}+{count}", self.0).into()) }
    }
}

/// Whose format a plan is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FormatName {
    Overseer,
    SpecKit,
    #[serde(rename = "openspec")]
    OpenSpec,
    Kiro,
    Gsd,
    TaskMaster,
    Backlog,
    Ralph,
}

impl FormatName {
    /// The files are another tool's. At most their boxes are edited, and the ledger holds all the rest.
    pub fn is_foreign(self) -> bool {
        self != Self::Overseer
    }

    /// Its phases can be pinned and locked. The others are only read.
    pub fn is_gated(self) -> bool {
        match self {
            Self::Overseer | Self::SpecKit | Self::OpenSpec | Self::Kiro | Self::Gsd => true,
            Self::TaskMaster | Self::Backlog | Self::Ralph => false,
        }
    }

    /// As it is written in replies and in the paths of ledgers.
    pub fn word(self) -> &'static str {
        match self {
            Self::Overseer => "overseer",
            Self::SpecKit => "spec-kit",
            Self::OpenSpec => "openspec",
            Self::Kiro => "kiro",
            Self::Gsd => "gsd",
            Self::TaskMaster => "task-master",
            Self::Backlog => "backlog",
            Self::Ralph => "ralph",
        }
    }

    /// How the format starts a phase.
    pub fn phase_example(self) -> &'static str {
        match self {
            Self::Overseer | Self::SpecKit => "## Phase 1: Name",
            Self::OpenSpec => "## 1. Name",
            Self::Kiro => "- [ ] 1. Name",
            Self::Gsd => "### Phase 1: Name",
            Self::TaskMaster => r#"{"id": 1, "title": "Name", "status": "pending"}"#,
            Self::Backlog => "id: task-1",
            Self::Ralph => r#"{"id": "US-001", "title": "Name", "passes": false}"#,
        }
    }
}

/// The tool's name.
impl fmt::Display for FormatName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overseer | Self::SpecKit => self.word(),
            Self::OpenSpec => "OpenSpec",
            Self::Kiro => "Kiro",
            Self::Gsd => "GSD",
            Self::TaskMaster => "Task Master",
            Self::Backlog => "Backlog.md",
            Self::Ralph => "Ralph",
        })
    }
}

const LONGEST_LABEL: usize = 12;

/// What a plan numbers a phase with: a whole number, given as `1`, `"1"` or `"01"`, or a label such as
/// `02.1` or `G1`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PhaseId {
    number: u32,
    /// Padded with zeros, and nothing else for a whole number.
    label: [u8; LONGEST_LABEL],
}

impl PhaseId {
    /// The whole number, or the first one in the label.
    pub fn number(self) -> u32 {
        self.number
    }

    /// `None` for a whole number.
    pub fn label(&self) -> Option<&str> {
        let label = str::from_utf8(&self.label).ok()?.trim_end_matches('\0');
        (!label.is_empty()).then_some(label)
    }

    #[must_use]
    pub fn next(self) -> Self {
        self.number.saturating_add(1).into()
    }

    /// Whether it is made like `2`, `2.1`, `G1`, `B` or `IV`, and is not a word.
    pub fn is_numeral(self) -> bool {
        self.label().is_none_or(|label| {
            label.contains(|c: char| c.is_ascii_digit())
                || (label.len() <= 4 && label.bytes().all(|byte| byte.is_ascii_uppercase()))
        })
    }

    /// Without letter case and leading zeros.
    pub fn plain(self) -> String {
        self.to_string().trim_start_matches('0').to_lowercase()
    }

    /// Whether the two differ at most as `02.1` and `2.1` do.
    pub fn reads_like(self, other: Self) -> bool {
        self.number == other.number && self.plain() == other.plain()
    }
}

impl From<u32> for PhaseId {
    fn from(number: u32) -> Self {
        Self { number, ..Self::default() }
    }
}

impl FromStr for PhaseId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let written = text.trim();
        if let Ok(number) = written.parse::<u32>() {
            return Ok(number.into());
        }
        let is_label = written.len() <= LONGEST_LABEL
            && written.starts_with(char::is_alphanumeric)
            && written.chars().all(|c| c.is_alphanumeric() || ".+-–".contains(c));
        let digits = written.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
        let (true, Ok(number)) = (is_label, digits.map_or(Ok(0), str::parse)) else {
            return Err(format!("`{text}` is not a phase id, which is a number such as 2, 02.1 or G1"));
        };
        let mut label = [0; LONGEST_LABEL];
        label[..written.len()].copy_from_slice(written.as_bytes());
        Ok(Self { number, label })
    }
}

impl Serialize for PhaseId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.label() {
            Some(label) => serializer.serialize_str(label),
            None => serializer.serialize_u32(self.number),
        }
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
        match self.label() {
            Some(label) => label.fmt(f),
            None => self.number.fmt(f),
        }
    }
}
