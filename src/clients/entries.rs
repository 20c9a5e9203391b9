//! Pairs each of a client's two entries with its file. One client keeps both in the same.

use super::client::SettingsScope;
use super::hook_entry::HookEntry;
use super::install::Installation;
use super::server_entry::ServerEntry;
use super::settings::{InSettings, SettingsEntry, SettingsFile};
use crate::error::Result;

impl Installation {
    pub fn of_server(entry: ServerEntry, scope: &SettingsScope) -> Result<Self> {
        let client = entry.client;
        Ok(Self::in_settings(client.servers_file(scope)?, entry, HookEntry::any_of(client)))
    }

    pub fn of_hooks(entry: HookEntry, scope: &SettingsScope) -> Result<Self> {
        let client = entry.client;
        Ok(Self::in_settings(client.hooks_file(scope)?, entry, ServerEntry::any_of(client)))
    }

    fn in_settings(
        settings: SettingsFile,
        entry: impl SettingsEntry + 'static,
        other: impl SettingsEntry + 'static,
    ) -> Self {
        let remove_others = Box::new(move |settings: &mut _| other.remove(settings));
        Self {
            file: settings.file.clone(),
            insertion: Box::new(InSettings { settings, entry, remove_others }),
        }
    }
}
