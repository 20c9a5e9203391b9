//! The list of plugins, and the tools that they declare.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use crate::config::Settings;
use crate::error::Result;
use crate::tools::{Context, Effect, Host, OwnerTool, Reply, ServedTool, Toolset, registry};
use crate::workspace::plugins::{self, Installed, Launcher, Plugin, ToolManifest};

/// The plugins without those of their tools whose names are taken, each of which gets a warning.
pub(super) fn installed_plugins(settings: &Settings) -> Installed {
    let mut installed = plugins::discover(settings);
    let mut taken: HashSet<String> = registry::built_in().iter().map(|tool| tool.name.to_string()).collect();
    for Plugin { name, manifest, .. } in &mut installed.plugins {
        manifest.tools.retain(|tool| {
            let full_name = tool.full_name(name);
            let is_free = taken.insert(full_name.clone());
            installed.warnings.extend(
                (!is_free)
                    .then(|| format!("`{name}` cannot offer `{full_name}`: another tool has that name")),
            );
            is_free
        });
    }
    installed
}

/// With a broken configuration there are none, and every call says what is wrong with it.
pub fn offered(host: &Host) -> Vec<ServedTool> {
    if !host.offers(Toolset::Plugins) {
        return Vec::new();
    }
    let Installed { plugins, warnings } =
        host.config().map(|config| installed_plugins(&config.settings)).unwrap_or_default();
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let entries = |plugin: Arc<Plugin>| {
        plugin.manifest.tools.iter().map(|tool| entry(plugin.clone(), tool.clone())).collect::<Vec<_>>()
    };
    plugins.into_iter().map(Arc::new).flat_map(entries).collect()
}

fn entry(plugin: Arc<Plugin>, tool: ToolManifest) -> ServedTool {
    let command_line =
        || format!("overseer {} {}", plugin.name, tool.arguments().join(" ")).trim_end().to_owned();
    let schema = tool.schema();
    ServedTool {
        name: tool.full_name(&plugin.name).into(),
        description: tool
            .description
            .clone()
            .filter(|text| !text.is_empty())
            .unwrap_or_else(command_line)
            .into(),
        toolset: Toolset::Plugins,
        effect: if tool.read_only { Effect::Fetches } else { Effect::Executes },
        runs_tests: false,
        command: None,
        input_schema: Arc::new(move || schema.clone()),
        runs_commands: true,
        output_schema: None,
        call: Arc::new(move |context: &Context, arguments| {
            let settings = &context.host.config()?.settings;
            let launcher = Launcher {
                settings,
                config_file: context.host.options.config_file.as_deref(),
                cancel: &context.cancel,
            };
            Ok(Reply { output: launcher.call(&plugin, &tool, &arguments)?, exit_code: 0 })
        }),
    }
}

/// The command for `overseer NAME ARGUMENTS`. Guards see it as the tool `run_plugin`.
pub fn command(
    context: &Context,
    plugin: &Plugin,
    arguments: &[std::ffi::OsString],
) -> Result<std::process::Command> {
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    context.guard("run_plugin", &serde_json::json!({"plugin": plugin.name, "arguments": words}))?;
    let launcher = Launcher {
        settings: &context.host.config()?.settings,
        config_file: context.host.options.config_file.as_deref(),
        cancel: &context.cancel,
    };
    let mut command = launcher.command(plugin)?;
    command.args(arguments);
    Ok(command)
}

#[derive(Serialize, clap::Args)]
pub struct ListPlugins {}

#[derive(Serialize)]
pub struct PluginList {
    plugins: Vec<ListedPlugin>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct ListedPlugin {
    name: String,
    description: String,
    path: String,
    secrets: Vec<String>,
    tools: Vec<String>,
}

impl OwnerTool for ListPlugins {
    const NAME: &str = "plugins";
    const COMMAND: &[&str] = &["plugins"];
    const DESCRIPTION: &str = "List the plugins, with the secrets each gets and the tools it adds";

    type Input = Self;
    type Output = PluginList;

    fn run(context: &Context, _: Self) -> Result<PluginList> {
        let Installed { plugins, mut warnings } = installed_plugins(&context.host.config()?.settings);
        let built_in = context.host.options.command_tree.map(|build| build()).unwrap_or_default();
        let is_hidden =
            |plugin: &&Plugin| plugin.name == "help" || built_in.find_subcommand(&plugin.name).is_some();
        warnings.extend(plugins.iter().filter(is_hidden).map(|plugin| {
            format!("`overseer {}` is built in, so it does not run {}", plugin.name, plugin.path.display())
        }));
        let list = |Plugin { name, path, manifest }| ListedPlugin {
            tools: manifest.tools.iter().map(|tool| tool.full_name(&name)).collect(),
            description: manifest.description,
            path: path.to_string_lossy().into_owned(),
            secrets: manifest.secrets,
            name,
        };
        Ok(PluginList { plugins: plugins.into_iter().map(list).collect(), warnings })
    }
}
