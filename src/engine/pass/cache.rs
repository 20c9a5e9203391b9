//! A pass's use of the server's cache.
//!
//! Only rules that depend on nothing but one file are remembered, under the digest of the configuration.
//! The walk is always made afresh, and each file is checked by `stat`.

use super::form::Unit;
use crate::engine::cache::Key;
use crate::engine::findings::Found;
use crate::engine::reader::FileReader;
use crate::engine::shared::Shared;
use crate::repo::{Entry, Kind, Listing, Stamp};
use crate::rules::{Check, Rule, vocabulary};

/// A file touched this recently could change again without its stamp showing it. FAT's clock is this coarse.
const SETTLING_SECONDS: i64 = 2;

type Records = rustc_hash::FxHashMap<Box<str>, Record>;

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
        form.check.reads_text()
            || form.query.nodes.is_some()
            || form.mentions("document")
            || form.uses.members_of("file").any(|member| !vocabulary::LISTED_FILE_MEMBERS.contains(&member))
    };
    // The items of `unique` hold on to the run that made them.
    rule.is_self_contained() && !matches!(rule.check, Check::Unique(_)) && rule.forms().any(opens_files)
}

/// The records of one pass, taken out of the cache while it runs.
pub(super) struct CachedPass {
    key: Key,
    records: Records,
    started: i64,
}

impl CachedPass {
    pub fn take(shared: &Shared, units: &[Unit]) -> Option<Self> {
        let (options, repo) = (&shared.options, &shared.files.repo);
        let cache = options.cache.as_ref()?;
        if repo.is_preview()
            || options.edits
            || options.only_paths.is_some()
            || options.folder.is_some()
            || !units.iter().any(|unit| unit.is_cached)
        {
            return None;
        }
        let mut rules = shared.graph.digest.clone();
        for unit in units {
            rules += &if unit.is_cached {
                format!("\n{} {:?}", unit.rule.identity, unit.coverage)
            } else {
                "\n".to_owned()
            };
        }
        let key = (repo.root().to_owned(), rules);
        let records = cache.take(&key);
        Some(Self { key, records: records.unwrap_or_default(), started: jiff::Timestamp::now().as_second() })
    }

    /// The stamp is taken before the file is read, so an edit in between shows next time.
    pub fn visit(&self, shared: &Shared, entry: &Entry, reader: &mut FileReader) -> Option<CachedFile<'_>> {
        let is_plain = entry.kind == Kind::File && entry.os_path().to_str().is_some();
        let stamp = is_plain.then(|| reader.stamp(&shared.files.repo, entry)).flatten()?;
        match self
            .records
            .get(&entry.path)
            .filter(|record| record.stamp == stamp && record.tracked == entry.tracked)
        {
            Some(record) => Some(CachedFile::Known(record)),
            None if stamp.touched + SETTLING_SECONDS >= self.started => None,
            None => Some(CachedFile::New(Record { stamp, tracked: entry.tracked, found: Vec::new() })),
        }
    }

    pub fn put_back(mut self, shared: &Shared, fresh: Vec<Fresh>, listing: &Listing) {
        let Some(cache) = &shared.options.cache else { return };
        self.records.extend(fresh);
        if self.records.len() > listing.entries.len() {
            self.records.retain(|path, _| listing.position(path).is_some());
        }
        cache.put(self.key, self.records.len(), self.records);
    }
}

/// One file's part in a pass.
pub(super) enum CachedFile<'a> {
    Known(&'a Record),
    New(Record),
}

impl CachedFile<'_> {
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
