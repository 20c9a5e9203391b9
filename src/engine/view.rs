//! A run as typed facts see it.

use super::functions;
use super::shared::Shared;
use crate::config::Settings;
use crate::document::{Document, Format};
use crate::error::{Code, Error, Result};
use crate::pattern::Globs;
use crate::repo::ChangedFile;
use crate::stack::{AnyFact, AnyValue, ProjectInfo, RepoView};

pub(super) struct View<'a> {
    pub shared: &'a Shared,
    /// The fact that is being computed, which may read only the facts that it declares.
    pub asker: Option<&'static dyn AnyFact>,
    pub supply: fn(&Shared, &'static dyn AnyFact) -> Result<AnyValue>,
}

impl RepoView for View<'_> {
    fn files(&self, globs: &Globs) -> Result<Vec<String>> {
        self.shared.files.matching(globs, |entry| !entry.is_dir())
    }

    fn exists(&self, path: &str) -> Result<bool> {
        self.shared.files.exists(path)
    }

    fn read(&self, path: &str) -> Result<Option<String>> {
        self.shared.options.cancel.check()?;
        functions::text_of(self.shared, path)
    }

    fn document(&self, path: &str, format: Option<Format>) -> Result<Option<Document>> {
        self.shared.options.cancel.check()?;
        functions::document_of(self.shared, path, format)
    }

    fn changed_files(&self) -> &[ChangedFile] {
        self.shared.options.changes.as_ref().map_or(&[], |changes| &changes.files)
    }

    fn base(&self) -> Result<Option<Box<dyn RepoView + '_>>> {
        Ok(self.shared.base()?.map(|shared| Box::new(View { shared, ..*self }) as _))
    }

    fn settings(&self) -> &Settings {
        &self.shared.graph.config.settings
    }

    fn project(&self) -> ProjectInfo {
        let given = self.shared.options.project.clone();
        let name = if given.name.is_empty() { self.shared.files.repo.name() } else { given.name };
        ProjectInfo { name, ..given }
    }

    fn value_of(&self, fact: &'static dyn AnyFact) -> Result<AnyValue> {
        let is_wanted = |input: &&str| input.strip_prefix("facts.") == Some(fact.name());
        // An undeclared input would be missing from pins and receipts.
        if let Some(asker) = self.asker
            && !asker.rests_on().unwrap_or_default().iter().any(is_wanted)
        {
            return Err(Error::new(
                Code::INTERNAL,
                format!("{asker:?} does not declare that it rests on {fact:?}"),
            ));
        }
        (self.supply)(self.shared, fact)
    }
}
