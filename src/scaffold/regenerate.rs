//! Brings every generated file and block up to date with its template.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::generate::{Placed, Scaffold};
use super::generators::{STUB_TEMPLATE, generator, with_path};
use crate::engine::{EditAction, Exempt, Generated, Options, Recipe, Run, block_markers};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::{Action, Binding, Check, Rule, Subject};
use crate::template::{self, Value};
use crate::text::{self, Resolution};

#[derive(Serialize)]
pub struct Regenerated {
    pub path: RepoPath,
    pub block: Option<String>,
    #[serde(flatten)]
    pub placed: Placed,
}

/// By path and block.
type Recipes = BTreeMap<(RepoPath, Option<String>), Recipe>;

/// `only` names the files, or is empty for all.
pub fn regenerate(
    run: &Run,
    only: &[RepoPath],
    resolution: Option<Resolution>,
) -> Result<(Vec<Regenerated>, ChangeSet)> {
    let rules = generating_rules(run)?;
    let mut recipes = of_record(run, &rules)?;
    recipes.extend(of_findings(run, &rules)?);
    let is_known = |path: &&RepoPath| {
        recipes.keys().any(|(known, _)| known == *path)
            || rules.iter().any(|rule| selects(rule, path.as_str()))
    };
    if let Some(path) = only.iter().find(|path| !is_known(path)) {
        return Err(Error::new(Code::NOT_FOUND, format!("no template is known for {path}"))
            .with_help("give its path from the repository's root, or name its template in a rule"));
    }
    recipes.retain(|(path, _), _| only.is_empty() || only.contains(path));
    let (mut scaffold, mut all) = (Scaffold::new(run)?.resolving(resolution), Vec::new());
    for ((path, block), recipe) in recipes {
        let placed = scaffold.generate(&path, &recipe).map_err(|error| match error.code() {
            Code::CONFLICT => Error::new(Code::CONFLICT, format!("{path}: {error}")),
            _ => error,
        })?;
        all.extend(placed.map(|placed| Regenerated { path, block, placed }));
    }
    Ok((all, scaffold.finish()?))
}

/// The rules of `check` that hold files to a template, or make them from one.
fn generating_rules(run: &Run) -> Result<Vec<Arc<Rule>>> {
    let mut rules = Vec::new();
    for id in run.graph().checked() {
        let rule = run.graph().rule(id)?;
        let generates = matches!(rule.check, Check::Template(_)) || recipe_of(&rule).is_some();
        if generates && run.applies(&Binding::of(id))? {
            rules.push(rule);
        }
    }
    Ok(rules)
}

/// How a rule's fix makes the file that the rule is about.
fn recipe_of(rule: &Rule) -> Option<Recipe> {
    let fix = rule.fix.as_ref().filter(|fix| fix.path.is_none())?;
    let Action::Generate { template: template @ Some(_), block } = &fix.action else { return None };
    Some(Recipe { template: template.clone(), block: block.clone(), params: rule.params.clone() })
}

fn selects(rule: &Rule, path: &str) -> bool {
    matches!(&rule.query.subject, Subject::Paths(selection)
        if selection.holds_file(path))
}

/// What `template` checks ask for, with their waivers and overrides in force.
fn of_findings(run: &Run, rules: &[Arc<Rule>]) -> Result<Recipes> {
    let checks = rules.iter().filter(|rule| matches!(rule.check, Check::Template(_)));
    let bindings: Vec<Binding> = checks.map(|rule| Binding::of(&*rule.id)).collect();
    let run = Run::new(run.graph(), run.repo(), Options { edits: true, ..run.options().clone() });
    let mut recipes = Recipes::new();
    for finding in
        run.judge_leniently(&bindings, Exempt::Waived)?.into_iter().flat_map(|verdict| verdict.findings)
    {
        if finding.unchecked {
            let message =
                format!("`{}` at {}: {}", finding.rule, finding.place().unwrap_or_default(), finding.message);
            return Err(Error::new(Code::INVALID_CONFIG, message).with_help("mend that; nothing was changed"));
        }
        if let Some(edit) = finding.edit
            && let EditAction::Generate(recipe) = edit.action
        {
            recipes.insert((edit.path, recipe.block.clone()), recipe);
        }
    }
    Ok(recipes)
}

/// What was generated, is still there, and is no `template` check's to ask for.
fn of_record(run: &Run, rules: &[Arc<Rule>]) -> Result<Recipes> {
    let (record, mut recipes) = (Generated::read(run.repo())?, Recipes::new());
    for (name, block) in record.entries() {
        let selecting = || rules.iter().filter(|rule| selects(rule, name));
        let path = RepoPath::new(name)?;
        if selecting()
            .any(|rule| matches!(&rule.check, Check::Template(check) if check.block.as_deref() == block))
            || !is_present(run, &path, block)?
        {
            continue;
        }
        let recorded = || {
            let generation = record.generation(name, block);
            Recipe {
                template: generation.and_then(|generation| generation.template.clone()),
                block: block.map(str::to_owned),
                params: generation
                    .map_or(Value::UNDEFINED, |generation| template::from_serde(&generation.params)),
            }
        };
        let of_rule =
            selecting().filter_map(|rule| recipe_of(rule)).find(|recipe| recipe.block.as_deref() == block);
        let recipe = of_rule.unwrap_or_else(recorded);
        let has_template = match &recipe.template {
            Some(template) => run.graph().config.templates.has(template),
            None => generator(run, &path, &with_path(&path, Value::UNDEFINED))?
                .is_some_and(|(template, _)| template != STUB_TEMPLATE),
        };
        if has_template {
            recipes.insert((path, recipe.block.clone()), recipe);
        }
    }
    Ok(recipes)
}

/// To delete a file or a block is an edit too.
fn is_present(run: &Run, path: &RepoPath, block: Option<&str>) -> Result<bool> {
    if run.repo().check_changeable(path).is_err() || run.repo().root().join(path.as_str()).is_symlink() {
        return Ok(false);
    }
    let Some(bytes) = run.repo().read(path)? else { return Ok(false) };
    let markers =
        block.and_then(|name| block_markers(&run.graph().config.settings, path.as_str(), name).ok());
    Ok(markers.is_none_or(|markers| markers.find(&text::decode(&bytes)) != Some(None)))
}
