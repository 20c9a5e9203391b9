//! The tree of commands: each tool's twin, and the commands that only the command line has.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, value_parser};

use super::{Format, Shell, local, phases, quality, reporting, serving, workspace};
use crate::error::{Error, Result};
use crate::tools::{Entry, registry};

/// A command with no tool behind it, or one that offers more than its tool does.
pub trait Command: Args {
    const WORDS: &[&str];
    const ABOUT: &str;

    /// Gives the exit code.
    fn run(self, shell: &Shell) -> Result<u8>;
}

type Run = dyn Fn(&Shell, &ArgMatches) -> Result<u8>;

pub struct Declared {
    pub(super) words: &'static [&'static str],
    declare: Box<dyn Fn(clap::Command) -> clap::Command>,
    pub(super) run: Box<Run>,
}

impl Declared {
    pub fn of<C: Command + 'static>() -> Self {
        Self {
            words: C::WORDS,
            declare: Box::new(|command| C::augment_args(command).about(C::ABOUT).long_about(None)),
            run: Box::new(|shell, matches| {
                C::from_arg_matches(matches)
                    .map_err(|error| Error::invalid_input(error.to_string()))?
                    .run(shell)
            }),
        }
    }

    fn twin(tool: &'static Entry) -> Option<Self> {
        let line = tool.command?;
        let summary = tool.description.split(". ").next().unwrap_or_default().trim_end_matches('.');
        let format = || {
            Arg::new("format")
                .long("format")
                .value_parser(value_parser!(Format))
                .default_value("human")
                .help("How to print the result")
        };
        Some(Self {
            words: line.words,
            declare: Box::new(move |command| {
                (line.declare)(command).about(summary).long_about(&*tool.description).arg(format())
            }),
            run: Box::new(move |shell, matches| {
                shell.call(
                    &tool.name,
                    &(line.read)(matches)?,
                    matches.get_one("format").copied().unwrap_or_default(),
                )
            }),
        })
    }
}

/// What each group of commands is for.
const GROUPS: [(&str, &str); 11] = [
    ("rules", "List and test rules"),
    ("repos", "Look over the managed repositories"),
    ("note", "Search the notes vault"),
    ("journal", "Gather a day's work"),
    ("learning", "Keep and review what you have learnt"),
    ("claude", "Register overseer with Claude Code"),
    ("mcp", "Add or remove the MCP server"),
    ("hook", "Add or remove the Stop hook"),
    ("codex", "Register overseer with Codex"),
    ("cursor", "Register overseer with Cursor"),
    ("vscode", "Register overseer with VS Code"),
];

pub(super) fn declared() -> Vec<Declared> {
    let twins = |wanted: bool| {
        let is_core = |tool: &Entry| tool.toolset <= crate::tools::Toolset::Quality;
        registry::built_in()
            .iter()
            .filter(move |tool| is_core(tool) == wanted)
            .filter_map(Declared::twin)
            .collect()
    };
    let groups: [Vec<Declared>; 8] = [
        quality::commands(),
        phases::commands(),
        twins(true),
        reporting::commands(),
        serving::commands(),
        twins(false),
        workspace::commands(),
        local::commands(),
    ];
    groups.into_iter().flatten().collect()
}

/// The whole tree, for completions and the manual.
pub fn command_tree() -> clap::Command {
    build(&declared(), None)
}

/// Builds only the branch under `first_word`, where there is one.
pub(super) fn build(commands: &[Declared], first_word: Option<&str>) -> clap::Command {
    let config = Arg::new("config").long("config").value_name("FILE").value_parser(value_parser!(PathBuf));
    let trust = Arg::new("trust").long("trust").action(ArgAction::SetTrue);
    let root = clap::Command::new("overseer")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Makes \"done\" a checked fact")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
        .arg(config.global(true).help("Your sentinel.yml, in place of $OVERSEER_CONFIG or the default"))
        .arg(trust.global(true).help("Let rules run commands without `overseer trust`, as in CI"));
    let branch = first_word.filter(|word| commands.iter().any(|command| command.words[0] == *word));
    let wanted: Vec<_> =
        commands.iter().filter(|command| branch.is_none_or(|word| command.words[0] == word)).collect();
    attach(root, &wanted, 0)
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
            None => {
                let about = GROUPS.iter().find(|(group, _)| *group == word).map(|(_, about)| *about);
                child.about(about.unwrap_or_default()).subcommand_required(true).arg_required_else_help(true)
            }
        };
        parent = parent.subcommand(attach(child, &below, depth + 1));
    }
    parent
}
