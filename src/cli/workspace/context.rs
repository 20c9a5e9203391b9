//! `overseer context`

use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::cli::{Command, Format, Shell};
use crate::config::Layers;
use crate::config::settings::{Integrations, Named};
use crate::error::Result;
use crate::tools::Tool;
use crate::tools::workspace::commands::{self, ListCommands, Listed};
use crate::workspace::secrets::Secrets;
use crate::{gate, text};

#[derive(Args)]
pub struct Context {
    /// The repository to describe; otherwise the one you are in
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Dump<'a> {
    tool: &'static str,
    version: &'static str,
    description: &'static str,
    config_path: String,
    repository: Repository,
    conventions: &'a Map<String, Value>,
    packs: &'a [String],
    repos: Vec<Managed>,
    integrations: Vec<String>,
    secret_environments: Vec<&'a String>,
    vault: Option<String>,
    commands: Vec<Listed>,
}

#[derive(Serialize)]
struct Repository {
    name: String,
    root: String,
    plan: Option<gate::PlanSummary>,
}

#[derive(Serialize)]
struct Managed {
    name: String,
    path: String,
}

impl Command for Context {
    const WORDS: &[&str] = &["context"];
    const ABOUT: &str = "Describe this repository and your set-up in Markdown, to paste into a chat";

    fn run(self, shell: &Shell) -> Result<u8> {
        let host = shell.host();
        let repo = host.repo(self.repo_root.as_deref())?;
        let config = host.graph(&repo)?.config.clone();
        let settings = &config.settings;
        let managed = crate::config::managed_repos(settings)?.repos.into_iter().filter(|repo| repo.cloned);
        let dump = Dump {
            tool: "overseer",
            version: env!("CARGO_PKG_VERSION"),
            description: env!("CARGO_PKG_DESCRIPTION"),
            config_path: Layers::user_file(host.options.config_file.as_deref())?.display().to_string(),
            repository: Repository {
                name: repo.name(),
                root: repo.root().display().to_string(),
                plan: gate::summary(&repo, &config)?,
            },
            conventions: &settings.conventions,
            packs: &settings.packs,
            repos: managed
                .map(|repo| Managed { name: repo.name, path: repo.path.display().to_string() })
                .collect(),
            integrations: labels(&settings.integrations),
            secret_environments: settings.secrets.environments.keys().collect(),
            vault: settings.notes.vault.as_ref().map(|vault| vault.display().to_string()),
            commands: ListCommands::run(&shell.context, commands::Input {})?.commands,
        };
        let mut dump = serde_json::json!(dump);
        Secrets::new(settings, &shell.context.cancel).mask().json(&mut dump);
        match self.format {
            Format::Json => shell.show("context", &dump, Format::Json)?,
            // The user's template, not the repository's: this one sees private settings.
            Format::Human => {
                shell.print(&text::printable(&host.config()?.templates.render_data("context.md", &dump)?))?
            }
        }
        Ok(0)
    }
}

fn labels(services: &Integrations) -> Vec<String> {
    fn of(instances: &[impl Named]) -> Vec<String> {
        instances.iter().map(Named::label).collect()
    }
    let Integrations { github, gitlab, jira, slack, google, ical, .. } = services;
    [of(github), of(gitlab), of(jira), of(slack), of(google), of(ical)].concat()
}
