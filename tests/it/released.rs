//! What released versions stored opens whole, and work goes on from it. `tests/released` holds samples.

use serde_json::{Value, json};

use crate::support::Sandbox;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/9e96b87");
const LEDGER: &str = ".overseer/phases.lock";
const LAYER: &str = ".overseer/sentinel.yml";

/// A sample project, committed.
fn project(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.sh(&format!("cp -R '{SAMPLES}/{name}/.' .")).expect(0);
    sandbox.commit();
    sandbox
}

fn ledger(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read(LEDGER)).unwrap()
}

fn findings(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.sh(&format!("overseer check --trust --strict --format json {arguments}")).json();
    let findings = report["findings"].as_array().unwrap_or_else(|| panic!("{report}"));
    assert_eq!(report["ok"], findings.is_empty(), "{report}");
    findings.iter().map(|finding| format!("{} {}", finding["severity"], finding["message"])).collect()
}

#[track_caller]
fn assert_silent(sandbox: &Sandbox) {
    for arguments in ["", "--base HEAD"] {
        assert_eq!(findings(sandbox, arguments), [""; 0], "check {arguments}");
    }
}

#[apply(test!)]
fn every_project_checks_silently_and_reading_it_writes_nothing() {
    for name in ["loaf", "kiln", "adopted", "adopted-and-waived"] {
        let sandbox = project(name);
        assert_silent(&sandbox);
        let reads = "overseer status; overseer status --phase 1; overseer run --dry-run; overseer infer; overseer context";
        assert_eq!(
            sandbox.sh(&format!("({reads}) >&2; git status --porcelain")).expect(0).stdout,
            "",
            "{name}"
        );
    }
}

#[apply(test!)]
fn receipts_evidence_and_amendments_are_shown_as_they_were_stored() {
    let sandbox = project("loaf");
    let phase = sandbox.run(&["status", "--phase=1", "--format=json"]).expect(0).json();
    assert_eq!(phase["receipt"], ledger(&sandbox)["phases"]["1"]["receipt"]);
    assert_eq!(phase["items"][0]["evidence"], "She said yes");
    assert_eq!(phase["items"][1]["reason"], "It is raining");
    assert_eq!(phase["items"][6]["measures"], json!({"passed": 1, "failed": 0, "skipped": 0}));
    assert_eq!(phase["amendments"][0], ledger(&sandbox)["amendments"][1]);
}

#[apply(test!)]
fn the_first_write_migrates_every_record() {
    let sandbox = project("kiln");
    let old = ledger(&sandbox);
    let shown =
        || sandbox.sh("for n in 1 3; do overseer status --phase $n --format json; done").expect(0).stdout;
    let before = shown();
    sandbox.sh("overseer update add_item 'Let it cool'").expect(0);
    let new = ledger(&sandbox);
    assert_eq!((&old["version"], &new["version"], &new["project"]), (&json!(1), &json!(2), &old["project"]));
    assert_eq!(shown(), before);
    assert_silent(&sandbox);

    let without_rules = |ledger: &Value| {
        let mut pin = ledger["phases"]["1"].clone();
        for rule in pin["items"].as_array_mut().unwrap().iter_mut().filter_map(|item| item.get_mut("rules")) {
            *rule = rule[0]["rule"].clone();
        }
        pin
    };
    assert_eq!(without_rules(&new), without_rules(&old));
    assert!(!sandbox.read(LEDGER).contains("digest"));
    let field = |ledger: &Value, at: &str| -> Vec<Value> {
        ledger["amendments"].as_array().unwrap().iter().map(|one| one.pointer(at).unwrap().clone()).collect()
    };
    for at in ["/at", "/phase", "/reason"] {
        assert_eq!(field(&new, at), field(&old, at));
    }
    let kinds = "phase_removed rule_changed rule_unbound attesting_allowed item_removed item_waived item_edited \
                 item_edited reopened item_waived dependency_dropped item_waived";
    assert_eq!(field(&new, "/change/kind"), kinds.split(' ').collect::<Vec<_>>());
    let listed = sandbox.sh("for n in 1 2 3; do overseer status --phase $n; done").expect(0).stdout;
    for change in field(&old, "/change").iter().skip(1) {
        assert!(listed.contains(change.as_str().unwrap()), "{change} is not in {listed}");
    }
}

#[apply(test!)]
fn a_redefinition_is_caught_before_and_after_the_migration() {
    let edits = [
        ("loaf", "s/node --test/node --version/", "tests/pass"),
        ("loaf", "s/contains: .*/contains: e/", "on-the-menu"),
        ("kiln", "s/GUIDE.md/.\\/GUIDE.md/", "readme/quickstart"),
        ("kiln", "s/prefix: kiln/prefix: k/", "prefixed"),
        ("kiln", "s/1260/1300/", "glazed"),
        ("kiln", "s/cobwebs/spiders/", "tidy"),
        ("kiln", "s/samples/examples/", "secrets/none"),
        ("kiln", "s/drafts/notes/", "secrets/none"),
        ("kiln", "s/^rules:/&\\n  - {id: readme\\/quickstart, assert: \"true\"}/", "readme/quickstart"),
    ];
    for (name, edit, rule) in edits {
        for migration in ["true", "overseer update add_item More"] {
            let sandbox = project(name);
            sandbox.sh(&format!("{migration}; sed -i '{edit}' {LAYER}")).expect(0);
            let found = findings(&sandbox, "");
            let is_it = |finding: &String| {
                finding.starts_with("\"error\"") && finding.contains(&format!("changed the rule `{rule}`"))
            };
            assert!(found.iter().any(is_it), "{edit} after `{migration}`: {found:?}");
        }
    }
}

