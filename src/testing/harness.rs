//! The temporary folder of one run of a test command: plug-ins, shims, and the reports that they bring in.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::tables::{EnvChange, Launch, Runner};
use crate::process::TemporaryFolder;

/// The first argument with which a shim starts overseer.
pub(super) const SHIM_FLAG: &str = "--test-shim";
/// The shim that cargo and nextest start test programs with.
pub(super) const LIBTEST_SHIM: &str = "libtest";
pub(super) const LAUNCHERS_FILE: &str = "launchers.json";
pub(super) const ENVIRONMENT_FILE: &str = "environment.json";

const PLUGINS: [(&str, &str); 11] = [
    ("journal.cjs", include_str!("plugins/journal.cjs")),
    ("preload.cjs", include_str!("plugins/preload.cjs")),
    ("reporter.cjs", include_str!("plugins/reporter.cjs")),
    ("sitecustomize.py", include_str!("plugins/sitecustomize.py")),
    ("overseer_report.py", include_str!("plugins/overseer_report.py")),
    // As an entry point, the plug-in is only missed where PYTHONPATH is dropped. `-p` would stop pytest there.
    ("overseer_report-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: overseer-report\nVersion: 1\n"),
    ("overseer_report-1.dist-info/entry_points.txt", "[pytest11]\noverseer_report = overseer_report\n"),
    ("report.rb", include_str!("plugins/report.rb")),
    ("prepend.php", include_str!("plugins/prepend.php")),
    ("prepend.ini", "auto_prepend_file = '{plugins}/prepend.php'\n"),
    ("formatter.exs", include_str!("plugins/formatter.exs")),
];

/// A runner's `launch`, as shims and plug-ins read it.
#[derive(Serialize, Deserialize)]
pub(super) struct Launcher {
    pub runner: String,
    #[serde(flatten)]
    pub launch: Launch,
}

pub(super) struct Harness {
    _temporary: TemporaryFolder,
    /// With links resolved, as plug-ins see it.
    pub folder: PathBuf,
}

impl Harness {
    pub fn create() -> io::Result<Self> {
        let temporary = TemporaryFolder::create("overseer-tests-")?;
        let harness = Self { folder: temporary.path().to_owned(), _temporary: temporary };
        for name in ["journals", "reports"] {
            fs::create_dir(harness.folder.join(name))?;
        }
        for (name, source) in PLUGINS {
            harness.write(&format!("plugins/{name}"), &harness.fill(source))?;
        }
        Ok(harness)
    }

    pub fn fill(&self, text: &str) -> String {
        let folder = self.folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        text.replace("{plugins}", &format!("{folder}/plugins"))
            .replace("{reports}", &format!("{folder}/reports"))
            .replace("{libtest}", &format!("{folder}/{}", shim_file(LIBTEST_SHIM)))
    }

    /// Makes these runners report, and gives the variables that do it. `given` are the command's own.
    pub fn prepare(
        &self,
        runners: &[(&String, &Runner)],
        given: &[(String, String)],
    ) -> io::Result<BTreeMap<String, OsString>> {
        let launchers: Vec<Launcher> = (runners.iter())
            .flat_map(|(name, runner)| runner.launch.iter().map(|launch| self.launcher(name, launch)))
            .collect();
        let mut changes: Vec<(String, EnvChange)> = (runners.iter().flat_map(|(_, runner)| &runner.env))
            .map(|(name, change)| (name.clone(), change.filled(|text| self.fill(text))))
            .collect();
        self.write(LAUNCHERS_FILE, &serde_json::to_string(&launchers)?)?;
        self.write(ENVIRONMENT_FILE, &serde_json::to_string(&changes)?)?;
        self.write_shim(Path::new(LIBTEST_SHIM))?;

        let mut variables: BTreeMap<_, OsString> =
            given.iter().map(|(name, value)| (name.clone(), value.into())).collect();
        let path = variables.get("PATH").cloned().or_else(|| env::var_os("PATH")).unwrap_or_default();
        let launched = launchers.iter().flat_map(|launcher| launcher.launch.programs.iter());
        let programs: BTreeSet<_> =
            launched.chain(runners.iter().flat_map(|(_, runner)| runner.restore_env_in.iter())).collect();
        // A script that asks whether a program is installed must get the true answer.
        for program in programs.into_iter().filter_map(|program| find_program(program, &path)) {
            let path = self.write_shim(&program)?.to_string_lossy().into_owned();
            changes.push(("PATH".to_owned(), EnvChange::Search { path, then_default: false }));
        }
        for (name, change) in changes {
            let earlier = variables.get(&name).cloned().or_else(|| env::var_os(&name));
            variables.insert(name, change.applied_to(earlier));
        }
        Ok(variables)
    }

