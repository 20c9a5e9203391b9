//! Applies rules' fixes to a preview until none is left, so that a second run has nothing to do.
//!
//! A round changes each file for one rule only, since an edit moves what the others point at.
//! A fix whose finding outlives it does not satisfy its rule, or fights another; it is withdrawn.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Placed, Placement, Scaffold, edit};
use crate::engine::{Commands, EditAction, Exempt, Finding, Options, Run, Verdict};
use crate::error::{Code, Error, Result};
use crate::repo::{ChangeSet, RepoPath};
use crate::rules::{Binding, Node};

/// How often one rule may edit one file. A replacement can uncover another match.
const MAX_EDITS: usize = 4;
/// Withdrawing some fixes can unsettle others.
const MAX_ATTEMPTS: usize = 5;
const MAX_ROUNDS: usize = 200;

/// A rule and a file.
type Site = (Arc<str>, RepoPath);

/// A finding as it stays while lines move: its rule, path, anchor and message.
pub(super) type FindingKey = (Arc<str>, Option<Arc<str>>, u64, Arc<str>);

pub(super) fn key_of(finding: &Finding) -> FindingKey {
    (finding.rule.clone(), finding.path.clone(), finding.anchor, finding.message.clone())
}

#[derive(Debug, Default)]
pub struct Fixes {
    pub changes: ChangeSet,
    pub fixed: Vec<Fixed>,
    pub unfixed: Vec<Unfixed>,
    pub(super) mended: HashSet<FindingKey>,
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
    /// From the file to its template, where they conflict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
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
        let mut attempt = Attempt { unfixed: withdrawn.clone(), ..Attempt::default() };
        let restless = attempt.settle(run, &bindings, exempt)?;
        if restless.is_empty() {
            attempt
                .requests
                .retain(|_, site| attempt.edits.contains_key(site) && !attempt.unfixed.contains_key(site));
            return Ok(Fixes {
                mended: attempt.requests.into_keys().collect(),
                changes: attempt.changes,
                fixed: attempt.edits.into_keys().map(|(rule, path)| Fixed { rule, path }).collect(),
                unfixed: attempt
                    .unfixed
                    .into_iter()
                    .map(|(site, reason)| Unfixed {
                        diff: attempt.conflicts.remove(&site),
                        rule: site.0,
                        path: site.1,
                        reason,
                    })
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

#[derive(Default)]
struct Attempt {
    changes: ChangeSet,
    /// How often each site has been edited.
    edits: BTreeMap<Site, usize>,
    unfixed: BTreeMap<Site, String>,
    /// The diff of each site whose edits and template conflict.
    conflicts: BTreeMap<Site, String>,
    /// A merge is worth keeping, although the file's own edits may leave its finding.
    merged: BTreeSet<Site>,
    /// The site at which each finding asked for an edit.
    requests: HashMap<FindingKey, Site>,
    /// A file that a rule renamed is still the site that it was.
    renamed: BTreeMap<Site, Site>,
}

impl Attempt {
    /// Gives the sites whose edits did not mend, or none once nothing is left to fix.
    fn settle(&mut self, first: &Run, bindings: &[Binding], exempt: Option<Exempt>) -> Result<Vec<Site>> {
        let mut options = Options { edits: true, commands: Commands::LeftOut, ..first.options().clone() };
        let mut in_vain = BTreeSet::new();
        for _ in 0..MAX_ROUNDS {
            let run = Run::new(first.graph(), &first.repo().after(&self.changes), options.clone());
            let verdicts =
                exempt.map_or_else(|| run.judge(bindings), |exempt| run.judge_leniently(bindings, exempt))?;
            let findings = || verdicts.iter().flat_map(|verdict| &verdict.findings);
            if let Some(broken) = findings().find(|finding| finding.unchecked && finding.fixable) {
                return Err(broken_rule(broken));
            }
            let mut wanted = wanted_edits(&verdicts);
            // An edit is in vain if its finding stays and offers no other, or if the edits never end.
            let lasting = findings().filter(|finding| finding.edit.is_none());
            in_vain.extend(lasting.filter_map(|finding| self.requests.get(&key_of(finding))).cloned());
            wanted.retain(|site, _| {
                let site = self.first_site(site);
                let is_hopeless = self.unfixed.contains_key(site) || self.edits.get(site) >= Some(&MAX_EDITS);
                if is_hopeless {
                    in_vain.insert(site.clone());
                }
                !is_hopeless
            });
            in_vain.retain(|site| self.edits.contains_key(site) && !self.merged.contains(site));
            if wanted.is_empty() || !in_vain.is_empty() {
                return Ok(in_vain.into_iter().collect());
            }
            // A finding's file is looked at again too, where its fix is made in another.
            let mut again = BTreeSet::new();
            for (finding, edit) in findings().filter_map(|finding| Some((finding, finding.edit.as_ref()?))) {
                let site = self.first_site(&(finding.rule.clone(), edit.path.clone())).clone();
                self.requests.insert(key_of(finding), site);
                again.extend(
                    finding.path.as_deref().into_iter().chain([edit.path.as_str()]).map(str::to_owned),
                );
            }
            again.extend(self.round(&run, &wanted)?.iter().map(RepoPath::to_string));
            options.only_paths = Some(Arc::new(again));
        }
        Err(never_settles())
    }

    fn first_site<'a>(&'a self, site: &'a Site) -> &'a Site {
        self.renamed.get(site).unwrap_or(site)
    }

    /// Gives the paths that changed.
    fn round(&mut self, run: &Run, wanted: &BTreeMap<Site, Vec<&EditAction>>) -> Result<Vec<RepoPath>> {
        let (mut changes, mut scaffold, mut taken) =
            (ChangeSet::default(), Scaffold::new(run)?, BTreeSet::new());
        for (site @ (rule, path), actions) in wanted.iter().filter(|((_, path), _)| taken.insert(path)) {
            let outcome = match actions[0] {
                _ if let Err(refusal) = run.repo().check_changeable(path) => Err(refusal.to_string()),
                EditAction::Generate(recipe) => match scaffold.generate(path, recipe) {
                    Err(refusal) if refusal.code() == Code::CONFLICT => Err(refusal.to_string()),
                    placed => self.note(site, placed?),
                },
                _ => match edit::apply(run, path, actions, &mut changes) {
                    Ok(()) if changes.get(path.as_str()).is_none() => {
                        Err("the fix changes nothing in it".to_owned())
                    }
                    applied => applied.map_err(|error| error.to_string()),
                },
            };
            let site = self.first_site(site).clone();
            if let (Ok(()), EditAction::Rename(name)) = (&outcome, actions[0]) {
                self.renamed.insert((rule.clone(), path.sibling(name.trim())?), site.clone());
            }
            match outcome {
                Ok(()) => *self.edits.entry(site).or_default() += 1,
                Err(reason) => drop(self.unfixed.insert(site, reason)),
            }
        }
        changes.extend(scaffold.finish()?);
        let changed = changes.paths();
        self.changes.extend(changes);
        Ok(changed)
    }

    /// Gives the reason why a file was not generated, if it was not.
    fn note(&mut self, site: &Site, placed: Option<Placed>) -> Result<(), String> {
        let Placed { status, diff, is_newly_recorded } =
            placed.ok_or("no entry of `generators` matches it")?;
        self.conflicts.extend(diff.map(|diff| (site.clone(), diff)));
        let reason = match status {
            Placement::Created | Placement::Updated => return Ok(()),
            Placement::Merged => {
                self.merged.insert(site.clone());
                return Ok(());
            }
            // Recording that the file has the template's changes already is enough for `allow_edits`.
            Placement::Kept if is_newly_recorded => {
                self.merged.insert(site.clone());
                return Ok(());
            }
            Placement::Kept => "it holds edits of its own, which are kept",
            Placement::Conflict => {
                "it holds edits that its template disagrees with; a person can settle that with `overseer regenerate --resolve`"
            }
            Placement::Unchanged => "its template gives what it holds already",
        };
        Err(reason.to_owned())
    }
}

fn broken_rule(finding: &Finding) -> Error {
    let message =
        format!("`{}` at {}: {}", finding.rule, finding.place().unwrap_or_default(), finding.message);
    Error::new(Code::INVALID_CONFIG, message).with_help("mend the rule; nothing was changed")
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
