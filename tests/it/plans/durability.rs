//! Races, kills and failing writes leave a plan as it was or as it should be.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::support::Sandbox;

const PLAN: &str = "## Phase 1: One\nDeliverables:\n- a.txt\n\n## Phase 2: Two\nDeliverables:\n- a.txt\n- new/b.md\n\n## Phase 3: Three\n- [ ] rest\n";

fn project(preparation: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("PHASES.md", PLAN)
        .write("a.txt", "text")
        .write("README.md", "# Mine\n")
        .sh(preparation)
        .expect(0);
    sandbox
}

fn race(sandbox: &Sandbox, arguments: impl Fn(usize) -> Vec<String>) -> Vec<Value> {
    let start = |racer| {
        sandbox
            .overseer(&[])
            .args(arguments(racer))
            .arg("--format=json")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let racers: Vec<_> = (0..8).map(start).collect();
    racers
        .into_iter()
        .map(|racer| serde_json::from_slice(&racer.wait_with_output().unwrap().stdout).unwrap())
        .collect()
}

#[apply(test!)]
fn eight_advances_at_once_make_one_step() {
    let sandbox = project("overseer plan && mkdir new && echo text > new/b.md");
    let replies = race(&sandbox, |_| vec!["advance".into(), "--phase=1".into()]);
    let count = |status: &str| replies.iter().filter(|reply| reply["status"] == status).count();
    assert_eq!((count("advanced"), count("already_locked")), (1, 7), "{replies:?}");
    assert_eq!(sandbox.run(&["status", "--format=json"]).json()["current_phase"], 2);
    assert_eq!(sandbox.read("PHASE-01.md").matches("Status: locked").count(), 1);
}

#[apply(test!)]
fn eight_updates_at_once_lose_none() {
    let sandbox = project("overseer plan && overseer run");
    race(&sandbox, |racer| {
        vec!["update".into(), "add_item".into(), format!("Racer {racer}"), "--list=done_criteria".into()]
    });
    for file in ["PHASES.md", "PHASE-01.md", ".overseer/phases.lock"] {
        assert_eq!(sandbox.read(file).matches("Racer").count(), 8, "{file}");
    }
}

/// Every file but the journal's, without the lines that tell the time.
fn state(root: &Path) -> BTreeMap<String, String> {
    let files =
        glob::glob(&format!("{}/**/*", root.display())).unwrap().flatten().filter(|path| path.is_file());
    let entry = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let timeless = text.lines().filter(|line| !line.contains("at\":") && !line.starts_with("Locked on"));
        (path.strip_prefix(root).unwrap().display().to_string(), timeless.collect::<Vec<_>>().join("\n"))
    };
    files.map(entry).filter(|(path, _)| !path.starts_with(".overseer/pending")).collect()
}

#[cfg(target_os = "linux")]
mod interrupted {
    use rayon::prelude::*;

    use super::{project, state};

    /// Each command, after what it needs.
    const COMMANDS: [(&str, &str); 5] = [
        ("true", "overseer plan"),
        ("overseer plan && overseer advance", "overseer run"),
        ("overseer plan", "overseer advance --phase 1"),
        ("overseer plan && overseer run", "overseer update add_item c.txt --list deliverables"),
        (
            "echo ' ' >> a.txt; mkdir .overseer; echo 'rules: [{id: t, files: [a.txt, README.md], contains: end, fix: {append: end}}]' > .overseer/sentinel.yml",
            "overseer fix --only t",
        ),
    ];

    /// Makes the first, second, ... of these calls go wrong, until the command no longer reaches one.
    fn at_each_call(calls: &str, fault: &str) {
        COMMANDS.par_iter().for_each(|(preparation, command)| {
            let sandbox = project(&format!("{preparation} && cp -a . ../start"));
            let view = || sandbox.sh("overseer status --format json; overseer status --phase 1 --format json | grep -v locked_at").stdout;
            let old = view();
            sandbox.sh(command).expect(0);
            let (new, finished) = (view(), state(&sandbox.repo));
            for when in 1.. {
                let strace = format!("strace -f -o ../trace -e trace={calls} -e inject={calls}:{fault}:when={when}");
                let ran = sandbox.sh(&format!("find . -mindepth 1 -delete; cp -a ../start/. . && {strace} {command}"));
                assert_ne!(ran.code, 127, "these tests need strace");
                if ran.code == 0 && !sandbox.read("../trace").contains("INJECTED") {
                    assert!(when > 1, "`{command}` never calls {calls}");
                    break;
                }
                let seen = view();
                assert!(seen == old || seen == new, "`{command}` at call {when} of {calls}: {seen}");
                sandbox.sh(command).expect(0);
                assert_eq!(state(&sandbox.repo), finished, "`{command}` at call {when} of {calls}");
            }
        });
    }

    #[apply(test!)]
    fn by_a_kill() {
        for calls in ["write", "/^rename", "/^unlink"] {
            at_each_call(calls, "signal=KILL");
        }
    }

    #[apply(test!)]
    fn by_a_full_disk() {
        at_each_call("write", "error=ENOSPC");
    }
}

#[cfg(unix)]
#[apply(test!)]
fn a_read_only_file_stops_the_whole_change_and_modes_are_kept() {
    let sandbox = project("overseer plan && chmod 640 PHASES.md && chmod 444 PHASE-01.md");
    let before = state(&sandbox.repo);
    let ran = sandbox.run(&["advance"]).expect(2);
    assert!(ran.stderr.contains("PHASE-01.md"), "{ran:?}");
    assert_eq!(state(&sandbox.repo), before);
    let listed = sandbox.sh("chmod 644 PHASE-01.md && overseer advance && ls -l PHASES.md").expect(0);
    assert!(listed.stdout.contains("-rw-r-----"), "{listed:?}");
}
