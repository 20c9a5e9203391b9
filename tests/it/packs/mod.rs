//! The built-in rules: their examples, their manual, and what the default packs make of whole projects.

mod verdicts;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Sandbox;

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn yaml(path: &Path) -> Value {
    let mut yaml: serde_yaml::Value = serde_yaml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    yaml.apply_merge().unwrap();
    serde_json::to_value(yaml).unwrap()
}

fn packs() -> BTreeMap<String, Value> {
    let paths = std::fs::read_dir(project_file("rules")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_stem().unwrap().to_string_lossy().into_owned(), yaml(&path))).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[apply(test!)]
fn every_rule_has_a_description_and_a_passing_and_a_failing_example() {
    let packs = packs();
    let is_complete = |rule: &Value| {
        let expects = |outcome: &str| items(&rule["examples"]).any(|example| example["expect"] == outcome);
        rule["description"].is_string() && expects("pass") && expects("fail")
    };
    let rules = packs.values().flat_map(|pack| items(&pack["rules"]));
    let incomplete: Vec<_> = rules.filter(|rule| !is_complete(rule)).map(|rule| text(&rule["id"])).collect();
    assert!(incomplete.is_empty(), "{incomplete:?}");
}

#[apply(test!)]
fn every_example_holds() {
    let report = Sandbox::new().run(&["rules", "test", "--format", "json"]).json();
    let failed: Vec<_> = items(&report["examples"]).filter(|example| !example["failure"].is_null()).collect();
    assert!(report["ok"] == true && report["passed"].as_u64() > Some(0), "{failed:#?}");
}

#[apply(test!)]
fn no_default_rule_runs_a_command() {
    let packs = packs();
    let rules: BTreeMap<&str, &Value> =
        packs.values().flat_map(|pack| items(&pack["rules"])).map(|rule| (text(&rule["id"]), rule)).collect();
    let listing = Sandbox::new().run(&["rules", "list", "--format", "json"]).json();
    let mut pending: Vec<&str> = items(&listing["rules"])
        .filter(|rule| rule["in_check"] == true)
        .map(|rule| text(&rule["id"]))
        .collect();
    assert!(!pending.is_empty());
    while let Some(id) = pending.pop() {
        assert!(rules[id]["command"].is_null(), "{id} runs a command");
        for named in ["use", "needs", "all", "any", "not"].map(|edge| &rules[id][edge]) {
            pending.extend(items(named).chain([named]).filter_map(Value::as_str));
        }
    }
}

/// A criterion that says more than a rule checks must stay unbound.
#[apply(test!)]
fn criteria_bind_only_to_rules_that_prove_all_of_them() {
    let graph = overseer::internals::RuleGraph::compile(Default::default()).unwrap();
    let criteria = [
        ("No secrets in the repository.", Some("secrets/none")),
        ("No hard-coded credentials", Some("secrets/none")),
        ("No secrets in logs", None),
        ("No secrets in the repository and all keys rotated", None),
        ("A README is present", Some("repository/readme")),
        ("README exists and explains deployment", None),
        ("No broken internal links in the docs", Some("docs/no-broken-links")),
        ("No broken links", None),
        ("No commented-out code", None),
        ("Secrets are never committed", None),
        ("No TODO or FIXME comments remain", Some("hygiene/todo")),
        ("No source file exceeds 400 lines", Some("style/file-length")),
        ("Docker image runs as non-root", Some("docker/non-root")),
        ("Docker image runs as non-root and is under 50 MB", None),
        ("All actions are pinned to commit SHAs", Some("actions/pinned")),
        ("TypeScript strict mode enabled", Some("node/strict-typescript")),
    ];
    for (criterion, rule) in criteria {
        assert_eq!(graph.binding(criterion).map(|binding| binding.rule).as_deref(), rule, "{criterion}");
    }
}

fn section(name: &str, pack: &Value, is_default: bool) -> String {
    let (description, state) =
        (text(&pack["description"]).trim_end_matches('.'), if is_default { "On" } else { "Off" });
    let mut section = format!("## {name}\n\n{description}. {state} by default.\n\n");
    section += "| Rule | Severity | Holds when | Notes |\n|---|---|---|---|\n";
    for rule in items(&pack["rules"]) {
        let is_gate_only = rule["gate_only"] == true;
        let severity = if is_gate_only { "gates only" } else { rule["severity"].as_str().unwrap_or("error") };
        let params = rule["params"].as_object().into_iter().flatten().map(|(name, default)| match default {
            Value::Number(number) => format!("`{name}` ({number})"),
            _ => format!("`{name}`"),
        });
        let is_tidied = ["trailing_whitespace", "final_newline", "line_endings", "max_blank_lines", "bom"]
            .iter()
            .any(|property| !rule["text"][property].is_null());
        let abilities = [(is_tidied || !rule["fix"].is_null(), "fix"), (!rule["proves"].is_null(), "proves")];
        let notes: Vec<String> = params
            .chain(abilities.into_iter().filter(|(has, _)| *has).map(|(_, word)| word.to_owned()))
            .collect();
        let (id, description) = (text(&rule["id"]), text(&rule["description"]));
        writeln!(section, "| `{id}` | {severity} | {description} | {} |", notes.join(", ")).unwrap();
    }
    section
}

/// Sections named after a pack are generated. `UPDATE=1 cargo test packs` rewrites them.
#[apply(test!)]
fn the_manual_lists_the_rules() {
    let (packs, path) = (packs(), project_file("docs/packs.md"));
    let settings = yaml(&project_file("config/packs.yml"));
    let defaults: Vec<&str> = items(&settings["packs"]).map(text).collect();
    let page = std::fs::read_to_string(&path).unwrap();
    let mut sections = page.split("\n## ");
    let mut expected = sections.next().unwrap().to_owned();
    for written in sections {
        let name = written.lines().next().unwrap();
        expected += "\n";
        expected += &packs
            .get(name)
            .map_or(format!("## {written}"), |pack| section(name, pack, defaults.contains(&name)));
    }
    crate::support::expect_current("docs/packs.md", &expected, "packs");
    for name in defaults {
        assert!(expected.contains(&format!("\n## {name}\n")), "docs/packs.md needs the heading `## {name}`");
    }
}
