//! One parallel pass over the subjects of many rules.

mod cache;
mod checks;
mod code;
mod examination;
mod form;
mod nodes;
mod rendering;
mod schema;
mod selection;
mod subject;
mod text_rules;

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};

use cache::CachedPass;
use checks::examine;
pub(super) use form::{Coverage, Job};
use form::{Form, Unit};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use selection::Group;
use subject::{Buffers, Subject, SubjectKind};
pub(super) use subject::{no_reader, refuse_huge_document};
pub use text_rules::tidy;

use super::comments;
use super::findings::{Found, MAX_FINDINGS};
use super::report::Finding;
use super::shared::Shared;
use crate::code::Language;
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::error::{Code, Error, Result};
use crate::pattern::{Pattern, Scanner};
use crate::process::lock;
use crate::repo::{Listing, git};
use crate::rules::spec::CommitRange;
use crate::rules::{self, Check, Nodes, Region, Rule, vocabulary};
use crate::template;

/// A batch is large enough to be worth handing to a thread, and small enough to share out evenly.
const BATCH_FILES: std::ops::RangeInclusive<usize> = 8..=256;

struct Pass<'a> {
    shared: &'a Shared,
    units: Vec<Unit<'a>>,
    /// Made once it is known which rules have subjects.
    scanner: OnceLock<Scanner>,
    has_code_rules: bool,
    /// Files that functions have read, or will.
    shared_paths: FxHashSet<Box<str>>,
}

/// What each rule found, in the order given.
pub(super) fn run(shared: &Shared, rules: &[Job]) -> Result<Vec<Found>> {
    let mut found = vec![Found::default(); rules.len()];
    let pass = Pass::new(shared, rules, &mut found);
    pass.paths(&mut found)?;
    for (unit, found) in pass.units.iter().zip(&mut found) {
        match &unit.rule.query.subject {
            rules::Subject::Repository => found.absorb(pass.one(unit, SubjectKind::Repository)),
            rules::Subject::Commits(range) => match commits(shared, range) {
                Ok(commits) => {
                    commits.iter().for_each(|commit| found.absorb(pass.one(unit, commit_subject(commit))))
                }
                Err(error) => {
                    found.findings.push(Finding::unchecked(unit.rule.id.clone(), error.to_string()))
                }
            },
            rules::Subject::Paths(_) | rules::Subject::Calls(_) => {}
        }
    }
    shared.options.cancel.check().map(|()| found)
}

/// What one rule makes of a call. `forbids` sees each text among the arguments on a line of its own.
pub(super) fn call(shared: &Shared, rule: &Rule, tool: &str, arguments: &Tree) -> Found {
    fn texts(tree: &Tree) -> Vec<&str> {
        match tree {
            Tree::Array(items) => items.iter().flat_map(texts).collect(),
            Tree::Object(map) => map.values().flat_map(texts).collect(),
            _ => tree.as_str().into_iter().collect(),
        }
    }
    if !matches!(&rule.query.subject, rules::Subject::Calls(tools) if tools.matches(tool)) {
        return Found::default();
    }
    let pass = Pass::new(shared, &[Job::whole(rule)], &mut [Found::default()]);
    let variables = vec![("tool", tool.into()), ("arguments", template::from_tree(arguments))];
    pass.one(
        &pass.units[0],
        SubjectKind::Record { label: None, variables, text: &texts(arguments).join("\n") },
    )
}

/// What one rule makes of a command's output. `scope` has the variables of the subject that it ran for.
pub(super) fn printed(shared: &Shared, rule: &Rule, scope: &template::Value, text: &str) -> Found {
    let mut found = [Found::default()];
    let pass = Pass::new(shared, &[Job::whole(rule)], &mut found);
    let [mut found] = found;
    found.absorb(pass.one(&pass.units[0], SubjectKind::Printed { scope, text }));
    found
}

fn commits(shared: &Shared, range: &CommitRange) -> Result<Vec<git::Commit>> {
    let root = shared.files.repo.root();
    match (shared.options.changes.as_ref().filter(|changes| changes.spans_commits), range) {
        (Some(changes), _) => git::commits(root, changes.base.as_deref(), 0),
        (None, CommitRange::Last(count)) => git::commits(root, None, *count),
        (None, CommitRange::Since(_)) if git::head(root).is_none() => Ok(Vec::new()),
        (None, CommitRange::Since(revision)) => {
            git::commits(root, Some(&git::fork_point(root, revision)?), 0)
        }
    }
}

fn commit_subject(commit: &git::Commit) -> SubjectKind<'_> {
    let label = Some(format!("commit {}", &commit.sha[..commit.sha.len().min(10)]));
    SubjectKind::Record {
        label,
        variables: vec![("commit", template::from_serde(commit))],
        text: &commit.message,
    }
}

/// What a file must hold for the rule to find anything in it.
fn prefilter(rule: &Rule) -> Option<&Pattern> {
    match (&rule.check, &rule.query.nodes) {
        (Check::Forbids(pattern, Region::Whole), _) | (_, Some(Nodes::Matches(pattern))) => Some(pattern),
        (_, Some(Nodes::Code(query))) => query.prefilter(),
        _ => None,
    }
}