    fn launcher(&self, runner: &str, launch: &Launch) -> Launcher {
        let mut launch = launch.clone();
        for text in launch.arguments.iter_mut().chain(launch.env.values_mut()) {
            *text = self.fill(text);
        }
        Launcher { runner: runner.to_owned(), launch }
    }

    /// Gives its folder. Each has one of its own, so that it can take itself off PATH and leave the others.
    fn write_shim(&self, real: &Path) -> io::Result<PathBuf> {
        let program = program_name(real);
        let overseer = env::current_exe()?;
        let words = [
            &*overseer.to_string_lossy(),
            SHIM_FLAG,
            &self.folder.to_string_lossy(),
            &real.to_string_lossy(),
        ]
        .map(str::to_owned);
        let script = if cfg!(windows) {
            format!("@\"{}\" %*\r\n", words.join("\" \""))
        } else {
            let line = shlex::try_join(words.iter().map(String::as_str)).map_err(io::Error::other)?;
            format!("#!/bin/sh\nexec {line} \"$@\"\n")
        };
        self.write(&shim_file(program), &script)?;
        #[cfg(unix)]
        fs::set_permissions(
            self.folder.join(shim_file(program)),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        Ok(shim_folder(&self.folder, program))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(path, text)
    }
}

impl EnvChange {
    pub fn filled(&self, fill: impl Fn(&str) -> String) -> Self {
        let mut change = self.clone();
        let (Self::Set(text) | Self::Prepend { word: text } | Self::Search { path: text, .. }) = &mut change;
        *text = fill(text);
        change
    }

    /// Changes nothing more when it is applied again.
    pub fn applied_to(&self, earlier: Option<OsString>) -> OsString {
        let (added, separator, keeps_empty) = match self {
            Self::Set(value) => return value.into(),
            Self::Prepend { word } => (word, " ", false),
            Self::Search { path, then_default } => {
                (path, if cfg!(windows) { ";" } else { ":" }, *then_default)
            }
        };
        let earlier = earlier.unwrap_or_default();
        let padded = format!("{separator}{}{separator}", earlier.to_string_lossy());
        if padded.contains(&format!("{separator}{added}{separator}")) {
            return earlier;
        }
        let mut value = OsString::from(added);
        if keeps_empty || !earlier.is_empty() {
            value.extend([separator.into(), earlier]);
        }
        value
    }
}

fn shim_file(program: &str) -> String {
    format!("shims/{program}/{program}{}", if cfg!(windows) { ".cmd" } else { "" })
}

pub(super) fn shim_folder(run: &Path, program: &str) -> PathBuf {
    run.join("shims").join(program)
}

pub(super) fn find_program(program: &str, path: &OsStr) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(path).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

pub(super) fn program_name(path: &Path) -> &str {
    let name = path.file_name().and_then(OsStr::to_str).unwrap_or_default();
    name.strip_suffix(env::consts::EXE_SUFFIX).unwrap_or(name)
}

pub(super) fn read_json<T: DeserializeOwned>(run: &Path, name: &str) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(run.join(name))?)?)
}