#[apply(test!)]
fn a_change_to_the_layer_that_no_pinned_rule_rests_on_is_silent() {
    let sandbox = project("kiln");
    let edit = "s/^facts:/&\\n  cones: {data: [6]}/; s/prefix: kiln/&, colour: red/; s/id: tidy,/& message: sweep up,/";
    sandbox.sh(&format!("sed -i '{edit}' {LAYER}")).expect(0);
    assert_eq!(findings(&sandbox, ""), [""; 0]);
}

#[apply(test!)]
fn a_redefinition_outlasts_the_migration_until_it_is_undone_or_amended() {
    let sandbox = project("kiln");
    sandbox.sh(&format!("sed -i s/1260/1300/ {LAYER}; overseer update add_item More")).expect(0);
    assert_eq!((&ledger(&sandbox)["version"], findings(&sandbox, "").len()), (&json!(2), 1));
    sandbox.sh(&format!("git checkout -q {LAYER}")).expect(0);
    assert_silent(&sandbox);
    sandbox
        .sh(&format!("sed -i s/1260/1300/ {LAYER}; overseer update amend --phase 1 --reason hotter"))
        .expect(0);
    assert_eq!(findings(&sandbox, ""), [""; 0]);
}

#[apply(test!)]
fn the_loop_goes_on() {
    let sandbox = project("loaf");
    let refused = sandbox.run(&["advance", "--trust", "--format=json"]).expect(1).json();
    assert_eq!(refused["missing_total"], 3, "{refused}");
    let work = "echo spelt >> docs/menu.md; echo 'Left at the mill.' > docs/route.md; overseer update tick 'Plan the'
        overseer run --trust; overseer advance --trust; overseer update tick town; overseer advance --trust";
    assert!(sandbox.sh(work).expect(0).stdout.contains("Every phase is locked"));
    assert_silent(&sandbox);
    sandbox.write("docs/menu.md", "spelt\n");
    assert!(findings(&sandbox, "")[0].contains("phase 1 (Ordering) is locked, but `The menu lists rye`"));

    // One waiver stood for both of the sub-tasks that have the same words.
    project("kiln")
        .sh("overseer update tick Mug; overseer update tick Bowl; overseer advance; overseer check")
        .expect(0);
}

#[apply(test!)]
fn phases_that_were_adopted_as_done_stay_so_and_no_other_joins_them() {
    for name in ["adopted", "adopted-and-waived"] {
        let sandbox = project(name);
        sandbox.sh("overseer update tick Grind; overseer advance").expect(0);
        assert_eq!(ledger(&sandbox)["adopted"], json!([1, 2]), "{name}");
        assert_silent(&sandbox);
        sandbox.sh("sed -i 's/status: current/status: locked/' PHASES.md").expect(0);
        assert!(findings(&sandbox, "")[0].contains("phase 4 (Bread) was marked as locked by hand"), "{name}");
    }
}

#[apply(test!)]
fn the_baseline_and_the_record_of_generated_files_still_count() {
    let sandbox = project("loaf");
    assert_eq!(
        sandbox.run(&["check", "--trust", "--format=json"]).expect(0).json()["exempted"]["baselined"],
        1
    );
    let generated =
        || serde_json::from_str::<Value>(&sandbox.read(".overseer/generated.json")).unwrap()["files"].clone();
    let before = generated();
    sandbox.sh("overseer update add_item docs/van.md --list deliverables; overseer run").expect(0);
    let after = generated();
    assert!(after.get("docs/van.md").is_some(), "{after}");
    assert!(before.as_object().unwrap().iter().all(|(path, digest)| after[path] == *digest), "{after}");
}

#[apply(test!)]
fn a_generated_file_that_was_edited_takes_in_its_templates_changes() {
    let sandbox = project("loaf");
    let generated = sandbox.read(".gitignore");
    sandbox.write(".gitignore", format!("ours\n{generated}"));
    sandbox.write(".overseer/templates/stack/ignore.j2", format!("{generated}theirs\n"));
    sandbox.sh("overseer regenerate --file .gitignore").expect(0);
    assert_eq!(sandbox.read(".gitignore"), format!("ours\n{generated}theirs\n"));
    let record: Value = serde_json::from_str(&sandbox.read(".overseer/generated.json")).unwrap();
    assert_eq!((&record["version"], record["files"].as_object().unwrap().len()), (&2.into(), 4));
}

#[apply(test!)]
fn the_learning_database_and_its_export_open_whole() {
    let export: Value =
        serde_json::from_slice(&std::fs::read(format!("{SAMPLES}/learning-export.json")).unwrap()).unwrap();
    let database = format!(
        "mkdir -p \"$XDG_DATA_HOME/overseer\"; cp '{SAMPLES}/learning.db' \"$XDG_DATA_HOME/overseer\""
    );
    for restore in [database, format!("overseer learning import '{SAMPLES}/learning-export.json'")] {
        let sandbox = Sandbox::new();
        sandbox.sh(&restore).expect(0);
        let exported = || sandbox.run(&["learning", "export"]).expect(0).json();
        assert_eq!(exported()["entries"], export["entries"], "{restore}");
        sandbox.sh("overseer learning review 1 good; overseer learning add Next -d More -q Why").expect(0);
        assert_eq!(exported()["entries"][0]["reviews"].as_array().unwrap().len(), 2);
    }
}
