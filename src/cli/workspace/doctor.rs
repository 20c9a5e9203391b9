//! `overseer doctor`

use clap::Args;
use serde::Serialize;

use crate::cli::{Command, Format, Shell};
use crate::config::Layers;
use crate::error::Result;
use crate::tools::Host;
use crate::tools::local::installed_plugins;
use crate::workspace::doctor::{self, Check, Health};
use crate::workspace::http::Connector;
use crate::workspace::plugins::Installed;

#[derive(Args)]
pub struct Doctor {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    checks: Vec<Check>,
}

impl Command for Doctor {
    const WORDS: &[&str] = &["doctor"];
    const ABOUT: &str = "Test the configuration and each connection in it";

    fn run(self, shell: &Shell) -> Result<u8> {
        let config = shell.host().config()?;
        let file = Layers::user_file(shell.host().options.config_file.as_deref())?;
        let absence = if file.exists() { "" } else { " (not created yet)" };
        let Installed { plugins, warnings } = installed_plugins(&config.settings);
        let mut checks = vec![
            Check::new("config", Ok(format!("{}{absence}", file.display()))),
            Check::new("rules", rules(shell.host())),
            Check::new("plugins", doctor::without(warnings, format!("{} installed", plugins.len()))),
        ];
        checks.extend(doctor::examine(&Connector::new(&config.settings, &shell.context.cancel))?);
        let ok = checks.iter().all(|check| check.status != Health::Failed);
        shell.show("doctor", &Report { ok, checks }, self.format)?;
        Ok(u8::from(!ok))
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
