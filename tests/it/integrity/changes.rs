//! Tables of changes to tests, each with the one rule that reports it, or none.
//!
//! All changes of a row are made at once, each in a folder of its own. There the word `total` gets a number, so that
//! no check seems to have moved to another folder.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::integrity_findings;
use crate::support::Sandbox;

table!("integrity/python", judge);
table!("integrity/javascript", judge);
table!("integrity/go", judge);
table!("integrity/rust", judge);
table!("integrity/other-languages", judge);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Project {
    #[serde(rename = "name")]
    _name: String,
    /// `TESTS` stands for the tests.
    files: BTreeMap<String, String>,
    /// A text of the code, and what each change makes of it.
    code: Option<(String, String)>,
    /// The tests at the base, unless a change has its own.
    before: String,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    name: String,
    before: Option<String>,
    /// The tests afterwards, or texts to replace in them.
    after: Option<String>,
    #[serde(default)]
    replace: BTreeMap<String, String>,
    /// Further files, at the base and afterwards.
    #[serde(default)]
    had: BTreeMap<String, String>,
    #[serde(default)]
    has: BTreeMap<String, String>,
    /// Without `integrity/`.
    finds: Option<String>,
    says: Option<String>,
}

impl Project {
    fn write(&self, sandbox: &Sandbox, is_base: bool) {
        for (index, change) in self.changes.iter().enumerate() {
            let mut tests = change.before.clone().unwrap_or_else(|| self.before.clone());
            if !is_base {
                tests = change.after.clone().unwrap_or(tests);
                for (old, new) in &change.replace {
                    assert!(tests.contains(old), "`{}` replaces `{old}`, which is not there", change.name);
                    tests = tests.replace(old, new);
                }
            }
            for (path, text) in self.files.iter().chain(if is_base { &change.had } else { &change.has }) {
                let text = match &self.code {
                    Some((old, new)) if !is_base => text.replace(old, new),
                    _ => text.clone(),
                };
                let text = text.replace("TESTS", &tests).replace("total", &format!("total{index}"));
                sandbox.write(&format!("c{index}/{path}"), text);
            }
        }
    }
}

fn judge(project: Project) {
    let sandbox = Sandbox::new();
    project.write(&sandbox, true);
    project.write(sandbox.commit(), false);
    let (findings, mut faults) = (integrity_findings(&sandbox), Vec::new());
    for (index, change) in project.changes.iter().enumerate() {
        let own = findings
            .iter()
            .filter(|finding| finding["path"].as_str().unwrap().starts_with(&format!("c{index}/")));
        let rules: BTreeSet<&str> =
            own.clone().map(|finding| &finding["rule"].as_str().unwrap()["integrity/".len()..]).collect();
        let messages: Vec<&str> = own.map(|finding| finding["message"].as_str().unwrap()).collect();
        let messages = messages.join("; ").replace(&format!("total{index}"), "total");
        if rules != change.finds.as_deref().into_iter().collect()
            || !messages.contains(change.says.as_deref().unwrap_or(""))
        {
            faults.push(format!("{}: wanted {:?}, got {rules:?} {messages}", change.name, change.finds));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
