//! Adds overseer's server and hook to an assistant's settings, and takes them out.

use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::clients::{
    self, Action, Client, FileOutcome, HookEntry, Launch, ServerEntry, SettingsEntry, SettingsFile,
    SettingsScope,
};
use crate::error::{Error, Result};
use crate::tools::{CommandLine, Context, OwnerTool, Toolset};

/// Each command is a type of its own, told apart by its place in this list.
const CLIENTS: [(&str, Client); 4] = [
    ("claude", Client::Claude),
    ("codex", Client::Codex),
    ("cursor", Client::Cursor),
    ("vscode", Client::Vscode),
];

pub fn owner_tools() -> Vec<CommandLine> {
    fn pair<const CLIENT: usize>() -> [CommandLine; 2] {
        [CommandLine::of::<InstallServer<CLIENT>>(), CommandLine::of::<UninstallServer<CLIENT>>()]
    }
    let hook = [CommandLine::of::<InstallHook>(), CommandLine::of::<UninstallHook>()];
    [pair::<0>(), pair::<1>(), pair::<2>(), pair::<3>(), hook].into_iter().flatten().collect()
}

#[derive(Clone, Copy, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum ScopeName {
    /// Your own settings, for every project
    User,
    /// The settings in the repository around the current folder
    Project,
}

#[derive(Serialize, Args)]
struct Target {
    /// Whose settings to change
    #[arg(long, default_value = "user")]
    scope: ScopeName,
    /// Show the change and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
struct Registration {
    #[serde(flatten)]
    outcome: FileOutcome,
    client: &'static str,
    action: Action,
}

impl Target {
    fn scope(&self, context: &Context) -> Result<SettingsScope> {
        match self.scope {
            ScopeName::User => Ok(SettingsScope::User),
            ScopeName::Project => context.host.repo(None).map(SettingsScope::Project),
        }
    }

    fn apply(
        &self,
        context: &Context,
        client: Client,
        file: &SettingsFile,
        action: Action,
        entry: &dyn SettingsEntry,
    ) -> Result<Registration> {
        // A mistake here must show before the file changes, not when the result is printed.
        context.host.config()?;
        Ok(Registration { outcome: file.apply(action, entry, self.dry_run)?, client: client.title(), action })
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
    const COMMAND: &[&str] = &[CLIENTS[CLIENT].0, "mcp", "install"];
    const DESCRIPTION: &str = "Make the assistant start `overseer mcp`";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, input: Self) -> Result<Registration> {
        let client = CLIENTS[CLIENT].1;
        let names: Vec<String> = input
            .toolsets
            .iter()
            .filter_map(|set| Some(set.to_possible_value()?.get_name().to_owned()))
            .collect();
        let mut arguments = vec!["mcp".to_owned()];
        arguments.extend((!names.is_empty()).then(|| format!("--toolsets={}", names.join(","))));
        let (launch, inherited) =
            (input.starting.launch(context)?, clients::needed_variables(&*context.host.config()?));
        let file = client.servers_file(&input.target.scope(context)?)?;
        input.target.apply(
            context,
            client,
            &file,
            Action::Install,
            &ServerEntry { client, launch, arguments, inherited },
        )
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
    const COMMAND: &[&str] = &[CLIENTS[CLIENT].0, "mcp", "uninstall"];
    const DESCRIPTION: &str = "Remove overseer from the assistant's servers";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, input: Self) -> Result<Registration> {
        let client = CLIENTS[CLIENT].1;
        let entry =
            ServerEntry { client, launch: Launch::portable(), arguments: Vec::new(), inherited: Vec::new() };
        input.target.apply(
            context,
            client,
            &client.servers_file(&input.target.scope(context)?)?,
            Action::Uninstall,
            &entry,
        )
    }
}

#[derive(Serialize, Args)]
struct InstallHook {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
    #[command(flatten)]
    #[serde(flatten)]
    starting: Starting,
}

impl OwnerTool for InstallHook {
    const NAME: &str = "hook_install";
    const COMMAND: &[&str] = &["claude", "hook", "install"];
    const DESCRIPTION: &str = "Have new check errors handed back to the agent when it stops";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, input: Self) -> Result<Registration> {
        let (entry, scope) =
            (HookEntry { launch: input.starting.launch(context)? }, input.target.scope(context)?);
        input.target.apply(context, Client::Claude, &clients::hooks_file(&scope)?, Action::Install, &entry)
    }
}

#[derive(Serialize, Args)]
struct UninstallHook {
    #[command(flatten)]
    #[serde(flatten)]
    target: Target,
}

impl OwnerTool for UninstallHook {
    const NAME: &str = "hook_uninstall";
    const COMMAND: &[&str] = &["claude", "hook", "uninstall"];
    const DESCRIPTION: &str = "Remove the hook";
    const VIEW: Option<&str> = Some("register");

    type Input = Self;
    type Output = Registration;

    fn run(context: &Context, input: Self) -> Result<Registration> {
        let (entry, scope) = (HookEntry { launch: Launch::portable() }, input.target.scope(context)?);
        input.target.apply(context, Client::Claude, &clients::hooks_file(&scope)?, Action::Uninstall, &entry)
    }
}
