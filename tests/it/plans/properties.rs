//! Seeded random plans. `ROUNDS=100000` makes a fuzzing run of these.

use overseer::config::{Config, Layers, Options};
use overseer::gate::Project;
use overseer::repo::{ChangeSet, Repo, RepoPath};

use super::layouts::{self, keeps_lines};
use crate::support::Sandbox;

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

fn outline(project: &Project) -> Vec<(overseer::plan::PhaseId, String, bool)> {
    project.plan.phases.iter().map(|phase| (phase.id, phase.name.clone(), phase.is_locked())).collect()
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
        let Ok(mut project) = Project::open(&repo, &config) else { continue };
        let before = outline(&project);
        if project.normalise().is_err() {
            continue;
        }
        adopted += 1;
        let text = &project.plan.source.text;
        let context = format!("seed {seed}:\n{plan}\n=====\n{text}");
        let prose: String = plan
            .split_inclusive('\n')
            .filter(|line| !line.contains("status") && !line.contains("id"))
            .collect();
        assert!(keeps_lines(&prose, text), "{context}");
        assert!(before.iter().all(|phase| outline(&project).contains(phase)), "{context}");

        let repo = repo.after(&project.changes().unwrap());
        let mut again = Project::open(&repo, &config).unwrap();
        again.normalise().unwrap();
        assert_eq!(again.changes().unwrap().diff(), "", "{context}");
    }
    assert!(adopted * 2 > rounds, "only {adopted} plans were adopted");
}
