//! All of a repository's plans, and which of them its tools say is being worked on.

use std::cell::OnceCell;
use std::path::Path;

use super::places::{self, PlanPlace, joined};
use super::{foreign, native};
use crate::config::Config;
use crate::error::Result;
use crate::plan::address::{FormatName, PlanKey};
use crate::plan::format::{OpenPlan, PlanSearch};
use crate::repo::{self, Repo, RepoPath, git};
use crate::text;

pub struct PlanCatalog<'a> {
    pub repo: &'a Repo,
    pub config: &'a Config,
    places: OnceCell<Vec<PlanPlace>>,
}

impl<'a> PlanCatalog<'a> {
    /// Looks at nothing until it is asked.
    pub fn new(repo: &'a Repo, config: &'a Config) -> Self {
        Self { repo, config, places: OnceCell::new() }
    }

    /// The plan in overseer's own format, or one that a person wrote in its place.
    pub fn native(&self, search: PlanSearch) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
        let is_foreign = |path: &RepoPath| {
            places::may_belong_to_one(path.as_str(), &self.config.settings.plan)
                && self.named(path.as_str()).is_some()
        };
        native::find(self.repo, self.config, search, &is_foreign)
    }

    /// Where the plans of other tools are.
    pub fn places(&self) -> &[PlanPlace] {
        self.places.get_or_init(|| {
            let more = |format, project: &str| foreign::more_patterns(self.repo, format, project);
            let found = places::find(self.repo, &self.config.settings.plan, more);
            found.into_iter().flat_map(|place| foreign::plans_at(self.repo, self.config, place)).collect()
        })
    }

    pub fn open(&self, place: &PlanPlace) -> Result<Box<dyn OpenPlan + 'a>> {
        foreign::open(self.repo, self.config, place)
    }

    /// The plan that a ledger belongs to, wherever it now is.
    pub fn with_key(&self, key: &PlanKey, search: PlanSearch) -> Result<Option<Box<dyn OpenPlan + 'a>>> {
        match search {
            _ if *key == PlanKey::NATIVE => self.native(search),
            PlanSearch::Adopted => Ok(None),
            PlanSearch::Any => {
                self.places().iter().find(|place| place.key == *key).map(|place| self.open(place)).transpose()
            }
        }
    }

    /// A path from the root, however a caller wrote it.
    pub fn path_in_repository(&self, written: &str) -> Option<String> {
        let inside = Path::new(written).strip_prefix(self.repo.root()).ok().and_then(Path::to_str);
        repo::joined("", inside.unwrap_or(written))
    }

    /// Another tool's plan, by its main file, its folder or its name.
    pub fn named(&self, wanted: &str) -> Option<&PlanPlace> {
        let wanted = self.path_in_repository(wanted).filter(|wanted| !wanted.is_empty())?;
        let places = || self.places().iter();
        (places().find(|place| place.path.as_str() == wanted))
            .or_else(|| places().find(|place| text::dir_name(place.path.as_str()) == wanted))
            .or_else(|| places().filter(|place| place.name == wanted).min_by_key(|place| place.is_archived))
    }

    /// The plan that the configuration or the environment names.
    pub fn demanded(&self) -> Option<&PlanPlace> {
        let settings = &self.config.settings;
        let variables = ["SPECIFY_FEATURE_DIRECTORY", "SPECIFY_FEATURE"].map(|name| std::env::var(name).ok());
        let configured = std::iter::once(settings.project_defaults.phases_file.to_string())
            .chain(settings.plan.files.clone());
        variables.into_iter().flatten().chain(configured).find_map(|wanted| self.named(&wanted))
    }

    /// The plans that spec-kit's record of the feature, or the branch's name, points at.
    pub fn pointed_at(&self) -> Vec<&PlanPlace> {
        let open = || self.places().iter().filter(|place| !place.is_archived && !place.name.is_empty());
        let feature = open().find(|place| place.format == FormatName::SpecKit).and_then(|place| {
            let record =
                foreign::tree(self.repo, &joined(&place.project, ".specify/feature.json")).ok()??;
            self.named(&joined(&place.project, record["feature_directory"].as_str()?))
        });
        let branch = open().next().and_then(|_| {
            git::top_level(self.repo.root())?;
            git::output(self.repo.root(), &["symbolic-ref", "--quiet", "--short", "HEAD"]).ok()
        });
        let branch = text::decode(branch.as_deref().unwrap_or_default());
        let of_branch =
            open().find(|place| place.format.is_gated() && text::base_name(branch.trim()) == place.name);
        of_branch.into_iter().chain(feature).collect()
    }
}
