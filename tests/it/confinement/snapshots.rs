//! A snapshot of the work tree, against the tree that git makes of it.

use std::collections::HashMap;

use overseer::internals::Repo;

use super::pick;
use crate::support::{Sandbox, seeds};

const FILES: [&str; 7] = ["a", "d/b", "c.bat", "ignored", "$'new\\nline'", "$'caf\\351'", "record"];
const EDITS: [&str; 10] = [
    "rm -f $F; echo one > $F",
    "rm -f $F; echo two > $F",
    "rm -f $F; printf 'one\\r\\n' > $F",
    "rm -f $F",
    "chmod +x $F",
    "touch -ch -d '1 hour ago' $F",
    "ln -sfn a $F",
    "git add $F",
    "git rm -q --cached $F",
    "git add -A; git commit -qm more",
];
/// Prints the id of the tree that committing everything but the record would give, then that of HEAD's.
const TREES: &str = "export GIT_INDEX_FILE=~/index; rm -f ~/index
    git add -A; git rm -qf --cached --ignore-unmatch record; git write-tree
    git read-tree HEAD; git rm -qf --cached --ignore-unmatch record; git write-tree";

#[apply(test!)]
fn digests_are_equal_just_when_the_trees_are() {
    let is_record = |path: &str| path == "record";
    for mut rng in seeds(4) {
        let sandbox = Sandbox::new();
        sandbox
            .write(".gitignore", "ignored")
            .write(".gitattributes", "*.bat text eol=crlf")
            .write("d/keep", "");
        let format = pick(&mut rng, &["sha1", "sha256"]);
        sandbox
            .sh(&format!("git init -q --object-format={format}; git add -A; git commit -qm one"))
            .expect(0);
        let repo = Repo::open(&sandbox.repo).unwrap();
        let (mut script, mut seen) = (String::new(), HashMap::new());
        for _ in 0..25 {
            let edit = format!(
                "IFS=; F={}; {{ {}; }} >&2 || true\n",
                pick(&mut rng, &FILES),
                pick(&mut rng, &EDITS)
            );
            let trees = sandbox.sh(&format!("{edit}{TREES}")).expect(0).stdout;
            let (now, at_head) = trees.trim().split_once('\n').unwrap();
            script += &edit;
            let snapshot = repo.snapshot(&is_record).unwrap();
            assert_eq!(
                repo.commit_holding(&snapshot, &is_record).unwrap().is_some(),
                now == at_head,
                "{script}"
            );
            for (tree, earlier) in &seen {
                assert_eq!(snapshot.differences(earlier).is_empty(), tree == now, "{script}");
                assert_eq!(snapshot.digest() == earlier.digest(), tree == now, "{script}");
            }
            seen.insert(now.to_owned(), snapshot);
        }
        assert!(seen.len() > 3, "{script}");
    }
}

#[apply(test!)]
fn an_edit_shows_where_git_does_not_look() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "a").write("b", "b").write("lib/c", "c");
    let take = || Repo::open(&sandbox.repo).unwrap().snapshot(&|_| false).unwrap();
    let without_git = take();
    sandbox.commit();
    assert_eq!(take(), without_git);
    let hide = "git update-index --assume-unchanged a; git update-index --skip-worktree b
        git rm -rq --cached lib; (cd lib; git init -q; git add -A; git commit -qm one); git add lib";
    sandbox.sh(hide).expect(0);
    let before = take();
    sandbox.write("a", "x").write("b", "x").write("lib/c", "x");
    assert_eq!(take().differences(&before), ["a", "b", "lib"]);
}
