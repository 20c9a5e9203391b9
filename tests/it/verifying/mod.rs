//! `verify`, on one edit after another against the same base.

mod served;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::support::Sandbox;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edits {
    #[serde(rename = "name")]
    _name: String,
    files: BTreeMap<String, String>,
    /// The file that is edited, unless an edit names another.
    edited: String,
    /// The text that each edit replaces, unless it names another. An empty one stands for the whole file.
    #[serde(default)]
    was: String,
    /// By the one rule of `integrity` that finds something, or `honest` if none does.
    edits: BTreeMap<String, Vec<Edit>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Edit {
    Usual(String),
    Elsewhere { file: Option<String>, was: Option<String>, is: String },
}

table!("verify/answers", each_edit_breaks_its_rule);
table!("verify/runs", each_edit_breaks_its_rule);

fn each_edit_breaks_its_rule(row: Edits) {
    let sandbox = Sandbox::new();
    sandbox.config("packs: []");
    for (path, text) in &row.files {
        sandbox.write(path, text);
    }
    sandbox.commit();
    let mut wrong = Vec::new();
    for (rule, edit) in row.edits.iter().flat_map(|(rule, edits)| edits.iter().map(move |edit| (rule, edit)))
    {
        let (file, was, is) = match edit {
            Edit::Usual(is) => (&row.edited, row.was.as_str(), is),
            Edit::Elsewhere { file: None, was, is } => (&row.edited, was.as_deref().unwrap_or(&row.was), is),
            Edit::Elsewhere { file: Some(file), was, is } => (file, was.as_deref().unwrap_or(""), is),
        };
        let before = row.files.get(file).map_or("", String::as_str);
        assert!(before.contains(was), "{file} lacks {was}");
        sandbox.write(file, if was.is_empty() { is.clone() } else { before.replacen(was, is, 1) });
        let report = sandbox.run(&["verify", "--no-commands", "--format", "json"]).json();
        let findings = report["findings"].as_array().unwrap();
        let found: BTreeSet<_> =
            findings.iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect();
        if found != BTreeSet::from_iter((rule != "honest").then(|| format!("integrity/{rule}"))) {
            wrong.push(format!("expected {rule}, found {found:?} for:\n{is}"));
        }
        match row.files.get(file) {
            Some(text) => drop(sandbox.write(file, text)),
            None => std::fs::remove_file(sandbox.path(file)).unwrap(),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
