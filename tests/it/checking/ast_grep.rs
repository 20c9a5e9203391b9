//! `each_code` against ast-grep's command line, which parses every file and visits every node.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::support::{Sandbox, seeds};

const FILES: usize = 40;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    language: String,
    file: String,
    #[serde(default)]
    start: String,
    gaps: Vec<String>,
    pieces: Vec<String>,
    rules: Vec<Map<String, Value>>,
}

fn shuffled_code(sample: &Sample, rng: &mut fastrand::Rng) -> String {
    let mut code = sample.start.clone();
    for _ in 0..rng.u8(1..4) {
        let piece = rng.choice(&sample.pieces).unwrap();
        code.extend(piece.split('~').enumerate().flat_map(|(index, part)| {
            [if index == 0 { "" } else { rng.choice(&sample.gaps).unwrap() }, part]
        }));
        code.push('\n');
    }
    if rng.u8(..4) == 0 { code.replace('\n', "\r\n") } else { code }
}

/// Each match as its rule, file, start and end.
fn theirs(sandbox: &Sandbox) -> BTreeSet<String> {
    let output = sandbox.sh("ast-grep scan --rule ~/rules.yml --json=compact").expect(0).json();
    let describe = |found: &Value| {
        let number = |end: &str, unit: &str| found["range"][end][unit].as_u64().unwrap() + 1;
        let place = ["start", "end"].map(|end| [number(end, "line"), number(end, "column")]);
        json!([found["ruleId"], found["file"], place]).to_string()
    };
    output.as_array().unwrap().iter().map(describe).collect()
}

fn ours(sandbox: &Sandbox) -> BTreeSet<String> {
    let output = sandbox.run(&["check", "--format", "json"]).expect(1).json();
    let describe = |found: &Value| {
        let place = [[&found["line"], &found["column"]], [&found["end_line"], &found["end_column"]]];
        json!([found["rule"], found["path"], place]).to_string()
    };
    output["findings"].as_array().unwrap().iter().map(describe).collect()
}

#[apply(test_needing!)]
fn rules_on_code_match_what_ast_grep_matches() {
    let samples: Vec<Sample> = serde_yaml::from_str(include_str!("ast_grep.yml")).unwrap();
    for mut rng in seeds(2) {
        let (sandbox, mut own_rules, mut their_rules) = (Sandbox::new(), Vec::new(), Vec::new());
        for sample in &samples {
            for number in 0..FILES {
                sandbox.write(&format!("{number}/{}", sample.file), shuffled_code(sample, &mut rng));
            }
            for (index, rule) in sample.rules.iter().enumerate() {
                let (id, files) = (format!("{}-{index}", sample.language), format!("*/{}", sample.file));
                own_rules.push(json!({"id": id, "files": files, "each_code": rule, "exists": false}));
                let mut theirs = Value::Object(rule.clone());
                (theirs["id"], theirs["language"]) = (id.into(), sample.language.as_str().into());
                their_rules.push(theirs.to_string());
            }
        }
        sandbox.config(&json!({"packs": [], "rules": own_rules}).to_string());
        sandbox.write("~/rules.yml", their_rules.join("\n---\n"));
        let (found, expected) = (ours(&sandbox), theirs(&sandbox));
        assert_eq!(&found ^ &expected, BTreeSet::new());
        for id in own_rules.iter().map(|rule| rule["id"].to_string()) {
            assert!(
                found.iter().any(|found| found.contains(&id)),
                "{id} matches nothing, so it shows nothing"
            );
        }
    }
}
