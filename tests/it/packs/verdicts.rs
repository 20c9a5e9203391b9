//! Tables of small files that a pack must report, and of similar ones that it must leave alone.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::support::{Sandbox, seeds};

table!("packs/actions", is_judged_rightly);
table!("packs/conflicts", is_judged_rightly);
table!("packs/docker", is_judged_rightly);
table!("packs/links", is_judged_rightly);
table!("packs/secrets", is_judged_rightly);
table!("packs/stacks", is_judged_rightly);

/// Stands for a made-up key, so that the tables hold nothing that a scanner takes for a leak.
const KEY_MARK: &str = "‹key›";
const KEY: [&str; 3] = ["Hq4vT8nB", "2xRw7kLm", "3Zc9sYd5"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Samples {
    #[serde(rename = "name")]
    _name: String,
    /// The packs or rules to run.
    only: Vec<String>,
    /// Each of these files gets exactly one finding.
    #[serde(default)]
    found: BTreeMap<String, String>,
    #[serde(default)]
    silent: BTreeMap<String, String>,
}

fn reported_paths(sandbox: &Sandbox, only: &[String]) -> Vec<String> {
    let selection = only.iter().flat_map(|name| ["--only", name]);
    let report =
        sandbox.run(&["check", "--format", "json"].into_iter().chain(selection).collect::<Vec<_>>()).json();
    assert!(!report.to_string().contains(KEY[1]), "a secret is quoted: {report}");
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.iter().all(|finding| finding["unchecked"] != true), "{findings:#?}");
    let mut paths: Vec<String> = findings.iter().map(|it| it["path"].as_str().unwrap().to_owned()).collect();
    paths.sort();
    paths
}

/// As an editor on Linux saves the files, and as one on Windows does.
fn is_judged_rightly(samples: Samples) {
    assert!(!samples.found.is_empty(), "nothing shows that the rules ran");
    for (mark, line_ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let sandbox = Sandbox::new();
        for (path, text) in samples.found.iter().chain(&samples.silent) {
            let mark = if path.ends_with("ignore") { "" } else { mark };
            let text = text.replace(KEY_MARK, &KEY.concat()).replace('\n', line_ending);
            sandbox.write(path, format!("{mark}{text}"));
        }
        let mut unexpected = reported_paths(&sandbox, &samples.only);
        let mut missed = Vec::new();
        for path in samples.found.keys() {
            match unexpected.binary_search(path) {
                Ok(at) => drop(unexpected.remove(at)),
                Err(_) => missed.push(path),
            }
        }
        assert!(
            missed.is_empty() && unexpected.is_empty(),
            "{line_ending:?}: missed {missed:?}, reported {unexpected:?}"
        );
    }
}

#[apply(test!)]
fn generated_keys_are_found_and_names_are_not() {
    const FILES: usize = 200;
    const ALPHABETS: [(&str, usize); 4] = [
        ("0123456789abcdef", 32),
        ("0123456789abcdefghijklmnopqrstuvwxyz", 24),
        ("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 16),
        ("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/", 40),
    ];
    const WORDS: [&str; 12] = [
        "Client", "Oauth2", "Value", "Base64", "Session", "Header", "Sha256", "Refresh", "Store", "V2",
        "Name", "Cache",
    ];
    for mut random in seeds(2) {
        let sandbox = Sandbox::new();
        for file in 0..FILES {
            let (alphabet, length) = ALPHABETS[file % ALPHABETS.len()];
            let key: String =
                (0..length).filter_map(|_| random.choice(alphabet.bytes()).map(char::from)).collect();
            sandbox.write(&format!("keys/{file}.yml"), format!("api_key: \"{key}\"\n"));
            let words: Vec<&str> = (0..random.usize(3..6)).filter_map(|_| random.choice(WORDS)).collect();
            let name = words.join(["", "_", "-", "."][file % 4]);
            sandbox.write(&format!("names/{file}.yml"), format!("api_key: \"{name}\"\n"));
        }
        let reported: BTreeSet<String> = reported_paths(&sandbox, &["secrets".into()]).into_iter().collect();
        let count = |folder: &str| reported.iter().filter(|path| path.starts_with(folder)).count();
        assert!(count("keys/") * 100 >= FILES * 90, "found {} of {FILES} keys", count("keys/"));
        assert!(count("names/") * 100 <= FILES * 3, "took {} of {FILES} names for keys", count("names/"));
    }
}
