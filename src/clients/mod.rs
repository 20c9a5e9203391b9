//! The assistants that start overseer: where they keep their settings, and what goes in them.

mod file;
mod hook_entry;
mod install;
mod launch;
mod record;
mod rewrite;
mod server_entry;
pub mod stop_hook;
mod undo;

use std::env;
use std::path::PathBuf;

pub use hook_entry::HookEntry;
pub use install::{Action, FileOutcome, SettingsEntry, SettingsFile};
pub use launch::{Launch, needed_variables};
pub use server_entry::ServerEntry;

use crate::document::Format;
use crate::error::Result;
use crate::paths;
use crate::repo::{Repo, RepoPath};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Client {
    Claude,
    Codex,
    Cursor,
    Vscode,
}

pub enum SettingsScope {
    User,
    Project(Repo),
}

impl Client {
    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Vscode => "VS Code",
        }
    }

    /// The file that lists this client's MCP servers.
    pub fn servers_file(self, scope: &SettingsScope) -> Result<SettingsFile> {
        match self {
            Self::Claude => scope.file(Format::Jsonc, ".mcp.json", || {
                Ok(folder_named_by("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"))
            }),
            Self::Codex => scope.file(Format::Toml, ".codex/config.toml", || {
                Ok(folder_named_by("CODEX_HOME", ".codex")?.join("config.toml"))
            }),
            Self::Cursor => {
                scope.file(Format::Jsonc, ".cursor/mcp.json", || Ok(paths::home()?.join(".cursor/mcp.json")))
            }
            Self::Vscode => scope.file(Format::Jsonc, ".vscode/mcp.json", || {
                Ok(application_settings()?.join("Code/User/mcp.json"))
            }),
        }
    }
}

/// The file that lists Claude Code's hooks.
pub fn hooks_file(scope: &SettingsScope) -> Result<SettingsFile> {
    scope.file(Format::Jsonc, ".claude/settings.json", || {
        Ok(folder_named_by("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json"))
    })
}

impl SettingsScope {
    fn file(
        &self,
        format: Format,
        in_project: &str,
        for_user: fn() -> Result<PathBuf>,
    ) -> Result<SettingsFile> {
        let path = match self {
            Self::User => for_user()?,
            Self::Project(repo) => {
                // A repository is not trusted, so neither the file nor its folder may link out of it.
                let path = RepoPath::new(in_project)?;
                for step in path.parent().iter().chain([&path]) {
                    repo.resolve(step)?;
                }
                repo.root().join(in_project)
            }
        };
        Ok(SettingsFile { path: file::follow_links(&path)?, format })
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
