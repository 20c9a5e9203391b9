//! alint 0.20: its rules, with their facts, conditions and scopes.

mod across;
mod conditions;
mod layers;
mod nested;
mod per_file;
mod tokens;
mod values;

use conditions::Surroundings;
use serde_json::json;

use super::draft::{Draft, one_or_list, quoted, verbatim, web_address};
use super::options::Options;
use super::{ConfigFile, Loss, Translation};
use crate::document::Tree;
use crate::error::Result;
use crate::repo::Repo;
use crate::rules::spec::Fields;
use crate::text;

pub(super) fn translate(
    file: &ConfigFile,
    tree: Tree,
    bundled: Option<&Repo>,
    all: &mut Translation,
) -> Result<()> {
    let config = layers::Merged::read(file, tree, bundled, all)?;
    let around = Surroundings { facts: &config.facts, vars: &config.vars };
    let ignored: Vec<String> = config.ignore.iter().map(|pattern| as_ignored(pattern)).collect();
    for (id, rule) in &config.rules {
        let mut draft = Draft::default();
        let outcome = config.expanded(rule, &mut draft).and_then(|rule| {
            if rule.0.get("level").is_none_or(|level| level != "off") {
                whole(rule, &around, &mut draft)
            } else {
                Ok(())
            }
        });
        draft.exclude(&ignored);
        if outcome.is_err() || !draft.rules.is_empty() {
            all.add(id, outcome.map(|()| draft));
        }
    }
    Ok(())
}

/// `ignore` has the syntax of `.gitignore`.
fn as_ignored(pattern: &str) -> String {
    let path = pattern.trim_end_matches('/');
    if path.contains('/') { pattern.trim_start_matches('/').to_owned() } else { format!("**/{pattern}") }
}

fn whole(mut rule: Options, around: &Surroundings, draft: &mut Draft) -> Result<(), String> {
    if !rule.0.contains_key("kind") {
        return Err("it only changes a rule of a rule set that was not read".to_owned());
    }
    rule.discard(&["id"]);
    let (level, mut fix) = (rule.text("level")?, rule.section("fix")?);
    let when =
        rule.take::<String>("when")?.map(|source| around.condition(&source, None, draft)).transpose()?;
    check(rule, around, draft)?;
    if let Some(when) = when {
        draft.only_when(&when);
    }
    draft.set(
        "severity",
        [("warning", "warning"), ("info", "note")]
            .into_iter()
            .find(|(own, _)| *own == level)
            .map(|(_, name)| name),
    );
    if let Some(name) = fix.0.keys().next().cloned() {
        per_file::fix(&name, fix.section(&name)?, draft)?;
    }
    Ok(())
}

/// What a rule and a nested one have in common.
fn check(mut rule: Options, around: &Surroundings, draft: &mut Draft) -> Result<(), String> {
    let kind = rule.text("kind")?;
    let (message, url) = (rule.take::<String>("message")?, web_address(rule.take("policy_url")?));
    let (scope, must_select) = (rule.section("scope_filter")?, rule.flag("expect_matches")?);
    rule.discard(&["sensitive"]);
    if rule.0.get("select").is_some_and(|select| select == ".") {
        draft.differs("alint never selects the root, so it passed whatever the root held");
    }
    let selected = must_select.then(|| paths(&mut rule.clone())).transpose()?;
    match kind.split_once("_path_") {
        Some((format, test)) => values::at_path(format, test, &mut rule, draft),
        None if kind.starts_with("cross_file") => values::cross_file(&mut rule, draft),
        None if kind == "registry_paths_resolve" => values::registry(&mut rule, draft),
        None if nested::KINDS.contains(&kind.as_str()) => nested::translate(&kind, &mut rule, around, draft),
        None => match across::translate(&kind, &mut rule, draft)? {
            true => Ok(()),
            false => per_file::translate(&kind, &mut rule, draft),
        },
    }?;
    if let Some(globs) = selected {
        draft.rule(json!({"files": one_or_list(globs), "exists": true}));
    }
    if rule.flag("git_tracked_only")? {
        draft.only_where("file.tracked");
    }
    if rule.flag("root_only")? {
        let is_shallow = |globs: &Tree| !globs.to_string().contains('/') && !globs.to_string().contains("**");
        if !draft.rules.iter().all(|rule| rule.get("files").or(rule.get("dirs")).is_some_and(is_shallow)) {
            draft.only_where(r#""/" not in path"#);
        }
    }
    narrow(scope, draft)?;
    draft.notes.extend(rule.leftovers().map(|why| (Loss::Differs, why)));
    // alint's own placeholders name what only its engine knows.
    let message =
        message.map(|text| verbatim(&text::one_line(&text)).replace("{{ '{' }}{ctx.path}}", "{{ path }}"));
    let has_path = |rule: &&mut Fields| rule.contains_key("files") || rule.contains_key("dirs");
    if let Some(message) = message {
        let is_plain = !message.contains("{{ path }}");
        for rule in draft.rules.iter_mut().filter(|rule| is_plain || has_path(rule)) {
            rule.insert("message".to_owned(), message.as_str().into());
        }
    }
    draft.set("url", url);
    Ok(())
}

fn narrow(mut scope: Options, draft: &mut Draft) -> Result<(), String> {
    let manifests = scope.list("has_ancestor")?;
    if !manifests.is_empty() {
        let globs = manifests.iter().map(|name| format!("**/{}", globset::escape(name))).collect();
        let folders = json!({"files": one_or_list(globs), "collect": format!("file.dir | glob_escape ~ {}", quoted("/**"))});
        let fact = draft.fact(&format!("under_{}", manifests.join("_or_")).to_lowercase(), folders);
        draft.only_where(&format!("path is globbing({fact})"));
    }
    if scope.take::<String>("changed_since")?.is_some() {
        draft.differs("it examines every file; `overseer check --base REF` narrows it to a change");
    }
    scope.finish()
}

/// Of `paths`, which is a glob, a list of them, or a map with `include` and `exclude`.
fn paths(rule: &mut Options) -> Result<Vec<String>, String> {
    globs(rule, "paths")
}

fn globs(rule: &mut Options, key: &str) -> Result<Vec<String>, String> {
    let mut globs = match rule.0.get(key) {
        Some(Tree::Object(_)) => {
            let mut parts = rule.section(key)?;
            let unwanted = parts.list("exclude")?.into_iter().map(|glob| format!("!{glob}"));
            parts.list("include")?.into_iter().chain(unwanted).collect()
        }
        Some(_) => rule.list(key)?,
        None => return Err(format!("it has no `{key}`")),
    };
    if globs.iter().all(|glob| glob.starts_with('!')) {
        globs.insert(0, "**".to_owned());
    }
    Ok(globs)
}
