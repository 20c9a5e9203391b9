//! Expressions and templates: what they give, and what a hostile layer can make them take.

mod guards;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::support::{Mcp, Ran, Sandbox};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Evaluation {
    name: String,
    /// The value, or else part of the error.
    #[serde(default)]
    gives: Value,
    fails: Option<String>,
}

table!("expressions/values", evaluates);

fn evaluates(case: Evaluation) {
    let ran = Sandbox::new().run(&["rules", "eval", "--", &case.name]);
    match case.fails {
        Some(error) => assert!(words(&ran.expect(2).stderr).contains(&error), "no `{error}`"),
        None => assert_eq!(ran.expect(0).json(), case.gives),
    }
}

/// An error's text, without the frame and line breaks that it is drawn with.
fn words(drawn: &str) -> String {
    drawn.split_whitespace().filter(|word| !["│", "|"].contains(word)).collect::<Vec<_>>().join(" ")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bomb {
    #[serde(rename = "name")]
    _name: String,
    /// The repository's layer, as a Python expression. `asserts`, `says` and `facts` make the usual ones.
    layer: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    command: Option<String>,
    fails: String,
}

const RUN_MEASURED: &str = r#"
import json, os, resource, subprocess, sys
asserts = lambda code: {"rules": [{"id": "a", "assert": code}]}
says = lambda text: {"rules": [{"id": "a", "assert": False, "message": text}]}
facts = lambda values: {
    "facts": {f"f{index}": {"value": value} for index, value in enumerate(values)},
    "rules": [{"id": f"r{index}", "assert": f"facts.f{index} is defined"} for index in range(len(values))],
}
layer = eval(sys.argv[1])
os.makedirs(".overseer", exist_ok=True)
with open(".overseer/sentinel.yml", "w") as file:
    file.write(layer if isinstance(layer, str) else json.dumps({"packs": [], **layer}))
done = subprocess.run(["overseer", sys.argv[2]], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
lines = list(dict.fromkeys(line[:400] for line in done.stdout.splitlines()))
print(json.dumps({"exit": done.returncode, "peak": peak, "output": " ".join(lines[:40])}))
"#;

table!("expressions/bombs", is_refused_in_little_memory);

fn is_refused_in_little_memory(case: Bomb) {
    // A debug build takes 50 MiB to start, and a release build 15.
    const MAX_MIB: u64 = 220;
    let sandbox = Sandbox::new();
    for (path, text) in &case.files {
        sandbox.write(path, text);
    }
    let command = case.command.as_deref().unwrap_or("check");
    let ran = Ran::of(sandbox.program("python3").args(["-c", RUN_MEASURED, &case.layer, command]));
    let outcome = ran.expect(0).json();
    assert!(
        outcome["exit"] == 2 && words(outcome["output"].as_str().unwrap()).contains(&case.fails),
        "{outcome}"
    );
    assert!(outcome["peak"].as_u64().unwrap() < MAX_MIB, "{} MiB", outcome["peak"]);
}

#[apply(test!)]
fn a_server_names_the_fact_that_asks_too_much_and_goes_on() {
    let facts: Map<String, Value> =
        (0..40).map(|index| (format!("f{index}"), json!({"value": "'x' * 99000000"}))).collect();
    let rules: Vec<Value> =
        facts.keys().map(|name| json!({"id": name, "assert": format!("facts.{name}")})).collect();
    let sandbox = Sandbox::new();
    sandbox.write(".overseer/sentinel.yml", json!({"packs": [], "facts": facts, "rules": rules}).to_string());
    let mcp = Mcp::start(&sandbox);
    let reply = mcp.call("check_compliance", json!({}));
    assert_eq!(reply["ok"], false);
    assert!(
        reply.to_string().contains("facts.f0: it makes a value larger than the limit of 8 MiB"),
        "{reply}"
    );
    sandbox.write(".overseer/sentinel.yml", "{packs: [], rules: [{id: a, assert: \"'x' * 9\"}]}");
    assert_eq!(mcp.call("check_compliance", json!({}))["ok"], true);
}
