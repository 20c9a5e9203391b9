//! `check --staged` against a check of what git then commits.

use super::pick;
use crate::support::{Sandbox, seeds};

const RULES: &str = r#"
packs: []
rules:
  - {id: text, files: "**", forbids: bad}
  - {id: about, files: "**", assert: false, message: "{{ [file.kind, file.size, file.executable, file.target, file.sha256] }}"}
  - {id: dirs, dirs: "**", exists: false}
  - {id: others, assert: false, message: "{{ [read('a'), read('d/b'), exists('c'), exists('d'), glob('d/**')] }}"}
"#;

const FILES: [&str; 5] = ["a", "c", "d/b", "d/e/f", ".overseer/rules/own.yml"];
const EDITS: [&str; 12] = [
    "put bad",
    "put good",
    "put \"bad $RANDOM\"",
    "rm -f $F",
    "chmod +x $F",
    "[[ $F = .* ]] || ln -sf \"$(realpath -m --relative-to=$(dirname $F) d/b)\" $F",
    "git add -A",
    "git add $F",
    "git add --intent-to-add $F",
    "git rm -qf --cached $F",
    "git commit -qm more",
    "git update-index --assume-unchanged $F",
];
const PUT: &str = r#"put() {
    mkdir -p $(dirname $F); rm -f $F
    if [[ $F = .* ]]; then echo "rules: [{id: own, assert: false, message: '$1'}]"; else echo "$1"; fi > $F
}; RANDOM=1"#;

#[apply(test!)]
fn the_index_is_judged_as_its_commit_is() {
    for mut rng in seeds(15) {
        let sandbox = Sandbox::new();
        sandbox.config(RULES).write("a", "good\n").write("d/b", "good\n").commit();
        let edits = (0..25).map(|_| (pick(&mut rng, &FILES), pick(&mut rng, &EDITS)));
        let edits = edits.filter(|(file, edit)| *file != "d/b" || !edit.contains("ln -s"));
        let script: String = edits.map(|(file, edit)| format!("F={file}; {{ {edit}; }} || true\n")).collect();
        sandbox.sh(&format!("{PUT}\n{script}")).expect(0);
        let staged = sandbox.run(&["check", "--staged", "--format=json"]).expect(1).json();
        sandbox.sh("git commit -qm last --allow-empty; git clone -q . ../clone").expect(0);
        let committed = sandbox.run(&["check", "../clone", "--format=json"]).expect(1).json();
        let (staged, committed) = (&staged["findings"], &committed["findings"]);
        assert!(staged == committed, "{script}\n{staged}\n{committed}");
    }
}
