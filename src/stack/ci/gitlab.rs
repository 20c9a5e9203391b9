//! The steps of a GitLab pipeline, with the local files that it includes.

use indexmap::IndexSet;

use super::script::Shell;
use super::step::{Hindrance, Step, names};
use crate::config;
use crate::document::{Format, Tree};
use crate::error::Result;
use crate::pattern::Globs;
use crate::stack::RepoView;
use crate::text::resolve_path;

/// GitLab's own limit on levels of `extends`. It also ends a circle.
const MAX_DEPTH: usize = 11;

pub fn steps(view: &dyn RepoView, pipeline: &Tree) -> Result<Vec<Step>> {
    let pipeline = with_included(view, pipeline)?;
    let outer = never_applies(&pipeline["workflow"]["rules"]).then_some(Hindrance::NotTriggered);
    let mut steps = Vec::new();
    for (_, job) in pipeline.as_object().into_iter().flatten().filter(|(name, _)| !name.starts_with('.')) {
        let lineage = lineage(&pipeline, job);
        let key = |key: &str| lineage.iter().find_map(|job| job.get(key)).unwrap_or(&Tree::Null);
        let (hindrance, mut dir) = (outer.or(hindrance(&key)), String::new());
        for line in ["before_script", "script"].into_iter().flat_map(|list| lines(&pipeline, key(list), 0)) {
            let shell = Shell { errexit: true, pipefail: true };
            steps.push(Step { script: line.to_owned(), shell, dir: dir.clone(), hindrance });
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["cd", folder] => dir = resolve_path(folder.trim_matches(['"', '\'']), &dir),
                ["exit", ..] | ["set", "+e"] => break,
                _ => {}
            }
        }
    }
    Ok(steps)
}

fn with_included(view: &dyn RepoView, pipeline: &Tree) -> Result<Tree> {
    let (mut files, mut paths) = (vec![pipeline.clone()], IndexSet::new());
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let written = file["include"].as_array().cloned().unwrap_or_else(|| vec![file["include"].clone()]);
        let local = written.iter().filter_map(|entry| entry.as_str().or(entry["local"].as_str()));
        for path in view.files(&Globs::new(local).unwrap_or_default())? {
            if paths.insert(path.clone()) {
                files.extend(view.documents(&path, Some(Format::Yaml))?.and_then(|mut trees| trees.pop()));
            }
        }
        next += 1;
    }
    let mut merged = Tree::Null;
    files.iter().rev().filter(|file| file.is_object()).for_each(|file| config::merge(&mut merged, file));
    Ok(merged)
}

/// A job, then those that it extends, in the order in which their keys count.
fn lineage<'a>(pipeline: &'a Tree, job: &'a Tree) -> Vec<&'a Tree> {
    let (mut lineage, mut pending, mut seen) = (Vec::new(), vec![job], IndexSet::new());
    while let Some(job) = pending.pop() {
        lineage.push(job);
        pending.extend(
            names(&job["extends"]).into_iter().filter(|name| seen.insert(*name)).map(|name| &pipeline[name]),
        );
    }
    lineage
}

/// A `!reference` reads as a list that starts with a key of the pipeline.
fn lines<'a>(pipeline: &'a Tree, script: &'a Tree, depth: usize) -> Vec<&'a str> {
    let Some(items) = script.as_array().filter(|_| depth < MAX_DEPTH) else {
        return script.as_str().into_iter().collect();
    };
    let referred =
        items.iter().try_fold(pipeline, |tree, key| tree.get(key.as_str()?)).filter(|_| items.len() > 1);
    match referred {
        // What it refers to is taken as it is written, so that references cannot multiply.
        Some(other) => names(other),
        None => items.iter().flat_map(|item| lines(pipeline, item, depth + 1)).collect(),
    }
}

fn is_by_hand(when: &Tree) -> bool {
    when == "never" || when == "manual" || when == "on_failure"
}

fn never_applies(rules: &Tree) -> bool {
    let Some(rules) = rules.as_array() else { return false };
    for rule in rules {
        let condition = rule["if"].as_str().unwrap_or_default();
        let is_rare = condition == "$CI_COMMIT_TAG"
            || ["schedule", "web"].iter().any(|source| {
                !condition.contains("||")
                    && condition.replace('\'', "\"").contains(&format!("== \"{source}\""))
            });
        if !is_by_hand(&rule["when"]) && !is_rare {
            return false;
        }
        if ["if", "changes", "exists"].iter().all(|key| rule.get(key).is_none()) {
            break;
        }
    }
    true
}

fn hindrance<'a>(key: &dyn Fn(&str) -> &'a Tree) -> Option<Hindrance> {
    let is_rare = |only: &Tree| {
        only.is_array()
            && names(only).iter().all(|source| ["tags", "schedules", "web", "triggers"].contains(source))
    };
    let automatic = key("rules").as_array().into_iter().flatten().filter(|rule| !is_by_hand(&rule["when"]));
    let mut allowances =
        automatic.map(|rule| rule.get("allow_failure").unwrap_or(key("allow_failure"))).peekable();
    let allows = |value: &Tree| *value == true || value.is_object();
    let may_fail =
        if allowances.peek().is_some() { allowances.all(allows) } else { allows(key("allow_failure")) };
    if is_by_hand(key("when")) || never_applies(key("rules")) || is_rare(key("only")) {
        Some(Hindrance::Disabled)
    } else {
        may_fail.then_some(Hindrance::MayFail)
    }
}
