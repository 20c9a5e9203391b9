//! The tools that plugins declare.

use std::collections::HashSet;
use std::sync::Arc;

use crate::config::Settings;
use crate::tools::{Context, Effect, Entry, Host, Reply, Toolset, registry};
use crate::workspace::plugins::{self, Installed, Launcher, Plugin, ToolManifest};

/// The plugins without those of their tools whose names are taken, each of which gets a warning.
pub fn installed_plugins(settings: &Settings) -> Installed {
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
pub fn plugin_tools(host: &Host) -> Vec<Entry> {
    let Installed { plugins, warnings } =
        host.config().map(|config| installed_plugins(&config.settings)).unwrap_or_default();
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let entries = |plugin: Arc<Plugin>| {
        plugin.manifest.tools.iter().map(|tool| entry(plugin.clone(), tool.clone())).collect::<Vec<_>>()
    };
    plugins.into_iter().map(Arc::new).flat_map(entries).collect()
}

fn entry(plugin: Arc<Plugin>, tool: ToolManifest) -> Entry {
    let command_line =
        || format!("overseer {} {}", plugin.name, tool.arguments().join(" ")).trim_end().to_owned();
    let schema = tool.schema();
    Entry {
        name: tool.full_name(&plugin.name).into(),
        description: tool
            .description
            .clone()
            .filter(|text| !text.is_empty())
            .unwrap_or_else(command_line)
            .into(),
        toolset: Toolset::Plugins,
        effect: if tool.read_only { Effect::Fetches } else { Effect::Executes },
        command: None,
        input_schema: Arc::new(move || schema.clone()),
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
