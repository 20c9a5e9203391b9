//! Kills, full disks and races lose nothing.

use std::fs;

use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::{Ran, Sandbox};

const DATABASE: &str = "~/.local/share/overseer/learning.db";
const ADD: &[&str] = &["learning", "add", "Traits", "-d", "Shared behaviour.", "-q", "What for?"];
const REVIEW: &[&str] = &["learning", "review", "1", "easy"];
const WRITES: [&str; 4] = ["pwrite64", "fsync", "unlink", "chmod"];

fn json(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox.run(&[arguments, &["--format", "json"]].concat()).expect(0).json()
}

/// Entries, those that a search finds, reviews, and entry 1's interval.
fn state(sandbox: &Sandbox) -> Value {
    let status = json(sandbox, &["learning", "status"]);
    let found = json(sandbox, &["learning", "search", "behaviour"]);
    json!([
        status["active_entries"],
        found["total"],
        status["recent_review_count"],
        found["entries"][0]["interval_days"]
    ])
}

/// Runs a command with `fault` at the first such system call, then at the second, until it succeeds.
fn at_every_write(calls: &[&str], fault: &str, prepare: &[&[&str]], command: &[&str], states: [Value; 2]) {
    let faulted = |call: &&str| {
        for when in 1.. {
            let sandbox = Sandbox::new();
            prepare.iter().for_each(|step| drop(sandbox.run(step).expect(0)));
            let inject = format!("inject={call}:{fault}:when={when}");
            let strace = ["-f", "-o", "/dev/null", "-e", &format!("trace={call}"), "-e", &inject, "overseer"];
            let ran = Ran::of(sandbox.program("strace").args(strace).args(command));
            let after = state(&sandbox);
            if ran.code == 0 {
                assert_eq!(after, states[1], "{inject}");
                return when - 1;
            }
            assert!(
                ran.code != 2 || after == states[0] && ran.stderr.contains("nothing was changed"),
                "{inject}: {ran:?}"
            );
            assert!(states.contains(&after), "{inject} left {after}");
            if after == states[0] {
                sandbox.run(command).expect(0);
            }
        }
        0
    };
    let survived: usize = calls.par_iter().map(faulted).sum();
    println!("{survived} faults of {fault} survived in {command:?}");
    assert!(survived >= 5, "only {survived} faults were injected");
}

#[apply(test!)]
fn a_killed_review_is_recorded_wholly_or_not_at_all() {
    at_every_write(&WRITES, "signal=KILL", &[ADD], REVIEW, [json!([1, 1, 0, 1]), json!([1, 1, 1, 8])]);
}

#[apply(test!)]
fn a_killed_first_entry_leaves_a_usable_database() {
    at_every_write(&WRITES, "signal=KILL", &[], ADD, [json!([0, 0, 0, null]), json!([1, 1, 0, 1])]);
}

#[apply(test!)]
fn a_full_disk_changes_nothing() {
    at_every_write(&["pwrite64"], "error=ENOSPC", &[ADD], REVIEW, [json!([1, 1, 0, 1]), json!([1, 1, 1, 8])]);
}

#[apply(test!)]
fn a_read_only_database_can_be_read_but_not_changed() {
    let sandbox = Sandbox::new();
    sandbox.run(ADD).expect(0);
    // Root ignores file modes unless it gives up that right.
    let as_user = |command: &str| {
        let unprivileged = "$([ $(id -u) = 0 ] && echo setpriv --bounding-set=-dac_override)";
        sandbox.sh(&format!("chmod 400 {DATABASE}; {unprivileged} overseer learning {command} --format json"))
    };
    assert_eq!(as_user("get 1").expect(0).json()["entry"]["topic"], "Traits");
    let refused = as_user("review 1 good").expect(2).json();
    assert!(
        refused["code"] == "learning_review_failed" && refused.to_string().contains("writable"),
        "{refused}"
    );
}

#[apply(test!)]
fn eight_racing_processes_lose_no_update() {
    let sandbox = Sandbox::new();
    let script = |n: usize| {
        format!(
            "overseer learning add Contested -d d -q q --format json > contested-{n}.json || test $? = 2
             for round in 1 2 3; do
                 overseer learning add \"Own {n} $round\" -d d -q q && overseer learning review 1 good -n {n}-$round || exit 1
             done"
        )
    };
    std::thread::scope(|scope| {
        (0..8).map(script).for_each(|script| drop(scope.spawn(|| sandbox.sh(&{ script }).expect(0))))
    });
    let losers = (0..8).filter(|n| sandbox.read(&format!("contested-{n}.json")).contains("duplicate_topic"));
    assert_eq!(losers.count(), 7);
    assert_eq!(json(&sandbox, &["learning", "status"])["active_entries"], 25);
    let reviews =
        json(&sandbox, &["learning", "get", "1", "--limit", "99"])["reviews"].as_array().unwrap().clone();
    assert_eq!(reviews.len(), 24);
    assert!(reviews.windows(2).all(|pair| pair[0]["previous_due_at"] == pair[1]["next_due_at"]));
}

#[apply(test!)]
fn a_newer_foreign_or_broken_database_is_refused_and_left_alone() {
    let with_sql = |sql: &'static str| {
        move |path: &std::path::Path| rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap()
    };
    type Damage<'a> = &'a dyn Fn(&std::path::Path);
    let cases: [(Damage, &str); 3] = [
        (&with_sql("PRAGMA user_version = 2"), "upgrade overseer"),
        (&with_sql("PRAGMA application_id = 0; PRAGMA user_version = 0"), "another program"),
        (&|path| fs::write(path, "these are my notes\n".repeat(50)).unwrap(), "not a database"),
    ];
    for (spoil, said) in cases {
        let sandbox = Sandbox::new();
        sandbox.run(ADD).expect(0);
        spoil(&sandbox.path(DATABASE));
        let before = fs::read(sandbox.path(DATABASE)).unwrap();
        for command in [REVIEW, &["learning", "due"]] {
            let error = sandbox.run(&[command, &["--format", "json"]].concat()).expect(2).json();
            assert!(
                error["code"] == "learning_service_unavailable" && error.to_string().contains(said),
                "{error}"
            );
        }
        assert_eq!(fs::read(sandbox.path(DATABASE)).unwrap(), before);
    }
}
