//! What a running server answers as files, rules and templates change under it.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use super::jumble;
use crate::support::expect::findings;
use crate::support::seeds;
use crate::support::{Mcp, Sandbox};

/// A server remembers only files that have been still for a little longer than two seconds.
const SETTLING: Duration = Duration::from_millis(3100);

#[apply(test!)]
fn a_new_rule_and_a_replaced_template_change_the_next_answer() {
    let sandbox = Sandbox::new();
    sandbox
        .config("packs: []")
        .write("NOTICE", "one\n")
        .write("~/.config/overseer/templates/notice.j2", "one\n");
    let mcp = Mcp::start(&sandbox);
    let check = || findings(&mcp.call("check_compliance", json!({"repo_root": "project"})));
    assert!(check().is_empty());
    sandbox.write(
        ".overseer/rules/new.yml",
        "rules: [{id: gone, files: NOTICE, exists: false}, {id: same, files: NOTICE, template: notice}]",
    );
    assert_eq!(check(), ["gone NOTICE"]);
    sandbox.write(".overseer/templates/notice.j2", "two\n");
    assert_eq!(check(), ["gone NOTICE", "same NOTICE:1"]);
    assert_eq!(mcp.call("explain_rule", json!({"rule": "same", "repo_root": "project"}))["outcome"], "fail");
}

#[apply(test!)]
fn a_reply_is_small_puts_errors_first_and_pages_through_everything() {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []\nrules: [{id: w, files: a, forbids: x, severity: warning}, {id: e, files: z, forbids: x}, {id: c, command: [touch, ran]}]");
    sandbox.write("a", "x\n".repeat(300)).write("z", "x").run(&["trust"]).expect(0);
    let mcp = Mcp::start(&sandbox);
    let (mut all, mut offset) = (Vec::new(), json!(0));
    while !offset.is_null() {
        let page = mcp.call("check_compliance", json!({"offset": offset}));
        assert!(page.to_string().len() < 10_000);
        assert_eq!((&page["total"], &page["rules"][0]["outcome"]), (&json!(301), &json!("not_run")));
        all.extend(findings(&page));
        offset = page["next_offset"].clone();
    }
    assert_eq!((all.len(), all[0].as_str(), all[300].as_str()), (301, "e z:1", "w a:300"));
    assert!(!sandbox.path("ran").exists());
}

fn rules(word: &str) -> String {
    let all = json!({"packs": [], "facts": {"words": {"files": "**/*.yml", "each": "$.a", "lenient": true}}, "rules": [
        {"id": "forbids", "files": "**/*.yml", "forbids": word},
        {"id": "each", "files": "**/*.yml", "each": "$.a", "assert": "value != 'two'"},
        {"id": "mode", "files": "**/*.yml", "assert": "not file.executable and (file.tracked or file.size > 6)"},
        {"id": "template", "files": "*.yml", "template": "t"},
        {"id": "facts", "files": "**/*.yml", "assert": "(facts.words | select('eq', 'one') | list | length) % 2 == 0"},
        {"id": "count", "files": "**/*.yml", "each_match": "six", "exists": {"max": 2}},
    ]});
    all.to_string()
}

fn random_change(sandbox: &Sandbox, rng: &mut fastrand::Rng) {
    let mut path = || format!("{}{}.yml", jumble(rng, &["", "d/", "e/"], 1..2), rng.u8(..8));
    let (file, other) = (path(), path());
    let (word, target) = (jumble(rng, &["one", "two", "six", "[ }"], 1..2), sandbox.path(&file));
    match rng.u8(..12) {
        0 => drop(fs::remove_file(target)),
        1 => drop(fs::rename(target, sandbox.path(&other))),
        2 => drop(sandbox.write(".gitignore", jumble(rng, &["d/\n", "1.yml\n", "!e/1.yml\n"], 0..3))),
        3 => drop(sandbox.write(".overseer/templates/t.j2", format!("a: {word}"))),
        4 if rng.u8(..3) == 0 => drop(sandbox.config(&rules(["one", "two"][rng.usize(..2)]))),
        5 => drop(sandbox.sh(&format!("chmod {}x {file}", ["+", "-"][rng.usize(..2)]))),
        6 => drop(sandbox.sh(&format!("git {} {file}", ["add -f", "rm -qf --cached"][rng.usize(..2)]))),
        _ => {
            // The same size and the same date.
            let modified = target.metadata().and_then(|metadata| metadata.modified());
            sandbox.write(&file, format!("a: {word}"));
            modified
                .into_iter()
                .for_each(|date| fs::File::open(&target).unwrap().set_modified(date).unwrap());
        }
    }
}

#[apply(test!)]
fn a_remembered_answer_equals_a_fresh_one() {
    let start = |rng: fastrand::Rng| {
        let sandbox = Sandbox::new();
        sandbox.config(&rules("one")).write(".overseer/templates/t.j2", "a: one").sh("git init -q").expect(0);
        for (dir, number) in
            ["", "d/", "e/"].into_iter().flat_map(|dir| (0..8).map(move |number| (dir, number)))
        {
            sandbox.write(&format!("{dir}{number}.yml"), "a: one");
        }
        (sandbox, rng)
    };
    let trials: Vec<_> = seeds(3).map(start).collect();
    std::thread::sleep(SETTLING);
    for (sandbox, mut rng) in trials {
        let mcp = Mcp::start(&sandbox);
        let sorted = |mut report: Value| {
            report["findings"].as_array_mut().unwrap().sort_by_key(Value::to_string);
            report
        };
        for _ in 0..25 {
            let remembered = mcp.call("check_compliance", json!({"limit": 1000}));
            assert_eq!(sorted(remembered), sorted(sandbox.run(&["check", "--format", "json"]).json()));
            random_change(&sandbox, &mut rng);
        }
    }
}

#[apply(test!)]
fn a_server_does_not_read_an_unchanged_file_twice() {
    let sandbox = Sandbox::new();
    sandbox
        .config("packs: []\nrules: [{id: r, files: '*.txt', forbids: x}, {id: c, files: '*.py', each_code: f(), exists: false}]")
        .write("still.py", "f()")
        .write("still.txt", "x")
        .write("edited.txt", "y");
    std::thread::sleep(SETTLING);
    let mut traced = sandbox.program("strace");
    traced.args(["-f", "-e", "trace=openat", "-o"]).arg(sandbox.path("~/trace")).args(["overseer", "mcp"]);
    let mcp = Mcp::spawn(traced);
    assert_eq!(findings(&mcp.call("check_compliance", json!({}))), ["c still.py:1", "r still.txt:1"]);
    sandbox.write("edited.txt", "x");
    assert_eq!(
        findings(&mcp.call("check_compliance", json!({}))),
        ["r edited.txt:1", "c still.py:1", "r still.txt:1"]
    );
    let trace = sandbox.read("~/trace");
    assert_eq!(["still.txt", "still.py", "edited.txt"].map(|name| trace.matches(name).count()), [1, 1, 2]);
}
