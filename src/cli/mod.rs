//! The command line: parse, call a tool or a command, print.

mod approve;
mod describe;
mod fleet;
mod help;
mod hooks;
#[cfg(feature = "learning")]
mod learning;
#[cfg(feature = "lsp")]
mod lsp;
mod mcp;
mod outputs;
mod phases;
mod progress;
mod quality;
mod rules;
#[cfg(feature = "serve")]
mod serve;
mod setup;
mod shell;
mod tree;
mod wording;
#[cfg(feature = "workspace")]
mod workspace;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ArgMatches;
pub use shell::{Format, Shell};
pub use tree::{Command, Declared, command_tree};

use crate::error::{Error, Result};
use crate::text;
use crate::tools::HostOptions;

/// The exit code when overseer could not do what was asked. 1 means that the answer is "no".
pub const COULD_NOT: u8 = 2;

pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    if let Some(code) = crate::testing::act_as_shim(&arguments) {
        return code;
    }
    let commands = tree::declared();
    let matches =
        tree::build(&commands, arguments.get(1).and_then(|word| word.to_str())).get_matches_from(&arguments);
    let shell = Shell::new(HostOptions {
        config_file: matches.get_one::<PathBuf>("config").cloned(),
        trust_all: matches.get_flag("trust"),
        fresh: matches.get_flag("fresh"),
        from_shell: true,
        command_tree: Some(command_tree),
        ..HostOptions::default()
    });
    let (words, leaf) = chosen(&matches);
    let outcome = match commands.iter().find(|command| command.words == words) {
        Some(command) => {
            if !command.holds_terminal {
                shell.show_progress(&words);
            }
            (command.run)(&shell, leaf)
        }
        None => run_external(&shell, &commands, words[0], leaf),
    };
    shell.clear_progress();
    let code = outcome.unwrap_or_else(|error| {
        let format = leaf.try_get_raw("format").ok().flatten().and_then(|mut values| values.next());
        shell.report(&error, format.is_some_and(|format| format == "json"));
        COULD_NOT
    });
    shell.host().abandon_graphs();
    ExitCode::from(code)
}

fn chosen(mut matches: &ArgMatches) -> (Vec<&str>, &ArgMatches) {
    let mut words = Vec::new();
    while let Some((word, inner)) = matches.subcommand() {
        words.push(word);
        matches = inner;
    }
    (words, matches)
}

#[cfg_attr(not(feature = "workspace"), allow(unused_variables, reason = "only plugins take the rest"))]
fn run_external(shell: &Shell, commands: &[Declared], name: &str, rest: &ArgMatches) -> Result<u8> {
    #[cfg(feature = "workspace")]
    {
        let arguments: Vec<OsString> = rest.get_many("").into_iter().flatten().cloned().collect();
        if let Some(code) = workspace::run_plugin(shell, name, &arguments)? {
            return Ok(code);
        }
    }
    let known: std::collections::BTreeSet<_> = commands.iter().map(|command| command.words[0]).collect();
    Err(Error::invalid_input(format!("`{name}` is not a command or a plugin"))
        .with_help(text::suggest(name, known)))
}
