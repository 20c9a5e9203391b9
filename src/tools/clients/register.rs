//! Adds overseer's server or hooks to one assistant's settings, and takes them out.

use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::clients::{
    self, Action, Client, FileOutcome, HookEntry, Installation, Launch, ServerEntry, SettingsScope,
};
use crate::error::{Error, Result};
use crate::repo::Repo;
use crate::stack::variables::VARIABLE_MAP;
use crate::tools::{CommandLine, Context, OwnerTool, Toolset};

/// Each command is a type of its own, told apart by its client's place in `Client::ALL`.
pub fn owner_tools() -> Vec<CommandLine> {
    fn of<const CLIENT: usize>() -> [CommandLine; 4] {
        [
            CommandLine::of::<InstallServer<CLIENT>>(),
            CommandLine::of::<UninstallServer<CLIENT>>(),
            CommandLine::of::<InstallHooks<CLIENT>>(),
            CommandLine::of::<UninstallHooks<CLIENT>>(),
        ]
    }
    let all: [_; Client::ALL.len()] = [of::<0>(), of::<1>(), of::<2>(), of::<3>(), of::<4>(), of::<5>()];
    all.concat()
}

#[derive(Clone, Copy, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum ScopeName {
    User,
    Project,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Server,
    Hooks,
    Instructions,
}

#[derive(Serialize, Args)]
struct Target {
    /// Change your own settings, for every project, or those of the repository around the current folder
    #[arg(long, default_value = "user")]
    scope: ScopeName,
    /// Show the diff and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
struct Registration {
    #[serde(flatten)]
    outcome: FileOutcome,
    client: &'static str,
    part: Part,
    action: Action,
}

impl Target {
    fn scope(&self, context: &Context) -> Result<SettingsScope> {
        // A mistake here must show before the file changes, not when the result is printed.
        context.host.config()?;
        match self.scope {
            ScopeName::User => Ok(SettingsScope::User),
            ScopeName::Project => context.host.repo(None).map(SettingsScope::Project),
        }
    }

    fn apply(&self, client: Client, part: Part, action: Action, what: &Installation) -> Result<Registration> {
        Ok(Registration { outcome: what.apply(action, self.dry_run)?, client: client.title(), part, action })
    }
}

#[derive(Serialize, Args)]
struct Starting {
    /// Name no path of this machine, for a file that a team shares: overseer is found on PATH
    #[arg(long)]
    portable: bool,
}

impl Starting {
    fn launch(&self, context: &Context) -> Result<Launch> {
        let options = &context.host.options;
        if options.trust_all {
            return Err(Error::invalid_input("--trust is not passed on to an assistant")
                .with_help("run `overseer trust` in each repository whose commands may run"));
        }
        match (self.portable, options.config_file.as_deref()) {
            (true, Some(_)) => {
                Err(Error::invalid_input("--portable cannot pass on --config").with_help("drop one of them"))
            }
            (true, None) => Ok(Launch::portable()),
            (false, config) => Launch::pinned(config),
        }
    }
}

/// `repo` is the project that the server is for, if it is for one.
pub(super) fn server_entry(
    context: &Context,
    client: Client,
    launch: Launch,
    toolsets: &[Toolset],
    repo: Option<&Repo>,
) -> Result<ServerEntry> {
    let names: Vec<String> =
        toolsets.iter().filter_map(|set| Some(set.to_possible_value()?.get_name().to_owned())).collect();
    let mut arguments = vec!["mcp".to_owned()];
    arguments.extend((!names.is_empty()).then(|| format!("--toolsets={}", names.join(","))));
    let inherited = if client == Client::Codex { wanted_variables(context, repo)? } else { Vec::new() };
    Ok(ServerEntry { client, launch, arguments, inherited })
}

/// The names that Codex must be told to pass on: overseer's, and those that the project's code reads.
pub(super) fn wanted_variables(context: &Context, repo: Option<&Repo>) -> Result<Vec<String>> {
    let mut names = clients::needed_variables(&*context.host.config()?);
    if let Some(repo) = repo {
        let variables = context.run(repo, false)?.view().get(&VARIABLE_MAP)?;
        names.extend(variables.iter().map(|variable| variable.name.to_string()));
    }
    Ok(names)
}

#[derive(Serialize, Args)]
struct InstallServer<const CLIENT: usize> {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
    #[command(flatten)]
    #[serde(flatten)]
    starting: Starting,
    /// Offer only these toolsets
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    toolsets: Vec<Toolset>,
}

impl<const CLIENT: usize> OwnerTool for InstallServer<CLIENT> {
    const NAME: &str = "mcp_install";
    const COMMAND: &[&str] = &[Client::ALL[CLIENT].name(), "mcp", "install"];
    const DESCRIPTION: &str = "Make the assistant start `overseer mcp`";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, input: Self) -> Result<Registration> {
        let (client, launch) = (Client::ALL[CLIENT], input.starting.launch(context)?);
        let scope = input.target.scope(context)?;
        let entry = server_entry(context, client, launch, &input.toolsets, scope.repo())?;
        input.target.apply(client, Part::Server, Action::Install, &Installation::of_server(entry, &scope)?)
    }
}

#[derive(Serialize, Args)]
struct UninstallServer<const CLIENT: usize> {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
}

impl<const CLIENT: usize> OwnerTool for UninstallServer<CLIENT> {
    const NAME: &str = "mcp_uninstall";
    const COMMAND: &[&str] = &[Client::ALL[CLIENT].name(), "mcp", "uninstall"];
    const DESCRIPTION: &str = "Remove overseer from the assistant's servers";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, Self { target }: Self) -> Result<Registration> {
        let client = Client::ALL[CLIENT];
        let server = Installation::of_server(ServerEntry::any_of(client), &target.scope(context)?)?;
        target.apply(client, Part::Server, Action::Uninstall, &server)
    }
}

#[derive(Serialize, Args)]
struct InstallHooks<const CLIENT: usize> {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
    #[command(flatten)]
    #[serde(flatten)]
    starting: Starting,
}

impl<const CLIENT: usize> OwnerTool for InstallHooks<CLIENT> {
    const NAME: &str = "hook_install";
    const COMMAND: &[&str] = &[Client::ALL[CLIENT].name(), "hook", "install"];
    const DESCRIPTION: &str = "Have the assistant's work verified before it may stop";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, Self { target, starting }: Self) -> Result<Registration> {
        let client = Client::ALL[CLIENT];
        let entry = HookEntry { client, launch: starting.launch(context)? };
        target.apply(
            client,
            Part::Hooks,
            Action::Install,
            &Installation::of_hooks(entry, &target.scope(context)?)?,
        )
    }
}

#[derive(Serialize, Args)]
struct UninstallHooks<const CLIENT: usize> {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
}

impl<const CLIENT: usize> OwnerTool for UninstallHooks<CLIENT> {
    const NAME: &str = "hook_uninstall";
    const COMMAND: &[&str] = &[Client::ALL[CLIENT].name(), "hook", "uninstall"];
    const DESCRIPTION: &str = "Remove the hooks";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, Self { target }: Self) -> Result<Registration> {
        let client = Client::ALL[CLIENT];
        let hooks = Installation::of_hooks(HookEntry::any_of(client), &target.scope(context)?)?;
        target.apply(client, Part::Hooks, Action::Uninstall, &hooks)
    }
}
