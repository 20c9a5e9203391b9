//! What plans and phases are known by.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// Names a plan's records under `.overseer/`. It stays the same when the plan's files move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlanKey(pub Cow<'static, str>);

impl PlanKey {
    /// The plan in overseer's own format, of which a repository has at most one.
    pub const NATIVE: Self = Self(Cow::Borrowed("phases"));
}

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
