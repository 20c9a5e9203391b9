//! What a server remembers of files between runs. A remembered answer always equals a fresh one.
//!
//! Only rules that depend on nothing but one file are remembered, under the digest of the configuration.
//! The walk is always made afresh, and each file is checked by `stat`.

use std::path::PathBuf;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::Shared;
use super::findings::Found;
use super::reader::{Reader, Stamp};
use crate::process::lock;
use crate::repo::{Entry, Kind, Listing};
use crate::rules::{Check, Rule, vocabulary};

/// A file touched this recently could change again without its stamp showing it. FAT's clock is this coarse.
const SETTLING_SECONDS: i64 = 2;
/// Past either limit, the results used longest ago are dropped.
const MAX_FILES: usize = 2_000_000;
const MAX_PASSES: usize = 2_000;

/// The repository, and the configuration and rules of one pass over it.
type Key = (PathBuf, String);
type Records = FxHashMap<Box<str>, Record>;

#[derive(Debug, Default)]
pub struct Cache {
    /// Most recently used last.
    passes: Mutex<Vec<(Key, Records)>>,
}

#[derive(Debug)]
pub(super) struct Record {
    stamp: Stamp,
    tracked: bool,
    /// By unit. Those left out examined the file and found nothing.
    found: Vec<(usize, Found)>,
}

pub(super) type Fresh = (Box<str>, Record);

/// Whether a rule's results can be remembered, and cost more than the `stat` that checks them.
pub(super) fn suits(rule: &Rule) -> bool {
    let opens_files = |form: &Rule| {
        matches!(form.check, Check::Contains(..) | Check::Forbids(..) | Check::Text(_))
            || form.query.nodes.is_some()
            || form.mentions("document")
            || form.uses.members_of("file").any(|member| !vocabulary::LISTED_FILE_MEMBERS.contains(&member))
    };
    // The items of `unique` hold on to the run that made them.
    rule.is_self_contained() && !matches!(rule.check, Check::Unique(_)) && rule.forms().any(opens_files)
}

/// The records of one pass, taken out of the cache while it runs.
pub(super) struct Kept {
    key: Key,
    records: Records,
    started: i64,
}

impl Kept {
    pub fn take<'a>(shared: &Shared, units: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (options, repo) = (&shared.options, &shared.files.repo);
        let cache = options
            .cache
            .as_ref()
            .filter(|_| !repo.is_preview() && !options.edits && options.only_paths.is_none())?;
        let key =
            (repo.root().to_owned(), units.fold(shared.graph.digest.clone(), |key, unit| key + "\n" + unit));
        let mut passes = lock(&cache.passes);
        let records = passes.iter().position(|(known, _)| *known == key).map(|at| passes.remove(at).1);
        Some(Self { key, records: records.unwrap_or_default(), started: jiff::Timestamp::now().as_second() })
    }

    /// The stamp is taken before the file is read, so an edit in between shows next time.
    pub fn visit(&self, shared: &Shared, entry: &Entry, reader: &mut Reader) -> Option<Visit<'_>> {
        let is_plain = entry.kind == Kind::File && entry.os_path().to_str().is_some();
        let stamp = is_plain.then(|| reader.stamp(&shared.files.repo, entry)).flatten()?;
        match self
            .records
            .get(&entry.path)
            .filter(|record| record.stamp == stamp && record.tracked == entry.tracked)
        {
            Some(record) => Some(Visit::Known(record)),
            None if stamp.touched + SETTLING_SECONDS >= self.started => None,
            None => Some(Visit::New(Record { stamp, tracked: entry.tracked, found: Vec::new() })),
        }
    }

    pub fn put_back(mut self, shared: &Shared, fresh: Vec<Fresh>, listing: &Listing) {
        let Some(cache) = &shared.options.cache else { return };
        self.records.extend(fresh);
        if self.records.len() > listing.entries.len() {
            self.records.retain(|path, _| listing.position(path).is_some());
        }
        let mut passes = lock(&cache.passes);
        passes.retain(|(key, _)| *key != self.key);
        passes.push((self.key, self.records));
        while passes.len() > MAX_PASSES
            || passes.len() > 1 && passes.iter().map(|(_, records)| records.len()).sum::<usize>() > MAX_FILES
        {
            passes.remove(0);
        }
    }
}

/// One file's part in a pass.
pub(super) enum Visit<'a> {
    Known(&'a Record),
    New(Record),
}

impl Visit<'_> {
    #[inline]
    pub fn recall_or(&mut self, unit: usize, examine: impl FnOnce() -> Found) -> Found {
        match self {
            Self::Known(record) => record
                .found
                .iter()
                .find(|(known, _)| *known == unit)
                .map_or_else(Found::clean, |(_, found)| found.clone()),
            Self::New(record) => {
                let found = examine();
                if !found.is_clean() {
                    record.found.push((unit, found.clone()));
                }
                found
            }
        }
    }

    /// A failure to read may pass without the file changing, so it is not remembered.
    pub fn finish(self, entry: &Entry) -> Option<Fresh> {
        let Self::New(record) = self else { return None };
        let was_checked =
            !record.found.iter().flat_map(|(_, found)| &found.findings).any(|finding| finding.unchecked);
        was_checked.then(|| (entry.path.clone(), record))
    }
}
