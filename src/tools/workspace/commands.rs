//! `list_commands`

use clap::Args;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::plugins;

pub struct ListCommands;

#[derive(Serialize, Deserialize, JsonSchema, Args)]
#[serde(deny_unknown_fields)]
pub struct Input {}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    pub commands: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
pub struct Listed {
    /// The words after `overseer`.
    pub name: String,
    pub short: String,
}

impl Tool for ListCommands {
    const NAME: &str = "list_commands";
    const COMMAND: &[&str] = &["commands"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str = "List overseer's commands, plugins included.";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, _: Input) -> Result<Output> {
        let mut commands = Vec::new();
        let tree = context.host.options.command_tree.map(|build| build());
        for command in tree.iter().flat_map(clap::Command::get_subcommands) {
            list(command, command.get_name().to_owned(), &mut commands);
        }
        let is_free = |name: &str| tree.iter().all(|tree| tree.find_subcommand(name).is_none());
        let plugins = plugins::discover(&context.host.config()?.settings).plugins.into_iter();
        let plugins = plugins.map(|plugin| Listed { name: plugin.name, short: plugin.manifest.description });
        commands.extend(plugins.filter(|plugin| is_free(&plugin.name)));
        Ok(Output { commands })
    }
}

fn list(command: &clap::Command, name: String, listed: &mut Vec<Listed>) {
    if command.is_hide_set() {
        return;
    }
    // A command that needs a subcommand is only a heading.
    if !command.is_subcommand_required_set() {
        let short = command.get_about().map(ToString::to_string).unwrap_or_default();
        listed.push(Listed { name: name.clone(), short });
    }
    command.get_subcommands().for_each(|inner| list(inner, format!("{name} {}", inner.get_name()), listed));
}
