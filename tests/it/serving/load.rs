//! Many clients at once. `benches/load.py` runs longer, and measures memory too.

use std::sync::Barrier;

use serde_json::json;

use super::wire::{LAST_HANDSHAKE, STATELESS, Served, Wire};
use super::{PLAN, planned};

const CLIENTS: usize = 50;
const REPOSITORIES: usize = 10;

fn visit(mut wire: Wire, number: usize) {
    let (repo_root, item) = (format!("repo{}", number % REPOSITORIES), format!("Task of client {number:02}"));
    let calls = [
        ("update_phases", json!({"operations": [{"op": "add_item", "item": item}]})),
        ("status", json!({})),
        ("run_phase", json!({"aggression_level": "conservative"})),
        ("check_compliance", json!({})),
        ("update_phases", json!({"operations": [{"op": "tick", "item": item, "evidence": "Done"}]})),
        ("advance_phase", json!({})),
    ];
    for (tool, mut arguments) in calls {
        arguments["repo_root"] = json!(repo_root);
        wire.call(tool, arguments).unwrap_or_else(|error| panic!("{tool}: {error}"));
    }
}

#[apply(test!)]
fn fifty_clients_on_ten_repositories_lose_no_update() {
    let sandbox = planned();
    for repository in 0..REPOSITORIES {
        sandbox.write(&format!("~/dev/repo{repository}/PHASES.md"), PLAN);
        sandbox.write(&format!("~/dev/repo{repository}/PHASE-01.md"), sandbox.read("PHASE-01.md"));
    }
    let (served, together) = (&Served::start(&sandbox, &[]), &Barrier::new(CLIENTS));
    std::thread::scope(|threads| {
        for number in 0..CLIENTS {
            let wire = [Wire::http, Wire::socket][number % 3 / 2](
                served,
                [LAST_HANDSHAKE, STATELESS][number % 7 % 2],
            );
            threads.spawn(move || {
                together.wait();
                visit(wire, number);
            });
        }
    });
    let mut wire = Wire::http(served, STATELESS);
    for repository in 0..REPOSITORIES {
        let root = json!({"repo_root": format!("repo{repository}")});
        let progress = wire.call("status", root.clone()).unwrap()["progress"].take();
        assert_eq!(progress["attested"], CLIENTS / REPOSITORIES, "{progress}");
        sandbox.write(&format!("~/dev/repo{repository}/NOTES.md"), "2024-05-01\n");
        assert_eq!(wire.call("advance_phase", root).unwrap()["status"], "completed");
    }
}
