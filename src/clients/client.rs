//! The assistants that overseer knows, and where each keeps its settings.

use std::env;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::file::ForeignFile;
use super::settings::SettingsFile;
use crate::document::Format;
use crate::error::Result;
use crate::paths;
use crate::repo::{Repo, RepoPath};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    Gemini,
    Copilot,
    Vscode,
}

pub enum SettingsScope {
    User,
    Project(Repo),
}

/// What tells one client's files from another's.
struct Profile {
    title: &'static str,
    /// Its program, and the files that show that a repository is used with it.
    program: &'static str,
    traces: &'static [&'static str],
    project_servers: &'static str,
    project_hooks: &'static str,
    /// In the user's folder of this client.
    user_servers: &'static str,
    user_hooks: &'static str,
}

impl Client {
    pub const ALL: [Self; 6] =
        [Self::Claude, Self::Codex, Self::Cursor, Self::Gemini, Self::Copilot, Self::Vscode];

    /// Its word on overseer's command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::Gemini => "gemini",
            Self::Copilot => "copilot",
            Self::Vscode => "vscode",
        }
    }

    pub fn title(self) -> &'static str {
        self.profile().title
    }

    fn profile(self) -> &'static Profile {
        match self {
            Self::Claude => &CLAUDE,
            Self::Codex => &CODEX,
            Self::Cursor => &CURSOR,
            Self::Gemini => &GEMINI,
            Self::Copilot => &COPILOT,
            Self::Vscode => &VSCODE,
        }
    }

    /// Judged by names alone: no client is started, and none of its files is opened.
    pub fn is_in_use(self, repo: &Repo) -> bool {
        let profile = self.profile();
        profile.traces.iter().any(|trace| repo.root().join(trace).exists())
            || self.user_folder().is_ok_and(|folder| folder.is_dir())
            || which::which(profile.program).is_ok()
    }

    pub(super) fn servers_file(self, scope: &SettingsScope) -> Result<SettingsFile> {
        scope.file(self.profile().project_servers, || match self {
            Self::Claude => Ok(folder_named_by("CLAUDE_CONFIG_DIR", "")?.join(self.profile().user_servers)),
            _ => Ok(self.user_folder()?.join(self.profile().user_servers)),
        })
    }

    pub(super) fn hooks_file(self, scope: &SettingsScope) -> Result<SettingsFile> {
        scope.file(self.project_hooks(), || self.user_hooks())
    }

    pub(super) fn project_hooks(self) -> &'static str {
        self.profile().project_hooks
    }

    pub(super) fn user_hooks(self) -> Result<PathBuf> {
        // VS Code reads a user's hooks from Copilot's folder.
        let owner = if self == Self::Vscode { Self::Copilot } else { self };
        Ok(owner.user_folder()?.join(self.profile().user_hooks))
    }

    pub(super) fn user_folder(self) -> Result<PathBuf> {
        match self {
            Self::Claude => folder_named_by("CLAUDE_CONFIG_DIR", ".claude"),
            Self::Codex => folder_named_by("CODEX_HOME", ".codex"),
            Self::Cursor => Ok(paths::home()?.join(".cursor")),
            Self::Gemini => Ok(folder_named_by("GEMINI_CLI_HOME", "")?.join(".gemini")),
            Self::Copilot => folder_named_by("COPILOT_HOME", ".copilot"),
            Self::Vscode => Ok(application_settings()?.join("Code/User")),
        }
    }
}

const CLAUDE: Profile = Profile {
    title: "Claude Code",
    program: "claude",
    traces: &[".claude", "CLAUDE.md"],
    project_servers: ".mcp.json",
    project_hooks: ".claude/settings.json",
    user_servers: ".claude.json",
    user_hooks: "settings.json",
};

const CODEX: Profile = Profile {
    title: "Codex",
    program: "codex",
    traces: &[".codex"],
    project_servers: ".codex/config.toml",
    project_hooks: ".codex/hooks.json",
    user_servers: "config.toml",
    user_hooks: "hooks.json",
};

const CURSOR: Profile = Profile {
    title: "Cursor",
    program: "cursor",
    traces: &[".cursor", ".cursorrules"],
    project_servers: ".cursor/mcp.json",
    project_hooks: ".cursor/hooks.json",
    user_servers: "mcp.json",
    user_hooks: "hooks.json",
};

const GEMINI: Profile = Profile {
    title: "Gemini CLI",
    program: "gemini",
    traces: &[".gemini", "GEMINI.md"],
    project_servers: ".gemini/settings.json",
    project_hooks: ".gemini/settings.json",
    user_servers: "settings.json",
    user_hooks: "settings.json",
};

const COPILOT: Profile = Profile {
    title: "GitHub Copilot",
    program: "copilot",
    traces: &[".github/copilot-instructions.md", ".github/copilot", ".github/hooks/overseer.json"],
    project_servers: ".github/mcp.json",
    project_hooks: ".github/hooks/overseer.json",
    user_servers: "mcp-config.json",
    user_hooks: "hooks/overseer.json",
};

const VSCODE: Profile = Profile {
    title: "VS Code",
    program: "code",
    traces: &[".vscode"],
    project_servers: ".vscode/mcp.json",
    project_hooks: ".github/hooks/overseer-vscode.json",
    user_servers: "mcp.json",
    user_hooks: "hooks/overseer-vscode.json",
};

impl SettingsScope {
    pub fn repo(&self) -> Option<&Repo> {
        match self {
            Self::User => None,
            Self::Project(repo) => Some(repo),
        }
    }

    pub(super) fn file(
        &self,
        in_project: &str,
        for_user: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<SettingsFile> {
        let file = match self {
            Self::User => ForeignFile::private(&for_user()?)?,
            Self::Project(repo) => ForeignFile::in_repository(repo, &RepoPath::new(in_project)?)?,
        };
        Ok(SettingsFile {
            file,
            format: if in_project.ends_with(".toml") { Format::Toml } else { Format::Jsonc },
        })
    }
}

fn folder_named_by(variable: &str, under_home: &str) -> Result<PathBuf> {
    match env::var_os(variable).and_then(|folder| std::path::absolute(folder).ok()) {
        Some(folder) => Ok(folder),
        None => Ok(paths::home()?.join(under_home)),
    }
}

fn application_settings() -> Result<PathBuf> {
    if cfg!(windows) {
        folder_named_by("APPDATA", "AppData/Roaming")
    } else if cfg!(target_os = "macos") {
        Ok(paths::home()?.join("Library/Application Support"))
    } else {
        folder_named_by("XDG_CONFIG_HOME", ".config")
    }
}
