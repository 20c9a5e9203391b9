//! A repository's plan, phase files and lock file, with the edits made to them so far.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::checklist::Checklist;
use super::ledger::Ledger;
use super::model::{Phase, PhaseId, Plan, Status};
use super::read::definition::canonical;
use super::read::words::Words;
use super::read::{self, Expect};
use super::source::{Edit, Source};
use super::{NOT_NORMALISED, locate};
use crate::config::{self, Config};
use crate::document::{self, Format};
use crate::error::{Error, Result};
use crate::repo::{ChangeSet, OVERSEER_DIR, Repo, RepoPath};

/// Nothing is written: `changes` gives what would be.
pub struct Project<'a> {
    pub repo: &'a Repo,
    pub config: &'a Config,
    pub plan: Plan,
    pub lock: Ledger,
    pub(super) words: Words<'a>,
    /// Phase files that were edited, or removed.
    phase_files: BTreeMap<RepoPath, Option<Source>>,
    backups: Vec<Source>,
}

/// Sets or removes the node at a JSON pointer in a phase's definition.
pub(super) struct Field {
    pub phase: PhaseId,
    pub pointer: String,
    pub value: Option<Value>,
}

impl Field {
    pub fn set(phase: &Phase, key: &str, value: impl Into<Value>) -> Self {
        let spelt = phase.keys.iter().find(|spelt| canonical(spelt) == key).map_or(key, String::as_str);
        Self { phase: phase.id, pointer: config::pointer("", spelt), value: Some(value.into()) }
    }
}

impl<'a> Project<'a> {
    pub fn find(repo: &'a Repo, config: &'a Config) -> Result<Option<Self>> {
        let plan = locate::plan(repo, config, &Words::new(&config.settings.plan))?;
        plan.map(|plan| Self::with_plan(repo, config, plan)).transpose()
    }

    pub fn open(repo: &'a Repo, config: &'a Config) -> Result<Self> {
        Self::find(repo, config)?.ok_or_else(|| locate::no_plan(repo, config))
    }

    /// For a change, which needs a definition of each phase to write to.
    pub fn open_defined(repo: &'a Repo, config: &'a Config) -> Result<Self> {
        let project = Self::open(repo, config)?;
        let Some(phase) = project.plan.phases.iter().find(|phase| phase.section.definition.is_none()) else {
            return Ok(project);
        };
        Err(Error::new(
            NOT_NORMALISED,
            format!("phase {} of {} has no YAML block", phase.id, project.plan.source.path),
        )
        .with_help("call plan_project (`overseer plan`), which adds the blocks and keeps all your text"))
    }

    pub(super) fn with_plan(repo: &'a Repo, config: &'a Config, plan: Plan) -> Result<Self> {
        Ok(Self::new(repo, config, plan, Ledger::read(repo)?))
    }

    pub(super) fn new(repo: &'a Repo, config: &'a Config, plan: Plan, lock: Ledger) -> Self {
        let words = Words::new(&config.settings.plan);
        Self { repo, config, plan, lock, words, phase_files: BTreeMap::new(), backups: Vec::new() }
    }

    pub fn name(&self) -> String {
        self.lock.project.name.clone().unwrap_or_else(|| self.repo.name())
    }

    pub fn phase_file(&self, id: PhaseId) -> Result<RepoPath> {
        locate::phase_file(self.repo, self.config, &self.plan.source.path, id)
    }

    /// A phase's file, unless it is missing or blank.
    pub(super) fn checklist(&self, id: PhaseId) -> Result<Option<Checklist>> {
        let path = self.phase_file(id)?;
        let source = match self.phase_files.get(&path) {
            Some(edited) => edited.clone(),
            None => Source::read(self.repo, &path)?,
        };
        Ok(source
            .filter(|source| !source.text.trim().is_empty())
            .map(|source| Checklist::new(source, &self.words)))
    }

    pub(super) fn put_phase_file(&mut self, source: Source) {
        self.phase_files.insert(source.path.clone(), Some(source));
    }

    /// Moves a phase's file among the backups.
    pub(super) fn retire_phase_file(&mut self, path: RepoPath) -> Result<()> {
        self.backups.extend(Source::read(self.repo, &path)?);
        self.phase_files.insert(path, None);
        Ok(())
    }

