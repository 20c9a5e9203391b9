//! The readers, locator and editor, through the library.

mod editing;
mod hostile;
mod large;
mod queries;
mod reading;

use overseer::internals::document::{self, Format, Tree};

fn read(format: Format, text: &str) -> Tree {
    let mut trees = document::parse(format, text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    if trees.len() == 1 { trees.remove(0) } else { serde_json::json!({"documents": trees}) }
}

/// The manual's examples: a format, a text and its tree.
fn manual() -> Vec<(Format, String, Tree)> {
    let page = read(Format::Markdown, include_str!("../../../docs/documents.md"));
    let blocks = page["code_blocks"].as_array().unwrap();
    let examples = blocks.windows(2).filter(|pair| pair[1]["info"] == "json tree").map(|pair| {
        let format = serde_json::from_value(pair[0]["language"].clone()).unwrap();
        let [text, tree] = [0, 1].map(|index| pair[index]["text"].as_str().unwrap());
        (format, text.to_owned(), serde_json::from_str(tree).unwrap())
    });
    examples.collect()
}

/// The pointer of every node.
fn pointers(tree: &Tree) -> Vec<String> {
    let children: Vec<(String, &Tree)> = match tree {
        Tree::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Tree::Object(map) => {
            map.iter().map(|(key, value)| (key.replace('~', "~0").replace('/', "~1"), value)).collect()
        }
        _ => Vec::new(),
    };
    let below = children
        .iter()
        .flat_map(|(step, child)| pointers(child).into_iter().map(move |rest| format!("/{step}{rest}")));
    std::iter::once(String::new()).chain(below).collect()
}
