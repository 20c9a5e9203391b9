//! A temporary home and repository in which the real binary runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_overseer");

pub struct Sandbox {
    _dir: tempfile::TempDir,
    pub home: PathBuf,
    /// `~/dev/project`, where commands start.
    pub repo: PathBuf,
    binary: PathBuf,
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("the command starts");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        Self::new()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let home = dir.path().canonicalize().unwrap().join("home");
        let repo = home.join("dev/project");
        fs::create_dir_all(&repo).unwrap();
        Self { _dir: dir, home, repo, binary: BINARY.into() }
    }

    /// Here `overseer` only exits 2, so whatever still passes has tested nothing.
    pub fn with_broken_binary() -> Self {
        Self { binary: super::project_path("tests/broken/overseer"), ..Self::new() }
    }

    /// Relative to the repository, or to the home after `~/`.
    pub fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(|| self.repo.join(path), |rest| self.home.join(rest))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}")))
            .into_owned()
    }

    /// Writes the user's `sentinel.yml`.
    pub fn config(&self, text: &str) -> &Self {
        self.write("~/.config/overseer/sentinel.yml", text)
    }

    /// Any program, with nothing of the real user's environment but `PATH` and the toolchain.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let path =
            self.binary.parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&inherited));
        command
            .env_clear()
            .env("PATH", std::env::join_paths(path).unwrap())
            .current_dir(&self.repo)
            .stdin(Stdio::null());
        let folders = [
            ("HOME", ""),
            ("XDG_CONFIG_HOME", ".config"),
            ("XDG_DATA_HOME", ".local/share"),
            ("XDG_CACHE_HOME", ".cache"),
            ("XDG_STATE_HOME", ".local/state"),
            ("CLAUDE_CONFIG_DIR", ".claude"),
            ("CODEX_HOME", ".codex"),
            ("COPILOT_HOME", ".copilot"),
        ];
        command.envs(
            folders.map(|(name, folder)| (name, self.home.join(folder).components().collect::<PathBuf>())),
        );
        command.envs(
            ["RUSTUP_HOME", "RUSTUP_TOOLCHAIN"]
                .iter()
                .filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command.envs([("TZ", "UTC"), ("GIT_CONFIG_NOSYSTEM", "1")]);
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command
    }

    pub fn overseer(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(self.binary.to_str().unwrap());
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.overseer(arguments))
    }

    /// A script that stops at its first failure, with `overseer` on its `PATH`.
    pub fn sh(&self, script: &str) -> Ran {
        Ran::of(self.program("bash").args(["--norc", "-e", "-o", "pipefail", "-c", script]))
    }

    /// Commits everything, making the repository first if need be.
    #[track_caller]
    pub fn commit(&self) -> &Self {
        self.sh("git init -q -b main && git add -A && git commit -q --allow-empty -m 'Add files'").expect(0);
        self
    }
}
