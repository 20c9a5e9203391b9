//! How much of a rule `--changed` must run to find all that the change could have caused.
//!
//! A rule sees its subjects and its surroundings: facts, the names of other files, and their contents. While its
//! surroundings are as they were, only changed subjects can have new findings.

use std::collections::BTreeSet;

use super::facts;
use super::shared::Shared;
use crate::repo::{ChangeStatus, Changes};
use crate::rules::vocabulary::{self, Sees};
use crate::rules::{Check, FactSource, FileReads, Rule, Subject};
use crate::template::Uses;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    Whole,
    ChangedFiles,
    Nothing,
}

pub(super) struct Narrowing<'a> {
    shared: &'a Shared,
    paths: &'a BTreeSet<String>,
    /// Whether any path came or went, or could lead elsewhere than it did.
    moves_paths: bool,
}

impl<'a> Narrowing<'a> {
    /// `None` unless only new findings are wanted. For `check --base`, rules across files always run.
    pub fn of(shared: &'a Shared) -> Option<Self> {
        let options = &shared.options;
        let (changes, paths) = (options.changes.as_deref()?, options.only_paths.as_deref()?);
        ((!changes.spans_commits || options.wants_only_new) && !options.edits).then(|| Self {
            shared,
            paths,
            moves_paths: moves_paths(shared, changes),
        })
    }

    pub fn extent(&self, rule: &Rule) -> Extent {
        // That something must exist is no property of any file that could have changed.
        let always = matches!(rule.check, Check::Count { min: 1.., .. })
            || rule.forms().any(|form| form.check.looks_beyond_subject());
        if rule.is_local() {
            Extent::ChangedFiles
        } else if always || self.touches_surroundings(rule) {
            Extent::Whole
        } else if !self.touches_subjects(rule) {
            Extent::Nothing
        } else if !rule.check.joins_subjects()
            && matches!(&rule.query.subject, Subject::Paths(selection) if !selection.has_dirs())
        {
            Extent::ChangedFiles
        } else {
            Extent::Whole
        }
    }

    /// Whether a rule's `when`, or its file's, could have been otherwise before the change.
    pub fn touches_condition(&self, rule: &Rule) -> bool {
        let of_file = self
            .shared
            .graph
            .file_condition(&rule.id)
            .map(|when| (when.uses(), FileReads::of(when.source())));
        self.touches(&rule.setup_uses, &rule.reads)
            || of_file.is_some_and(|(uses, reads)| self.touches(&uses, &reads))
    }

    fn touches_surroundings(&self, rule: &Rule) -> bool {
        rule.forms().any(|form| self.touches(&form.uses, &form.reads))
    }

    fn touches_subjects(&self, rule: &Rule) -> bool {
        match &rule.query.subject {
            Subject::Repository => false,
            Subject::Commits(_) | Subject::Calls(_) => true,
            Subject::Paths(selection) => {
                let is_selected =
                    |path: &String| selection.files.matches(path) && !selection.exclude.matches(path);
                // A folder is tracked if any file in it is.
                let of_dirs = selection.has_dirs() && (self.moves_paths || rule.forms().any(Rule::asks_git));
                of_dirs
                    || (self.moves_paths || rule.forms().any(Rule::sees_more_than_names))
                        && self.paths.iter().any(is_selected)
            }
        }
    }

    fn touches(&self, uses: &Uses, reads: &FileReads) -> bool {
        let by_variable = |name: &String| match vocabulary::sees(name) {
            None => false,
            Some(Sees::Anything) => true,
            Some(_) if self.moves_paths => true,
            Some(Sees::Names) => false,
            Some(Sees::Pages(extensions)) => self.paths.iter().any(|path| {
                extensions.iter().any(|extension| extension.eq_ignore_ascii_case(text::extension(path)))
            }),
            Some(Sees::Named(name)) => self.paths.iter().any(|path| text::base_name(path) == name),
            Some(Sees::Argument) if reads.has_computed_path => !self.paths.is_empty(),
            Some(Sees::Argument) => {
                reads.named.iter().any(|path| self.paths.contains(path) || is_link(self.shared, path))
            }
        };
        uses.variables.iter().any(by_variable) || uses.members_of("facts").any(|name| self.touches_fact(name))
    }

    fn touches_fact(&self, name: &str) -> bool {
        let Ok((index, fact)) = self.shared.graph.fact(name) else { return true };
        let known = &self.shared.facts[index];
        if let Some(&is_touched) = known.is_touched.get() {
            return is_touched;
        }
        let is_touched = self.touches(&fact.uses, &fact.reads)
            || match &fact.source {
                FactSource::Data(_) | FactSource::Value(_) => false,
                FactSource::Collected { rule, .. } => {
                    self.touches_surroundings(rule) || self.touches_subjects(rule)
                }
                // Only running it shows what it reads. If that is all as it was, so is its value.
                FactSource::Computed(fact) => {
                    self.moves_paths
                        || facts::typed(self.shared, *fact).is_err()
                        || known.may_have_read_change.get() != Some(&false)
                }
            };
        *known.is_touched.get_or_init(|| is_touched)
    }
}

fn moves_paths(shared: &Shared, changes: &Changes) -> bool {
    let is_plain_file = |path: &str| {
        shared.files.repo.root().join(path).symlink_metadata().is_ok_and(|metadata| metadata.is_file())
    };
    changes.files.iter().any(|file| {
        file.status != ChangeStatus::Modified || is_ignore_file(&file.path) || !is_plain_file(&file.path)
    })
}

fn is_ignore_file(path: &str) -> bool {
    text::base_name(path) == ".gitignore"
}

fn is_link(shared: &Shared, path: &str) -> bool {
    shared.files.repo.root().join(path).is_symlink()
}
