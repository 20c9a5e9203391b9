//! The tree of commands: each tool's twin, and the commands that only the command line has.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, value_parser};

use super::{Format, Shell, help};
use crate::error::{Error, Result};
use crate::tools::{CommandLine, registry};

/// A command that reads or prints more than its tool does, or is about overseer itself.
pub trait Command: Args {
    const WORDS: &[&str];
    const ABOUT: &str;
    /// It serves, or hands the terminal to another program, so no progress line may be drawn.
    const HOLDS_TERMINAL: bool = false;

    /// Gives the exit code.
    fn run(self, shell: &Shell) -> Result<u8>;
}

/// After a command's own options, and before clap's `--help`.
const GLOBALS_LAST: usize = 900;

type Run = dyn Fn(&Shell, &ArgMatches) -> Result<u8>;

pub struct Declared {
    pub(super) words: &'static [&'static str],
    declare: Box<dyn Fn(clap::Command) -> clap::Command>,
    pub(super) run: Box<Run>,
    pub(super) holds_terminal: bool,
}

impl Declared {
    pub fn of<C: Command + 'static>() -> Self {
        Self {
            words: C::WORDS,
            holds_terminal: C::HOLDS_TERMINAL,
            declare: Box::new(|command| C::augment_args(command).about(C::ABOUT)),
            run: Box::new(|shell, matches| {
                C::from_arg_matches(matches)
                    .map_err(|error| Error::invalid_input(error.to_string()))?
                    .run(shell)
            }),
        }
    }

    fn twin(tool: CommandLine) -> Self {
        let summary = tool.description.split(". ").next().unwrap_or_default().trim_end_matches('.');
        let format = |_view| {
            Arg::new("format")
                .long("format")
                .value_parser(value_parser!(Format))
                .default_value("human")
                .help("How to print the result")
        };
        Self {
            words: tool.words,
            holds_terminal: false,
            declare: Box::new(move |command| {
                (tool.declare)(command).about(summary).args(tool.view.map(format))
            }),
            run: Box::new(move |shell, matches| {
                let reply = (tool.call)(&shell.context, matches)?;
                match tool.view {
                    Some(view) => shell.show(
                        view,
                        &reply.output,
                        matches.get_one("format").copied().unwrap_or_default(),
                    ),
                    None => shell.print_json(&reply.output),
                }?;
                Ok(reply.exit_code)
            }),
        }
    }
}

pub(super) fn declared() -> Vec<Declared> {
    let first = [
        Declared::of::<super::setup::SetupCommand>(),
        Declared::of::<super::quality::VerifyCommand>(),
        Declared::of::<super::quality::CheckCommand>(),
        Declared::of::<super::phases::StatusCommand>(),
        Declared::of::<super::phases::Update>(),
        Declared::of::<super::approve::ApproveCommand>(),
    ];
    let tools = registry::built_in().iter().filter_map(|tool| tool.command).chain(registry::for_owner());
    let twins = tools.filter(|tool| !tool.words.is_empty()).map(Declared::twin);
    let last = [
        Declared::of::<super::rules::Graph>(),
        Declared::of::<super::fleet::FleetCommand>(),
        Declared::of::<super::fleet::Merge>(),
        #[cfg(feature = "workspace")]
        Declared::of::<super::workspace::Exec>(),
        #[cfg(feature = "workspace")]
        Declared::of::<super::workspace::RenderJournal>(),
        #[cfg(feature = "workspace")]
        Declared::of::<super::workspace::Context>(),
        #[cfg(feature = "learning")]
        Declared::of::<super::learning::Review>(),
        Declared::of::<super::mcp::Mcp>(),
        #[cfg(feature = "lsp")]
        Declared::of::<super::lsp::Lsp>(),
        #[cfg(feature = "serve")]
        Declared::of::<super::serve::Serve>(),
        Declared::of::<super::describe::Schema>(),
        Declared::of::<super::describe::Completions>(),
        Declared::of::<super::describe::Man>(),
    ];
    first.into_iter().chain(twins).chain(super::hooks::declared()).chain(last).collect()
}

/// The whole tree, for completions and the manual.
pub fn command_tree() -> clap::Command {
    build(&declared(), None)
}

/// Builds only the branch under `first_word`, where there is one.
pub(super) fn build(commands: &[Declared], first_word: Option<&str>) -> clap::Command {
    let config = Arg::new("config").long("config").value_name("FILE").value_parser(value_parser!(PathBuf));
    let trust = Arg::new("trust").long("trust").action(ArgAction::SetTrue);
    let fresh = Arg::new("fresh").long("fresh").action(ArgAction::SetTrue);
    let root = clap::Command::new("overseer")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Makes \"done\" a checked fact")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .arg(
            config
                .global(true)
                .display_order(GLOBALS_LAST)
                .help("Your sentinel.yml, in place of $OVERSEER_CONFIG or the default"),
        )
        .arg(
            fresh
                .global(true)
                .display_order(GLOBALS_LAST)
                .help("Run tests even if they passed on these very files"),
        )
        .arg(
            trust
                .global(true)
                .display_order(GLOBALS_LAST)
                .help("Let rules run commands without `overseer trust`, as in CI"),
        );
    let branch = first_word.filter(|word| commands.iter().any(|command| command.words[0] == *word));
    let wanted: Vec<_> =
        commands.iter().filter(|command| branch.is_none_or(|word| command.words[0] == word)).collect();
    let root = attach(root, &wanted, 0);
    if branch.is_some() { root } else { help::front_page(root) }
}

fn attach(mut parent: clap::Command, commands: &[&Declared], depth: usize) -> clap::Command {
    let words: indexmap::IndexSet<&str> =
        commands.iter().filter_map(|command| command.words.get(depth).copied()).collect();
    for word in words {
        let below: Vec<_> =
            commands.iter().copied().filter(|command| command.words.get(depth) == Some(&word)).collect();
        let child = clap::Command::new(word);
        let child = match below.iter().find(|command| command.words.len() == depth + 1) {
            Some(command) => (command.declare)(child)
                .args_conflicts_with_subcommands(below.len() > 1)
                .subcommand_negates_reqs(true),
            None => child.about(help::heading(word)).subcommand_required(true).arg_required_else_help(true),
        };
        let child = help::page(child, &below[0].words[..=depth]);
        parent = parent.subcommand(attach(child, &below, depth + 1));
    }
    parent
}
