//! Which open files belong to a layer, and that layer as it is being written.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::open_files::{OpenFile, OpenFiles};
use crate::config::{self, Layers, SETTINGS_NAMES};
use crate::error::Result;
use crate::repo::{OVERSEER_DIR, Repo, RepoPath};
use crate::rules::RuleGraph;
use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Settings,
    Rules,
    Template,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Texts {
    Saved,
    Unsaved,
}

pub(super) struct LayerFile {
    pub role: Role,
    owner: LayerOwner,
}

enum LayerOwner {
    /// A repository's own layers, or with `policy` a file or folder in it that is for others to extend.
    Repository { root: PathBuf, policy: Option<String> },
    /// The file or folder that `--config` would name.
    User(PathBuf),
}

fn is_yaml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["yml", "yaml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

impl LayerFile {
    /// `known` are its repository's rules, which may come from files of any name.
    pub fn of(
        path: &Path,
        file: &OpenFile,
        files: &OpenFiles,
        known: Option<&Arc<RuleGraph>>,
    ) -> Option<Self> {
        let inherited = file.home.as_ref().zip(known).and_then(|(home, graph)| {
            let mut sources = graph.config.rule_files().filter(|source| source.is_in_repository());
            let source = sources.find(|source| source.name == home.path.as_str())?;
            let role = if source.holds_settings { Role::Settings } else { Role::Rules };
            Some(Self { role, owner: LayerOwner::Repository { root: home.root.clone(), policy: None } })
        });
        inherited.or_else(|| {
            let (role, layer) = by_place(path, files)?;
            let is_users = users_file(files).is_some_and(|own| own == layer || own.parent() == Some(&layer));
            // What a repository holds is its own word, so it may name nothing outside, even in a policy.
            let Some(home) = file.home.as_ref().filter(|_| !is_users) else {
                return Some(Self { role, owner: LayerOwner::User(layer) });
            };
            let inner = layer.strip_prefix(&home.root).ok()?;
            let policy = (!inner.starts_with(OVERSEER_DIR))
                .then(|| inner.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            Some(Self { role, owner: LayerOwner::Repository { root: home.root.clone(), policy } })
        })
    }

    pub fn compile(&self, files: &OpenFiles, texts: Texts) -> Result<Arc<RuleGraph>> {
        let unsaved = if texts == Texts::Unsaved { files.texts() } else { Vec::new() };
        match &self.owner {
            LayerOwner::Repository { root, policy } => {
                // Other files would have git asked whether it ignores them.
                let may_be_layer = |path: &RepoPath| {
                    is_yaml(Path::new(path.as_str()))
                        || text::dir_name(path.as_str()).split('/').any(|dir| dir == "templates")
                };
                let repo =
                    files.preview(&Repo::open(root)?, |path| texts == Texts::Unsaved && may_be_layer(path));
                let layers = config::Options {
                    repo: Some(&repo),
                    only_layer: policy.as_deref(),
                    ..Default::default()
                };
                files.compile(layers, &unsaved)
            }
            LayerOwner::User(layer) => {
                files.compile(config::Options { user_file: Some(layer), ..Default::default() }, &unsaved)
            }
        }
    }
}

fn users_file(files: &OpenFiles) -> Option<PathBuf> {
    let file = Layers::user_file(files.context.host.options.config_file.as_deref()).ok()?;
    Some(OpenFiles::real_path(&std::path::absolute(file).ok()?))
}

/// With the file or folder that stands for its layer.
fn by_place(path: &Path, files: &OpenFiles) -> Option<(Role, PathBuf)> {
    let users = || users_file(files);
    let is_settings =
        SETTINGS_NAMES.iter().any(|name| path.ends_with(name)) || path.parent()?.ends_with(OVERSEER_DIR);
    if is_yaml(path) && (is_settings || users().is_some_and(|file| file == path)) {
        return Some((Role::Settings, path.to_owned()));
    }
    path.ancestors().skip(1).find_map(|folder| {
        let role = match folder.file_name()?.to_str()? {
            "rules" if is_yaml(path) => Role::Rules,
            "templates" => Role::Template,
            _ => return None,
        };
        let layer = folder.parent()?;
        let users = users().filter(|file| file.parent() == Some(layer));
        let is_layer =
            layer.ends_with(OVERSEER_DIR) || SETTINGS_NAMES.iter().any(|name| layer.join(name).is_file());
        (is_layer || users.is_some())
            .then(|| (role, users.filter(|file| file.is_file()).unwrap_or_else(|| layer.to_owned())))
    })
}
