use indexmap::IndexMap;
use overseer::internals::document::{self, Format, Locator, Tree};
use overseer::internals::text::Lines;
use serde::Deserialize;

use super::{manual, read};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    format: Format,
    text: String,
    /// JSONPath queries and all their matches.
    #[serde(default)]
    select: IndexMap<String, Tree>,
    /// Pointers into the last document, and the text of their values.
    #[serde(default)]
    locate: IndexMap<String, String>,
    /// `LINE: MESSAGE`, which may stop short.
    error: Option<String>,
}

#[apply(test!)]
fn the_manual_shows_the_real_trees() {
    let examples = manual();
    assert_eq!(examples.len(), 12);
    for (format, text, tree) in examples {
        for saved in
            [text.clone(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()]
        {
            assert_eq!(read(format, &saved), tree, "{saved:?}");
        }
    }
}

table!("documents/reading", reads_and_locates_with_either_line_ending);

fn reads_and_locates_with_either_line_ending(case: Case) {
    for ending in ["\n", "\r\n"] {
        let text = case.text.replace('\n', ending);
        let outcome = document::parse(case.format, &text);
        if let Some(expected) = &case.error {
            let error = outcome.expect_err(&text);
            let line = Lines::new(text.as_bytes()).position(error.offset).line;
            let shown = format!("{line}: {}", error.message);
            assert!(shown.starts_with(expected) && !shown.contains(" at line"), "{shown} in\n{text}");
            continue;
        }
        let tree = read(case.format, &text);
        for (query, expected) in &case.select {
            let found = serde_json_path::JsonPath::parse(query).unwrap().query(&tree).all();
            assert_eq!(&serde_json::json!(found), expected, "{query} in\n{text}");
        }
        let (locator, last) = (Locator::new(case.format, &text), outcome.unwrap().len() - 1);
        for (pointer, expected) in &case.locate {
            let span = locator.locate(last, pointer);
            assert_eq!(text[span.value], expected.replace('\n', ending), "{pointer} in\n{text}");
        }
    }
}
