//! The entries that make Claude Code call `overseer claude hook run`.

use serde_json::{Value, json};

use super::Launch;
use super::install::{Object, SettingsEntry, object_at, prune_at};

/// The first notes which errors a session began with, so that the second can tell the new ones.
const EVENTS: [&str; 2] = ["SessionStart", "Stop"];
const SUBCOMMAND: &str = " claude hook run";

pub struct HookEntry {
    pub launch: Launch,
}

impl HookEntry {
    /// Hooks have no `env`, and run through a POSIX shell on every platform.
    fn command(&self) -> Result<String, String> {
        let quote = |word| shlex::try_quote(word).map_err(|error| error.to_string());
        let mut command = String::new();
        for (name, value) in &self.launch.env {
            command += &format!("{name}={} ", quote(value)?);
        }
        Ok(command + &quote(&self.launch.program)? + SUBCOMMAND)
    }
}

impl SettingsEntry for HookEntry {
    fn add(&self, settings: &mut Object) -> Result<(), String> {
        let (events, command) = (object_at(settings, "hooks")?, self.command()?);
        for event in EVENTS {
            let groups = events.entry(event).or_insert(json!([])).as_array_mut();
            let groups = groups.ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
            match groups.iter_mut().filter_map(hooks_of).flatten().find(|hook| is_ours(hook)) {
                Some(hook) => hook["command"] = json!(command),
                None => groups.push(json!({"hooks": [{"type": "command", "command": command}]})),
            }
        }
        Ok(())
    }

    fn remove(&self, settings: &mut Object) {
        prune_at(settings, "hooks", |events| {
            events.retain(|_, groups| {
                survives(groups.as_array_mut(), |group| survives(hooks_of(group), |hook| !is_ours(hook)))
            });
        });
    }
}

/// Filters a list, and says whether its owner should stay: it goes only if that emptied the list.
fn survives(list: Option<&mut Vec<Value>>, keep: impl FnMut(&mut Value) -> bool) -> bool {
    list.filter(|list| !list.is_empty()).is_none_or(|list| {
        list.retain_mut(keep);
        !list.is_empty()
    })
}

fn hooks_of(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

fn is_ours(hook: &Value) -> bool {
    hook["command"]
        .as_str()
        .is_some_and(|command| command.contains("overseer") && command.ends_with(SUBCOMMAND))
}
