use crate::support::Sandbox;

const CONFIG: &str = "
repo_dirs: [~/fleet]
packs: []
rules:
  - {id: t/readme, files: README.md, exists: true}
  - {id: t/todo, files: '*.txt', forbids: TODO, severity: warning}
";

#[apply(test!)]
fn merged_shards_equal_one_run_over_200_repositories() {
    let sandbox = Sandbox::new();
    sandbox.config(CONFIG);
    let mut rng = fastrand::Rng::with_seed(200);
    for number in 0..200 {
        let root = format!("~/fleet/team-{}/repo-{number}", rng.u8(..5));
        let write = |name: &str, text: &str| _ = sandbox.write(&format!("{root}/{name}"), text);
        write(".git/HEAD", "ref: refs/heads/main\n");
        write(".git/objects/.keep", "");
        write(".git/refs/.keep", "");
        write("notes.txt", &"TODO\n".repeat(rng.usize(..4)));
        match rng.u8(..20) {
            0 => write(".overseer/sentinel.yml", "rules: [{id: own/rule, files: Makefile, exists: true}]"),
            1 => write(".overseer/sentinel.yml", "rules: ["),
            2..14 => write("README.md", "# Title\n"),
            _ => {}
        }
    }
    let pages = |name: &str| format!("--report json=~/{name}.json --report html=~/{name}.html");
    let whole = sandbox.sh(&format!("overseer fleet {}", pages("whole"))).expect(2);
    let mut shards: Vec<String> = (1..=7).map(|index| format!("{index}.json")).collect();
    for index in 1..=7 {
        sandbox.sh(&format!("overseer fleet --shard {index}/7 --jobs {index} --format json > {index}.json"));
    }
    rng.shuffle(&mut shards);
    let merged =
        sandbox.sh(&format!("overseer fleet merge {} {}", shards.join(" "), pages("merged"))).expect(2);

    assert_eq!(merged.stdout, whole.stdout);
    for extension in ["json", "html"] {
        assert_eq!(
            sandbox.read(&format!("~/merged.{extension}")),
            sandbox.read(&format!("~/whole.{extension}"))
        );
    }
    let fleet: serde_json::Value = serde_json::from_str(&sandbox.read("~/whole.json")).unwrap();
    let totals = ["pass", "fail", "error"].map(|status| fleet["summary"][status].as_u64().unwrap());
    assert!(totals.iter().sum::<u64>() == 200 && !totals.contains(&0), "{totals:?}");
    assert!(whole.stdout.contains("own/rule"));
}
