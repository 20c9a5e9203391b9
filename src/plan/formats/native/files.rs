//! All the files of one plan, as the edits so far have left them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::linked;
use super::locate::PlanFinder;
use super::phase_file::PhaseFile;
use super::plan_file::{PlanFile, YamlEdit};
use super::read::words::Words;
use crate::config::settings::Gates;
use crate::error::Result;
use crate::plan::address::PhaseId;
use crate::plan::formats::text_file::{Splice, TextFile};
use crate::repo::{ChangeSet, OVERSEER_DIR, RepoPath};

pub struct PlanFiles<'a> {
    pub finder: PlanFinder<'a>,
    pub words: Words<'a>,
    pub main: PlanFile,
    /// The other files that were edited, or removed.
    edited: BTreeMap<RepoPath, Option<TextFile>>,
    backups: BTreeMap<RepoPath, TextFile>,
}

impl<'a> PlanFiles<'a> {
    pub fn new(finder: PlanFinder<'a>, words: Words<'a>, mut main: PlanFile) -> Self {
        linked::follow(&mut main, finder.repo, &words);
        Self { finder, words, main, edited: BTreeMap::new(), backups: BTreeMap::new() }
    }

    pub fn gates(&self) -> &'a Gates {
        &self.finder.config.settings.gates
    }

    pub fn render(&self, template: &str, data: &impl Serialize) -> Result<String> {
        self.finder.config.templates.render_data(&format!("plan/{template}.md"), data)
    }

    /// A file other than the main one, unless it is missing or blank.
    pub fn read(&self, path: &RepoPath) -> Result<Option<TextFile>> {
        let source = match self.edited.get(path) {
            Some(edited) => edited.clone(),
            None => TextFile::read(self.finder.repo, path)?,
        };
        Ok(source.filter(|source| !source.text.trim().is_empty()))
    }

    pub fn put(&mut self, source: TextFile) {
        self.edited.insert(source.path.clone(), Some(source));
    }

    pub fn phase_path(&self, id: PhaseId) -> Result<RepoPath> {
        match self.main.section(id).ok().and_then(|section| section.file.clone()) {
            Some(path) => Ok(path),
            None => self.finder.phase_file(&self.main.source.path, id),
        }
    }

    pub fn phase_file(&self, id: PhaseId) -> Result<Option<PhaseFile>> {
        Ok(self.read(&self.phase_path(id)?)?.map(|source| PhaseFile::new(source, &self.words)))
    }

    pub fn edit_main(&mut self, splices: Vec<Splice>) -> Result<()> {
        self.main.edit(splices, &self.words)
    }

    pub fn edit_section(&mut self, id: PhaseId, splices: Vec<Splice>) -> Result<()> {
        self.main.edit_section(self.main.plan.position(id)?, splices, &self.words)
    }

    pub fn set_fields(&mut self, fields: Vec<YamlEdit>) -> Result<()> {
        self.main.set_fields(fields, &self.words)
    }

    /// Moves a phase's file among the backups.
    pub fn retire_phase_file(&mut self, id: PhaseId) -> Result<()> {
        let path = self.phase_path(id)?;
        if let Some(source) = TextFile::read(self.finder.repo, &path)? {
            self.back_up(source);
        }
        self.edited.insert(path, None);
        Ok(())
    }

    /// The earliest state of a file is the one that is kept.
    pub fn back_up(&mut self, source: TextFile) {
        self.backups.entry(source.path.clone()).or_insert(source);
    }

    pub fn next_backup_folder(&self) -> Option<RepoPath> {
        if self.backups.is_empty() {
            return None;
        }
        let folder = |number| RepoPath::new(&format!("{OVERSEER_DIR}/backups/{number}")).ok();
        let mut folders = (1_u32..).map_while(folder);
        folders.find(|folder| !self.finder.repo.has(folder))
    }

    pub fn to_changes(&self) -> Result<ChangeSet> {
        let (repo, mut changes) = (self.finder.repo, ChangeSet::default());
        self.main.verify(&self.words)?;
        self.main.source.save(repo, &mut changes)?;
        for (path, source) in &self.edited {
            match source {
                Some(source) => source.save(repo, &mut changes)?,
                None => changes.set(repo, path, None)?,
            }
        }
        if !changes.is_empty()
            && let Some(folder) = self.next_backup_folder()
        {
            for (path, source) in &self.backups {
                source
                    .moved(RepoPath::new(&format!("{folder}/{}", path.file_name()))?)
                    .save(repo, &mut changes)?;
            }
        }
        Ok(changes)
    }
}
