//! One parallel pass over the subjects of many rules.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::cache::{self, Kept};
use super::examine::{Form, examine};
use super::findings::Found;
use super::subject::{Buffers, Subject, What};
use super::{Finding, MAX_FINDINGS, Shared, facts, schema};
use crate::config::settings::Severity;
use crate::document::Tree;
use crate::error::{Code, Error, Result};
use crate::pattern::Scanner;
use crate::process::lock;
use crate::repo::{Entry, Listing, git};
use crate::rules::spec::CommitRange;
use crate::rules::{self, Check, Region, Rule, Selection, vocabulary};
use crate::template;

/// A batch is large enough to be worth handing to a thread, and small enough to share out evenly.
const BATCH_FILES: std::ops::RangeInclusive<usize> = 8..=256;

/// A rule, ready to examine subjects.
struct Unit<'a> {
    rule: &'a Rule,
    /// The rule itself, then its variants.
    forms: Vec<Form<'a>>,
    /// Its results may be taken from the cache.
    is_kept: bool,
}

impl Unit<'_> {
    #[inline]
    fn examine(&self, subject: &Subject) -> Found {
        let variant =
            self.rule.variant_at(subject.path()).filter(|_| !matches!(self.rule.check, Check::Count { .. }));
        match variant.map(|variant| &self.forms[variant + 1]) {
            Some(form) if form.severity == Severity::Off => Found::default(),
            form => examine(form.unwrap_or(&self.forms[0]), subject),
        }
    }
}

/// Rules that select the same paths.
struct Group<'a> {
    selection: &'a Selection,
    is_locked: bool,
    is_restricted: bool,
    units: Vec<usize>,
    /// Positions in the listing.
    entries: Vec<u32>,
}

struct Pass<'a> {
    shared: &'a Shared,
    units: Vec<Unit<'a>>,
    scanner: Scanner,
}

