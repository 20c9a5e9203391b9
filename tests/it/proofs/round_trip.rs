//! Whatever a proof holds, it reads back from under a box and from YAML as it was given.

use serde_json::{Value, json};

use crate::support::{Sandbox, seeds};

const PIECES: [&str; 20] = [
    "a", "test", " ", "  ", "`", "``", "'", "\"", ": ", "::", "#", "*", "**", ".", "<b>", "\\", "[x]",
    "{{ 1 }}", "é", "- ",
];

#[apply(test!)]
fn a_proof_reads_back_as_it_was_given() {
    for mut random in seeds(3) {
        let sandbox = Sandbox::new();
        let ending = if random.bool() { "\r\n" } else { "\n" };
        sandbox.write(
            "PHASES.md",
            "## Phase 1: A\n```yaml\nid: 1\nstatus: current\n```\n".replace('\n', ending),
        );
        let (mut operations, mut expected) = (Vec::new(), Vec::new());
        for (at, list) in ["tasks"; 12].into_iter().chain(["done_criteria"; 12]).enumerate() {
            let pieces: String =
                (0..random.usize(1..7)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
            let (kind, value) = (["test", "run", "defines"][at % 3], format!("{pieces}z").trim().to_owned());
            operations
                .push(json!({"op": "add_item", "item": format!("Item {at}"), "list": list, kind: value}));
            expected.push(json!([format!("{kind}: {value}")]));
        }
        sandbox.write("~/add.json", json!(operations).to_string());
        let shown = sandbox
            .sh("overseer update --operations ~/add.json >&2 && overseer status --phase 1 --format json");
        let shown = shown.expect(0).json();
        let proofs: Vec<Value> =
            shown["items"].as_array().unwrap().iter().map(|item| item["proofs"].clone()).collect();
        assert_eq!(proofs, expected);
    }
}
