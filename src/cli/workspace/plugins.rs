//! `overseer NAME` for a plugin.

use std::ffi::OsString;

use crate::cli::{COULD_NOT, Shell};
use crate::error::Result;
use crate::workspace::plugins::{self, Installed};
use crate::{process, text, tools};

/// `None` if no plugin has that name.
pub fn run_plugin(shell: &Shell, name: &str, arguments: &[OsString]) -> Result<Option<u8>> {
    let Installed { plugins, warnings } = plugins::find(&shell.host().config()?.settings, name);
    warnings.iter().for_each(|warning| eprintln!("warning: {}", text::printable(warning)));
    let Some(plugin) = plugins.first() else { return Ok(None) };
    let mut command = tools::workspace::plugins::command(&shell.context, plugin, arguments)?;
    // The plugin takes this process's place, so signals and the exit status need no relaying.
    let code = process::hand_over(&mut command).map_err(|error| plugin.cannot_start(&error))?;
    Ok(Some(code.try_into().unwrap_or(COULD_NOT)))
}
