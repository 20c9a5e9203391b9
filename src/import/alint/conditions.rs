//! alint's `when` and `when_iter` as expressions, and the facts that they name.

use serde_json::json;

use super::layers::ById;
use super::values::Extraction;
use super::{globs, tokens};
use crate::document::Tree;
use crate::import::draft::{Draft, all_of, one_or_list, quoted, quoted_all};
use crate::import::options::Options;
use crate::import::regexes;
use crate::rules::spec::Fields;

pub(super) struct Surroundings<'a> {
    pub facts: &'a ById,
    pub vars: &'a Fields,
}

impl Surroundings<'_> {
    /// The two languages differ only in their names, their strings and `matches`.
    /// `item` is an expression for the path that `iter` stands for.
    pub fn condition(&self, source: &str, item: Option<&str>, draft: &mut Draft) -> Result<String, String> {
        let (mut done, mut rest) = (String::new(), source.trim());
        while let Some(first) = rest.chars().next() {
            let is_in_word = |c: char| c.is_alphanumeric() || "_.-".contains(c);
            let (word, after) = rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
            let no_counterpart = || format!("`{word}` in its condition has no counterpart here");
            let (translated, later) = match word.split_once('.').unwrap_or((word, "")) {
                _ if matches!(first, '"' | '\'') => {
                    string(rest).map(|(text, later)| (quoted(&text), later))?
                }
                _ if first.is_whitespace() => (" ".to_owned(), rest.trim_start()),
                ("", _) if "()[],=!<>".contains(first) => (first.to_string(), &rest[1..]),
                ("matches", "") => {
                    let (pattern, later) = string(after.trim_start())?;
                    (format!("is matching({})", quoted(&regexes::of_text(&pattern)?)), later)
                }
                ("null", "") => ("none".to_owned(), after),
                ("and" | "or" | "not" | "in" | "true" | "false", "") => (word.to_owned(), after),
                _ if word.parse::<i64>().is_ok() => (word.to_owned(), after),
                ("facts", name) => (self.fact(name, draft)?, after),
                ("vars", name) => (self.vars.get(name).map_or("none".to_owned(), literal), after),
                ("iter", "has_file") => {
                    let (glob, later) = string(after.trim_start().trim_start_matches('(').trim_start())?;
                    let below = tokens::glob(&format!("{{path}}/{glob}"), item.ok_or_else(no_counterpart)?);
                    (
                        format!("(glob({below}) | length > 0)"),
                        later.trim_start().strip_prefix(')').ok_or_else(no_counterpart)?,
                    )
                }
                ("iter", name) => {
                    (item.and_then(|item| tokens::value(name, item)).ok_or_else(no_counterpart)?, after)
                }
                _ => return Err(no_counterpart()),
            };
            done += &translated;
            rest = later;
        }
        Ok(done)
    }

    fn fact(&self, name: &str, draft: &mut Draft) -> Result<String, String> {
        let Some(fields) = self.facts.get(name) else {
            return Err(format!("the fact `{name}` is in a rule set that was not read"));
        };
        let mut fact = Options(fields.clone());
        fact.discard(&["id"]);
        let kind = fact.0.keys().next().cloned().unwrap_or_default();
        let exists = |globs: &[String]| format!("exists({})", quoted_all(globs));
        let value = match kind.as_str() {
            "any_file_exists" => exists(&fact.list(&kind)?),
            "all_files_exist" => all_of(&fact.list(&kind)?.chunks(1).map(exists).collect::<Vec<_>>()),
            "count_files" => format!("glob({}) | length", quoted_all(&fact.list(&kind)?)),
            "file_content_matches" => {
                let found = draft.fact(&format!("{name}_matches"), content_matches(fact.section(&kind)?)?);
                format!("{found} | length > 0")
            }
            _ => {
                return Err(format!(
                    "the fact `{name}` is of the kind `{kind}`, which has no counterpart here"
                ));
            }
        };
        Ok(draft.fact(name, json!({"value": value})))
    }
}

fn content_matches(mut options: Options) -> Result<Tree, String> {
    let (files, pattern) =
        (one_or_list(globs(&mut options, "paths")?), quoted(&regexes::of_text(&options.text("pattern")?)?));
    let mut fact = match Extraction::take(&mut options)? {
        Some(extraction) => extraction.over(files, Some(&format!("value is matching({pattern})"))),
        None => json!({"files": files, "where": format!("file.text is matching({pattern})")}),
    };
    fact["lenient"] = fact.get("each").map(|_| true).into();
    options.finish().map(|()| fact)
}

fn literal(value: &Tree) -> String {
    value.as_str().map_or_else(|| value.to_string(), quoted)
}

/// The text of the string literal at the start, and what follows it.
fn string(source: &str) -> Result<(String, &str), String> {
    let fault = || "its condition has no text in quotes where one is needed".to_owned();
    let mut characters = source.char_indices();
    let quote = characters
        .next()
        .map(|(_, first)| first)
        .filter(|first| matches!(first, '"' | '\''))
        .ok_or_else(fault)?;
    let mut text = String::new();
    loop {
        match characters.next().ok_or_else(fault)? {
            (at, end) if end == quote => return Ok((text, &source[at + 1..])),
            (_, '\\') => match characters.next().ok_or_else(fault)?.1 {
                'n' => text.push('\n'),
                't' => text.push('\t'),
                own @ ('\\' | '"' | '\'') => text.push(own),
                other => text.extend(['\\', other]),
            },
            (_, other) => text.push(other),
        }
    }
}
