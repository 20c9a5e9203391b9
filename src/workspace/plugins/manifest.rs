//! `overseer-NAME.json`, the file beside a plugin that says what it needs and offers.

use std::path::Path;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::config::settings::Timeout;
use crate::config::{Mistake, UserFile, pointer, schema_of};
use crate::error::Result;
use crate::text;

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;
/// Clients refuse a server that lists a longer name.
const MAX_TOOL_NAME: usize = 64;

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Manifest {
    /// The version of this format.
    pub manifest_version: Option<u64>,
    pub description: String,
    /// The integrations whose credentials the plugin gets, such as `github.work`.
    pub secrets: Vec<String>,
    pub tools: Vec<ToolManifest>,
    /// Accepted for the sake of existing manifests. overseer runs no hook.
    pub hooks: Vec<String>,
    #[serde(flatten)]
    #[schemars(skip)]
    unknown: Map<String, Value>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct ToolManifest {
    /// Lower-case letters, digits and `_`.
    pub name: String,
    pub description: Option<String>,
    /// The plugin's arguments for this tool; by default the tool's name.
    pub args: Option<Vec<String>>,
    /// A JSON Schema for the call's arguments, which the plugin reads as JSON on standard input.
    #[serde(alias = "inputSchema")]
    pub input_schema: Option<Map<String, Value>>,
    pub timeout: Option<Timeout>,
    /// It changes nothing, so a client need not ask before calling it.
    #[serde(default)]
    pub read_only: bool,
    #[serde(flatten)]
    #[schemars(skip)]
    unknown: Map<String, Value>,
}

impl Manifest {
    /// Other programs may keep keys of their own here, so only a likely misspelling gets a warning.
    pub(super) fn read(path: &Path, plugin: &str, warnings: &mut Vec<String>) -> Result<Self> {
        let file = UserFile::read(path, MAX_BYTES)?;
        let manifest: Self = file.parse("manifest_version", VERSION)?;
        let mut strays = unknown_keys::<Self>(&manifest.unknown, "");
        let mut mistakes = Vec::new();
        for (index, tool) in manifest.tools.iter().enumerate() {
            let at = pointer("/tools", index);
            strays.extend(unknown_keys::<ToolManifest>(&tool.unknown, &at));
            mistakes.extend(tool.mistake(plugin).map(|mistake| mistake.under(&at)));
        }
        warnings.extend(strays.into_iter().map(|stray| file.report(vec![stray]).to_string()));
        if mistakes.is_empty() { Ok(manifest) } else { Err(file.report(mistakes)) }
    }
}

impl ToolManifest {
    pub fn full_name(&self, plugin: &str) -> String {
        format!("{plugin}_{}", self.name)
    }

    pub fn arguments(&self) -> &[String] {
        self.args.as_deref().unwrap_or(std::slice::from_ref(&self.name))
    }

    /// A tool without a schema takes no arguments.
    pub fn schema(&self) -> Value {
        let nothing =
            || serde_json::json!({"type": "object", "properties": {}, "additionalProperties": false});
        self.input_schema.clone().map_or_else(nothing, Value::Object)
    }

    fn mistake(&self, plugin: &str) -> Option<Mistake> {
        let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
        if self.name.is_empty() || !self.name.bytes().all(is_plain) {
            return Some(Mistake::new("/name", "a tool's name is lower-case letters, digits and `_`"));
        }
        if self.full_name(plugin).len() > MAX_TOOL_NAME {
            return Some(Mistake::new(
                "/name",
                format!("`{}` is longer than {MAX_TOOL_NAME} characters", self.full_name(plugin)),
            ));
        }
        let schema = self.input_schema.as_ref()?;
        if schema.get("type").is_none_or(|kind| kind != "object") {
            return Some(Mistake::new("/input_schema", "`input_schema` must have \"type\": \"object\""));
        }
        let error = jsonschema::validator_for(&self.schema()).err()?;
        Some(Mistake::new("/input_schema", format!("`input_schema` is not a usable JSON Schema: {error}")))
    }
}

fn unknown_keys<T: JsonSchema>(unknown: &Map<String, Value>, at: &str) -> Vec<Mistake> {
    let stray = |key: &String| {
        let schema = schema_of::<T>();
        let known = schema["properties"].as_object().into_iter().flatten().map(|(known, _)| known.as_str());
        let closest = text::closest(key, known)?;
        Some(
            Mistake::new(pointer(at, key), format!("`{key}` is ignored"))
                .with_help(format!("did you mean `{closest}`?")),
        )
    };
    unknown.keys().filter_map(stray).collect()
}
