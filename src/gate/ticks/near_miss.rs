//! Tells a must-have that was met in other words, or in another file, from one of which there is no trace.
//!
//! GSD's patterns are written before the code. A gate holds a plan to them, but such a miss shows no false tick.

use super::history::WorkHistory;
use crate::code::Language;
use crate::repo::{Repo, RepoPath};
use crate::rules::Binding;
use crate::text;

/// More changed files than this are not searched.
const MAX_SEARCHED: usize = 500;

pub fn is_near_miss(binding: &Binding, repo: &Repo, history: Option<&WorkHistory>) -> bool {
    let param = |name: &str| binding.params.get(name).and_then(serde_json::Value::as_str);
    let read = |path: &str| Some(text::decode(&repo.read(&RepoPath::new(path).ok()?).ok()??).to_lowercase());
    let Some(file) = param("file").or(param("from")).filter(|_| binding.rule.starts_with("plans/")) else {
        return false;
    };
    let Some(own) = read(file) else { return false };
    let Some(wanted) = param("text").map(str::to_lowercase) else {
        let promised = binding.params.get("lines").and_then(serde_json::Value::as_u64).unwrap_or_default();
        return own.lines().count() as u64 * 2 > promised;
    };
    let has_its_words = |text: &str| {
        wanted.split('|').any(|choice| {
            let mut words = choice
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| word.len() > 2)
                .peekable();
            words.peek().is_some() && words.all(|word| text.contains(word))
        })
    };
    // What a link leads to has the name in any case.
    let others = history
        .into_iter()
        .flat_map(WorkHistory::touched)
        .filter(|path| Some(*path) != param("to") && Language::of_path(path).is_some());
    has_its_words(&own) || others.take(MAX_SEARCHED).filter_map(read).any(|text| has_its_words(&text))
}
