//! The one place that starts git, in a way that runs nothing a repository has configured.

mod blobs;
mod branch;
mod config;
mod dirs;
mod history;
mod history_mark;
mod records;
mod remote;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

pub(super) use blobs::Blobs;
pub(super) use branch::{branch_start, refuse_shallow};
pub(super) use config::GitConfig;
pub(super) use dirs::GitDirs;
pub use dirs::{confine_history, in_main_work_tree, top_level};
pub use history::{Commit, commits, find_version, fork_point, has_commit, head};
pub use history_mark::HistoryMark;
pub(super) use records::{Difference, IndexLine, Mode, Object, fields, os_path};
pub use remote::{Address, origin_url};

use crate::error::{Code, Error, Result};
use crate::text;

/// Settings with fixed names that would start a program, or git in a submodule.
const SWITCHED_OFF: [&str; 9] = [
    "core.fsmonitor=",
    "core.hooksPath=/dev/null",
    "log.showSignature=false",
    "submodule.recurse=false",
    "diff.submodule=short",
    "diff.ignoreSubmodules=dirty",
    "status.submoduleSummary=false",
    "maintenance.auto=false",
    "gc.auto=0",
];

/// What a calling hook or shell may have set, and would turn git to another repository or another meaning.
const NOT_INHERITED: [&str; 13] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_CONFIG",
    "GIT_NAMESPACE",
    "GIT_EXTERNAL_DIFF",
    "GIT_ATTR_SOURCE",
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
];

/// Commands that never look into a file's contents, unless they are given one of `CONVERTING_OPTIONS`.
/// They can use no driver, so they need not wait for the configuration to be listed.
const DRIVERLESS: [&str; 10] = [
    "--version",
    "for-each-ref",
    "config",
    "ls-files",
    "ls-tree",
    "cat-file",
    "rev-parse",
    "rev-list",
    "merge-base",
    "check-attr",
];
const CONVERTING_OPTIONS: [&str; 4] = ["-m", "--modified", "--filters", "--textconv"];

/// Git for one folder. It lists the configuration once, so keep one only for as long as one job takes.
#[derive(Debug)]
pub struct Git {
    dir: PathBuf,
    index_file: Option<PathBuf>,
    config: OnceLock<Result<GitConfig>>,
}

impl Git {
    pub fn at(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), index_file: None, config: OnceLock::new() }
    }

    /// With the index that is about to be committed. `git commit --all` and `git commit FILE` make one
    /// for the purpose, and name it to their hooks relative to the top level.
    pub(super) fn for_commit(dir: &Path) -> Self {
        let named = || {
            let top = top_level(dir)?;
            let file = dunce::canonicalize(top.join(std::env::var_os("GIT_INDEX_FILE")?)).ok()?;
            let is_here = std::env::current_dir().is_ok_and(|here| top_level(&here) == Some(top));
            is_here.then_some(file)
        };
        Self { index_file: named(), ..Self::at(dir) }
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(super) fn config(&self) -> Result<&GitConfig> {
        let list = || GitConfig::parse(&self.output(&["config", "--list", "-z"])?);
        self.config.get_or_init(list).as_ref().map_err(Clone::clone)
    }

    /// A command for the caller to run within bounds of its own. The first argument is git's command.
    /// It can reach no remote, unless the caller sets `GIT_ALLOW_PROTOCOL`.
    pub fn command(&self, arguments: &[&str]) -> Result<Command> {
        let mut git = Command::new("git");
        git.current_dir(&self.dir).stdin(Stdio::null());
        git.args(["--no-pager", "--no-optional-locks"]);
        git.args(SWITCHED_OFF.iter().flat_map(|setting| ["-c", setting]));
        let (verb, rest) = arguments.split_at(arguments.len().min(1));
        let is_driverless = verb.iter().all(|verb| DRIVERLESS.contains(verb))
            && !rest.iter().any(|option| CONVERTING_OPTIONS.contains(option));
        if !is_driverless {
            // Unlike `-c`, this form allows `=` in a key.
            git.args(self.config()?.drivers().map(|key| format!("--config-env={key}=OVERSEER_EMPTY")));
            git.env("OVERSEER_EMPTY", "");
        }
        git.args(verb);
        // Looking inside a submodule would use that one's drivers, and `.gitmodules` can ask for it.
        if matches!(verb, ["status" | "diff" | "diff-index" | "diff-files"]) {
            git.arg("--ignore-submodules=dirty");
        }
        if matches!(verb, ["diff" | "log" | "show"]) {
            git.args(["--no-ext-diff", "--no-textconv"]);
        }
        git.args(rest);
        self.set_environment(&mut git);
        if verb != ["init"] {
            self.pin_repository(&mut git);
        }
        Ok(git)
    }

    fn set_environment(&self, git: &mut Command) {
        for name in NOT_INHERITED {
            git.env_remove(name);
        }
        git.envs(self.index_file.iter().map(|file| ("GIT_INDEX_FILE", file)));
        // A partial clone would otherwise fetch missing objects with its own configured commands.
        git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none");
        git.env("GIT_TERMINAL_PROMPT", "0").env("LC_ALL", "C");
        git.envs(path_without_relative_folders().map(|path| ("PATH", path)));
    }

    fn pin_repository(&self, git: &mut Command) {
        let Some(top) = top_level(&self.dir) else { return };
        // Neither `core.worktree` nor a broken `.git` may lead git elsewhere.
        git.env("GIT_WORK_TREE", top).envs(top.parent().map(|above| ("GIT_CEILING_DIRECTORIES", above)));
        // Git would take a committed folder that is laid out as a git directory for the repository.
        // Otherwise it finds `.git` by itself, since only then does it check who owns it.
        if self.dir.ancestors().take_while(|dir| *dir != top).any(|dir| dir.join("HEAD").exists()) {
            git.env("GIT_DIR", top.join(".git"));
        }
    }

    /// The standard output of a command that is local and quick.
    pub fn output(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        self.answer(arguments, &[])
    }

    /// The same, for a command that reads its questions.
    pub fn answer(&self, arguments: &[&str], questions: &[u8]) -> Result<Vec<u8>> {
        let mut command = self.command(arguments)?;
        if !questions.is_empty() {
            command.stdin(Stdio::piped());
        }
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let output = child.and_then(|mut child| {
            std::thread::scope(|scope| {
                if let Some(mut pipe) = child.stdin.take() {
                    // If git stops reading, its exit status says why.
                    scope.spawn(move || pipe.write_all(questions).ok());
                }
                child.wait_with_output()
            })
        });
        let dir = self.dir.display();
        let output = output.map_err(|error| {
            Error::new(Code::GIT, format!("cannot run git for {dir}: {error}"))
                .with_help("install git and put it on PATH")
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let (verb, said) = (arguments.first().unwrap_or(&""), text::decode(&output.stderr));
        Err(Error::new(Code::GIT, format!("git failed in {dir}, at `{verb}`: {}", said.trim())))
    }
}

/// The standard output of one command that is local and quick.
pub fn output(dir: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    Git::at(dir).output(arguments)
}

/// With `.` on the path, a repository could supply git itself. `None` if there is no such entry.
fn path_without_relative_folders() -> Option<OsString> {
    let path = std::env::var_os("PATH")?;
    if std::env::split_paths(&path).all(|dir| dir.is_absolute()) {
        return None;
    }
    std::env::join_paths(std::env::split_paths(&path).filter(|dir| dir.is_absolute())).ok()
}
