//! repolinter 0.12: rule sets of version 1 and 2, in JSON or YAML.

mod axioms;
mod checks;
mod globs;

use serde_json::json;

use super::draft::{Draft, verbatim, web_address};
use super::files::MAX_PARENTS;
use super::options::Options;
use super::{ConfigFile, Loss, Translation};
use crate::document::Tree;
use crate::error::Result;
use crate::rules::spec::Fields;
use crate::text;

pub(super) fn translate(file: &ConfigFile, tree: Tree, all: &mut Translation) -> Result<()> {
    let tree = with_parents(file, tree, all);
    let axioms = tree.get("axioms").and_then(Tree::as_object).cloned().unwrap_or_default();
    let rules = tree
        .get("rules")
        .and_then(Tree::as_object)
        .ok_or_else(|| file.misshapen("it has no map of `rules`"))?;
    // JavaScript has one kind of number.
    let rules = if tree["version"].as_f64() == Some(2.0) {
        rules.clone().into_iter().collect()
    } else {
        of_version_1(rules)
    };
    for (name, rule) in rules.into_iter().filter(|(_, rule)| rule["level"] != "off") {
        all.add(&name, draft(rule, &axioms));
    }
    Ok(())
}

fn with_parents(file: &ConfigFile, mut tree: Tree, all: &mut Translation) -> Tree {
    let (mut file, mut seen) = (file.clone(), vec![file.name().to_owned()]);
    while let Some(Tree::String(parent)) = tree.as_object_mut().and_then(|map| map.shift_remove("extends")) {
        let read = match parent.contains("://") {
            true => Err(
                "it is not fetched; save it beside the file, name that copy in `extends`, and import again"
                    .to_owned(),
            ),
            false => file
                .beside(&parent)
                .and_then(|next| Ok((next.tree()?, next)))
                .map_err(|error| error.message().to_owned()),
        };
        match read {
            Ok((_, next)) if seen.iter().any(|name| name == next.name()) || seen.len() > MAX_PARENTS => {}
            Ok((mut earlier, next)) => {
                merge(&mut earlier, tree);
                seen.push(next.name().to_owned());
                (tree, file) = (earlier, next);
            }
            Err(why) => {
                all.lose(Loss::Dropped, &format!("extends {}", text::without_credentials(&parent)), why)
            }
        }
    }
    tree
}

/// As lodash does it: lists merge item by item, too.
fn merge(earlier: &mut Tree, later: Tree) {
    match (earlier, later) {
        (Tree::Object(earlier), Tree::Object(later)) => {
            later.into_iter().for_each(|(key, value)| merge(earlier.entry(key).or_insert(Tree::Null), value));
        }
        (Tree::Array(earlier), Tree::Array(later)) => {
            earlier.resize(earlier.len().max(later.len()), Tree::Null);
            earlier.iter_mut().zip(later).for_each(|(earlier, later)| merge(earlier, later));
        }
        (earlier, later) => *earlier = later,
    }
}

/// There rules are `"name:type": [level, options]`, grouped by their condition.
fn of_version_1(groups: &Fields) -> Vec<(String, Tree)> {
    let mut rules = Vec::new();
    for (condition, group) in groups {
        for (key, setting) in group.as_object().into_iter().flatten() {
            let (name, kind) = key.split_once(':').unwrap_or((key, key));
            let conditions = Vec::from_iter((condition != "all").then_some(condition));
            let rule = json!({"level": setting[0], "where": conditions, "rule": {"type": kind, "options": setting[1]}});
            rules.push((name.to_owned(), rule));
        }
    }
    rules
}

fn draft(rule: Tree, axioms: &Fields) -> Result<Draft, String> {
    let mut rule = Options::of(rule)?;
    let mut check = rule.section("rule")?;
    let kind: String = check.take("type")?.ok_or("it only changes a rule of a rule set that was not read")?;
    let (mut options, mut draft) = (check.section("options")?, Draft::default());
    checks::translate(&kind, &mut options, &mut draft)?;
    draft.notes.extend(options.leftovers().map(|why| (Loss::Differs, why)));
    axioms::apply(&rule.list("where")?, axioms, &mut draft)?;
    fix(rule.section("fix")?, &kind, &mut draft)?;
    draft.set("severity", (rule.text("level")? == "warning").then_some("warning"));
    draft.set("help", rule.take::<String>("policyInfo")?.map(|text| verbatim(&text::one_line(&text))));
    draft.set("url", web_address(rule.take("policyUrl")?));
    Ok(draft)
}

/// A text that is written out carries over. One that repolinter downloads does not.
fn fix(mut fix: Options, check: &str, draft: &mut Draft) -> Result<(), String> {
    let Some(kind) = fix.take::<String>("type")? else { return Ok(()) };
    let mut options = fix.section("options")?;
    let (text, mode) = (options.take::<String>("text").ok().flatten(), options.take::<String>("write_mode")?);
    let path = options.take::<String>("file")?;
    options.discard(&["newlines"]);
    let edit = match (kind.as_str(), check, text.as_deref().map(verbatim), path) {
        _ if options.leftovers().is_some() => None,
        ("file-create", "file-existence", Some(text), Some(path)) => {
            Some(json!({"path": verbatim(&path), "append": text}))
        }
        ("file-modify", "file-contents" | "file-starts-with", Some(text), None) => {
            Some(json!({if mode.as_deref() == Some("prepend") { "prepend" } else { "append" }: text}))
        }
        _ => None,
    };
    match edit.zip(draft.rules.first_mut()) {
        Some((edit, rule)) => drop(rule.insert("fix".to_owned(), edit)),
        None => draft.drops_fix(&kind),
    }
    Ok(())
}
