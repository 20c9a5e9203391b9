//! Whole files of a layer, as their schemas describe them.

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::json;

use super::spec::{Code, FactSpec, RuleSpec};
use super::typed_facts;
use crate::config::settings::{Parents, PathOverride, Policy, Settings, Waiver};
use crate::document::Tree;

/// A file under `rules/`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "it gives the schema and finds mistakes")]
pub struct RuleFile {
    /// What the rules have in common.
    pub description: Option<String>,
    /// An expression; where it is false, every rule in this file is skipped.
    pub when: Option<Code>,
    /// Named values, computed once, on demand.
    #[serde(default)]
    #[schemars(schema_with = "facts_schema")]
    pub facts: IndexMap<String, FactSpec>,
    #[serde(default)]
    pub rules: Vec<RuleSpec>,
}

/// `sentinel.yml`.
#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[allow(dead_code, reason = "it only gives the schema")]
pub struct SentinelFile {
    /// Layers that this one builds on, earliest first.
    pub extends: Option<Parents>,
    /// The name and version of a layer that others extend.
    pub policy: Option<Policy>,
    #[serde(flatten)]
    pub settings: Settings,
    /// Named values, computed once, on demand.
    #[schemars(default, schema_with = "facts_schema")]
    pub facts: Option<IndexMap<String, FactSpec>>,
    pub rules: Option<Vec<RuleSpec>>,
    /// Changes to rules for some paths only.
    pub overrides: Option<Vec<PathOverride>>,
    /// Findings that are accepted for a while, each with its reason.
    pub waivers: Option<Vec<Waiver>>,
}

/// The schema of `facts:`, in which each typed table's `data` has its own shape.
fn facts_schema(generator: &mut SchemaGenerator) -> Schema {
    let any_fact = generator.subschema_for::<FactSpec>();
    let tables: serde_json::Map<String, Tree> = typed_facts::all()
        .filter_map(|fact| {
            let table = json!({"allOf": [any_fact], "properties": {"data": fact.schema(generator)?}});
            Some((fact.name().to_owned(), table))
        })
        .collect();
    schemars::json_schema!({"type": ["object", "null"], "properties": tables, "additionalProperties": any_fact})
}
