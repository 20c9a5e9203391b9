//! A request to the project's own service, and the answer that it must get. It names no host.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::{self, Format};
use crate::text;

const METHODS: [&str; 7] = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"];
/// These say where a request goes or where it ends, which is not the plan's to say.
const OWN_HEADERS: [&str; 5] = ["host", "content-length", "transfer-encoding", "connection", "upgrade"];
const SHAPE: &str =
    "write it as in `POST /links 201`, or as a map of `request`, `body`, `headers` and `contains`";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct HttpProbe {
    pub method: String,
    /// With any query.
    pub path: String,
    /// Without one, any status from 200 to 299 will do.
    pub status: Option<u16>,
    /// Text is sent as it is, and anything else as JSON.
    pub body: Option<Value>,
    pub headers: BTreeMap<String, String>,
    /// Text that the answer must hold, or JSON that it must include.
    pub contains: Option<Value>,
    /// Requests to make first, each of which must get its own answer.
    pub after: Vec<HttpProbe>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenProbe {
    request: Option<String>,
    #[serde(skip_serializing)]
    method: Option<String>,
    #[serde(skip_serializing, alias = "route")]
    path: Option<String>,
    #[serde(skip_serializing)]
    status: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "json")]
    body: Option<Value>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    headers: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "expect")]
    contains: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<HttpProbe>,
}

impl HttpProbe {
    /// As in `POST /links 201`.
    pub fn request(&self) -> String {
        let status = self.status.map(|status| format!(" {status}")).unwrap_or_default();
        format!("{} {}{status}", self.method, self.path)
    }

    /// Whether it should leave the service's data as it is.
    pub fn only_reads(&self) -> bool {
        METHODS[..3].contains(&self.method.as_str()) && self.after.iter().all(Self::only_reads)
    }

    /// Whether it sends nothing but its request line.
    pub fn is_bare(&self) -> bool {
        self.body.is_none() && self.headers.is_empty() && self.after.is_empty()
    }

    fn of_line(line: &str) -> Result<Self, String> {
        let mut words = line.split_whitespace().filter(|word| !matches!(*word, "->" | "returns")).peekable();
        let method =
            words.next_if(|word| word.chars().all(char::is_alphabetic)).unwrap_or("GET").to_uppercase();
        let (path, status) = (words.next().unwrap_or_default(), words.next());
        if !METHODS.contains(&method.as_str()) || words.next().is_some() {
            return Err(format!("`{}` is not a request; {SHAPE}", text::shorten(line, 80)));
        }
        if !path.starts_with('/') || path.starts_with("//") || path.contains(char::is_control) {
            return Err(format!(
                "`{}` is not a route; a probe goes only to the service that overseer starts, so give the path alone, as in `GET /health 200`",
                text::shorten(path, 80)
            ));
        }
        let route = path.split('?').next().unwrap_or_default();
        if route.contains(['{', '<']) || route.contains("/:") {
            return Err(format!("`{path}` has a blank in it; put a real value there"));
        }
        let number = |word: &str| {
            let status = word.parse().ok().filter(|status| (200..600).contains(status));
            status.ok_or_else(|| format!("`{word}` is not the status of an answer; {SHAPE}"))
        };
        Ok(Self {
            method,
            path: path.to_owned(),
            status: status.map(number).transpose()?,
            body: None,
            headers: BTreeMap::new(),
            contains: None,
            after: Vec::new(),
        })
    }

    fn of_map(written: WrittenProbe) -> Result<Self, String> {
        let WrittenProbe { request, method, path, status, body, headers, contains, after } = written;
        let status = status.map(|status| status.to_string().replace('"', ""));
        let line: Vec<String> = [method, request, path, status].into_iter().flatten().collect();
        for (name, value) in &headers {
            let is_token = !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
            if !is_token
                || value.contains(char::is_control)
                || OWN_HEADERS.contains(&name.to_lowercase().as_str())
            {
                return Err(format!(
                    "a probe cannot send the header `{}` with this value",
                    text::one_line(name)
                ));
            }
        }
        Ok(Self { body, headers, contains, after, ..Self::of_line(&line.join(" "))? })
    }
}

impl FromStr for HttpProbe {
    type Err = String;

    /// A request, or a map in YAML or JSON.
    fn from_str(written: &str) -> Result<Self, String> {
        if !written.trim_start().starts_with('{') {
            return Self::of_line(written);
        }
        let trees =
            document::parse(Format::Yaml, written).map_err(|error| format!("{}; {SHAPE}", error.message))?;
        trees.into_iter().next().filter(Value::is_object).ok_or(SHAPE)?.try_into()
    }
}

impl TryFrom<Value> for HttpProbe {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        match written {
            Value::String(line) => line.parse(),
            Value::Object(_) => {
                Self::of_map(serde_json::from_value(written).map_err(|error| error.to_string())?)
            }
            _ => Err(format!("{written} is not a request; {SHAPE}")),
        }
    }
}

impl From<HttpProbe> for Value {
    fn from(probe: HttpProbe) -> Self {
        let request = probe.request();
        let HttpProbe { body, headers, contains, after, .. } = probe;
        if body.is_none() && headers.is_empty() && contains.is_none() && after.is_empty() {
            return request.into();
        }
        let request = Some(request);
        serde_json::json!(WrittenProbe { request, body, headers, contains, after, ..WrittenProbe::default() })
    }
}

/// What `from_str` reads.
impl fmt::Display for HttpProbe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Value::from(self.clone()) {
            Value::String(line) => f.write_str(&line),
            map => write!(f, "{map}"),
        }
    }
}

impl JsonSchema for HttpProbe {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "HttpProbe".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "'GET /a 200', or {request, body, headers, contains}",
            "anyOf": [{"type": "string"}, {"type": "object"}],
        })
    }
}
