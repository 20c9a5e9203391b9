//! Reads a file of settings as keys with values, whether it is a document or a program.

use crate::code::{Language, SourceFile, SyntaxNode};
use crate::document::{Document, Format, NodeRef, Tree};
use crate::integrity::tests::literal_of;
use crate::text;

#[derive(Debug, Clone)]
pub(super) struct Setting {
    /// As in `package.json:jest.testMatch`. The items of a list share their key.
    pub key: String,
    pub value: String,
    pub offset: usize,
}

pub(super) fn settings(path: &str, content: &str) -> Vec<Setting> {
    let (mut found, start) = (Vec::new(), format!("{}:", text::base_name(path)));
    if let Some(language) = Language::of_path(path) {
        if let Ok(source) = SourceFile::parse(language, content) {
            of_code(&source, &source.root(), &start, &mut found);
        }
        return found;
    }
    let formats: &[Format] = match text::extension(path.trim_end_matches(".dist")) {
        "toml" => &[Format::Toml],
        "ini" | "cfg" | "flake8" | "coveragerc" => &[Format::Ini],
        "xml" => &[Format::Xml],
        _ => &[Format::Jsonc, Format::Yaml, Format::Ini],
    };
    let read = |format: &Format| {
        Document::read(*format, content).ok().filter(|read| read.roots().any(NodeRef::is_map))
    };
    match formats.iter().find_map(read).filter(|_| !content.starts_with("--") || content.starts_with("---")) {
        Some(document) => document.roots().for_each(|root| of_document(root, &start, &mut found)),
        // A file of arguments, such as `.rspec`.
        None => found.push(Setting { key: start, value: content.to_owned(), offset: 0 }),
    }
    found
}

fn below(key: &str, name: &str) -> String {
    if key.ends_with(':') { format!("{key}{name}") } else { format!("{key}.{name}") }
}

fn of_document(node: NodeRef, key: &str, found: &mut Vec<Setting>) {
    node.entries().for_each(|(name, inner)| of_document(inner, &below(key, name), found));
    node.items().for_each(|item| of_document(item, key, found));
    if node.scalar().is_some() {
        let value = match node.to_tree() {
            Tree::String(text) => text,
            other => other.to_string(),
        };
        found.push(Setting { key: key.to_owned(), value, offset: node.span().start() });
    }
}

/// Keys are those of objects, and the names that values are assigned or appended to.
fn of_code(source: &SourceFile, node: &SyntaxNode, key: &str, found: &mut Vec<Setting>) {
    let pattern =
        node.field("pattern").filter(|_| node.kind() == "regex").map(|pattern| pattern.text().into_owned());
    if let Some(value) = pattern.or_else(|| Some(literal_of(source, node)?.to_string())) {
        found.push(Setting { key: key.to_owned(), value, offset: node.range().start });
        return;
    }
    let appended_to =
        || node.field("function").filter(|callee| callee.kind() == "attribute")?.field("object");
    let name = match &*node.kind() {
        "pair" => node.field("key"),
        "assignment" | "augmented_assignment" | "assignment_expression" => node.field("left"),
        "call" => appended_to(),
        _ => None,
    };
    let inner =
        name.as_ref().map_or(key.to_owned(), |name| below(key, name.text().trim_matches(['"', '\''])));
    for part in
        node.children().filter(|part| name.as_ref().is_none_or(|name| name.node_id() != part.node_id()))
    {
        of_code(source, &part, &inner, found);
    }
}
