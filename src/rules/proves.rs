//! Binds the text of a plan's item to the rule that can verify it.

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::spec::Fields;
use crate::config::Mistake;
use crate::document::Tree;
use crate::pattern::{Pattern, Scanner};
use crate::text;

/// A rule, with values for some of its parameters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Binding {
    pub rule: String,
    #[serde(default, skip_serializing_if = "Fields::is_empty")]
    pub params: Fields,
}

impl Binding {
    pub fn of(rule: impl Into<String>) -> Self {
        Self { rule: rule.into(), params: Fields::new() }
    }
}

#[derive(Debug)]
pub(super) struct Provers {
    patterns: Vec<(String, Pattern)>,
    scanner: Scanner,
}

impl Provers {
    /// Every rule that proves this text, best first.
    pub fn bindings(&self, text: &str) -> Vec<Binding> {
        let Self { patterns, scanner } = self;
        let (plain, marked) = (plain(&text.replace('`', "")), plain(text));
        let both = format!("{plain}\n{marked}");
        let sighting = scanner.scan(both.as_bytes());
        let candidates = patterns.iter().enumerate().filter(|(index, _)| sighting.may_match(*index));
        let bind = |(_, (id, pattern)): (usize, &(String, Pattern))| {
            let text = if sees_backticks(pattern.source()) { &marked } else { &plain };
            let start = pattern.find_all(text).ok()?.next()?.start;
            let captures = pattern.captures(text, start).ok()?;
            let param = |name: String| Some((text[captures.get_group_by_name(&name)?.range()].into(), name));
            let params = pattern
                .group_names()
                .into_iter()
                .filter_map(param)
                .map(|(value, name)| (name, value))
                .collect();
            Some(Binding { rule: id.clone(), params })
        };
        candidates.filter_map(bind).collect()
    }

    pub fn new(catalog: &Catalog) -> Self {
        let mut rules: Vec<_> = catalog
            .definitions()
            .filter_map(|(id, rule)| Some((rule.setter("proves")?.source.rank, id, rule)))
            .flat_map(|(rank, id, rule)| {
                rule.texts("proves").into_iter().map(move |pattern| (rank, id, pattern))
            })
            .collect();
        // Within a layer, "`npm test` passes" is about the tests before it is about any command.
        rules.sort_by_key(|(rank, _, pattern)| (std::cmp::Reverse(*rank), sees_backticks(pattern)));
        let patterns: Vec<(String, Pattern)> = (rules.into_iter())
            .filter_map(|(_, id, pattern)| {
                Some((id.to_owned(), Pattern::new(&format!("(?i){pattern}")).ok()?))
            })
            .collect();
        Self { scanner: Scanner::new(patterns.iter().map(|(_, pattern)| Some(pattern))), patterns }
    }
}

fn sees_backticks(pattern: &str) -> bool {
    pattern.contains('`')
}

/// Without bold marks, odd spaces and hyphens, or a final full stop.
fn plain(text: &str) -> String {
    let unmarked = text.replace(['\u{2010}', '\u{2011}'], "-");
    let unmarked = if unmarked.contains("**/") { unmarked } else { unmarked.replace("**", "") };
    text::single_spaced(&unmarked).trim_end_matches('.').to_owned()
}

/// Captured text becomes a number where the default is one.
pub(super) fn set_params(fields: &mut Fields, given: &Fields) -> Result<(), Mistake> {
    for (name, value) in given {
        let Some(param) = fields.get_mut("params").and_then(|params| params.get_mut(name)) else {
            let known = fields.get("params").and_then(Tree::as_object).into_iter().flat_map(Fields::keys);
            return Err(Mistake::new("/params", format!("the rule has no parameter `{name}`"))
                .with_help(text::suggest(name, known.map(String::as_str))));
        };
        let number = value.as_str().filter(|_| param.is_number()).and_then(|text| text.parse().ok());
        *param = number.map_or_else(|| value.clone(), Tree::Number);
    }
    Ok(())
}
