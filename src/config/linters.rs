//! Other linters' configuration files, which `overseer import` reads and no layer can.

use serde::Serialize;

use crate::document::Tree;
use crate::error::{Code, Error};
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Linter {
    Repolinter,
    LsLint,
    Alint,
}

impl Linter {
    pub fn of_name(path: &str) -> Option<Self> {
        match text::stem(path).trim_start_matches('.').to_lowercase().as_str() {
            "repolint" | "repolinter" => Some(Self::Repolinter),
            "ls-lint" => Some(Self::LsLint),
            "alint" => Some(Self::Alint),
            _ => None,
        }
    }

    /// None of these shapes is a valid `sentinel.yml`.
    pub fn of_shape(tree: &Tree) -> Option<Self> {
        let (rules, is_first_version) = (&tree["rules"], tree["version"] == 1);
        let is_of_repolinter = |rule: &Tree| rule["rule"]["type"].is_string();
        if tree["ls"].is_object() {
            Some(Self::LsLint)
        } else if rules.as_object().is_some_and(|rules| {
            tree["version"] == 2
                || tree["axioms"].is_object()
                || rules.get("all").is_some_and(Tree::is_object)
                || rules.values().any(is_of_repolinter)
        }) {
            Some(Self::Repolinter)
        } else if is_first_version
            && (rules.as_array().is_some_and(|rules| rules.iter().any(|rule| rule["level"].is_string()))
                || tree["extends"].to_string().contains("alint://"))
        {
            Some(Self::Alint)
        } else {
            None
        }
    }

    /// `tree` is `None` if the file does not parse. A file of imported rules has the tool's name too.
    pub(super) fn of_layer(name: &str, tree: Option<&Tree>) -> Option<Self> {
        let may_be_foreign = tree.is_none_or(|tree| tree.get("version").is_some());
        tree.and_then(Self::of_shape).or_else(|| Self::of_name(name).filter(|_| may_be_foreign))
    }

    pub(super) fn refusal(self, file: &str) -> Error {
        let word = shlex::try_quote(file).unwrap_or(file.into());
        Error::new(Code::INVALID_CONFIG, format!("{file} is a configuration of {self}, not of overseer"))
            .with_help(format!("run `overseer import {word}`, which turns it into rules"))
    }
}

impl std::fmt::Display for Linter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Repolinter => "repolinter",
            Self::LsLint => "ls-lint",
            Self::Alint => "alint",
        })
    }
}
