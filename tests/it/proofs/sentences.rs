//! What a sentence binds to, as the reply that adds it says.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use crate::support::Sandbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sentences {
    #[serde(rename = "name")]
    _name: String,
    /// By a proof, a rule's id or `nothing`.
    bind: BTreeMap<String, Vec<String>>,
}

table!("proofs/sentences", bind_so);

fn bind_so(Sentences { bind, .. }: Sentences) {
    let sandbox = Sandbox::new();
    sandbox.write("PHASES.md", "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n");
    let wanted: Vec<_> = bind.iter().flat_map(|(to, all)| all.iter().map(move |text| (text, to))).collect();
    let add = |(text, _): &(_, _)| json!({"op": "add_item", "item": text, "list": "done_criteria"});
    sandbox.write("~/add.json", json!(wanted.iter().map(add).collect::<Vec<_>>()).to_string());
    let reply =
        sandbox.sh("overseer update --operations ~/add.json --dry-run --format json").expect(0).json();
    let said = reply["changes"].as_array().unwrap();
    assert_eq!(said.len(), wanted.len());
    let is_wrong = |((_, to), said): &(&(&String, &String), &serde_json::Value)| {
        let said = said.as_str().unwrap();
        if *to == "nothing" {
            !said.contains("bound to nothing")
        } else {
            !said.ends_with(&format!(" `{to}`"))
        }
    };
    let wrong: Vec<_> = wanted.iter().zip(said).filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
