//! One run of a hook: the event, the entry that it came through, and the time that there is.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde::Serialize;

use crate::clients::hooks::{HookEvent, STOP_TIMEOUT, codec_of};
use crate::clients::{Client, HookEntry, SettingsScope};
use crate::config::{Config, Layers};
use crate::error::Result;
use crate::repo::Repo;
use crate::text;
use crate::tools::Context;
use crate::tools::roots::project_around;

/// Clients cut a longer message, or move it to a file.
const LONGEST_MESSAGE: usize = 8_000;
const LONGEST_MARGIN: Duration = Duration::from_secs(10);

pub struct HookCall<'a> {
    pub(super) context: &'a Context,
    /// The client whose settings hold the hook.
    addressed: Client,
    pub(super) event: &'a HookEvent,
    pub(super) began: Timestamp,
}

impl<'a> HookCall<'a> {
    pub fn new(context: &'a Context, addressed: Client, event: &'a HookEvent) -> Self {
        Self { context, addressed, event, began: Timestamp::now() }
    }

    /// Tells apart the entries through which one client may deliver one event.
    pub(super) fn route(&self) -> String {
        let (program, is_plugin) = (env::args_os().next().unwrap_or_default(), is_plugin());
        format!("{} {} {is_plugin}", self.addressed.name(), program.to_string_lossy())
    }

    /// The projects that the event's folders lie in, that of the assistant's own folder first.
    pub(super) fn roots(&self) -> Vec<PathBuf> {
        let roots: indexmap::IndexSet<_> =
            self.event.folders.iter().filter_map(|folder| root_of(folder)).collect();
        roots.into_iter().collect()
    }

    /// If the user's own file is broken, that is a fault to report, by the built-in settings.
    pub(super) fn config(&self) -> Result<Arc<Config>> {
        self.context.host.config().or_else(|_| Config::load(Layers::default()).map(Arc::new))
    }

    pub(super) fn render(&self, template: &str, data: &impl Serialize) -> Result<String> {
        let built_in = |_| Config::load(Layers::default())?.templates.render_data(template, data);
        let message = self.config()?.templates.render_data(template, data).or_else(built_in)?;
        Ok(text::shorten(message.trim(), LONGEST_MESSAGE).into_owned())
    }

    /// A hook that times out lets the assistant through without a word, so the answer comes well before.
    pub(super) fn stop_deadline(&self) -> Instant {
        let default = codec_of(self.event.sender).default_timeout;
        let projects =
            self.roots().into_iter().filter_map(|root| Repo::open(&root).ok()).map(SettingsScope::Project);
        let entries = projects
            .chain([SettingsScope::User])
            .filter_map(|scope| HookEntry::installed(self.addressed, &scope).ok()?);
        let shortest = entries.map(|entry| entry.stop_timeout.unwrap_or(default)).min();
        let timeout = if is_plugin() { STOP_TIMEOUT } else { shortest.unwrap_or(default.min(STOP_TIMEOUT)) };
        Instant::now() + (timeout - LONGEST_MARGIN.min(timeout / 3))
    }
}

fn is_plugin() -> bool {
    env::var_os("CLAUDE_PLUGIN_ROOT").is_some()
}

/// The project that a file or folder lies in, or would.
pub(super) fn root_of(path: &Path) -> Option<PathBuf> {
    let real = path.ancestors().find_map(|folder| dunce::canonicalize(folder).ok())?;
    project_around(&real).map(Path::to_owned)
}
