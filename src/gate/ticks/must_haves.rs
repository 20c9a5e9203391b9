//! Tells a must-have that was met in other words, or in another way, from one of which there is no trace.
//!
//! GSD's patterns and names are written before the code. A gate holds a plan to them, but few misses show a false tick.

use super::definitions::{MAX_SEARCHED, defined_names, read};
use super::history::WorkHistory;
use crate::code::Language;
use crate::gate::binding::proof_of;
use crate::gate::project::Project;
use crate::plan::Proof;
use crate::rules::Binding;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// Its words are there in another spelling, or in another changed file.
    Near,
    /// Its file has been worked on, and does the job in another way or under another name.
    OtherWay,
    NoTrace,
}

/// What it means that a rule which a GSD plan gave has failed.
pub fn miss(binding: &Binding, project: &Project, history: Option<&WorkHistory>) -> Miss {
    if let Some(Proof::Defines(symbol)) = proof_of(binding) {
        return of_export(&symbol, project);
    }
    let repo = project.repo;
    let param = |name: &str| binding.params.get(name).and_then(serde_json::Value::as_str);
    let Some(file) = param("file").or(param("from")).filter(|_| binding.rule.starts_with("plans/")) else {
        return Miss::NoTrace;
    };
    // The item's own files say whether one is missing, or only in another folder.
    let Some(own) = read(repo, file).map(|text| text.to_lowercase()) else { return Miss::OtherWay };
    let Some(wanted) = param("text").map(str::to_lowercase) else {
        let promised = binding.params.get("lines").and_then(serde_json::Value::as_u64).unwrap_or_default();
        return if own.lines().count() as u64 * 2 > promised { Miss::Near } else { Miss::NoTrace };
    };
    // A link may have been made from its other end, or have been there under another name.
    let is_link = param("from").is_some();
    let changes_code =
        |history: &WorkHistory| history.touched().any(|path| Language::of_path(path).is_some());
    // What a link leads to has the name in any case.
    let others = history
        .into_iter()
        .flat_map(WorkHistory::touched)
        .filter(|path| Some(*path) != param("to") && Language::of_path(path).is_some());
    let mut others = others.take(MAX_SEARCHED).filter_map(|path| read(repo, path));
    if has_words(&own, &wanted) || others.any(|text| has_words(&text.to_lowercase(), &wanted)) {
        Miss::Near
    } else if history.is_none_or(|history| history.may_have_touched(file) || is_link && changes_code(history))
    {
        Miss::OtherWay
    } else {
        Miss::NoTrace
    }
}

/// A file that defines other things may have it under another name. One that defines this has failed as a stub.
fn of_export(symbol: &str, project: &Project) -> Miss {
    let Some((file, name)) = symbol.split_once("::") else { return Miss::NoTrace };
    let Some(own) = read(project.repo, file) else { return Miss::OtherWay };
    let names: Vec<&str> = defined_names(&own, &project.gates().task_words).collect();
    if names.is_empty() || names.contains(&name) { Miss::NoTrace } else { Miss::OtherWay }
}

fn has_words(text: &str, pattern: &str) -> bool {
    pattern.split('|').any(|choice| {
        let words = choice.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words = words.filter(|word| word.len() > 2).peekable();
        words.peek().is_some() && words.all(|word| text.contains(word))
    })
}
