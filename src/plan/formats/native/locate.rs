//! Which file is the plan, and which is each phase's.

use std::cell::RefCell;
use std::collections::HashMap;

use super::plan_file::PlanFile;
use super::read::Expect;
use super::read::words::Words;
use crate::config::Config;
use crate::error::{Code, Error, Result};
use crate::plan::address::PhaseId;
use crate::plan::formats::text_file::TextFile;
use crate::plan::wording::plain_hyphens;
use crate::repo::{Repo, RepoPath};

pub struct PlanFinder<'a> {
    pub repo: &'a Repo,
    pub config: &'a Config,
    /// For each folder that was looked in, its files' names by their plainest spellings.
    spellings: RefCell<HashMap<Option<RepoPath>, HashMap<String, String>>>,
}

impl<'a> PlanFinder<'a> {
    pub fn new(repo: &'a Repo, config: &'a Config) -> Self {
        Self { repo, config, spellings: RefCell::default() }
    }

    /// `phases_file`, or else the first of the files that stand in for it.
    pub fn any_plan(&self, is_foreign: &dyn Fn(&RepoPath) -> bool) -> Result<Option<(PlanFile, Words<'a>)>> {
        let (settings, words) = (&self.config.settings.plan, Words::new(&self.config.settings));
        let is_written = |source: &TextFile| !source.text.trim().is_empty() && !is_foreign(&source.path);
        let own = self.own_file()?.filter(is_written);
        let certain = own.map_or_else(|| self.first_of(&settings.files), |own| Ok(Some(own)))?;
        if let Some(source) = certain.filter(is_written) {
            return Ok(Some((PlanFile::expect(source, &words)?, words)));
        }
        // Such a file is not known to be a plan, so one that cannot be read is simply none.
        let likely = settings.likely_files.iter().find_map(|name| {
            let source = self.first_of(std::slice::from_ref(name)).ok()?.filter(is_written)?;
            PlanFile::read(source, &words, Expect::Perhaps).ok()?
        });
        Ok(likely.map(|plan| (plan, words)))
    }

    /// `phases_file`, if it has fenced definitions.
    pub fn adopted_plan(&self) -> Result<Option<(PlanFile, Words<'a>)>> {
        let has_fence = |source: &TextFile| source.text.contains("```") || source.text.contains("~~~");
        let Some(source) = self.own_file().ok().flatten().filter(has_fence) else { return Ok(None) };
        let words = Words::new(&self.config.settings);
        Ok(PlanFile::read(source, &words, Expect::Normalised)?.map(|plan| (plan, words)))
    }

    /// The `phases_file`, whatever it holds.
    pub fn own_file(&self) -> Result<Option<TextFile>> {
        let (own, plan) = (&self.config.settings.project_defaults.phases_file, &self.config.settings.plan);
        // Adoption puts it beside the file that it is a copy of.
        let originals = plan
            .files
            .iter()
            .chain(&plan.likely_files)
            .filter(|name| name.contains('/') && own.parent().is_none());
        let copies = originals.map(|name| format!("{}/{own}", crate::text::dir_name(name)));
        self.first_of(&std::iter::once(own.to_string()).chain(copies).collect::<Vec<_>>())
    }

    fn first_of(&self, names: &[String]) -> Result<Option<TextFile>> {
        for name in names {
            let elsewhere = self.config.settings.plan.folders.iter().map(|folder| format!("{folder}/{name}"));
            for written in std::iter::once(name.clone()).chain(elsewhere) {
                if let Some(source) = TextFile::read(self.repo, &self.as_spelt(RepoPath::new(&written)?))? {
                    return Ok(Some(source));
                }
            }
        }
        Ok(None)
    }

    /// A phase's file lies beside the plan.
    pub fn phase_file(&self, plan: &RepoPath, id: PhaseId) -> Result<RepoPath> {
        let pattern = &self.config.settings.project_defaults.phase_file_pattern;
        let name = pattern.split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
            Some(match id.label() {
                Some(label) => format!("{before}{label}{after}"),
                None => format!("{before}{:0width$}{after}", id.number()),
            })
        });
        let name = name.ok_or_else(|| {
            let problem = self
                .config
                .problem("/project_defaults/phase_file_pattern", "the pattern has no place for the id");
            Error::from_problems(Code::INVALID_CONFIG, vec![problem.with_help("put `%02d` or `%d` in it")])
        })?;
        Ok(self.as_spelt(plan.sibling(&name)?))
    }

    /// The path, or that of a file whose name differs only in letter case or its kind of hyphen.
    fn as_spelt(&self, path: RepoPath) -> RepoPath {
        let on_disk = self.repo.root().join(path.as_str());
        if self.repo.pending(path.as_str()).is_some() || self.repo.has(&path) || on_disk.is_symlink() {
            return path;
        }
        let mut spellings = self.spellings.borrow_mut();
        let names = spellings.entry(path.parent()).or_insert_with(|| {
            let entries =
                on_disk.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
            let mut names: Vec<String> =
                entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            names.sort_unstable();
            names.into_iter().rev().map(|name| (plainest(&name), name)).collect()
        });
        names.get(&plainest(path.file_name())).and_then(|name| path.sibling(name).ok()).unwrap_or(path)
    }
}

pub fn plainest(name: &str) -> String {
    plain_hyphens(name).to_ascii_lowercase()
}

/// The file of a phase of the plan at this path.
pub fn phase_file(repo: &Repo, config: &Config, plan: &RepoPath, id: PhaseId) -> Result<RepoPath> {
    PlanFinder::new(repo, config).phase_file(plan, id)
}
