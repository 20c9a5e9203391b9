//! Writes imported rules as a person would: one field a line, in the usual order, and a long list only once.

use super::{Loss, Translation};
use crate::document::{Tree, inline_yaml};
use crate::rules::spec::Fields;
use crate::text;

const WIDTH: usize = 120;
/// A longer one is written once, with an anchor.
const SHORT_LIST: usize = 45;
/// A field that is not listed comes between the two groups.
const FIRST: [&str; 16] = [
    "id",
    "description",
    "severity",
    "when",
    "params",
    "files",
    "dirs",
    "commits",
    "exclude",
    "read_as",
    "lenient",
    "each",
    "each_match",
    "each_item",
    "where",
    "collect",
];
const LAST: [&str; 5] = ["message", "help", "url", "fix", "private"];

pub(super) fn rule_file(source: &str, all: &Translation) -> String {
    let mut file =
        format!("# Imported from {}'s {}. It is yours to edit.\n", all.tool, text::one_line(source));
    let headings = [
        (Loss::Dropped, "Not carried over"),
        (Loss::Differs, "May find other files"),
        (Loss::FixDropped, "No longer mended"),
    ];
    for (kind, heading) in headings {
        let lines = all.differences.iter().filter(|difference| difference.kind == kind);
        let lines: String =
            lines.map(|difference| format!("#   {}: {}\n", difference.name, difference.why)).collect();
        if !lines.is_empty() {
            file += &format!("#\n# {heading}:\n{lines}");
        }
    }
    let lists = all
        .rules
        .iter()
        .flat_map(Fields::values)
        .filter(|value| value.is_array() && value.to_string().len() > SHORT_LIST);
    let mut writer = Writer { lists: lists.collect(), anchored: Vec::new() };
    if !all.facts.is_empty() {
        file += "\nfacts:\n";
    }
    for (name, fact) in all.facts.iter().filter_map(|(name, fact)| Some((name, fact.as_object()?))) {
        file += &format!("  {}:\n{}", scalar(&name.as_str().into()), writer.fields(fact));
    }
    let rules: Vec<String> =
        all.rules.iter().map(|rule| format!("  - {}", writer.fields(rule).trim_start())).collect();
    file + if rules.is_empty() { "\nrules: []\n" } else { "\nrules:\n" } + &rules.join("\n")
}

struct Writer<'a> {
    lists: Vec<&'a Tree>,
    anchored: Vec<(&'a Tree, String)>,
}

impl<'a> Writer<'a> {
    fn fields(&mut self, fields: &'a Fields) -> String {
        let rank = |key: &str| {
            let last = LAST.iter().position(|known| *known == key).map(|position| FIRST.len() + 1 + position);
            FIRST.iter().position(|known| *known == key).or(last).unwrap_or(FIRST.len())
        };
        let mut ordered: Vec<_> = fields.iter().collect();
        ordered.sort_by_key(|(key, _)| rank(key));
        ordered.into_iter().map(|(key, value)| format!("    {key}:{}\n", self.value(key, value))).collect()
    }

    fn value(&mut self, key: &str, value: &'a Tree) -> String {
        if let Some((_, name)) = self.anchored.iter().find(|(known, _)| *known == value) {
            return format!(" *{name}");
        }
        let mut written = String::new();
        if self.lists.iter().filter(|list| **list == value).count() > 1 {
            let name = format!("{key}{}", self.anchored.len() + 1);
            written = format!(" &{name}");
            self.anchored.push((value, name));
        }
        let inline = if value.is_string() { scalar(value) } else { flow(value) };
        match value {
            Tree::Array(items) if key.len() + inline.len() + written.len() > WIDTH - 6 => {
                items.iter().fold(written, |written, item| format!("{written}\n      - {}", scalar(item)))
            }
            _ => format!("{written} {inline}"),
        }
    }
}

fn flow(value: &Tree) -> String {
    match value {
        Tree::String(text) if text.contains('\\') && is_one_line(text) => {
            format!("'{}'", text.replace('\'', "''"))
        }
        Tree::Object(fields) if fields.len() == 1 && fields.contains_key("matches") => {
            format!("{{matches: {}}}", flow(&fields["matches"]))
        }
        _ => inline_yaml(value),
    }
}

/// Single quotes keep a pattern's backslashes as they are.
fn scalar(value: &Tree) -> String {
    let written = value.as_str().and_then(|text| serde_yaml::to_string(text).ok());
    written
        .map(|line| line.trim_end_matches('\n').to_owned())
        .filter(|line| is_one_line(line))
        .unwrap_or_else(|| inline_yaml(value))
}

fn is_one_line(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'))
}
