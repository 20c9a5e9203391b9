//! Random edits to a generated file and to its template, merged by overseer and by git.

use crate::support::{Sandbox, seeds};

fn edited(rng: &mut fastrand::Rng, base: &[String], author: &str) -> String {
    let change = |(number, line): (usize, &String)| match rng.u8(..24) {
        0 => String::new(),
        1 => format!("{author} {number}\n"),
        2 => format!("{line}{author} {number}\n"),
        _ => line.clone(),
    };
    base.iter().enumerate().map(change).collect()
}

#[apply(test!)]
fn no_edit_is_lost_and_a_merge_is_the_one_that_git_makes() {
    let base: Vec<String> = (0..24).map(|number| format!("line {number}\n")).collect();
    let (template, mut statuses) = (".overseer/templates/t.j2", std::collections::BTreeSet::new());
    for mut rng in seeds(16) {
        let sandbox = Sandbox::new();
        sandbox.config("{packs: [], rules: [{id: made, files: out, exists: true, fix: t}]}");
        sandbox.write(template, base.concat()).write("base", base.concat()).run(&["fix"]).expect(0);
        let ours = edited(&mut rng, &base, "ours");
        sandbox.write("out", &ours).write(template, edited(&mut rng, &base, "theirs"));
        let by_git = sandbox.sh(&format!("git merge-file --stdout out base {template}"));
        let status = sandbox.run(&["regenerate", "--format=json"]).json()["files"][0]["status"].to_string();
        let merged = sandbox.read("out");
        if status == r#""conflict""# {
            assert_eq!((&merged, by_git.code == 0), (&ours, false));
        } else if by_git.code == 0 {
            assert_eq!(merged, by_git.stdout);
        }
        let mut added = ours.lines().filter(|line| line.starts_with("ours"));
        assert!(added.all(|line| merged.lines().any(|kept| kept == line)), "{ours}\nbecame\n{merged}");
        statuses.insert(status);
    }
    assert!(statuses.contains(r#""merged""#) && statuses.contains(r#""conflict""#), "{statuses:?}");
}
