//! What hover says of filters, tests and names is taken from the manual. `UPDATE=1 cargo test glossary` takes it again.

use std::collections::BTreeMap;

use regex::Regex;

use crate::support::project_path;

/// Each name in the first cell of a table's row, under a heading of a page, with the row as a sentence.
fn rows(page: &str, (from, to): (&str, &str), name: &str) -> BTreeMap<String, String> {
    let page = std::fs::read_to_string(project_path(page)).unwrap();
    let section = page.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let (name, link) = (Regex::new(name).unwrap(), Regex::new(r"\[([^\]]+)\]\([^)]+\)").unwrap());
    let mut meanings = BTreeMap::new();
    for (names, meaning) in
        section.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |")?.split_once(" | "))
    {
        let row = format!("{names}: {}", link.replace_all(meaning, "$1"));
        meanings.extend(name.captures_iter(names).map(|found| (found[1].to_owned(), row.clone())));
    }
    assert!(!meanings.is_empty(), "{from} has no table");
    meanings
}

#[apply(test!)]
fn the_glossary_matches_the_manual() {
    const LEADING_NAME: &str = r"(?:^|, )`([a-z_0-9]+)";
    let glossary = serde_json::json!({
        "filters": rows("docs/templates.md", ("\n## Filters\n", "\n## "), LEADING_NAME),
        "tests": rows("docs/templates.md", ("\n## Filters\n", "\n## Limits\n"), r"\bis ([a-z_]+)[(`]"),
        "names": rows("docs/rules.md", ("\n## Expressions\n", "\n## "), LEADING_NAME),
    });
    let (path, expected) = (project_path("src/tools/editor/glossary.json"), format!("{glossary:#}\n"));
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == expected,
        "it is stale; run `UPDATE=1 cargo test glossary`"
    );
}
