//! `overseer NAME` for a plugin.

use std::ffi::OsString;

use crate::cli::Shell;
use crate::error::Result;
use crate::workspace::plugins::{self, Installed};
use crate::{text, tools};

/// `None` if no plugin has that name.
pub fn run_plugin(shell: &Shell, name: &str, arguments: &[OsString]) -> Result<Option<u8>> {
    let Installed { plugins, warnings } = plugins::find(&shell.host().config()?.settings, name);
    warnings.iter().for_each(|warning| eprintln!("warning: {}", text::printable(warning)));
    let Some(plugin) = plugins.first() else { return Ok(None) };
    let mut command = tools::workspace::plugins::command(&shell.context, plugin, arguments)?;
    hand_over(&mut command).map(Some).map_err(|error| plugin.cannot_start(&error))
}

/// The plugin takes this process's place, so signals and the exit status need no relaying.
#[cfg(unix)]
fn hand_over(command: &mut std::process::Command) -> std::io::Result<u8> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut std::process::Command) -> std::io::Result<u8> {
    Ok(command.status()?.code().and_then(|code| code.try_into().ok()).unwrap_or(crate::cli::COULD_NOT))
}
