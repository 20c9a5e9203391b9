//! The rules that stand for one of another tool's, and the means to write their expressions.

use serde_json::json;

use super::Loss;
use crate::document::Tree;
use crate::rules::spec::Fields;

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Without their ids.
    pub rules: Vec<Fields>,
    /// Those that the rules name.
    pub facts: Fields,
    pub notes: Vec<(Loss, String)>,
}

impl Draft {
    /// Takes a map, whose null fields are left out.
    pub fn rule(&mut self, fields: Tree) {
        let Tree::Object(mut fields) = fields else { return };
        fields.retain(|_, value| !value.is_null());
        self.rules.push(fields);
    }

    pub fn differs(&mut self, why: impl Into<String>) {
        self.notes.push((Loss::Differs, why.into()));
    }

    pub fn drops_fix(&mut self, name: &str) {
        self.notes.push((Loss::FixDropped, format!("the fix `{name}` has no counterpart here")));
    }

    /// Gives the expression that names it.
    pub fn fact(&mut self, name: &str, mut definition: Tree) -> String {
        let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        let name = if name.starts_with(|c: char| c.is_ascii_digit()) { format!("_{name}") } else { name };
        if let Tree::Object(fields) = &mut definition {
            fields.retain(|_, value| !value.is_null());
            fields.insert("private".to_owned(), true.into());
        }
        self.facts.insert(name.clone(), definition);
        format!("facts.{name}")
    }

    /// Sets a field of each rule that lacks it.
    pub fn set(&mut self, key: &str, value: impl Into<Tree>) {
        let value = value.into();
        for rule in self.rules.iter_mut().filter(|_| !value.is_null()) {
            rule.entry(key).or_insert_with(|| value.clone());
        }
    }

    /// Adds a condition to the `when` of each rule.
    pub fn only_when(&mut self, condition: &str) {
        self.rules.iter_mut().for_each(|rule| narrow(rule, "when", condition));
    }

    /// Adds a condition to the `where` of each rule on paths.
    pub fn only_where(&mut self, condition: &str) {
        self.on_paths().for_each(|rule| narrow(rule, "where", condition));
    }

    pub fn exclude(&mut self, globs: &[String]) {
        for rule in self.on_paths().filter(|_| !globs.is_empty()) {
            rule.insert("exclude".to_owned(), json!(globs));
        }
    }

    fn on_paths(&mut self) -> impl Iterator<Item = &mut Fields> {
        self.rules.iter_mut().filter(|rule| rule.contains_key("files") || rule.contains_key("dirs"))
    }
}

fn narrow(rule: &mut Fields, key: &str, condition: &str) {
    let all: Vec<&str> =
        [Some(condition), rule.get(key).and_then(Tree::as_str)].into_iter().flatten().collect();
    rule.insert(key.to_owned(), all_of(&all).into());
}

pub(super) fn all_of(conditions: &[impl AsRef<str>]) -> String {
    let enclosed = |condition: &str| match conditions.len() > 1 && condition.contains(" or ") {
        true => format!("({condition})"),
        false => condition.to_owned(),
    };
    conditions.iter().map(|condition| enclosed(condition.as_ref())).collect::<Vec<_>>().join(" and ")
}

/// A string literal. A backslash that the language leaves alone is not doubled, so that patterns stay readable.
pub(super) fn quoted(text: &str) -> String {
    let (mut literal, mut characters) = (String::from('"'), text.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' if characters.peek().is_some_and(|next| ".dswpDSWPAz()[]{}+*?^$|-".contains(*next)) => {
                literal.push('\\')
            }
            '\\' | '"' => literal.extend(['\\', character]),
            '\n' => literal.push_str("\\n"),
            control if control.is_control() => literal.push_str(&format!("\\u{:04x}", control as u32)),
            other => literal.push(other),
        }
    }
    literal + "\""
}

/// One literal, or a list of several.
pub(super) fn quoted_all(texts: &[String]) -> String {
    match texts {
        [only] => quoted(only),
        _ => format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", ")),
    }
}

/// A template that prints this text, whatever it holds.
pub(super) fn verbatim(text: &str) -> String {
    let mut template = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let opens_tag = character == '{' && characters.peek().is_some_and(|next| "{%#".contains(*next));
        // `${{` is left alone as a workflow's syntax, which would swallow the tag after it.
        if opens_tag || character == '$' && characters.peek() == Some(&'{') {
            template.push_str(&format!("{{{{ '{character}' }}}}"));
        } else {
            template.push(character);
        }
    }
    template
}

pub(super) fn one_or_list(mut texts: Vec<String>) -> Tree {
    if texts.len() == 1 { texts.remove(0).into() } else { texts.into() }
}

/// A link to a rule's page, if it is one that reports may show.
pub(super) fn web_address(written: Option<String>) -> Option<String> {
    written.map(|url| url.trim().replace(' ', "%20")).filter(|url| crate::rules::is_web_address(url))
}
