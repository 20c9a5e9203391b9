//! Writes a new file into a layer.

use std::io::Write;

use serde::Serialize;

use crate::config::Layers;
use crate::error::{Error, Result};
use crate::repo::{ChangeSet, OVERSEER_DIR, RepoPath};
use crate::tools::{Context, written};

/// The layer that a new file goes into.
#[derive(Serialize, clap::Args)]
pub struct Destination {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH", conflicts_with = "user")]
    pub repo_root: Option<String>,
    /// Write into your own layer, which applies to every repository
    #[arg(long)]
    pub user: bool,
    /// Show the file and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
pub struct LayerFile {
    file: String,
    /// False if the file was there already, in which case it is untouched.
    pub created: bool,
    dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    contents: Option<String>,
}

impl Destination {
    /// Creates a file, named from the layer's folder, unless it exists. `None` is its `sentinel.yml`.
    pub fn create(&self, context: &Context, name: Option<&str>, contents: &str) -> Result<LayerFile> {
        let (file, created) = if self.user {
            self.create_for_user(context, name, contents)?
        } else {
            self.create_in_repo(context, name, contents)?
        };
        Ok(LayerFile {
            file,
            created,
            dry_run: self.dry_run,
            contents: self.dry_run.then(|| contents.to_owned()),
        })
    }

    fn create_in_repo(
        &self,
        context: &Context,
        name: Option<&str>,
        contents: &str,
    ) -> Result<(String, bool)> {
        let repo = context.host.repo(self.repo_root.as_deref())?;
        let path = RepoPath::new(&format!("{OVERSEER_DIR}/{}", name.unwrap_or("sentinel.yml")))?;
        let ((), changes) = written::write(&repo, self.dry_run, &context.cancel, |repo| {
            let mut changes = ChangeSet::default();
            if repo.read(&path)?.is_none() {
                changes.write(repo, &path, contents)?;
            }
            Ok(((), changes))
        })?;
        Ok((path.to_string(), !changes.is_empty()))
    }

    fn create_for_user(
        &self,
        context: &Context,
        name: Option<&str>,
        contents: &str,
    ) -> Result<(String, bool)> {
        let settings = std::path::absolute(Layers::user_file(context.host.options.config_file.as_deref())?)
            .unwrap_or_default();
        let path = name.map_or_else(|| settings.clone(), |name| settings.with_file_name(name));
        let (dir, is_new) = (path.parent().unwrap_or(&path), !path.exists());
        let write = || {
            std::fs::create_dir_all(dir)?;
            let mut file = tempfile::NamedTempFile::new_in(dir)?;
            file.write_all(contents.as_bytes())?;
            file.persist_noclobber(&path).map(drop).map_err(|error| error.error)
        };
        if is_new && !self.dry_run {
            write().map_err(|error| Error::io("write", &path, &error))?;
        }
        Ok((path.display().to_string(), is_new))
    }
}
