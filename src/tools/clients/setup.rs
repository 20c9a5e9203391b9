//! `setup`: everything that puts a repository's assistants behind the gate, in one step.

use std::path::PathBuf;

use serde::Serialize;

use super::agents_section::agents_section;
use super::register::{Part, ScopeName, server_entry};
use crate::clients::{
    Action, Client, FileOutcome, HookEntry, Installation, Instructions, Launch, ServerEntry, SettingsScope,
};
use crate::error::{Code, Error, Result};
use crate::repo::{Repo, trust};
use crate::tools::roots::project_around;
use crate::tools::{Context, OwnerTool, Toolset};

#[derive(Clone, Serialize, clap::Args)]
#[group(skip)]
pub struct Setup {
    repo_root: Option<String>,
    /// The assistants to set up [default: those found in use]
    #[arg(long = "client", value_delimiter = ',', value_name = "NAMES")]
    clients: Vec<Client>,
    /// Put the server and hooks in the repository's settings, or in your own for every project
    #[arg(long, default_value = "project")]
    scope: ScopeName,
    /// Do not let the repository run its tests and commands; work is then judged by reading alone
    #[arg(long)]
    no_trust: bool,
    /// Take out again all that setup wrote
    #[arg(long, conflicts_with = "no_trust")]
    uninstall: bool,
    /// Show the diff and write nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Serialize)]
pub struct SetupOutcome {
    repo_root: PathBuf,
    action: Action,
    dry_run: bool,
    clients: Vec<&'static str>,
    toolsets: Vec<Toolset>,
    files: Vec<SetupFile>,
    /// Whether the entries name no path of this machine.
    portable: bool,
    /// Whether the repository's commands may run, or will.
    trusted: bool,
    /// Whether this call grants that, or would.
    grants_trust: bool,
}

#[derive(Serialize)]
struct SetupFile {
    client: Option<&'static str>,
    part: Part,
    #[serde(flatten)]
    outcome: FileOutcome,
}

impl SetupOutcome {
    pub fn changes_anything(&self) -> bool {
        self.grants_trust || self.files.iter().any(|file| file.outcome.changed)
    }
}

type Step = (Option<Client>, Part, Installation);

impl OwnerTool for Setup {
    const NAME: &str = "setup";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Put the assistants in use here behind the gate: server, hooks and AGENTS.md";

    type Input = Self;
    type Output = SetupOutcome;

    fn run(context: &Context, input: Self) -> Result<SetupOutcome> {
        let repo = input.repo(context)?;
        let scope = match input.scope {
            ScopeName::User => SettingsScope::User,
            ScopeName::Project => SettingsScope::Project(repo.clone()),
        };
        let config_file = context.host.options.config_file.as_deref();
        let portable = scope.repo().is_some() && Launch::can_be_portable(config_file);
        let (clients, toolsets) = (input.clients(&repo)?, toolsets_in_use(context)?);
        let (action, steps) = if input.uninstall {
            (Action::Uninstall, removals(&repo, &scope, &clients)?)
        } else {
            let launch = if portable { Launch::portable() } else { Launch::pinned(config_file)? };
            (Action::Install, additions(context, &repo, &scope, &clients, &launch, &toolsets)?)
        };
        // A file that cannot be edited must show before any other has changed.
        let mut files = take(&steps, action, true)?;
        let was_trusted = trust::is_trusted(&repo);
        let grants_trust = !(was_trusted || input.no_trust || input.uninstall);
        if !input.dry_run {
            files = take(&steps, action, false)?;
            if grants_trust {
                trust::grant(&repo)?;
            }
        }
        Ok(SetupOutcome {
            repo_root: repo.root().to_owned(),
            action,
            dry_run: input.dry_run,
            clients: clients.into_iter().map(Client::name).collect(),
            toolsets,
            files,
            portable,
            trusted: was_trusted || grants_trust,
            grants_trust,
        })
    }
}

impl Setup {
    /// Only where the hooks would act.
    fn repo(&self, context: &Context) -> Result<Repo> {
        let named = context.host.repo(self.repo_root.as_deref())?;
        let root = project_around(named.root()).ok_or_else(|| {
            Error::new(Code::REFUSED, format!("{} is no project's repository", named.root().display()))
                .with_help("go to the project, and run `git init` or `overseer init` there if it has neither")
        })?;
        Repo::open(root)
    }

