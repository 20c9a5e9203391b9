//! The entry that makes a client start `overseer mcp`.

use serde_json::{Value, json};

use super::install::{Object, SettingsEntry, object_at, prune_at};
use super::{Client, Launch};
use crate::paths::LOCATION_VARIABLES;

const NAME: &str = "overseer";

pub struct ServerEntry {
    pub client: Client,
    pub launch: Launch,
    /// What follows the program.
    pub arguments: Vec<String>,
    /// Variables that the server must inherit, for a client that passes on only those it is told to.
    pub inherited: Vec<String>,
}

impl ServerEntry {
    fn servers_key(&self) -> &'static str {
        match self.client {
            Client::Claude | Client::Cursor => "mcpServers",
            Client::Codex => "mcp_servers",
            Client::Vscode => "servers",
        }
    }
}

impl SettingsEntry for ServerEntry {
    /// Keeps whatever the user added to an earlier entry, such as a timeout or a variable.
    fn add(&self, settings: &mut Object) -> Result<(), String> {
        let entry = object_at(object_at(settings, self.servers_key())?, NAME)?;
        if entry.contains_key("url") {
            return Err(format!("`{NAME}` already names a remote server"));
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
        if self.client == Client::Codex {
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
        prune_at(settings, self.servers_key(), |servers| drop(servers.shift_remove(NAME)));
    }
}
