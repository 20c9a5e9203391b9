//! What overseer takes to be ignored, against what git does.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value;

use super::pick;
use crate::support::{Sandbox, seeds};

const FOLDERS: [&str; 6] = ["", "", "a/", "B/", "a/b/", "a/B/a/"];
const NAMES: [&str; 20] = [
    "x.pem",
    "x.key",
    "X.PEM",
    "x.{pem,key}",
    "{x}",
    "x ",
    "x\t",
    " x",
    "#x",
    "!x",
    "[x]",
    "x]",
    "x-1",
    "1",
    "é",
    "x*",
    "ab",
    "aB",
    "x",
    "^",
];
const PIECES: [&str; 36] = [
    "*",
    "*",
    "?",
    "x",
    "X",
    "a",
    "b",
    "B",
    ".pem",
    ".{pem,key}",
    "{x}",
    "[a-x]",
    "[A-Z]",
    "[!a]",
    "[^x]",
    "[]x]",
    "[x-]",
    "[X]",
    "[",
    "[[:digit:]]",
    "[[:upper:][:punct:]]",
    "[[:none:]]",
    "[[:x]",
    "[\\]]",
    "[z-a]",
    "\\#",
    "\\!",
    "\\[",
    "\\*",
    "\\ ",
    " ",
    "\t",
    "\\",
    "é",
    "??",
    "-1",
];

fn pattern(rng: &mut Rng) -> String {
    let name = if rng.bool() {
        pick(rng, &NAMES).to_owned()
    } else {
        (0..rng.usize(1..4)).map(|_| pick(rng, &PIECES)).collect()
    };
    // Releases of git differ over `**` that follows other characters of a name.
    let name = name.replace("***", "*").replace("**", "*");
    let start = pick(rng, &["", "", "", "", "/", "a/", "**/", "a/**/", "*/", "b/"]);
    let end = pick(rng, &["", "", "", "", "", "/", "/**", "/*", "  ", "\r"]);
    format!("{}{start}{name}{end}\n", pick(rng, &["", "", "", "!"]))
}

fn patterns(rng: &mut Rng) -> String {
    pick(rng, &["", "", "\u{feff}"]).to_owned()
        + &(0..rng.usize(..9)).map(|_| pattern(rng)).collect::<String>()
}

fn paths_of(report: &Value, rule: &str, field: &str) -> BTreeSet<String> {
    let findings = report["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == rule);
    findings.map(|finding| finding[field].as_str().unwrap().to_owned()).collect()
}

#[apply(test!)]
fn git_decides_what_is_listed_and_what_may_be_read() {
    let mut ignored = 0;
    for mut rng in seeds(30) {
        let sandbox = Sandbox::new();
        let mut script = format!("git init -q; git config core.ignoreCase {}", rng.bool());
        script += pick(
            &mut rng,
            &[
                "",
                "; git config core.excludesFile '~/own'",
                "; git config --global core.excludesFile ../../own",
            ],
        );
        sandbox.sh(&script).expect(0);
        for file in [
            ".gitignore",
            "a/.gitignore",
            "a/b/.gitignore",
            ".git/info/exclude",
            "~/own",
            "~/.config/git/ignore",
        ] {
            sandbox.write(file, patterns(&mut rng));
        }
        let files: BTreeSet<String> =
            (0..60).map(|_| format!("{}{}", pick(&mut rng, &FOLDERS), pick(&mut rng, &NAMES))).collect();
        for file in &files {
            sandbox.write(file, "{}");
        }
        // A schema is opened by its path, with no listing.
        let asked = rng.choose_multiple(&files, 8);
        let mut rules = vec![serde_json::json!({"id": "listed", "files": "**", "exists": false})];
        rules.extend(asked.iter().enumerate().map(|(index, file)| serde_json::json!({"id": format!("read{index}"), "files": "none", "schema": file})));
        sandbox.config(&serde_json::json!({"packs": [], "rules": rules}).to_string());

        let by_git = sandbox.sh("git ls-files -z --others --exclude-standard").expect(0).stdout;
        let expected: BTreeSet<String> = by_git.split_terminator('\0').map(str::to_owned).collect();
        let report = sandbox.run(&["check", "--format=json"]).json();
        let listed = paths_of(&report, "listed", "path");
        let context = || {
            sandbox.sh("cat .git/config; tail -n +1 .gitignore a/{,b/}.gitignore .git/info/exclude ~/own ~/.config/git/ignore").stdout
        };
        assert!(listed == expected, "{:?} differ under\n{}", &listed ^ &expected, context());
        for (index, file) in asked.into_iter().enumerate() {
            let refusals = paths_of(&report, &format!("read{index}"), "message");
            let is_refused = refusals.iter().any(|message| message.contains("is ignored by git"));
            assert!(is_refused != expected.contains(file), "{file:?} {refusals:?} under\n{}", context());
        }
        ignored += files.difference(&expected).count();
    }
    assert!(ignored > 150, "{ignored}");
}