impl<'a> Pass<'a> {
    fn new(shared: &'a Shared, rules: &[Job<'a>], found: &mut [Found]) -> Self {
        let (mut slots, mut units) = (0, Vec::new());
        for (&Job { rule, coverage, is_restricted, stays_in_folder }, found) in rules.iter().zip(found) {
            let mut forms = Vec::new();
            let variants = std::iter::once(None).chain(rule.variants.iter().map(Some));
            for (form, variant) in rule.forms().zip(variants) {
                // A gate takes no orders from the repository about which files to leave out.
                let is_overruled =
                    coverage == Coverage::Gate && variant.is_some_and(|variant| variant.is_from_repository);
                let form =
                    if is_overruled && form.query.filter() != rule.query.filter() { rule } else { form };
                let validator = schema::validator(shared, form)
                    .map_err(|cause| found.findings.push(Finding::unchecked(rule.id.clone(), cause)));
                forms.push(Form {
                    rule: form,
                    severity: variant.map_or(rule.severity, |variant| variant.severity),
                    is_off: !is_overruled && variant.is_some_and(|variant| variant.severity == Severity::Off),
                    slot: slots,
                    validator: validator.ok().flatten(),
                });
                slots += 1;
            }
            rule.reads.named.iter().for_each(|path| shared.files.open.keep(path, 0));
            units.push(Unit {
                rule,
                coverage,
                is_restricted,
                stays_in_folder,
                forms,
                is_cached: cache::suits(rule),
            });
        }
        let has_code_rules = units.iter().any(|unit| unit.forms[0].code().is_some());
        Self {
            shared,
            units,
            scanner: OnceLock::new(),
            has_code_rules,
            shared_paths: shared.files.open.kept(),
        }
    }

    /// Each literal costs time in every file, so those of rules that have no subject are left out.
    fn scanner(&self, idle_units: &[usize]) -> &Scanner {
        self.scanner.get_or_init(|| {
            Scanner::new(self.units.iter().enumerate().flat_map(|(index, unit)| {
                let is_idle = idle_units.binary_search(&index).is_ok();
                unit.forms.iter().map(move |form| if is_idle { None } else { prefilter(form.rule) })
            }))
        })
    }

    fn one(&self, unit: &Unit, kind: SubjectKind) -> Found {
        let mut buffers = Buffers::default();
        let subject = Subject::new(self.shared, kind, self.scanner(&[]), &[], &mut buffers);
        examine(unit.form_at(subject.path()), &subject)
    }

    fn paths(&self, found: &mut [Found]) -> Result<()> {
        let mut groups = selection::groups(self.shared, &self.units);
        if groups.is_empty() {
            return Ok(());
        }
        let (files, wanted) = (&self.shared.files, |dir: &str| groups.iter().any(|group| group.reaches(dir)));
        let sees_hidden = groups.iter().any(Group::sees_hidden);
        let listing =
            if sees_hidden { files.listing_with_hidden(&wanted)? } else { files.listing(&wanted)? };
        groups.par_iter_mut().for_each(|group| group.select(&listing));
        let idle = groups.iter().filter(|group| group.entries.is_empty());
        let mut idle_units: Vec<usize> = idle.flat_map(|group| group.units.iter().copied()).collect();
        idle_units.sort_unstable();
        self.scanner(&idle_units);
        for group in &groups {
            for &index in &group.units {
                let (unit, found) = (&self.units[index], &mut found[index]);
                note_gaps(unit, group, &listing, found);
                if !group.entries.is_empty() {
                    self.prepare(unit.rule)?;
                }
                if group.selection.root {
                    found.absorb(self.one(unit, SubjectKind::Path(&listing, None)));
                }
            }
        }
        self.examine_entries(&groups, &listing, found)
    }

    /// Computes beforehand what every thread would otherwise compute at once.
    fn prepare(&self, rule: &Rule) -> Result<()> {
        for form in rule.forms() {
            // A fact that fails does so again where it is used, with the subject's path.
            for name in form.uses.members_of("facts") {
                drop(self.shared.globals.get_attr("facts").and_then(|facts| facts.get_attr(name)));
            }
            if vocabulary::FUNCTIONS.iter().any(|(name, _)| form.mentions(name)) {
                self.shared.files.everything()?;
            }
        }
        Ok(())
    }

    fn examine_entries(&self, groups: &[Group], listing: &Arc<Listing>, found: &mut [Found]) -> Result<()> {
        let mut is_selected = vec![false; listing.entries.len()];
        groups.iter().flat_map(|group| &group.entries).for_each(|&index| is_selected[index as usize] = true);
        let selected: Vec<u32> =
            (0..).zip(is_selected).filter_map(|(index, selected)| selected.then_some(index)).collect();
        let size = (selected.len() / (rayon::current_num_threads() * 32))
            .clamp(*BATCH_FILES.start(), *BATCH_FILES.end());
        let cached = CachedPass::take(self.shared, &self.units);
        let spare = Mutex::new(Vec::new());
        let batches = selected.par_chunks(size).with_max_len(1).map(|batch| {
            let mut buffers = lock(&spare).pop().unwrap_or_default();
            let outcome = self.batch(batch, groups, listing, &mut buffers, cached.as_ref());
            lock(&spare).push(buffers);
            outcome
        });
        let mut fresh = Vec::new();
        for batch in batches.collect::<Result<Vec<_>>>()? {
            found.iter_mut().zip(batch.found).for_each(|(all, part)| all.absorb(part));
            fresh.extend(batch.fresh);
        }
        if let Some(cached) = cached {
            cached.put_back(self.shared, fresh, listing);
        }
        Ok(())
    }

    fn batch(
        &self,
        batch: &[u32],
        groups: &[Group],
        listing: &Arc<Listing>,
        buffers: &mut Buffers,
        cached: Option<&CachedPass>,
    ) -> Result<Batch> {
        let mut outcome = Batch { found: vec![Found::default(); self.units.len()], fresh: Vec::new() };
        let from_here = |group: &'_ Group| group.entries.partition_point(|&index| index < batch[0]);
        let mut cursors: Vec<(&Group, &[u32])> =
            groups.iter().map(|group| (group, &group.entries[from_here(group)..])).collect();
        cursors.retain(|(_, ahead)| ahead.first().is_some_and(|next| Some(next) <= batch.last()));
        let mut units = Vec::new();
        for &index in batch {
            self.shared.options.cancel.check()?;
            units.clear();
            for (group, ahead) in cursors.iter_mut().filter(|(_, ahead)| ahead.first() == Some(&index)) {
                units.extend(&group.units);
                *ahead = &ahead[1..];
            }
            self.entry(listing, index as usize, &units, buffers, cached, &mut outcome);
            if self.shared.findings_so_far.load(Ordering::Relaxed) > MAX_FINDINGS {
                return Err(Error::new(
                    Code::LIMIT_EXCEEDED,
                    format!("the rules gave more than the limit of {MAX_FINDINGS} findings"),
                )
                .with_help("exclude generated files, or run fewer rules with --only"));
            }
        }
        Ok(outcome)
    }

    #[inline]
    fn entry(
        &self,
        listing: &Arc<Listing>,
        index: usize,
        units: &[usize],
        buffers: &mut Buffers,
        cached: Option<&CachedPass>,
        outcome: &mut Batch,
    ) {
        let entry = &listing.entries[index];
        let mut visit = match cached {
            Some(cached) if units.iter().any(|&unit| self.units[unit].is_cached) => {
                cached.visit(self.shared, entry, &mut buffers.reader)
            }
            _ => None,
        };
        let form = |unit: usize| self.units[unit].form_at(Some(&entry.path));
        let mut code_rules = Vec::new();
        if self.has_code_rules {
            code_rules.extend(
                units.iter().map(|&unit| form(unit)).filter(|form| form.code().is_some() && !form.is_off),
            );
        }
        let subject = Subject::new(
            self.shared,
            SubjectKind::Path(listing, Some(index)),
            self.scanner(&[]),
            &code_rules,
            buffers,
        );
        if !self.shared_paths.is_empty() && self.shared_paths.contains(&entry.path) {
            subject.share();
        }
        let mut findings = 0;
        for &unit in units {
            let examine = || {
                let mut found = examine(form(unit), &subject);
                if !found.findings.is_empty() {
                    found.comments = subject.comments();
                }
                found
            };
            let mut found = match &mut visit {
                Some(visit) if self.units[unit].is_cached => visit.recall_or(unit, examine),
                _ => examine(),
            };
            if let Some(comments) = found.comments.take() {
                comments::note(self.shared, (*entry.path).into(), comments);
            }
            findings += found.findings.len();
            outcome.found[unit].absorb(found);
        }
        outcome.fresh.extend(visit.and_then(|visit| visit.finish(entry)));
        if findings > 0 {
            self.shared.findings_so_far.fetch_add(findings, Ordering::Relaxed);
        }
    }
}

/// Records what a rule would have examined and cannot.
fn note_gaps(unit: &Unit, group: &Group, listing: &Listing, found: &mut Found) {
    for (dir, cause) in listing.unreadable.iter().filter(|(dir, _)| dir.is_empty() || group.reaches(dir)) {
        let finding = Finding::unchecked(unit.rule.id.clone(), format!("cannot list the directory: {cause}"));
        found.findings.push(Finding { path: Some(if dir.is_empty() { "." } else { dir }.into()), ..finding });
    }
    if let Some(query) = unit.forms[0].code()
        && !group.is_restricted()
        && !matches!(unit.rule.check, Check::Count { min: 1.., .. })
    {
        let paths = group.entries.iter().map(|&index| &listing.entries[index as usize].path);
        let mut languages = paths.filter_map(|path| Language::of_path(path)).peekable();
        found.is_in_other_languages =
            languages.peek().is_some() && !languages.any(|language| query.pattern.applies_to(language));
    }
}

struct Batch {
    /// For each unit.
    found: Vec<Found>,
    fresh: Vec<cache::Fresh>,
}
