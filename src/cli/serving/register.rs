//! `overseer CLIENT mcp install|uninstall` and `overseer claude hook install|uninstall`.

use clap::{Args, ValueEnum};
use serde_json::json;

use crate::cli::{Command, Declared, Format, Shell};
use crate::clients::{self, Action, Client, Entry, HookEntry, Launch, Scope, ServerEntry, SettingsFile};
use crate::error::{Error, Result};
use crate::tools::Toolset;

/// Each command is a type of its own, told apart by its place in this list.
const CLIENTS: [(&str, Client); 4] = [
    ("claude", Client::Claude),
    ("codex", Client::Codex),
    ("cursor", Client::Cursor),
    ("vscode", Client::Vscode),
];

pub fn commands() -> Vec<Declared> {
    fn pair<const CLIENT: usize>() -> [Declared; 2] {
        [Declared::of::<InstallServer<CLIENT>>(), Declared::of::<UninstallServer<CLIENT>>()]
    }
    let hook = [Declared::of::<InstallHook>(), Declared::of::<UninstallHook>()];
    [pair::<0>(), pair::<1>(), pair::<2>(), pair::<3>(), hook].into_iter().flatten().collect()
}

#[derive(Clone, Copy, ValueEnum)]
enum ScopeName {
    /// Your own settings, for every project
    User,
    /// The settings in the repository around the current folder
    Project,
}

#[derive(Args)]
struct Target {
    /// Whose settings to change
    #[arg(long, default_value = "user")]
    scope: ScopeName,
    /// Show the change and write nothing
    #[arg(long)]
    dry_run: bool,
    /// How to print the result
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Target {
    fn scope(&self, shell: &Shell) -> Result<Scope> {
        match self.scope {
            ScopeName::User => Ok(Scope::User),
            ScopeName::Project => shell.host().repo(None).map(Scope::Project),
        }
    }

    fn apply(
        &self,
        shell: &Shell,
        client: Client,
        file: &SettingsFile,
        action: Action,
        entry: &dyn Entry,
    ) -> Result<u8> {
        // A mistake here must show before the file changes, not when the result is printed.
        shell.host().config()?;
        let mut report = json!(file.apply(action, entry, self.dry_run)?);
        report["client"] = json!(client.title());
        report["action"] = json!(action);
        shell.show("register", &report, self.format).map(|()| 0)
    }
}

#[derive(Args)]
struct Starting {
    /// Name no path of this machine, for a file that a team shares: overseer is found on PATH
    #[arg(long)]
    portable: bool,
}

impl Starting {
    fn launch(&self, shell: &Shell) -> Result<Launch> {
        let options = &shell.host().options;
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

#[derive(Args)]
struct InstallServer<const CLIENT: usize> {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    starting: Starting,
    /// Offer only these toolsets
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    toolsets: Vec<Toolset>,
}

impl<const CLIENT: usize> Command for InstallServer<CLIENT> {
    const WORDS: &[&str] = &[CLIENTS[CLIENT].0, "mcp", "install"];
    const ABOUT: &str = "Make the assistant start `overseer mcp`";

    fn run(self, shell: &Shell) -> Result<u8> {
        let client = CLIENTS[CLIENT].1;
        let names: Vec<String> = self
            .toolsets
            .iter()
            .filter_map(|set| Some(set.to_possible_value()?.get_name().to_owned()))
            .collect();
        let mut arguments = vec!["mcp".to_owned()];
        arguments.extend((!names.is_empty()).then(|| format!("--toolsets={}", names.join(","))));
        let (launch, inherited) =
            (self.starting.launch(shell)?, clients::needed_variables(&*shell.host().config()?));
        let file = client.servers_file(&self.target.scope(shell)?)?;
        self.target.apply(
            shell,
            client,
            &file,
            Action::Install,
            &ServerEntry { client, launch, arguments, inherited },
        )
    }
}

#[derive(Args)]
struct UninstallServer<const CLIENT: usize> {
    #[command(flatten)]
    target: Target,
}

impl<const CLIENT: usize> Command for UninstallServer<CLIENT> {
    const WORDS: &[&str] = &[CLIENTS[CLIENT].0, "mcp", "uninstall"];
    const ABOUT: &str = "Remove overseer from the assistant's servers";

    fn run(self, shell: &Shell) -> Result<u8> {
        let client = CLIENTS[CLIENT].1;
        let entry =
            ServerEntry { client, launch: Launch::portable(), arguments: Vec::new(), inherited: Vec::new() };
        self.target.apply(
            shell,
            client,
            &client.servers_file(&self.target.scope(shell)?)?,
            Action::Uninstall,
            &entry,
        )
    }
}

#[derive(Args)]
struct InstallHook {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    starting: Starting,
}

impl Command for InstallHook {
    const WORDS: &[&str] = &["claude", "hook", "install"];
    const ABOUT: &str = "Have new check errors handed back to the agent when it stops";

    fn run(self, shell: &Shell) -> Result<u8> {
        let (entry, scope) = (HookEntry { launch: self.starting.launch(shell)? }, self.target.scope(shell)?);
        self.target.apply(shell, Client::Claude, &clients::hooks_file(&scope)?, Action::Install, &entry)
    }
}

#[derive(Args)]
struct UninstallHook {
    #[command(flatten)]
    target: Target,
}

impl Command for UninstallHook {
    const WORDS: &[&str] = &["claude", "hook", "uninstall"];
    const ABOUT: &str = "Remove the hook";

    fn run(self, shell: &Shell) -> Result<u8> {
        let (entry, scope) = (HookEntry { launch: Launch::portable() }, self.target.scope(shell)?);
        self.target.apply(shell, Client::Claude, &clients::hooks_file(&scope)?, Action::Uninstall, &entry)
    }
}