    pub(super) fn back_up(&mut self, source: Source) {
        if self.backups.iter().all(|kept| kept.path != source.path) {
            self.backups.push(source);
        }
    }

    /// The folder that gets this change's backups, if it makes any.
    pub fn backup_folder(&self) -> Option<String> {
        let mut folders = (1_u32..).map(|number| format!("{OVERSEER_DIR}/backups/{number}"));
        folders
            .find(|folder| self.repo.root().join(folder).symlink_metadata().is_err())
            .filter(|_| !self.backups.is_empty())
    }

    pub(super) fn render(&self, template: &str, data: &impl Serialize) -> Result<String> {
        self.config.templates.render_data(&format!("plan/{template}.md"), data)
    }

    /// Edits the plan and reads it again.
    pub(super) fn edit_plan(&mut self, edits: Vec<Edit>) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let mut source = self.plan.source.clone();
        source.edit(edits);
        self.plan =
            read::plan(&source, &self.words, Expect::Plan)?.ok_or_else(|| locate::no_phases(&source.path))?;
        Ok(())
    }

    pub(super) fn set_fields(&mut self, fields: Vec<Field>) -> Result<()> {
        let mut by_phase = BTreeMap::<PhaseId, Vec<Field>>::new();
        for field in fields {
            by_phase.entry(field.phase).or_default().push(field);
        }
        let mut edits = Vec::new();
        for phase in &self.plan.phases {
            let (Some(fields), Some(place)) = (by_phase.get(&phase.id), &phase.section.definition) else {
                continue;
            };
            let old = &self.plan.source.text[place.yaml.clone()];
            let new = fields.iter().try_fold(old.to_owned(), |yaml, field| match &field.value {
                Some(value) => document::set(Format::Yaml, &yaml, &field.pointer, value),
                None => document::remove(Format::Yaml, &yaml, &field.pointer),
            });
            let failed = |error: Error| {
                self.plan.source.error(place.yaml.clone(), error.message(), "make this edit by hand")
            };
            edits.push(Edit::verbatim(place.yaml.clone(), new.map_err(failed)?));
        }
        self.edit_plan(edits)
    }

    /// Writes these statuses, and makes one phase current: `preferred`, or the first after it whose
    /// dependencies are locked.
    pub(super) fn set_statuses(
        &mut self,
        changed: &[(PhaseId, Status)],
        preferred: Option<PhaseId>,
    ) -> Result<()> {
        let phases = &self.plan.phases;
        let status = |phase: &Phase| {
            changed.iter().find(|(id, _)| *id == phase.id).map_or(phase.status, |(_, status)| *status)
        };
        let is_locked =
            |id: &PhaseId| self.plan.get(*id).is_some_and(|phase| status(phase) == Status::Locked);
        let from = phases.iter().position(|phase| Some(phase.id) == preferred).unwrap_or(0);
        let open =
            phases[from..].iter().chain(&phases[..from]).filter(|phase| status(phase) != Status::Locked);
        let ready = open.clone().find(|phase| phase.dependencies.iter().all(is_locked));
        let current = ready.or_else(|| open.clone().next()).map(|phase| phase.id);
        let fields = phases.iter().filter_map(|phase| {
            let wanted = match status(phase) {
                Status::Locked => Status::Locked,
                _ if Some(phase.id) == current => Status::Current,
                _ => Status::Pending,
            };
            (wanted != phase.written_status).then(|| Field::set(phase, "status", wanted.written()))
        });
        self.set_fields(fields.collect())
    }

    pub fn changes(&self) -> Result<ChangeSet> {
        let mut changes = ChangeSet::default();
        self.plan.source.save(self.repo, &mut changes)?;
        self.lock.save(self.repo, &mut changes)?;
        for (path, source) in &self.phase_files {
            match source {
                Some(source) => source.save(self.repo, &mut changes)?,
                None => changes.set(self.repo, path, None)?,
            }
        }
        let Some(folder) = self.backup_folder().filter(|_| !changes.is_empty()) else { return Ok(changes) };
        for source in &self.backups {
            source
                .moved(RepoPath::new(&format!("{folder}/{}", source.path.file_name()))?)
                .save(self.repo, &mut changes)?;
        }
        Ok(changes)
    }
}
