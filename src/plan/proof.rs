//! What shows that an item is done. Each kind is a built-in rule with one parameter.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value, json};

use crate::error::{Error, Result};
use crate::proofs::HttpProbe;
use crate::text;

const LONGEST_PROOF: usize = 4_000;

/// A rule that the plan itself names for an item.
#[derive(Debug, Clone)]
pub struct NamedRule {
    pub rule: String,
    pub params: Map<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// An id, a name, a file or a glob.
    Test(String),
    Run(String),
    Http(Box<HttpProbe>),
    /// `FILE::SYMBOL`, or the symbol alone.
    Defines(String),
    /// In percent.
    Coverage(Number),
}

// The keys that give proofs, beside the others of an item or an operation.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema, clap::Args)]
pub struct ProofFields {
    /// Test id, name, file or glob
    #[arg(long, value_name = "NAME", help = "Proof: the tests with this id, name, file or glob pass")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<String>,
    /// A command that the project defines
    #[arg(long, value_name = "COMMAND", help = "Proof: this command exits 0")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<String>,
    #[arg(
        long,
        value_name = "REQUEST",
        help = "Proof: the project's service answers so, as in 'GET /health 200'"
    )]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub http: Option<HttpProbe>,
    /// file::symbol
    #[arg(long, value_name = "FILE::SYMBOL", help = "Proof: this symbol exists and is no stub")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defines: Option<String>,
    #[arg(long, value_name = "PERCENT", help = "Proof: the tests cover at least so much")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<f64>,
}

impl ProofFields {
    pub fn proofs(&self) -> Result<Vec<Proof>> {
        let Value::Object(given) = json!(self) else { return Ok(Vec::new()) };
        given.iter().map(|(key, value)| Proof::read(key, value).map_err(Error::invalid_input)).collect()
    }
}

impl Proof {
    pub const KEYS: [&str; 5] = ["test", "run", "http", "defines", "coverage"];

    /// Reads the value of one of the `KEYS`.
    pub fn read(key: &str, value: &Value) -> Result<Self, String> {
        if value.to_string().len() > LONGEST_PROOF {
            return Err(format!("`{key}` is longer than the limit of {LONGEST_PROOF} characters"));
        }
        let line = || match value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned()) {
            line if value.is_string() || value.is_boolean() || value.is_number() => {
                let is_line = !line.is_empty() && !line.contains(['\n', '\r', '\0']);
                is_line.then_some(line).ok_or_else(|| format!("`{key}` must be one line of text"))
            }
            _ => Err(format!("`{key}` must be text")),
        };
        Ok(match key {
            "test" => Self::Test(line()?),
            "run" => Self::Run(line()?),
            "http" => Self::Http(Box::new(value.clone().try_into()?)),
            "defines" => Self::Defines(line()?),
            "coverage" => {
                Self::Coverage(percent(&line()?).ok_or("`coverage` must be a percentage above 0, as in 80")?)
            }
            _ => return Err(format!("`{key}` is no kind of proof; {}", text::suggest(key, Self::KEYS))),
        })
    }

    pub fn key(&self) -> &'static str {
        match self {
            Self::Test(_) => "test",
            Self::Run(_) => "run",
            Self::Http(_) => "http",
            Self::Defines(_) => "defines",
            Self::Coverage(_) => "coverage",
        }
    }

    pub fn value(&self) -> Value {
        match self {
            Self::Test(text) | Self::Run(text) | Self::Defines(text) => json!(text),
            Self::Http(probe) => json!(probe),
            Self::Coverage(percent) => json!(percent),
        }
    }

    /// The rule that decides it: `test: a` is `proofs/test` with the parameter `test`.
    pub fn rule(&self) -> NamedRule {
        let params = Map::from_iter([(self.key().to_owned(), self.value())]);
        NamedRule { rule: format!("proofs/{}", self.key()), params }
    }

    /// The reverse of `rule`.
    pub fn of_rule(rule: &str, params: &Map<String, Value>) -> Option<Self> {
        let key = rule.strip_prefix("proofs/")?;
        // A sentence gives its proof in pieces.
        let value = match (params.get(key), params.get("file").zip(params.get("symbol"))) {
            (Some(value), _) => value.clone(),
            (None, Some((file, symbol))) => json!(format!("{}::{}", file.as_str()?, symbol.as_str()?)),
            (None, None) if key == "http" => json!(params),
            (None, None) => return None,
        };
        Self::read(key, &value).ok()
    }

    /// Its value on one line, as `read` takes it.
    pub fn text(&self) -> String {
        match self.value() {
            Value::String(text) => text,
            other => other.to_string(),
        }
    }
}

fn percent(written: &str) -> Option<Number> {
    let percent: f64 = written.trim_end_matches(['%', ' ']).parse().ok()?;
    if !(percent > 0.0 && percent <= 100.0) {
        return None;
    }
    if percent.fract() == 0.0 { Some((percent as u64).into()) } else { Number::from_f64(percent) }
}

/// As in `test: test_login`.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key(), self.text())
    }
}
