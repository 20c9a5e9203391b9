//! Shapes that several sections share.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};

/// A list, which may be written as its only item.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Many<T>(Vec<T>);

impl<T> Many<T> {
    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T> Default for Many<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<'de, T: serde::de::DeserializeOwned> Deserialize<'de> for Many<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = match serde_json::Value::deserialize(deserializer)? {
            list @ serde_json::Value::Array(_) => serde_json::from_value(list),
            only => serde_json::from_value(only).map(|item| vec![item]),
        };
        items.map(Self).map_err(serde::de::Error::custom)
    }
}

impl<T: JsonSchema> JsonSchema for Many<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Many_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let item = generator.subschema_for::<T>();
        json_schema!({"anyOf": [item, {"type": "array", "items": item}]})
    }
}

/// A length of time: seconds as a number, or text such as `90s`, `10m` or `1h 30m`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "WrittenTime")]
pub struct Timeout(pub std::time::Duration);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum WrittenTime {
    Seconds(f64),
    Text(String),
}

impl TryFrom<WrittenTime> for Timeout {
    type Error = &'static str;

    fn try_from(written: WrittenTime) -> Result<Self, Self::Error> {
        let duration = match written {
            WrittenTime::Seconds(seconds) => std::time::Duration::try_from_secs_f64(seconds).ok(),
            WrittenTime::Text(text) => {
                text.parse::<jiff::SignedDuration>().ok().and_then(|signed| signed.try_into().ok())
            }
        };
        duration.filter(|duration| !duration.is_zero()).map(Self).ok_or("write a time such as 30, 90s or 10m")
    }
}
