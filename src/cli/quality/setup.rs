//! `overseer init`, and writing a new file into a layer.

use std::io::Write;

use serde::Serialize;

use crate::cli::{Command, Format, Shell};
use crate::config::Layers;
use crate::error::{Error, Result};
use crate::repo::{ChangeSet, OVERSEER_DIR, RepoPath};

/// The layer that a new file goes into.
#[derive(clap::Args)]
pub struct Destination {
    /// The repository; otherwise the one around the current folder
    #[arg(conflicts_with = "user")]
    pub path: Option<String>,
    /// Write into your own layer, which applies to every repository
    #[arg(long)]
    pub user: bool,
    /// Show the file and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Written<'a> {
    file: String,
    /// False if the file was there already, in which case it is untouched.
    created: bool,
    dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    contents: Option<&'a str>,
}

impl Destination {
    /// Creates a file, named from the layer's folder, unless it exists. `None` is its `sentinel.yml`.
    pub fn create(&self, shell: &Shell, name: Option<&str>, contents: &str) -> Result<bool> {
        let (file, created) = if self.user {
            self.create_for_user(shell, name, contents)?
        } else {
            self.create_in_repo(shell, name, contents)?
        };
        shell.show(
            "written",
            &Written { file, created, dry_run: self.dry_run, contents: self.dry_run.then_some(contents) },
            self.format,
        )?;
        Ok(created)
    }

    fn create_in_repo(&self, shell: &Shell, name: Option<&str>, contents: &str) -> Result<(String, bool)> {
        let repo = shell.host().repo(self.path.as_deref())?;
        let path = RepoPath::new(&format!("{OVERSEER_DIR}/{}", name.unwrap_or("sentinel.yml")))?;
        let lock = (!self.dry_run).then(|| repo.lock_for_writing(&shell.context.cancel)).transpose()?;
        let mut changes = ChangeSet::default();
        if repo.read(&path)?.is_none() {
            changes.write(&repo, &path, contents)?;
        }
        lock.map_or(Ok(()), |lock| lock.apply(&changes))?;
        Ok((path.to_string(), !changes.is_empty()))
    }

    fn create_for_user(&self, shell: &Shell, name: Option<&str>, contents: &str) -> Result<(String, bool)> {
        let settings = std::path::absolute(Layers::user_file(shell.host().options.config_file.as_deref())?)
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

#[derive(clap::Args)]
pub struct Init {
    #[command(flatten)]
    destination: Destination,
}

impl Command for Init {
    const WORDS: &[&str] = &["init"];
    const ABOUT: &str = "Write a commented sentinel.yml to start from";

    fn run(self, shell: &Shell) -> Result<u8> {
        // The file that is asked for may be the one that `--config` names.
        let layers = shell
            .host()
            .layers(None)
            .or_else(|error| if self.destination.user { Ok(Layers::default()) } else { Err(error) })?;
        let graph = shell.host().compile(layers)?;
        let data = crate::template::context! {user => self.destination.user, packs => graph.config.settings.packs.clone()};
        self.destination
            .create(shell, None, &graph.config.templates.render("init/sentinel.yml", data)?)
            .map(|_| 0)
    }
}