    fn clients(&self, repo: &Repo) -> Result<Vec<Client>> {
        let is_chosen = |client: &Client| match self.clients.is_empty() {
            true => self.uninstall || client.is_in_use(repo),
            false => self.clients.contains(client),
        };
        let clients: Vec<Client> = Client::ALL.into_iter().filter(is_chosen).collect();
        if clients.is_empty() {
            let names = Client::ALL.map(Client::name).join(", ");
            return Err(Error::new(
                Code::NOT_FOUND,
                "no assistant was found in this repository, your home or PATH",
            )
            .with_help(format!("name yours with --client: {names}")));
        }
        Ok(clients)
    }
}

fn additions(
    context: &Context,
    repo: &Repo,
    scope: &SettingsScope,
    clients: &[Client],
    launch: &Launch,
    toolsets: &[Toolset],
) -> Result<Vec<Step>> {
    let section = agents_section(&*context.host.graph(repo)?)?;
    let mut steps = vec![(None, Part::Instructions, section.installation(repo)?)];
    for &client in clients {
        let server = server_entry(context, client, launch.clone(), toolsets, Some(repo))?;
        let hooks = HookEntry { client, launch: launch.clone() };
        steps.push((Some(client), Part::Server, Installation::of_server(server, scope)?));
        steps.push((Some(client), Part::Hooks, Installation::of_hooks(hooks, scope)?));
        if let Some(import) = Instructions::import_for(client, repo)? {
            steps.push((Some(client), Part::Instructions, import.installation(repo)?));
        }
    }
    Ok(steps)
}

/// In the reverse order, so that a folder is empty by the turn of the file that it was made for.
fn removals(repo: &Repo, scope: &SettingsScope, clients: &[Client]) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    let keeps_hooks = |other: &Client| {
        !clients.contains(other) && matches!(HookEntry::installed(*other, scope), Ok(Some(_)))
    };
    if !Client::ALL.iter().any(keeps_hooks) {
        steps.push((None, Part::Instructions, Instructions::section(String::new()).installation(repo)?));
    }
    for &client in clients {
        steps.push((
            Some(client),
            Part::Server,
            Installation::of_server(ServerEntry::any_of(client), scope)?,
        ));
        steps.push((Some(client), Part::Hooks, Installation::of_hooks(HookEntry::any_of(client), scope)?));
        if let Some(import) = Instructions::import_for(client, repo)? {
            steps.push((Some(client), Part::Instructions, import.installation(repo)?));
        }
    }
    steps.reverse();
    Ok(steps)
}

fn take(steps: &[Step], action: Action, dry_run: bool) -> Result<Vec<SetupFile>> {
    let take_one = |(client, part, installation): &Step| {
        Ok(SetupFile {
            client: client.map(Client::title),
            part: *part,
            outcome: installation.apply(action, dry_run)?,
        })
    };
    steps.iter().map(take_one).collect()
}

/// Every tool that is offered costs the assistant context, in every conversation.
#[cfg_attr(
    not(any(feature = "workspace", feature = "learning")),
    allow(unused, reason = "only those toolsets vary")
)]
fn toolsets_in_use(context: &Context) -> Result<Vec<Toolset>> {
    let config = context.host.config()?;
    let (settings, mut toolsets) = (&config.settings, vec![Toolset::Phases, Toolset::Quality]);
    #[cfg(feature = "workspace")]
    {
        let has_sources = settings.integrations.references().next().is_some()
            || !settings.integrations.ical.is_empty()
            || !settings.secrets.environments.is_empty()
            || settings.notes.vault.is_some()
            || !settings.repos.is_empty()
            || !settings.repo_dirs.is_empty();
        toolsets.extend(has_sources.then_some(Toolset::Workspace));
        let has_plugin_tools = !crate::tools::workspace::plugins::offered(&context.host).is_empty();
        toolsets.extend(has_plugin_tools.then_some(Toolset::Plugins));
    }
    #[cfg(feature = "learning")]
    toolsets
        .extend(crate::learning::database_file(&settings.learning)?.exists().then_some(Toolset::Learning));
    Ok(toolsets)
}
