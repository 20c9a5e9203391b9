//! `context`: the repository and the set-up, to brief an assistant that has no server.

use clap::Args;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::config::Layers;
use crate::config::settings::{Integrations, Named};
use crate::error::Result;
use crate::gate;
use crate::tools::workspace::commands::{self, ListCommands, Listed};
use crate::tools::{Context, OwnerTool, Tool};
use crate::workspace::secrets::Secrets;

#[derive(Serialize, Args)]
pub struct Brief {
    /// The repository to describe; otherwise the one you are in
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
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

impl OwnerTool for Brief {
    const NAME: &str = "context";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Describe this repository and your set-up in Markdown, to paste into a chat";

    type Input = Self;
    type Output = Value;

    fn run(context: &Context, input: Self) -> Result<Value> {
        let host = &context.host;
        let repo = host.repo(input.repo_root.as_deref())?;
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
            commands: ListCommands::run(context, commands::Input {})?.commands,
        };
        let mut dump = serde_json::json!(dump);
        Secrets::new(settings, &context.cancel).mask().json(&mut dump);
        Ok(dump)
    }
}

fn labels(services: &Integrations) -> Vec<String> {
    fn of(instances: &[impl Named]) -> Vec<String> {
        instances.iter().map(Named::label).collect()
    }
    let Integrations { github, gitlab, jira, slack, google, ical, .. } = services;
    [of(github), of(gitlab), of(jira), of(slack), of(google), of(ical)].concat()
}
