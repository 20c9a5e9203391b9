//! Seeded random plans and operations.

use overseer::internals::plan::{self, OpenPlan, PhaseId, PlanEdit};
use overseer::internals::{ChangeSet, Repo, RepoPath};
use overseer::internals::{Config, Layers, Options};

use serde_json::{Value, json};

use super::layouts::{self, keeps_lines};
use crate::support::{Mcp, Sandbox, seeds};

const PIECES: [&str; 30] = [
    "#", "## ", "Phase ", "1", "2.5", ":", " — ", "✅", "(", ")", "**", "- ", "[ ]", "[x]", "|", "---",
    "```", "`", "<!--", "-->", "\n", "\n\n", "\r\n", "\t", "  ", "> ", "Status: ", "done", "é", "阶段",
];

/// Lines of the known layouts, shuffled together and damaged.
fn random_plan(random: &mut fastrand::Rng, layouts: &[layouts::Layout]) -> String {
    let mut plan = layouts[random.usize(..layouts.len())].plan.clone();
    for _ in 0..random.usize(..6) {
        let at = plan.floor_char_boundary(random.usize(..=plan.len()));
        let line_start = plan[..at].rfind('\n').map_or(0, |end| end + 1);
        let other: Vec<&str> = layouts[random.usize(..layouts.len())].plan.split_inclusive('\n').collect();
        match random.u8(..4) {
            0 => plan.insert_str(at, PIECES[random.usize(..PIECES.len())]),
            1 => plan.replace_range(at..plan.floor_char_boundary(at + random.usize(..20)), ""),
            _ => plan.insert_str(line_start, other[random.usize(..other.len())]),
        }
    }
    plan
}

fn outline(files: &dyn OpenPlan) -> Vec<(PhaseId, String, bool)> {
    files.plan().phases.iter().map(|phase| (phase.id, phase.name.clone(), phase.is_locked())).collect()
}

#[apply(test!)]
fn normalising_loses_no_text_changes_no_progress_and_is_done_after_once() {
    let sandbox = Sandbox::new();
    let user_file = sandbox.write("~/empty.yml", "{}").path("~/empty.yml");
    let config =
        Config::load(Layers::read(Options { user_file: Some(&user_file), ..Options::default() }).unwrap())
            .unwrap();
    let (empty, path, layouts) =
        (Repo::open(&sandbox.repo).unwrap(), RepoPath::new("PHASES.md").unwrap(), layouts::all());
    let rounds = crate::support::rounds(400);
    let mut adopted = 0;
    for seed in 0..rounds {
        let (plan, mut written) =
            (random_plan(&mut fastrand::Rng::with_seed(seed), &layouts), ChangeSet::default());
        written.write(&empty, &path, plan.as_str()).unwrap();
        let repo = empty.after(&written);
        let Ok(Some(mut files)) = plan::PlanCatalog::new(&repo, &config).native(plan::PlanSearch::Any) else {
            continue;
        };
        let before = outline(&*files);
        if files.edit(PlanEdit::Adopt).is_err() {
            continue;
        }
        adopted += 1;
        let repo = repo.after(&files.changes().unwrap());
        let text = &repo.read_text(&path).unwrap().unwrap().0;
        let context = format!("seed {seed}:\n{plan}\n=====\n{text}");
        let prose: String = plan
            .split_inclusive('\n')
            .filter(|line| !line.contains("status") && !line.contains("id"))
            .collect();
        assert!(keeps_lines(&prose, text), "{context}");
        assert!(before.iter().all(|phase| outline(&*files).contains(phase)), "{context}");

        let mut again =
            plan::PlanCatalog::new(&repo, &config).native(plan::PlanSearch::Any).unwrap().unwrap();
        again.edit(PlanEdit::Adopt).unwrap();
        assert_eq!(again.changes().unwrap().diff(), "", "{context}");
    }
    assert!(adopted * 2 > rounds, "only {adopted} plans were adopted");
}

fn random_operation(random: &mut fastrand::Rng, number: usize) -> Value {
    let (phase_id, position) = (random.u32(1..=5), random.usize(1..=5));
    let item = ["Mug", "Mug > Glaze", "Bowl > Glaze", "Sweep", "a.txt"][random.usize(..5)];
    let list = ["tasks", "deliverables", "done_criteria"][random.usize(..3)];
    match random.u8(..11) {
        0 => json!({"op": "add_phase", "name": format!("New {number}"), "position": position}),
        1 | 2 => {
            json!({"op": "add_item", "phase_id": phase_id, "item": format!("Item {number}"), "list": list})
        }
        3 | 4 => json!({"op": "tick", "phase_id": phase_id, "item": item, "evidence": "é".repeat(number)}),
        5 => json!({"op": "untick", "phase_id": phase_id, "item": item}),
        6 => json!({"op": "move_item", "phase_id": phase_id, "item": item, "position": position}),
        7 => json!({"op": "remove_item", "phase_id": phase_id, "item": item}),
        8 => json!({"op": "edit_phase", "phase_id": phase_id, "name": format!("Renamed {number}")}),
        9 if number > 15 => json!({"op": "remove_phase", "phase_id": phase_id}),
        _ => json!({"op": "move_phase", "phase_id": phase_id, "position": position}),
    }
}

/// A batch reads only the sections that it edits again, and single calls read the whole plan.
#[apply(test!)]
fn a_batch_does_what_its_operations_do_one_by_one() {
    const BODY: &str =
        "- [ ] Mug\n  - [ ] Glaze\n- [ ] Bowl\n  - [ ] Glaze\n- [ ] Sweep\n\nDeliverables:\n- a.txt\n";
    for mut random in seeds(4) {
        let sandbox = Sandbox::new();
        let plan: String = (1..=4).map(|id| format!("## Phase {id}: Part\n{BODY}\n")).collect();
        let plan = (plan + "## Notes\n").replace('\n', if random.bool() { "\r\n" } else { "\n" });
        sandbox.write("single/PHASES.md", plan).sh("overseer plan single && cp -R single batch").expect(0);
        let mcp = Mcp::start(&sandbox);
        let update = |folder: &str, operations: &[Value]| json!({"repo_root": sandbox.path(folder), "operations": operations});
        let mut accepted = Vec::new();
        for operation in (1..=30).map(|number| random_operation(&mut random, number)) {
            if mcp.try_call("update_phases", update("single", std::slice::from_ref(&operation))).is_ok() {
                accepted.push(operation);
            }
        }
        assert!(accepted.len() > 10, "{accepted:?}");
        mcp.call("update_phases", update("batch", &accepted));
        let compared = sandbox.sh("diff -ru -x .overseer single batch");
        assert_eq!(compared.code, 0, "{}\n{}", json!(accepted), compared.stdout);
    }
}
