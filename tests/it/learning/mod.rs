//! Learning entries and their reviews.

#[cfg(target_os = "linux")]
mod faults;
mod protocol;
mod words;

use serde_json::{Value, json};

fn new_entry(topic: &str) -> Value {
    json!({"topic": topic, "description": "An explanation.", "quiz": ["Why?"]})
}

fn topics(reply: &Value) -> Vec<&str> {
    reply["entries"].as_array().unwrap().iter().map(|entry| entry["topic"].as_str().unwrap()).collect()
}
