//! `overseer plugins`, and `overseer NAME` for a plugin.

use std::borrow::Cow;
use std::ffi::OsString;

use serde::Serialize;

use crate::cli::{Command, Format, Shell, command_tree};
use crate::error::Result;
use crate::tools::local::installed_plugins;
use crate::workspace::plugins::{self, Installed, Launcher, Plugin};

#[derive(clap::Args)]
pub struct List {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Listing<'a> {
    plugins: Vec<Listed<'a>>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    description: &'a str,
    path: Cow<'a, str>,
    secrets: &'a [String],
    tools: Vec<String>,
}

impl Command for List {
    const WORDS: &[&str] = &["plugins"];
    const ABOUT: &str = "List the plugins, with the secrets each gets and the tools it adds";

    fn run(self, shell: &Shell) -> Result<u8> {
        let Installed { plugins, mut warnings } = installed_plugins(&shell.host().config()?.settings);
        let built_in = command_tree();
        let hidden = plugins
            .iter()
            .filter(|plugin| plugin.name == "help" || built_in.find_subcommand(&plugin.name).is_some());
        warnings.extend(hidden.map(|plugin| {
            format!("`overseer {}` is built in, so it does not run {}", plugin.name, plugin.path.display())
        }));
        shell
            .show(
                "plugins",
                &Listing { plugins: plugins.iter().map(Listed::of).collect(), warnings },
                self.format,
            )
            .map(|()| 0)
    }
}

impl<'a> Listed<'a> {
    fn of(Plugin { name, path, manifest }: &'a Plugin) -> Self {
        let tools = manifest.tools.iter().map(|tool| tool.full_name(name)).collect();
        Self {
            name,
            description: &manifest.description,
            path: path.to_string_lossy(),
            secrets: &manifest.secrets,
            tools,
        }
    }
}

/// Runs `overseer NAME ...` if a plugin has that name.
pub fn run_plugin(shell: &Shell, name: &str, arguments: &[OsString]) -> Result<Option<u8>> {
    let settings = &shell.host().config()?.settings;
    let Installed { plugins, warnings } = plugins::find(settings, name);
    warnings.iter().for_each(|warning| eprintln!("warning: {}", crate::text::printable(warning)));
    let Some(plugin) = plugins.first() else { return Ok(None) };
    let launcher = Launcher {
        settings,
        config_file: shell.host().options.config_file.as_deref(),
        cancel: &shell.context.cancel,
    };
    hand_over(launcher.command(plugin)?.args(arguments))
        .map(Some)
        .map_err(|error| plugin.cannot_start(&error))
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
