//! Which paths each rule of a pass examines.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::form::{Coverage, Unit};
use crate::engine::options::is_in;
use crate::engine::shared::Shared;
use crate::pattern::Globs;
use crate::repo::{Entry, Listing, RepoPath};
use crate::rules::{Check, Selection, Subject};

/// Which exclusions hold for a rule. Each lifts one more than the last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Exclusions {
    All,
    /// A layer cannot hide files from a rule that an earlier one locked.
    BeforeLock,
    RuleOnly,
    None,
}

/// Rules that select the same paths.
pub(super) struct Group<'a> {
    pub selection: &'a Selection,
    exclusions: Exclusions,
    excluded: Vec<&'a Globs>,
    /// With `--changed`, the only paths that it examines.
    only: Option<&'a BTreeSet<String>>,
    /// The only folder that it examines.
    folder: Option<&'a str>,
    /// Positions among the pass's units.
    pub units: Vec<usize>,
    /// Positions in the listing.
    pub entries: Vec<u32>,
}

pub(super) fn groups<'a>(shared: &'a Shared, units: &[Unit<'a>]) -> Vec<Group<'a>> {
    let (mut groups, reach) = (IndexMap::new(), &shared.graph.reach);
    for (index, unit) in units.iter().enumerate() {
        let Subject::Paths(selection) = &unit.rule.query.subject else { continue };
        let exclusions = exclusions(shared, unit);
        let only = if unit.is_restricted { shared.options.only_paths.as_deref() } else { None };
        let folder = shared.options.folder.as_ref().map(RepoPath::as_str);
        let folder = if unit.stays_in_folder { folder } else { None };
        let empty = || {
            let lists = [
                (&reach.hidden_unless_locked, Exclusions::All),
                (&reach.hidden, Exclusions::BeforeLock),
                (&selection.exclude, Exclusions::RuleOnly),
            ];
            let in_force = lists.into_iter().filter(|(globs, last)| exclusions <= *last && !globs.is_empty());
            let excluded = in_force.map(|(globs, _)| globs).collect();
            Group { selection, exclusions, excluded, only, folder, units: Vec::new(), entries: Vec::new() }
        };
        groups
            .entry((&selection.key, exclusions, only.is_some(), folder))
            .or_insert_with(empty)
            .units
            .push(index);
    }
    groups.into_values().collect()
}

fn exclusions(shared: &Shared, unit: &Unit) -> Exclusions {
    let check = &unit.rule.check;
    // Seeing less cannot help a demand that something exist, nor a command that is given no paths.
    let hiding_helps = if let Check::Command(command) = check {
        command.runs_for_each || unit.rule.mentions("paths")
    } else {
        !matches!(check, Check::Count { max: usize::MAX, .. })
    };
    match unit.coverage {
        Coverage::Exhaustive => Exclusions::None,
        Coverage::Gate if hiding_helps && shared.repository_excludes() => Exclusions::RuleOnly,
        _ if unit.rule.locked || matches!(check, Check::Collect(_)) => Exclusions::BeforeLock,
        Coverage::Gate | Coverage::Configured => Exclusions::All,
    }
}

impl Group<'_> {
    /// Whether it needs a listing that has what the `exclude` setting hides.
    pub fn sees_hidden(&self) -> bool {
        self.exclusions >= Exclusions::RuleOnly
    }

    pub fn is_restricted(&self) -> bool {
        self.only.is_some() || self.folder.is_some()
    }

    /// False only if a walk can leave the directory out.
    pub fn reaches(&self, dir: &str) -> bool {
        let holds_chosen =
            |paths: &BTreeSet<String>| paths.range(format!("{dir}/")..format!("{dir}0")).next().is_some();
        self.selection.reaches(dir)
            && !self.excluded.iter().any(|globs| globs.covers(dir))
            && self.only.is_none_or(holds_chosen)
            && self.folder.is_none_or(|folder| is_in(dir, folder) || is_in(folder, dir))
    }

    pub fn select(&mut self, listing: &Arc<Listing>) {
        let selection = self.selection;
        let keep = |entry: &Entry| {
            !self.excluded.iter().any(|globs| entry.is_within(globs))
                && self.folder.is_none_or(|folder| is_in(&entry.path, folder))
        };
        let entries = if let Some(paths) = self.only {
            let chosen = paths
                .iter()
                .filter(|path| selection.files.matches(path))
                .filter_map(|path| listing.position(path));
            chosen
                .filter(|&index| !listing.entries[index].is_dir() && keep(&listing.entries[index]))
                .map(|index| index as u32)
                .collect()
        } else {
            let mut entries = listing.matching(&selection.files, |entry| !entry.is_dir() && keep(entry));
            entries.extend(listing.matching(&selection.dirs, |entry| entry.is_dir() && keep(entry)));
            entries.sort();
            entries
        };
        self.entries = entries;
    }
}
