//! The files of a plan, which its owner may keep out of git.

use std::collections::BTreeSet;

use super::{Config, LayerKind};
use crate::document::Tree;
use crate::repo::{self, Repo};
use crate::text;

const PLANS: [&str; 3] = ["/project_defaults/phases_file", "/plan/files", "/plan/likely_files"];
const FOLDERS: &str = "/plan/folders";
const FORMATS: &str = "/plan/formats";
const PHASE_FILES: &str = "/project_defaults/phase_file_pattern";
const STATUS_FILES: &str = "/plan/status_files";

impl Config {
    /// The view in which to read and write a plan. It admits the plan's files even if git ignores them,
    /// unless a layer that came with the repository has had a say in which those are.
    pub fn plan_view(&self, repo: &Repo) -> Repo {
        let mut of_repository = self.settings_files.iter().filter(|file| file.kind == LayerKind::Repository);
        let names_files = of_repository.any(|file| {
            PLANS
                .iter()
                .chain(&[FOLDERS, PHASE_FILES, STATUS_FILES, FORMATS])
                .any(|key| file.tree.pointer(key).is_some())
        });
        if names_files && !repo.has_private_layer().unwrap_or(false) {
            return repo.clone();
        }
        let mut plans = Vec::new();
        for folder in self.texts_at(FOLDERS).chain(["."]) {
            plans.extend(
                PLANS.iter().flat_map(|key| self.texts_at(key)).map(|name| format!("{folder}/{name}")),
            );
        }
        let mut names: BTreeSet<String> = self.texts_at(STATUS_FILES).map(str::to_owned).collect();
        for (before, rest) in self.texts_at(PHASE_FILES).filter_map(|pattern| pattern.split_once('%')) {
            let after = rest.split_once('d').map_or("", |(_, after)| after);
            names.extend(plans.iter().map(|plan| format!("{}/{before}[0-9]*{after}", text::dir_name(plan))));
        }
        names.extend(plans);
        let formats = self
            .tree
            .pointer(FORMATS)
            .and_then(Tree::as_object)
            .into_iter()
            .flat_map(|formats| formats.values());
        for pattern in formats.filter_map(Tree::as_array).flatten().filter_map(Tree::as_str) {
            // Requirements and briefs lie beside a plan, or below it.
            names.extend(pattern.rsplit_once('/').map(|(folder, _)| format!("{folder}/**/*.md")));
            names.insert(pattern.to_owned());
        }
        names.extend([".specify/feature.json", ".taskmaster/state.json"].map(str::to_owned));
        repo.admitting(names.iter().filter_map(|name| repo::joined("", name)))
    }

    /// A setting that is one text or a list of them.
    fn texts_at(&self, pointer: &str) -> impl Iterator<Item = &str> {
        let value = self.tree.pointer(pointer).unwrap_or(&Tree::Null);
        value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Tree::as_str)
    }
}
