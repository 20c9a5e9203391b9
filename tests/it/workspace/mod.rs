//! Secrets, commands, services and the journal, against loopback mocks and a stand-in for `op`.

mod calendars;
mod journal;
mod leaks;
mod mock;
mod note_queries;
mod protocol;
mod prs;
mod services;

use serde_json::Value;

use crate::support::Sandbox;

/// A sandbox whose `~/token` holds the token that the mocks accept.
fn configured(config: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("~/token", format!("{}\n", services::TOKEN)).config(&config.to_string());
    sandbox
}

/// One field of each item of a list.
fn column<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap_or_default()).collect()
}

#[track_caller]
fn assert_says(said: &Value, parts: &[&str]) {
    let said = said.to_string();
    assert!(parts.iter().all(|part| said.contains(part)), "{parts:?} is not in {said}");
}
