//! Sends a probe to a service that overseer started, and judges the answer. No proxy is used and no redirect followed.

use std::io::Read;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;
use ureq::http::Request;

use super::probe::HttpProbe;
use super::service::Service;
use crate::process::Mask;
use crate::text;

const MAX_ANSWER_BYTES: u64 = 4 << 20;
const NOT_IN_PATHS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'{')
    .add(b'}')
    .add(b'#')
    .add(b'\\')
    .add(b'^')
    .add(b'|');

/// What is wrong with the answer, if anything.
pub fn ask(service: &Service, probe: &HttpProbe, mask: &Mask) -> Option<String> {
    if let Some(fault) = probe.after.iter().find_map(|first| ask(service, first, mask)) {
        return Some(fault);
    }
    let request = format!("{} {}", probe.method, probe.path);
    if !service.is_listening() {
        return Some(format!("the service stopped listening before {request}"));
    }
    let (status, body) = match send(service, probe) {
        Ok(answer) => answer,
        Err(cause) => return Some(format!("{request} got no answer: {cause}")),
    };
    let shown = || text::shorten(&text::one_line(&mask.text(&body)), 200).into_owned();
    if probe.status.map_or(!(200..300).contains(&status), |wanted| wanted != status) {
        let wanted = probe.status.map(|wanted| format!(", not {wanted}")).unwrap_or_default();
        let said = if body.trim().is_empty() { String::new() } else { format!(": {}", shown()) };
        return Some(format!("{request} returned {status}{wanted}{said}"));
    }
    let wanted = probe.contains.as_ref()?;
    let json = |text: &str| {
        serde_json::from_str::<Value>(text).ok().filter(|json| json.is_object() || json.is_array())
    };
    let holds = match (wanted, json(&body)) {
        (Value::String(text), _) if body.contains(text.as_str()) => true,
        (Value::String(text), Some(answer)) => json(text).is_some_and(|wanted| includes(&answer, &wanted)),
        (Value::Object(_) | Value::Array(_), Some(answer)) => includes(&answer, wanted),
        (other, _) => !other.is_string() && body.contains(&other.to_string()),
    };
    (!holds).then(|| format!("{request} returned {status}, but without {wanted}: {}", shown()))
}

fn send(service: &Service, probe: &HttpProbe) -> Result<(u16, String), Box<dyn std::error::Error>> {
    let config = ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
    let agent = config
        .timeout_global(Some(service.answer_within))
        .allow_non_standard_methods(true)
        .build()
        .new_agent();
    let url = format!("http://{}{}", service.address, utf8_percent_encode(&probe.path, NOT_IN_PATHS));
    let mut request = Request::builder().method(probe.method.as_str()).uri(url);
    for (name, value) in &probe.headers {
        request = request.header(name, value);
    }
    let body = probe.body.as_ref().map(|body| body.as_str().map_or_else(|| body.to_string(), str::to_owned));
    let is_json = body.as_deref().is_some_and(|body| serde_json::from_str::<Value>(body).is_ok());
    if is_json && !probe.headers.keys().any(|name| name.eq_ignore_ascii_case("content-type")) {
        request = request.header("content-type", "application/json");
    }
    // An empty body has a length, where none at all would be sent in chunks, which simple servers cannot read.
    let mut answer = match body {
        None if !matches!(probe.method.as_str(), "POST" | "PUT" | "PATCH") => agent.run(request.body(())?)?,
        body => agent.run(request.body(body.unwrap_or_default())?)?,
    };
    let mut bytes = Vec::new();
    // A stream of events never ends, and its status is still an answer.
    answer.body_mut().as_reader().take(MAX_ANSWER_BYTES).read_to_end(&mut bytes).ok();
    Ok((answer.status().as_u16(), text::decode(&bytes).into_owned()))
}

/// Maps may have more keys, and lists more members.
fn includes(answer: &Value, wanted: &Value) -> bool {
    match (answer, wanted) {
        (Value::Object(answer), Value::Object(wanted)) => {
            wanted.iter().all(|(key, wanted)| answer.get(key).is_some_and(|own| includes(own, wanted)))
        }
        (Value::Array(answer), Value::Array(wanted)) if !wanted.is_empty() => {
            wanted.iter().all(|wanted| answer.iter().any(|own| includes(own, wanted)))
        }
        _ => answer == wanted,
    }
}
