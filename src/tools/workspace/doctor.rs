//! `doctor`.

use serde::Serialize;

use super::plugins::installed_plugins;
use crate::config::Layers;
use crate::error::Result;
use crate::tools::clients::check_assistants;
use crate::tools::{Context, Host, OwnerTool};
use crate::workspace::doctor::{self, Diagnosis, Health};
use crate::workspace::http::Connector;
use crate::workspace::plugins::Installed;

#[derive(Serialize, clap::Args)]
pub struct Doctor {}

#[derive(Serialize)]
pub struct Output {
    ok: bool,
    checks: Vec<Diagnosis>,
}

impl OwnerTool for Doctor {
    const NAME: &str = "doctor";
    const COMMAND: &[&str] = &["doctor"];
    const DESCRIPTION: &str = "Test the configuration, each connection in it, and whether the gate is live";

    type Input = Self;
    type Output = Output;

    fn run(context: &Context, _: Self) -> Result<Output> {
        let config = context.host.config()?;
        let file = Layers::user_file(context.host.options.config_file.as_deref())?;
        let absence = if file.exists() { "" } else { " (not created yet)" };
        let Installed { plugins, warnings } = installed_plugins(&config.settings);
        let mut checks = vec![
            Diagnosis::new("config", Ok(format!("{}{absence}", file.display()))),
            Diagnosis::new("rules", rules(&context.host)),
            Diagnosis::new("plugins", doctor::without(warnings, format!("{} installed", plugins.len()))),
        ];
        checks.extend(
            check_assistants(context)?.into_iter().map(|(name, outcome)| Diagnosis::new(name, outcome)),
        );
        checks.extend(doctor::examine(&Connector::new(&config.settings, &context.cancel))?);
        let ok = checks.iter().all(|check| check.status != Health::Failed);
        Ok(Output { ok, checks })
    }

    fn exit_code(output: &Output) -> u8 {
        u8::from(!output.ok)
    }
}

/// Those of the repository around the current folder, with the user's.
fn rules(host: &Host) -> Result<String> {
    let graph = host.graph(&host.repo(None)?)?;
    graph.verify_all()?;
    Ok(format!(
        "{} compile, of which `overseer check` runs {} here",
        graph.definitions().count(),
        graph.checked().len()
    ))
}
