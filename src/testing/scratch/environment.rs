//! The variables that keep a command in the copy away from the original's code and installed packages.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, io};

use super::table::ScratchTable;
use crate::error::{Error, Result};
use crate::process::{self, Bounds, Cancel, Ending, Shield};
use crate::testing::tables::EnvChange;
use crate::{paths, text};

/// Where Python notes each file that it loaded from the original.
pub(super) const ESCAPES_FILE: &str = "escapes";
const REDIRECT: &str = include_str!("../plugins/scratch.py");
const QUESTION_TIME: Duration = Duration::from_secs(30);
const CACHE_KEPT_FOR: Duration = Duration::from_hours(14 * 24);

pub(super) struct Places<'a> {
    pub original: &'a Path,
    pub copy: &'a Path,
    /// The temporary folder around the copy.
    pub own: &'a Path,
}

impl Places<'_> {
    /// Also gives the lock on the cache that they name.
    pub fn variables(
        &self,
        table: &ScratchTable,
        shield: &Shield,
        cancel: &Cancel,
    ) -> Result<(BTreeMap<String, String>, Option<File>)> {
        let (cache, lock) =
            self.shared_cache().map_or((self.own.join("cache"), None), |(cache, lock)| (cache, Some(lock)));
        let mut variables: BTreeMap<String, String> = env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, self.moved(value.to_str()?)?)))
            .collect();
        let asked = table.env_from.iter().filter(|(file, _)| self.original.join(file).exists());
        for (name, command) in asked.flat_map(|(_, commands)| commands) {
            if env::var_os(name).is_none() {
                variables.extend(self.answer(command, shield, cancel).map(|value| (name.clone(), value)));
            }
        }
        let python = self.write_redirect().map_err(|error| Error::io("write", self.own, &error))?;
        let redirect = EnvChange::Search { path: python.to_string_lossy().into_owned(), then_default: false };
        let changes = table.env.iter().map(|(name, change)| (name.as_str(), change));
        for (name, change) in changes.chain([("PYTHONPATH", &redirect)]) {
            let earlier = variables.get(name).map(Into::into).or_else(|| env::var_os(name));
            let change = change.filled(|text| text.replace("{cache}", &cache.to_string_lossy()));
            variables.insert(name.to_owned(), change.applied_to(earlier).to_string_lossy().into_owned());
        }
        Ok((variables, lock))
    }

    /// A list of paths with those in the original led into the copy, if there are any.
    fn moved(&self, value: &str) -> Option<String> {
        let in_copy = |path: &Path| {
            let moved = self.copy.join(path.strip_prefix(self.original).ok()?);
            // A linked folder, such as a virtual environment, is used where it is.
            (!dunce::canonicalize(&moved).ok()?.starts_with(self.original)).then_some(moved)
        };
        let paths: Vec<PathBuf> = env::split_paths(value).collect();
        paths.iter().find_map(|path| in_copy(path))?;
        let moved = paths.into_iter().map(|path| in_copy(&path).unwrap_or(path));
        env::join_paths(moved).ok()?.into_string().ok()
    }

    fn answer(&self, words: &[String], shield: &Shield, cancel: &Cancel) -> Option<String> {
        let mut command = Command::new(words.first()?);
        command.args(&words[1..]).current_dir(self.original);
        let bounds =
            Bounds { timeout: QUESTION_TIME, output: process::MAX_COMMAND_OUTPUT, cancel: cancel.clone() };
        let finished = process::run(&mut command, &[], &bounds, shield).ok()?;
        (finished.ending == Ending::Exited(0)).then(|| finished.stdout.plain_text().trim().to_owned())
    }

    fn write_redirect(&self) -> io::Result<PathBuf> {
        let folder = self.own.join("python");
        fs::create_dir(&folder)?;
        let places = [self.original, self.copy, &self.own.join(ESCAPES_FILE)];
        fs::write(folder.join("places"), places.map(|path| path.as_os_str().as_encoded_bytes()).join(&0))?;
        fs::write(folder.join("sitecustomize.py"), REDIRECT)?;
        Ok(folder)
    }

    /// `None` if another copy is using it. Those of repositories that have not been copied lately are removed.
    fn shared_cache(&self) -> Option<(PathBuf, File)> {
        let all = paths::cache_dir().ok()?.join("scratch-builds");
        let cache = all.join(text::sha256(self.original.as_os_str().as_encoded_bytes()));
        fs::create_dir_all(&cache).ok()?;
        let lock = File::create(cache.join("lock")).ok()?;
        lock.try_lock().ok()?;
        let idle_for = |folder: &Path| folder.join("lock").metadata().ok()?.modified().ok()?.elapsed().ok();
        for other in fs::read_dir(&all).ok()?.flatten().map(|entry| entry.path()) {
            if idle_for(&other) > Some(CACHE_KEPT_FOR) {
                fs::remove_dir_all(other).ok();
            }
        }
        Some((cache, lock))
    }
}
