//! `check --changed` does less than a full check, and misses nothing that the change caused.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use super::jumble;
use crate::support::{Ran, Sandbox, seeds};

/// One rule for each way in which a verdict can rest on other files.
fn rules() -> String {
    let all = json!({"packs": [], "facts": {
        "words": {"files": "d/*.yml", "each": "$.a"},
        "names": {"files": "e/*", "collect": "file.stem"},
        "first": {"value": "(load('0.yml') or {}).a"},
        "derived": {"value": "facts.words | unique | list | length"},
    }, "rules": [
        {"id": "local", "files": "**/*.yml", "forbids": "six"},
        {"id": "unique", "files": "e/*.yml", "each": "$.a", "unique": "value"},
        {"id": "unique-names", "files": "{d,e}/*", "unique": "file.name"},
        {"id": "few", "files": "d/*.yml", "each_match": "two", "exists": {"max": 1}},
        {"id": "some", "files": "e/*.yml", "each_match": "one", "exists": true},
        {"id": "collected", "files": "*.yml", "assert": "document.a not in facts.words"},
        {"id": "listed", "files": "*.yml", "assert": "file.stem in facts.names"},
        {"id": "named", "files": "e/*.yml", "assert": "document.a != facts.first"},
        {"id": "derived", "assert": "facts.derived != 2"},
        {"id": "exists", "files": "d/*", "assert": "exists('e/' ~ file.name)"},
        {"id": "read", "files": "d/*", "assert": "read('e/' ~ file.name) != file.text"},
        {"id": "dirs", "dirs": "*", "assert": "dir.files | length != 2"},
        {"id": "when", "when": "facts.first == 'two'", "files": "d/*.yml", "forbids": "one"},
        {"id": "when-unique", "when": "read('1.yml') == 'a: one'", "files": "d/*.yml", "unique": "file.text"},
        {"id": "typed", "files": "d/*.yml", "assert": "facts.parts | selectattr('test') | list"},
        {"id": "no-two", "files": "*.yml", "forbids": "two"},
        {"id": "not", "not": ["no-two"]},
    ]});
    all.to_string()
}

fn random_change(sandbox: &Sandbox, rng: &mut fastrand::Rng) {
    let file = format!("{}{}.yml", jumble(rng, &["", "d/", "e/"], 1..2), rng.u8(..3));
    match rng.u8(..10) {
        0 => drop(fs::remove_file(sandbox.path(&file))),
        1 => drop(
            sandbox.write("package.json", jumble(rng, &["{}", r#"{"scripts": {"test": "jest"}}"#], 1..2)),
        ),
        _ => drop(sandbox.write(&file, jumble(rng, &["a: one", "a: two", "a: six"], 1..2))),
    }
}

fn findings(ran: &Ran) -> BTreeSet<String> {
    ran.json()["findings"].as_array().unwrap().iter().map(ToString::to_string).collect()
}

#[apply(test!)]
fn it_reports_every_new_finding_of_a_full_check_and_no_other() {
    for mut rng in seeds(2) {
        let sandbox = Sandbox::new();
        sandbox.config(&rules()).write("package.json", "{}");
        (0..25).for_each(|_| random_change(&sandbox, &mut rng));
        let check = |more: &[&str]| findings(&sandbox.run(&[&["check", "--format", "json"], more].concat()));
        let mut before = check(&[]);
        for _ in 0..20 {
            sandbox.sh("git init -q; git add -A; git commit -qm step --allow-empty").expect(0);
            (0..rng.u8(1..3)).for_each(|_| random_change(&sandbox, &mut rng));
            let (full, changed) = (check(&[]), check(&["--changed"]));
            assert_eq!(&(&full - &before) - &changed, BTreeSet::new(), "these were missed");
            assert_eq!(&changed - &full, BTreeSet::new(), "these were made up");
            before = full;
        }
    }
}

/// The lines of a trace of the files that a check opens.
fn opened(sandbox: &Sandbox, arguments: &str) -> String {
    sandbox.sh(&format!("strace -f -b execve -e trace=openat,openat2,open -o ~/trace overseer check {arguments} || test $? = 1")).expect(0);
    sandbox.read("~/trace")
}

#[apply(test!)]
fn it_opens_no_file_for_a_rule_or_fact_that_the_change_cannot_affect() {
    let sandbox = Sandbox::new();
    sandbox
        .config(&rules())
        .write("d/still.yml", "a: one")
        .write("edited.txt", "")
        .write("0.yml", "a: six")
        .commit();
    sandbox.write("edited.txt", "more");
    assert!(opened(&sandbox, "--only unique,collected,few,derived").contains("still.yml"));
    assert!(!opened(&sandbox, "--only unique,collected,few,derived --changed").contains("still.yml"));
}

#[apply(test!)]
fn checks_members_and_functions_share_one_opening_of_a_file() {
    let rules = [
        json!({"id": "contains", "files": "*.txt", "contains": "word"}),
        json!({"id": "text", "files": "*.txt", "assert": "'word' in file.text"}),
        json!({"id": "read", "files": "*.txt", "assert": "'word' in read(path)"}),
        json!({"id": "sha256", "files": "*.txt", "assert": "file.sha256 == 'word' | sha256"}),
        json!({"id": "named", "assert": "read('named.txt') == 'word'"}),
    ];
    for first in 0..rules.len() {
        let sandbox = Sandbox::new();
        let rules = [&rules[first..], &rules[..first]].concat();
        sandbox.config(&json!({"packs": [], "rules": rules}).to_string());
        sandbox.write("once.txt", "word").write("named.txt", "word").run(&["check"]).expect(0);
        let trace = opened(&sandbox, "");
        assert_eq!((trace.matches("once.txt").count(), trace.matches("named.txt").count()), (1, 1));
    }
}
