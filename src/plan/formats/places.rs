//! Finds other tools' plans by their paths alone, and gives each the key of its ledger.

use std::collections::{BTreeMap, BTreeSet};

use crate::config::settings::{PlanPlaces, PlanSettings};
use crate::plan::address::{FormatName, PlanKey};
use crate::repo::{Repo, RepoPath};
use crate::text;

/// Where a plan is.
#[derive(Debug, Clone)]
pub struct PlanPlace {
    pub format: FormatName,
    /// Its main file.
    pub path: RepoPath,
    /// The folder of the project that it plans. Empty at the root.
    pub project: String,
    /// What its tool calls it: a feature, a change or a tag. Empty if a project has only one.
    pub name: String,
    pub is_archived: bool,
    pub key: PlanKey,
}

/// The patterns of each format. A path that fits two belongs to the earlier.
pub fn patterns(places: &PlanPlaces) -> [(FormatName, &[String]); 7] {
    [
        (FormatName::Kiro, &places.kiro),
        (FormatName::OpenSpec, &places.openspec),
        (FormatName::SpecKit, &places.spec_kit),
        (FormatName::Gsd, &places.gsd),
        (FormatName::TaskMaster, &places.task_master),
        (FormatName::Backlog, &places.backlog),
        (FormatName::Ralph, &places.ralph),
    ]
}

/// Whether a change to this file could tick a box of another tool's plan. It looks at no file.
pub fn may_belong_to_one(path: &str, settings: &PlanSettings) -> bool {
    let mut all = patterns(&settings.formats).into_iter().flat_map(|(_, patterns)| patterns);
    all.any(|pattern| path.split('/').any(|part| pattern.split('/').next() == Some(part)))
}

/// `more` gives further patterns for a format in a project's folder.
pub fn find(
    repo: &Repo,
    settings: &PlanSettings,
    more: impl Fn(FormatName, &str) -> Vec<String>,
) -> Vec<PlanPlace> {
    let mut folders = FolderCache { repo, names: BTreeMap::new() };
    let (mut places, mut seen) = (Vec::new(), BTreeSet::new());
    for project in project_folders(&mut folders, settings) {
        for (format, patterns) in patterns(&settings.formats) {
            let is_present = |pattern: &String| {
                folders.names(&project).contains(pattern.split('/').next().unwrap_or_default())
            };
            if !patterns.iter().any(is_present) || is_ignored(repo, &project) {
                continue;
            }
            for pattern in patterns.iter().chain(&more(format, &project)) {
                let found = folders.expand(&project, pattern).into_iter();
                let found = found.filter_map(|(path, wild)| place(format, &project, &path, &wild, settings));
                // A folder holds one plan, whichever of its files is found first.
                places.extend(
                    found.filter(|place| seen.insert((place.path.parent(), format == FormatName::Ralph))),
                );
            }
        }
    }
    number_namesakes(&mut places);
    places
}

fn is_ignored(repo: &Repo, project: &str) -> bool {
    RepoPath::new(project).is_ok_and(|folder| repo.is_ignored(&folder).unwrap_or(true))
}

/// The root comes first.
fn project_folders(folders: &mut FolderCache, settings: &PlanSettings) -> Vec<String> {
    let is_skipped = |name: &String| {
        name.starts_with('.')
            || settings.skipped_folders.iter().any(|skipped| skipped.eq_ignore_ascii_case(name))
    };
    let found = settings.project_folders.iter().flat_map(|pattern| folders.expand("", pattern));
    let found = found.filter(|(_, wild)| !wild.iter().any(is_skipped)).map(|(path, _)| path);
    std::iter::once(String::new()).chain(found).collect()
}

fn place(
    format: FormatName,
    project: &str,
    path: &str,
    wild: &[String],
    settings: &PlanSettings,
) -> Option<PlanPlace> {
    let is_archive =
        |name: &str| settings.archive_folders.iter().any(|archive| archive.eq_ignore_ascii_case(name));
    // The last of a plan's folders is its name, whatever that is.
    let is_archived = text::dir_name(text::dir_name(&path[project.len()..])).split('/').any(is_archive);
    let names = wild.iter().enumerate().filter(|(at, name)| at + 1 == wild.len() || !is_archive(name));
    let names: Vec<&str> =
        names.map(|(_, name)| if is_archived { without_date(name) } else { name }).collect();
    let name = names.join("/");
    let parts = [PlanKey::FOLDER, format.word(), project, if name.is_empty() { "main" } else { &name }];
    let key = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/");
    let (path, key) = (RepoPath::new(path).ok()?, PlanKey(key.into()));
    Some(PlanPlace { format, path, project: project.to_owned(), name, is_archived, key })
}

/// Archiving puts `2026-07-08-` before a name.
fn without_date(name: &str) -> &str {
    let is_dated = name.len() > 11
        && name
            .bytes()
            .zip(*b"0000-00-00-")
            .all(|(byte, shape)| byte == shape || (shape == b'0' && byte.is_ascii_digit()));
    if is_dated { &name[11..] } else { name }
}

/// A name may be used again once its plan is archived. Counting from the oldest, each keeps its key.
fn number_namesakes(places: &mut [PlanPlace]) {
    let mut order: Vec<&mut PlanPlace> = places.iter_mut().collect();
    order.sort_by_cached_key(|place| (!place.is_archived, place.path.clone()));
    let mut counts = BTreeMap::<PlanKey, usize>::new();
    for place in order {
        let count = counts.entry(place.key.clone()).or_default();
        *count += 1;
        place.key = place.key.numbered(*count);
    }
}

struct FolderCache<'a> {
    repo: &'a Repo,
    names: BTreeMap<String, BTreeSet<String>>,
}

impl FolderCache<'_> {
    fn names(&mut self, dir: &str) -> &BTreeSet<String> {
        self.names.entry(dir.to_owned()).or_insert_with(|| self.repo.names_in(dir))
    }

    /// The paths below a folder that fit a pattern in any letter case, each with what its stars stood for.
    fn expand(&mut self, dir: &str, pattern: &str) -> Vec<(String, Vec<String>)> {
        let mut found = vec![(dir.to_owned(), Vec::new())];
        for part in pattern.split('/') {
            let mut deeper = Vec::new();
            for (dir, wild) in found {
                for name in
                    self.names(&dir).iter().filter(|name| part == "*" || name.eq_ignore_ascii_case(part))
                {
                    let wild = wild.iter().chain((part == "*").then_some(name)).cloned().collect();
                    deeper.push((joined(&dir, name), wild));
                }
            }
            found = deeper;
        }
        found
    }
}

/// A path below a folder, which is empty for the root.
pub fn joined(dir: &str, name: &str) -> String {
    if dir.is_empty() { name.to_owned() } else { format!("{dir}/{name}") }
}
