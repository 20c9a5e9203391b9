//! The entry that makes a client start `overseer mcp`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::client::{Client, SettingsScope};
use super::launch::Launch;
use super::settings::{Object, SERVER, SettingsEntry, object_at, prune_at};
use crate::error::Result;
use crate::paths::LOCATION_VARIABLES;

/// Codex has allowed a call as little as a minute. Tests answer sooner, but other commands may not.
const CODEX_CALL_SECONDS: u32 = 600;

const PASSED_BY_CODEX: [&str; 10] =
    ["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"];

pub struct ServerEntry {
    pub client: Client,
    pub launch: Launch,
    /// What follows the program.
    pub arguments: Vec<String>,
    /// Variables that the server must inherit, for a client that passes on only those it is told to.
    pub inherited: Vec<String>,
}

/// An entry as a client's file has it.
#[derive(Deserialize, Default)]
#[serde(default)]
pub struct RegisteredServer {
    pub command: Option<String>,
    env: Object,
    env_vars: Vec<Value>,
}

impl RegisteredServer {
    /// Whether Codex lets the server see a variable.
    pub fn passes(&self, name: &str) -> bool {
        PASSED_BY_CODEX.contains(&name)
            || self.env.contains_key(name)
            || self.env_vars.iter().any(|listed| listed == name)
    }
}

impl ServerEntry {
    /// Enough to find or remove one.
    pub fn any_of(client: Client) -> Self {
        Self { client, launch: Launch::portable(), arguments: Vec::new(), inherited: Vec::new() }
    }

    pub fn registered(client: Client, scope: &SettingsScope) -> Result<Option<RegisteredServer>> {
        let settings = client.servers_file(scope)?.read()?;
        let entry = settings[Self::any_of(client).servers_key()].get(SERVER);
        Ok(entry.map(|entry| RegisteredServer::deserialize(entry).unwrap_or_default()))
    }

    fn servers_key(&self) -> &'static str {
        match self.client {
            Client::Claude | Client::Cursor | Client::Gemini | Client::Copilot => "mcpServers",
            Client::Codex => "mcp_servers",
            Client::Vscode => "servers",
        }
    }
}

impl SettingsEntry for ServerEntry {
    /// Keeps whatever the user added to an earlier entry, such as a timeout or a variable.
    fn add(&self, settings: &mut Object) -> Result<(), String> {
        let entry = object_at(object_at(settings, self.servers_key())?, SERVER)?;
        if entry.contains_key("url") || entry.contains_key("httpUrl") {
            return Err(format!("`{SERVER}` already names a remote server"));
        }
        if self.client != Client::Codex {
            entry.insert("type".into(), json!("stdio"));
        }
        entry.insert("command".into(), json!(self.launch.program));
        entry.insert("args".into(), json!(self.arguments));
        prune_at(entry, "env", |env| env.retain(|name, _| !LOCATION_VARIABLES.contains(&name.as_str())));
        for (name, value) in &self.launch.env {
            object_at(entry, "env")?.insert((*name).into(), json!(value));
        }
        if self.client == Client::Copilot {
            entry.entry("tools").or_insert(json!(["*"]));
        }
        if self.client == Client::Codex {
            entry.entry("tool_timeout_sec").or_insert(json!(CODEX_CALL_SECONDS));
            let listed = entry.entry("env_vars").or_insert(json!([]));
            let listed = listed.as_array_mut().ok_or("`env_vars` is not a list")?;
            for name in self.inherited.iter().map(|name| Value::from(name.as_str())) {
                if !listed.contains(&name) {
                    listed.push(name);
                }
            }
        }
        Ok(())
    }

    fn remove(&self, settings: &mut Object) {
        prune_at(settings, self.servers_key(), |servers| drop(servers.shift_remove(SERVER)));
    }
}
