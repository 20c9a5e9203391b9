//! The entries that make a client call `overseer CLIENT hook run`.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Client, SettingsScope};
use super::hooks::{Layout, Moment, codec_of};
use super::launch::Launch;
use super::settings::{Object, SettingsEntry, object_at, prune_at};
use crate::error::Result;

/// Copilot refuses a tool call if this hook fails, as it does wherever overseer is not installed.
const NEVER_FAILS: &str = "; exit 0";
/// The keys under which clients take a handler's command.
const COMMAND_KEYS: [&str; 2] = ["command", "bash"];

pub struct HookEntry {
    pub client: Client,
    pub launch: Launch,
}

/// overseer's hooks as one of a client's files has them.
pub struct InstalledHooks {
    pub file: PathBuf,
    pub commands: Vec<(Moment, String)>,
    pub stop_timeout: Option<Duration>,
    /// A setting that keeps the client from running hooks.
    pub switched_off_by: Option<String>,
}

impl HookEntry {
    /// Enough to find or remove them.
    pub fn any_of(client: Client) -> Self {
        Self { client, launch: Launch::portable() }
    }

    /// `None` if that file has no hook of overseer's.
    pub fn installed(client: Client, scope: &SettingsScope) -> Result<Option<InstalledHooks>> {
        let (file, entry, codec) = (client.hooks_file(scope)?, Self::any_of(client), codec_of(client));
        let mut settings = file.read()?;
        let (mut commands, mut stop_timeout) = (Vec::new(), None);
        for moment in Moment::ALL {
            let listed = settings.get_mut("hooks").and_then(|events| events.get_mut(codec.event(moment)));
            let Some(handler) = listed.and_then(Value::as_array_mut).and_then(|list| entry.find(list)) else {
                continue;
            };
            commands.extend(command_of(handler).map(|command| (moment, command.to_owned())));
            if moment == Moment::Stop {
                stop_timeout = handler[codec.timeout_key]
                    .as_u64()
                    .and_then(|count| codec.timeout_unit.checked_mul(count.try_into().ok()?));
            }
        }
        if commands.is_empty() {
            return Ok(None);
        }
        Ok(Some(InstalledHooks {
            file: file.file.path,
            commands,
            stop_timeout,
            switched_off_by: switch(client, scope)?,
        }))
    }

    /// A shell runs it. On Windows that may be any of three, which share only a plain command's syntax.
    pub fn command(&self, moment: Moment) -> Result<String, String> {
        let quote = |word| shlex::try_quote(word).map_err(|error| error.to_string());
        let mut command = String::new();
        if cfg!(windows) {
            command += &self.launch.program.replace('\\', "/");
        } else {
            for (name, value) in &self.launch.env {
                command += &format!("{name}={} ", quote(value)?);
            }
            command += &quote(&self.launch.program)?;
        }
        command += &self.subcommand();
        if moment == Moment::BeforeTool && codec_of(self.client).is_read_by_copilot {
            command += NEVER_FAILS;
        }
        Ok(command)
    }

    fn subcommand(&self) -> String {
        format!(" {} hook run", self.client.name())
    }

    fn is_ours(&self, handler: &Value) -> bool {
        command_of(handler).is_some_and(|command| {
            names_overseer(command) && command.trim_end_matches(NEVER_FAILS).ends_with(&self.subcommand())
        })
    }

    fn find<'a>(&self, listed: &'a mut [Value]) -> Option<&'a mut Value> {
        let handlers = |item: &'a mut Value| match item.get("hooks") {
            Some(_) => handlers_of(item).map(|list| &mut list[..]).unwrap_or_default(),
            None => std::slice::from_mut(item),
        };
        listed.iter_mut().flat_map(handlers).find(|handler| self.is_ours(handler))
    }
}

impl SettingsEntry for HookEntry {
    /// Keeps whatever the user changed in an earlier entry, such as its time-out.
    fn add(&self, settings: &mut Object) -> Result<(), String> {
        let codec = codec_of(self.client);
        if codec.layout == Layout::Flat {
            settings.entry("version").or_insert(json!(1));
        }
        let events = object_at(settings, "hooks")?;
        for moment in Moment::ALL {
            let event = codec.event(moment);
            let listed = events.entry(event).or_insert(json!([])).as_array_mut();
            let listed = listed.ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
            let handler = codec.handler(moment, &self.command(moment)?);
            match self.find(listed).and_then(Value::as_object_mut) {
                Some(earlier) => {
                    for (key, value) in handler {
                        if COMMAND_KEYS.contains(&key.as_str()) || !earlier.contains_key(&key) {
                            earlier.insert(key, value);
                        }
                    }
                }
                None => listed.push(codec.item(moment, handler)),
            }
        }
        Ok(())
    }

    fn remove(&self, settings: &mut Object) {
        let stays = |item: &mut Value| {
            !self.is_ours(item) && survives(handlers_of(item), |handler| !self.is_ours(handler))
        };
        prune_at(settings, "hooks", |events| {
            events.retain(|_, listed| survives(listed.as_array_mut(), stays))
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

fn handlers_of(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

/// By its usual name, or the one that this binary was given.
fn names_overseer(command: &str) -> bool {
    let own = std::env::current_exe().unwrap_or_default();
    command.contains("overseer")
        || own.file_stem().is_some_and(|name| command.contains(&*name.to_string_lossy()))
}

fn command_of(handler: &Value) -> Option<&str> {
    COMMAND_KEYS.iter().find_map(|key| handler[key].as_str())
}

/// A setting, in this scope or the user's, that switches all hooks off.
fn switch(client: Client, scope: &SettingsScope) -> Result<Option<String>> {
    let switches = [("/disableAllHooks", true), ("/hooksConfig/enabled", false), ("/features/hooks", false)];
    let mut files = Vec::new();
    if client == Client::Claude {
        files.push(scope.file(".claude/settings.local.json", || client.user_hooks())?);
    }
    for scope in [scope, &SettingsScope::User] {
        files.push(if client == Client::Codex {
            client.servers_file(scope)?
        } else {
            client.hooks_file(scope)?
        });
    }
    // The nearest file that has a say decides.
    for file in files {
        let settings = file.read()?;
        if let Some((key, off)) = switches.iter().find(|(key, _)| settings.pointer(key).is_some()) {
            let named = format!("`{}` in {}", key[1..].replace('/', "."), file.file.path.display());
            return Ok((settings.pointer(key) == Some(&json!(off))).then_some(named));
        }
    }
    Ok(None)
}
