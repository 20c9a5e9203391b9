//! Plugins: programs named `overseer-NAME`, each with an optional manifest beside it.

mod manifest;
mod run;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use manifest::{Manifest, ToolManifest};
pub use run::Launcher;

use crate::config::Settings;
use crate::error::Error;
use crate::{paths, text};

const PREFIX: &str = "overseer-";

#[derive(Debug, Clone)]
pub struct Plugin {
    pub name: String,
    pub path: PathBuf,
    /// Empty if there is none, or it is broken.
    pub manifest: Manifest,
}

#[derive(Debug, Default)]
pub struct Installed {
    /// By name. Of two with one name, the one found first.
    pub plugins: Vec<Plugin>,
    pub warnings: Vec<String>,
}

/// Reads manifests and runs nothing.
pub fn discover(settings: &Settings) -> Installed {
    search(settings, |_| true)
}

pub fn find(settings: &Settings, name: &str) -> Installed {
    search(settings, |other| other == name)
}

fn search(settings: &Settings, is_wanted: impl Fn(&str) -> bool) -> Installed {
    let mut installed = Installed::default();
    let place =
        |dir: &PathBuf| Some(paths::config_dir().unwrap_or_default().join(paths::expand_home(dir).ok()?));
    let own: Vec<PathBuf> = settings.plugins.dirs.iter().filter_map(place).collect();
    let search_path = std::env::var_os("PATH").filter(|_| settings.plugins.search_path).unwrap_or_default();
    // A relative folder would let the current repository supply a plugin, and ask for secrets.
    for dir in own.iter().cloned().chain(std::env::split_paths(&search_path)).filter(|dir| dir.is_absolute())
    {
        match candidates(&dir) {
            Ok(found) => found
                .into_iter()
                .filter(|(name, _)| is_wanted(name))
                .for_each(|(name, path)| installed.add(name, path)),
            Err(error) if error.kind() == ErrorKind::NotFound || !own.contains(&dir) => {}
            Err(error) => installed.warnings.push(Error::io("read", &dir, &error).to_string()),
        }
    }
    installed.plugins.sort_by(|a, b| a.name.cmp(&b.name));
    installed
}

/// A plugin's name is its file's, without the prefix or an extension such as `.py` or `.exe`.
fn candidates(dir: &Path) -> std::io::Result<Vec<(String, PathBuf)>> {
    let candidate = |entry: fs::DirEntry| {
        let file = entry.file_name();
        let rest = file
            .to_str()?
            .strip_prefix(PREFIX)
            .filter(|rest| !text::extension(rest).eq_ignore_ascii_case("json"))?;
        let name = rest.rsplit_once('.').map_or(rest, |(name, _)| name);
        let is_plain = !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        is_plain.then(|| (name.to_owned(), entry.path()))
    };
    let mut found: Vec<_> = fs::read_dir(dir)?.flatten().filter_map(candidate).collect();
    found.sort();
    Ok(found)
}

impl Installed {
    fn add(&mut self, name: String, path: PathBuf) {
        if self.plugins.iter().any(|plugin| plugin.name == name) {
            return;
        }
        let sidecar = path.with_file_name(format!("{PREFIX}{name}.json"));
        if !can_run(&path) {
            self.warnings.extend(
                sidecar.exists().then(|| format!("{} is not executable; run chmod +x on it", path.display())),
            );
            return;
        }
        let read = sidecar.exists().then(|| Manifest::read(&sidecar, &name, &mut self.warnings));
        let manifest = read.transpose().unwrap_or_else(|error| {
            self.warnings.push(format!(
                "`{name}` gets no secrets and offers no tools until its manifest is mended: {error}"
            ));
            None
        });
        self.plugins.push(Plugin { name, path, manifest: manifest.unwrap_or_default() });
    }
}

#[cfg(unix)]
fn can_run(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && crate::repo::is_executable(&metadata))
}

#[cfg(not(unix))]
fn can_run(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["exe", "cmd", "bat"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}