/// What each rule found, in the order given.
pub(super) fn run(shared: &Shared, rules: &[&Rule]) -> Result<Vec<Found>> {
    let mut found = vec![Found::default(); rules.len()];
    let pass = Pass::new(shared, rules, &mut found);
    pass.paths(&mut found)?;
    for (unit, found) in pass.units.iter().zip(&mut found) {
        match &unit.rule.query.subject {
            rules::Subject::Repository => found.absorb(pass.one(unit, What::Repository)),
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
    let pass = Pass::new(shared, &[rule], &mut [Found::default()]);
    let variables = vec![("tool", tool.into()), ("arguments", template::from_tree(arguments))];
    pass.one(&pass.units[0], What::Record { label: None, variables, text: &texts(arguments).join("\n") })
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

fn commit_subject(commit: &git::Commit) -> What<'_> {
    let label = Some(format!("commit {}", &commit.sha[..commit.sha.len().min(10)]));
    What::Record { label, variables: vec![("commit", template::from_serde(commit))], text: &commit.message }
}

impl<'a> Pass<'a> {
    fn new(shared: &'a Shared, rules: &[&'a Rule], found: &mut [Found]) -> Self {
        let mut patterns = Vec::new();
        let mut unit = |(rule, found): (&&'a Rule, &mut Found)| {
            let severities =
                std::iter::once(rule.severity).chain(rule.variants.iter().map(|variant| variant.severity));
            let form = |(rule, severity): (&'a Rule, Severity)| {
                patterns.push(match (&rule.check, &rule.query.nodes) {
                    (Check::Forbids(pattern, Region::Whole), _)
                    | (_, Some(rules::Nodes::Matches(pattern))) => Some(pattern),
                    _ => None,
                });
                let validator = schema::validator(shared, rule)
                    .map_err(|cause| found.findings.push(Finding::unchecked(rule.id.clone(), cause)));
                Form { rule, severity, slot: patterns.len() - 1, validator: validator.ok().flatten() }
            };
            Unit {
                rule,
                forms: rule.forms().zip(severities).map(form).collect(),
                is_kept: cache::suits(rule),
            }
        };
        let units = rules.iter().zip(found).map(&mut unit).collect();
        Self { shared, units, scanner: Scanner::new(patterns) }
    }

    fn one(&self, unit: &Unit, what: What) -> Found {
        unit.examine(&Subject::new(self.shared, what, &self.scanner, &mut Buffers::default()))
    }

    fn groups(&self) -> Vec<Group<'a>> {
        let mut groups = IndexMap::new();
        for (index, Unit { rule, .. }) in self.units.iter().enumerate() {
            let rules::Subject::Paths(selection) = &rule.query.subject else { continue };
            let is_locked = rule.locked || matches!(rule.check, Check::Collect(_));
            let is_restricted = self.shared.options.only_paths.is_some() && rule.is_local();
            let empty =
                || Group { selection, is_locked, is_restricted, units: Vec::new(), entries: Vec::new() };
            groups.entry((&selection.key, is_locked, is_restricted)).or_insert_with(empty).units.push(index);
        }
        groups.into_values().collect()
    }

    fn reaches(&self, group: &Group, dir: &str) -> bool {
        let holds_chosen = |paths: &Arc<std::collections::BTreeSet<String>>| {
            paths.range(format!("{dir}/")..format!("{dir}0")).next().is_some()
        };
        group.selection.reaches(dir)
            && (group.is_locked || !self.shared.graph.reach.hidden_unless_locked.covers(dir))
            && (!group.is_restricted || self.shared.options.only_paths.as_ref().is_some_and(holds_chosen))
    }

    fn select(&self, group: &Group, listing: &Listing) -> Vec<u32> {
        let (selection, hidden) = (group.selection, &self.shared.graph.reach.hidden_unless_locked);
        let keep = |entry: &Entry| {
            !entry.is_within(&selection.exclude) && (group.is_locked || !entry.is_within(hidden))
        };
        if let Some(paths) = self.shared.options.only_paths.as_ref().filter(|_| group.is_restricted) {
            let chosen = paths
                .iter()
                .filter(|path| selection.files.matches(path))
                .filter_map(|path| listing.position(path));
            return chosen
                .filter(|&index| !listing.entries[index].is_dir() && keep(&listing.entries[index]))
                .map(|index| index as u32)
                .collect();
        }
        let mut entries = listing.matching(&selection.files, |entry| !entry.is_dir() && keep(entry));
        entries.extend(listing.matching(&selection.dirs, |entry| entry.is_dir() && keep(entry)));
        entries.sort();
        entries
    }

    fn paths(&self, found: &mut [Found]) -> Result<()> {
        let mut groups = self.groups();
        if groups.is_empty() {
            return Ok(());
        }
        let listing =
            self.shared.files.listing(&|dir| groups.iter().any(|group| self.reaches(group, dir)))?;
        groups.par_iter_mut().for_each(|group| group.entries = self.select(group, &listing));
        for group in &groups {
            let unreadable =
                listing.unreadable.iter().filter(|(dir, _)| dir.is_empty() || self.reaches(group, dir));
            for (&unit, (dir, cause)) in
                unreadable.flat_map(|failure| group.units.iter().map(move |unit| (unit, failure)))
            {
                let finding = Finding::unchecked(
                    self.units[unit].rule.id.clone(),
                    format!("cannot list the directory: {cause}"),
                );
                found[unit]
                    .findings
                    .push(Finding { path: Some(if dir.is_empty() { "." } else { dir }.into()), ..finding });
            }
            for &unit in &group.units {
                if !group.entries.is_empty() {
                    self.prepare(self.units[unit].rule)?;
                }
                if group.selection.root {
                    found[unit].absorb(self.one(&self.units[unit], What::Path(&listing, None)));
                }
            }
        }
        self.examine_entries(&groups, &listing, found)
    }

    /// Computes beforehand what every thread would otherwise compute at once.
    fn prepare(&self, rule: &Rule) -> Result<()> {
        for form in rule.forms() {
            // A fact that fails does so again where it is used, with the subject's path.
            form.uses.members_of("facts").for_each(|name| drop(facts::value(self.shared, name)));
            if vocabulary::FUNCTIONS.iter().any(|name| form.mentions(name)) {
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
        let size = (selected.len() / (rayon::current_num_threads() * 8))
            .clamp(*BATCH_FILES.start(), *BATCH_FILES.end());
        let identities =
            self.units.iter().map(|unit| if unit.is_kept { unit.rule.identity.as_str() } else { "" });
        let kept = Kept::take(self.shared, identities).filter(|_| self.units.iter().any(|unit| unit.is_kept));
        let spare = Mutex::new(Vec::new());
        let batches = selected.par_chunks(size).with_max_len(1).map(|batch| {
            let mut buffers = lock(&spare).pop().unwrap_or_default();
            let outcome = self.batch(batch, groups, listing, &mut buffers, kept.as_ref());
            lock(&spare).push(buffers);
            outcome
        });
        let mut fresh = Vec::new();
        for batch in batches.collect::<Result<Vec<_>>>()? {
            found.iter_mut().zip(batch.found).for_each(|(all, part)| all.absorb(part));
            fresh.extend(batch.fresh);
        }
        if let Some(kept) = kept {
            kept.put_back(self.shared, fresh, listing);
        }
        Ok(())
    }

    fn batch(
        &self,
        batch: &[u32],
        groups: &[Group],
        listing: &Arc<Listing>,
        buffers: &mut Buffers,
        kept: Option<&Kept>,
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
            self.entry(listing, index as usize, &units, buffers, kept, &mut outcome);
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
        kept: Option<&Kept>,
        outcome: &mut Batch,
    ) {
        let entry = &listing.entries[index];
        let mut visit = kept
            .filter(|_| units.iter().any(|&unit| self.units[unit].is_kept))
            .and_then(|kept| kept.visit(self.shared, entry, &mut buffers.reader));
        let subject = Subject::new(self.shared, What::Path(listing, Some(index)), &self.scanner, buffers);
        let mut findings = 0;
        for &unit in units {
            let examine = || self.units[unit].examine(&subject);
            let found = match visit.as_mut().filter(|_| self.units[unit].is_kept) {
                Some(visit) => visit.recall_or(unit, examine),
                None => examine(),
            };
            findings += found.findings.len();
            outcome.found[unit].absorb(found);
        }
        outcome.fresh.extend(visit.and_then(|visit| visit.finish(entry)));
        if findings > 0 {
            self.shared.findings_so_far.fetch_add(findings, Ordering::Relaxed);
        }
    }
}

struct Batch {
    /// For each unit.
    found: Vec<Found>,
    fresh: Vec<cache::Fresh>,
}
