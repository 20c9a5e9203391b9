use serde_json::{Value, json};

use super::client::Client;
use crate::support::Sandbox;

const LAYER: &str = ".overseer/sentinel.yml";
const SAVED: &str = "
conventions: {team: {name: web}}
facts: {owners: {description: Who owns it, data: {web: ann}}}
rules: [{id: t/own, description: Ours alone, params: {width: 3}, files: a.txt, forbids: x}]
";

#[apply(test!)]
fn mistakes_show_where_they_are_typed_and_an_unsaved_rule_applies() {
    let sandbox = Sandbox::new();
    sandbox
        .config("{packs: [], rules: [{id: t/locked, locked: true, assert: true}]}")
        .write(LAYER, "")
        .commit();
    let mut client = Client::start(&sandbox, json!({}));
    client.set("a.txt", "x");
    client.set(LAYER, "rules:\r\n  - {id: t/own, files: a.txt, forbid: x}\r\n");
    assert_eq!(client.findings(LAYER), ["overseer/config 1:30-36"]);
    assert!(client.diagnostics(LAYER)[0]["message"].as_str().unwrap().contains("did you mean `forbids`?"));
    client.await_findings("a.txt", &["overseer/config 0:0-1"]);

    client.set(LAYER, "rules:\n  - {id: t/own, files: a.txt, forbids: x}\n  - {id: t/locked, severity: off}");
    client.await_findings("a.txt", &["t/own 0:0-1"]);
    client.await_findings(LAYER, &["overseer/locks 2:0-33"]);

    client.set(".overseer/templates/t.j2", "fine\r\n{{ a | nope }}");
    assert_eq!(client.findings(".overseer/templates/t.j2"), ["overseer/config 1:0-14"]);
}

#[apply(test!)]
fn a_policy_and_the_users_layer_are_checked_by_themselves() {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []").write("policy/sentinel.yml", "").write("policy/rules/a.yml", "").commit();
    let mut client = Client::start(&sandbox, json!({}));
    for path in ["policy/rules/a.yml", "~/.config/overseer/sentinel.yml"] {
        client.set(path, "rules: [{id: a, assert: facts.nope}]");
        assert_eq!(client.findings(path), ["overseer/config 0:24-34"], "{path}");
        client.set(path, "");
    }
    sandbox.write("~/secret.yml", "token: x");
    client.set("policy/sentinel.yml", "extends: ~/secret.yml");
    let said = client.diagnostics("policy/sentinel.yml")[0]["message"].to_string();
    assert!(said.contains("outside the repository") && !said.contains("token"), "{said}");
    client.set("other/rules/a.yml", "rules: 1");
    client.await_findings("other/rules/a.yml", &[]);
}

#[apply(test!)]
fn an_unsaved_parent_is_not_fetched() {
    let sandbox = Sandbox::new();
    sandbox.write("~/policy/sentinel.yml", "packs: []").write(LAYER, "").commit();
    sandbox.sh("cd ~/policy; git init -q; git add -A; git commit -qm one; git tag v1").expect(0);
    let text = format!("extends: {{git: 'file://{}', ref: v1}}", sandbox.path("~/policy").display());
    let mut client = Client::start(&sandbox, json!({}));
    client.set(LAYER, &text);
    assert!(client.diagnostics(LAYER)[0]["message"].as_str().unwrap().contains("has not been fetched"));
    sandbox.write(LAYER, &text);
    client.tell("textDocument/didSave", json!({"textDocument": {"uri": client.uri(LAYER)}}));
    client.await_findings(LAYER, &[]);
}

/// Sets a text in which `§` marks the cursor, and asks about that place.
fn ask_at(client: &mut Client, method: &str, path: &str, marked: &str) -> Value {
    let before = marked.split('§').next().unwrap();
    let position =
        json!({"line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len()});
    client.set(path, &marked.replace('§', ""));
    client.ask_about(method, path, json!({"position": position}))
}

#[apply(test!)]
fn completion_offers_what_fits_the_place() {
    let sandbox = Sandbox::new();
    sandbox.write(LAYER, SAVED).commit();
    let mut client = Client::start(&sandbox, json!({}));
    // The file is broken from the first, so its names come from what is saved.
    for (marked, offered, withheld) in [
        ("rules:\n  - id: a\n    needs: [b, t/o§", "t/own", "files"),
        ("rules:\n  - id: a\n    any:\n      - §\n  : [", "hygiene/merge-conflicts", "packs"),
        ("rules: [{id: a, use: §", "t/own", "assert"),
        ("waivers:\n- rule: §", "t/own", "reason"),
        ("overrides:\n  - paths: a\n    rules: {§", "t/own", "paths"),
        ("rules:\r\n  - id: a\r\n    # a: {\r\n    for§", "forbids", "t/own"),
        ("rules:\n  - {id: a, forbids: '{[,', text: {§", "max_width", "forbids"),
        ("rules:\n  - id: a\n    assert: >-\n      a\n  - severity: §", "warning", "facts"),
        ("rules: [{id: a}]\n§: [", "extends", "id"),
        ("packs: [secrets, §", "docker", "t/own"),
        ("rules:\n  - {id: a, assert: facts.§", "owners", "forbids"),
        ("rules:\n  - id: a\n    when: |\n      1 and facts.owners.§", "web", "owners"),
        ("rules:\n  - id: t/own\n    assert: params.w§", "width", "web"),
        ("rules:\n  - id: a\n    where: conventions.team.§", "name", "team"),
        ("rules:\n  - id: a\n    assert: path | reg§", "regex_find", "matching"),
        ("rules:\n  - id: a\n    assert: path is not §", "globbing", "regex_find"),
        ("rules:\n  - id: a\n    message: \"It is {{ file.§", "stem", "subject"),
        ("rules:\n  - id: a\n    assert: §", "exists", "forbids"),
        ("rules:\n  - id: a\n    fix: {template: §", "stack/Dockerfile", "t/own"),
    ] {
        let items = ask_at(&mut client, "completion", LAYER, marked);
        let labels: Vec<_> =
            items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect();
        assert!(labels.contains(&offered) && !labels.contains(&withheld), "{marked:?}: {labels:?}");
    }
    let items = ask_at(&mut client, "completion", LAYER, "rules: [{id: a, use: t/o§");
    assert_eq!(items[0]["textEdit"]["range"], super::client::range(0, 21, 24));
    assert_eq!(ask_at(&mut client, "completion", LAYER, "rules:\n  - forbids: a|§"), json!([]));
    assert_eq!(ask_at(&mut client, "completion", "a.yml", "rules:\n  - §"), Value::Null);
}

#[apply(test!)]
fn hover_explains_keys_rules_facts_and_filters() {
    let sandbox = Sandbox::new();
    sandbox.write(LAYER, SAVED).commit();
    let mut client = Client::start(&sandbox, json!({}));
    for (marked, expected) in [
        ("rules: [{id: a, al§l: t/own}]", "Rules of which none may fail"),
        ("rules: [{id: a, all: t/o§wn}]", "Ours alone\nSeverity: error\nFrom .overseer/sentinel.yml:4"),
        ("rules: [{id: a, assert: facts.ow§ners.web}]", "Who owns it"),
        ("rules: [{id: a, assert: path | §regex_escape}]", "matches only itself"),
        ("rules: [{id: a, assert: exi§sts('a')}]", "whether the repository has that path"),
    ] {
        let hover = ask_at(&mut client, "hover", ".overseer/rules/new.yml", marked);
        assert!(
            hover["contents"]["value"].as_str().is_some_and(|text| text.contains(expected)),
            "{marked}: {hover}"
        );
    }
}
