//! The walk against git's own idea of a repository's files.

use std::collections::BTreeSet;

use overseer::internals::Repo;

use super::jumble;
use crate::support::Sandbox;
use crate::support::seeds;

#[apply(test!)]
fn the_walk_lists_what_git_lists() {
    const IGNORES: &[&str] =
        &["a\n", "a/\n", "*.x\n", "!a.x\n", "/b\n", "a/b\n", "!a/\n", "**/a-b/*\n", "*\n!*/\n", "!b\r\n"];
    let mut listed = 0;
    for mut rng in seeds(25) {
        let sandbox = Sandbox::new();
        sandbox.sh("git init -q").expect(0);
        let mut tracked = Vec::new();
        for _ in 0..25 {
            // These sort differently as files and as directories.
            let dir = jumble(&mut rng, &["a/", "b/", "a-b/", "a.b/", "é/"], 0..4);
            let name = jumble(&mut rng, &["a.x", "a0", "b.x", "a b", "a-", ".gitignore"], 1..2);
            sandbox.write(&format!("{dir}{name}"), jumble(&mut rng, IGNORES, 0..3));
            tracked.extend(rng.bool().then(|| format!("{dir}{name}")));
        }
        assert!(sandbox.program("git").args(["add", "-f", "--"]).args(&tracked).status().unwrap().success());
        let by_git = sandbox.sh("git ls-files -z --cached --others --exclude-standard").expect(0).stdout;
        let expected: BTreeSet<&str> = by_git.split_terminator('\0').collect();
        let listing = Repo::open(&sandbox.repo).unwrap().list(&|_| true).unwrap();
        let found: Vec<&str> =
            listing.entries.iter().filter(|entry| !entry.is_dir()).map(|entry| &*entry.path).collect();
        assert_eq!(found, Vec::from_iter(expected));
        assert!(
            listing
                .entries
                .iter()
                .enumerate()
                .all(|(index, entry)| listing.position(&entry.path) == Some(index))
        );
        listed += found.len();
    }
    assert!(listed > 200, "{listed}");
}
