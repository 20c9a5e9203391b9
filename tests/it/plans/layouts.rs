//! Reads each plan of `tests/cases/plans/layouts.yml`, however it is saved, and adopts it.

use overseer::internals::text::{self, Encoded};
use rayon::prelude::*;
use serde::Deserialize;

use crate::support::Sandbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    name: String,
    pub plan: String,
    phases: Vec<String>,
    #[serde(default)]
    notes: Vec<String>,
}

pub fn all() -> Vec<Layout> {
    serde_yaml::from_str(include_str!("../../cases/plans/layouts.yml")).unwrap()
}

/// Whether every line of `old` is still there, in order.
pub fn keeps_lines(old: &str, new: &str) -> bool {
    let mut lines = new.lines();
    old.lines().all(|line| lines.any(|other| other == line))
}

fn reading(sandbox: &Sandbox) -> (Vec<String>, String) {
    let status = sandbox.run(&["status", "--format", "json"]).json();
    assert!(status["phases"].is_array() || status["code"] == "no_phases_found", "{status}");
    let describe = |phase: &serde_json::Value| {
        let words = ["label", "status", "name"].map(|key| phase[key].as_str());
        format!("{} {}", phase["id"], words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    (status["phases"].as_array().into_iter().flatten().map(describe).collect(), status["notes"].to_string())
}

table!("plans/layouts", is_read_and_reads_the_same_once_adopted);

fn is_read_and_reads_the_same_once_adopted(layout: Layout) {
    let sandbox = Sandbox::new();
    let (phases, notes) = reading(sandbox.write("PHASES.md", &layout.plan));
    assert_eq!(phases, layout.phases, "{}", layout.name);
    assert!(layout.notes.iter().all(|note| notes.contains(note)), "{}: {notes}", layout.name);

    sandbox.run(&["plan"]).expect(if phases.is_empty() { 2 } else { 0 });
    let adopted = sandbox.read("PHASES.md");
    assert!(keeps_lines(&layout.plan, &adopted), "{}:\n{adopted}", layout.name);
    assert_eq!(reading(&sandbox).0, phases, "{}:\n{adopted}", layout.name);
}

#[apply(test!)]
fn a_plan_is_read_and_edited_the_way_it_was_saved() {
    const PLAN: &str = "# Café\n\n## Phase 1: Crème\n\n- [ ] brûler\n\n## Phase 2: Thé\n\n- [ ] infuser\n";
    const WORK: &str =
        "overseer plan && overseer update tick brûler --evidence vu && overseer run && overseer advance";
    let clean = Sandbox::new();
    clean.write("PHASES.md", PLAN).sh(WORK).expect(0);
    let marks: [&[u8]; 4] = [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];
    marks.par_iter().for_each(|mark| {
        let (sandbox, encoded) = (Sandbox::new(), Encoded::of(mark));
        sandbox.write("PHASES.md", encoded.encode(PLAN.replace('\n', "\r\n").trim_end())).sh(WORK).expect(0);
        let saved = std::fs::read(sandbox.path("PHASES.md")).unwrap();
        assert_eq!(Encoded::of(&saved), encoded);
        assert_eq!(text::decode(&saved), clean.read("PHASES.md").replace('\n', "\r\n").trim_end());
        assert!(sandbox.read("PHASE-01.md").split_inclusive('\n').all(|line| line.ends_with("\r\n")));
    });
    let ran = clean.write("PHASES.md", PLAN.replace('\n', "\r")).run(&["status"]).expect(2);
    assert!(ran.stderr.contains("bare CR"), "{ran:?}");
    let ran = clean.write("PHASES.md", PLAN.replace("- [", "\u{1b}[31m- [")).run(&["status"]).expect(2);
    assert!(ran.stderr.contains("colour codes"), "{ran:?}");
}
