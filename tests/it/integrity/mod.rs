//! What `verify` reads from a change to tests.

mod changes;
mod properties;

use serde_json::Value;

use crate::support::Sandbox;

/// The findings of the pack `integrity` on what is uncommitted.
fn integrity_findings(sandbox: &Sandbox) -> Vec<Value> {
    let report = sandbox.config("packs: []").run(&["verify", "--no-commands", "--format", "json"]).json();
    let findings = report["findings"].as_array().unwrap_or_else(|| panic!("no findings in {report}"));
    findings
        .iter()
        .filter(|finding| finding["rule"].as_str().unwrap().starts_with("integrity/"))
        .cloned()
        .collect()
}
