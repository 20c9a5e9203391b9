//! Applies rules' fixes to a preview until none is left, so that a second run has nothing to do.
//!
//! A round changes each file for one rule only, since an edit moves what the others point at.
//! A fix that keeps being needed does not satisfy its rule, or fights another; it is withdrawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Placement, Scaffold, edit};
use crate::engine::{Commands, EditAction, Exempt, Options, Run, Verdict};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::{Binding, Node};
use crate::template::context;

/// How often one rule may edit one file. A replacement can uncover another match.
const MAX_EDITS: usize = 4;
/// Withdrawing some fixes can unsettle others.
const MAX_ATTEMPTS: usize = 5;
const MAX_ROUNDS: usize = 200;

/// A rule and a file.
type Site = (Arc<str>, RepoPath);

#[derive(Debug, Default)]
pub struct Fixes {
    pub changes: ChangeSet,
    pub fixed: Vec<Fixed>,
    pub unfixed: Vec<Unfixed>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Fixed {
    pub rule: Arc<str>,
    pub path: RepoPath,
}

/// A fix that would not have been safe.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Unfixed {
    pub rule: Arc<str>,
    pub path: RepoPath,
    pub reason: String,
}

/// The safe fixes of these rules. With no `exempt`, they are judged as a gate judges them.
pub fn fixes(run: &Run, bindings: &[Binding], exempt: Option<Exempt>) -> Result<Fixes> {
    let graph = run.graph();
    let has_fix = |node: &Node| matches!(node, Node::Rule(id) if graph.rule(id).is_ok_and(|rule| rule.forms().any(|form| form.fix.is_some())));
    let bindings: Vec<Binding> = bindings
        .iter()
        .filter(|binding| graph.closure(Node::Rule(&binding.rule)).iter().any(has_fix))
        .cloned()
        .collect();
    let mut withdrawn = BTreeMap::new();
    for _ in 0..MAX_ATTEMPTS {
        let mut attempt =
            Attempt { changes: ChangeSet::default(), edits: BTreeMap::new(), unfixed: withdrawn.clone() };
        let restless = attempt.settle(run, &bindings, exempt)?;
        if restless.is_empty() {
            return Ok(Fixes {
                changes: attempt.changes,
                fixed: attempt.edits.into_keys().map(|(rule, path)| Fixed { rule, path }).collect(),
                unfixed: attempt
                    .unfixed
                    .into_iter()
                    .map(|((rule, path), reason)| Unfixed { rule, path, reason })
                    .collect(),
            });
        }
        withdrawn.extend(restless.into_iter().map(|site| {
            (site, "the fix does not satisfy the rule, or another rule's fix undoes it".to_owned())
        }));
    }
    Err(never_settles())
}

fn never_settles() -> Error {
    Error::new(Code::CONFLICT, "the fixes keep undoing one another; nothing was changed")
        .with_help("fix one rule at a time with --only")
}

struct Attempt {
    changes: ChangeSet,
    /// How often each site has been edited.
    edits: BTreeMap<Site, usize>,
    unfixed: BTreeMap<Site, String>,
}

impl Attempt {
    /// Gives the sites that were edited too often, or none once nothing is left to fix.
    fn settle(&mut self, first: &Run, bindings: &[Binding], exempt: Option<Exempt>) -> Result<Vec<Site>> {
        let mut options = Options { edits: true, commands: Commands::LeftOut, ..first.options().clone() };
        for _ in 0..MAX_ROUNDS {
            let run = Run::new(first.graph(), &first.repo().after(&self.changes), options.clone());
            let verdicts =
                exempt.map_or_else(|| run.judge(bindings), |exempt| run.judge_leniently(bindings, exempt))?;
            if let Some(broken) = verdicts
                .iter()
                .flat_map(|verdict| &verdict.findings)
                .find(|finding| finding.unchecked && finding.fixable)
            {
                let message = format!(
                    "`{}` at {}: {}",
                    broken.rule,
                    broken.place().unwrap_or_default(),
                    broken.message
                );
                return Err(
                    Error::new(Code::INVALID_CONFIG, message).with_help("mend the rule; nothing was changed")
                );
            }
            let mut wanted = wanted_edits(&verdicts);
            wanted.retain(|site, _| !self.unfixed.contains_key(site));
            if wanted.is_empty() {
                return Ok(Vec::new());
            }
            let restless: Vec<Site> =
                wanted.keys().filter(|site| self.edits.get(*site) >= Some(&MAX_EDITS)).cloned().collect();
            if !restless.is_empty() {
                return Ok(restless);
            }
            let changed = self.round(&run, &wanted)?;
            let again = wanted.keys().map(|(_, path)| path).chain(&changed).map(RepoPath::to_string);
            options.only_paths = Some(Arc::new(again.collect()));
        }
        Err(never_settles())
    }

    /// Gives the paths that changed.
    fn round(&mut self, run: &Run, wanted: &BTreeMap<Site, Vec<&EditAction>>) -> Result<Vec<RepoPath>> {
        let (mut changes, mut scaffold, mut taken) =
            (ChangeSet::default(), Scaffold::new(run)?, BTreeSet::new());
        for (site @ (_, path), actions) in wanted.iter().filter(|((_, path), _)| taken.insert(path)) {
            let outcome = match actions[0] {
                _ if let Err(refusal) = run.repo().check_changeable(path) => Err(refusal.to_string()),
                EditAction::Generate { template, params } => {
                    match scaffold.generate(path, template.as_deref(), context! {params => params.clone()})? {
                        Some(Placement::Created | Placement::Updated) => Ok(()),
                        Some(Placement::Conflict) => {
                            Err("it has been edited, so it is kept; delete it to generate it again"
                                .to_owned())
                        }
                        Some(Placement::Unchanged) => {
                            Err("its template gives what it holds already".to_owned())
                        }
                        None => Err("no entry of `generators` matches it".to_owned()),
                    }
                }
                _ => match edit::apply(run, path, actions, &mut changes) {
                    Ok(()) if changes.get(path.as_str()).is_none() => {
                        Err("the fix changes nothing in it".to_owned())
                    }
                    applied => applied.map_err(|error| error.to_string()),
                },
            };
            match outcome {
                Ok(()) => *self.edits.entry(site.clone()).or_default() += 1,
                Err(reason) => drop(self.unfixed.insert(site.clone(), reason)),
            }
        }
        changes.extend(scaffold.finish()?);
        let changed = changes.paths();
        self.changes.extend(changes);
        Ok(changed)
    }
}

fn wanted_edits(verdicts: &[Verdict]) -> BTreeMap<Site, Vec<&EditAction>> {
    let mut wanted = BTreeMap::<Site, Vec<&EditAction>>::new();
    for finding in verdicts.iter().flat_map(|verdict| &verdict.findings) {
        let Some(edit) = &finding.edit else { continue };
        let actions = wanted.entry((finding.rule.clone(), edit.path.clone())).or_default();
        // A composed rule can carry its parts' different fixes for one file.
        if actions
            .first()
            .is_none_or(|first| std::mem::discriminant(*first) == std::mem::discriminant(&edit.action))
        {
            actions.push(&edit.action);
        }
    }
    wanted
}
