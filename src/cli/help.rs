//! What `--help` says: where to start, the commands by subject, and examples.

use std::fmt::Write;

use clap::builder::{PossibleValue, StyledStr};
use clap::{Arg, Command};

/// Every command of the first level, by subject.
const SECTIONS: &[(&str, &[&str])] = &[
    ("Start here", &["setup", "verify", "check", "doctor"]),
    ("Plans", &["status", "plan", "infer", "run", "update", "advance", "sync-docs"]),
    ("The owner's decisions", &["trust", "approve", "flag", "baseline"]),
    ("Rules", &["init", "import", "explain", "fix", "rules", "eject", "graph", "fleet", "lsp"]),
    ("Generators and linters", &["lint", "generate-ci", "regenerate", "secrets-template", "env-map"]),
    ("Assistants", &["claude", "codex", "cursor", "gemini", "copilot", "vscode", "mcp", "serve"]),
    ("Working context", &["context", "prs", "repos", "note", "journal", "learning", "exec", "plugins"]),
    ("About overseer", &["config", "commands", "schema", "completions", "man"]),
];

/// What each command that only has others under it is for.
const HEADINGS: &[(&str, &str)] = &[
    ("rules", "List, test and try out rules"),
    ("repos", "Look over the managed repositories"),
    ("note", "Search the notes vault"),
    ("journal", "Gather a day's work"),
    ("learning", "Keep and review what you have learnt"),
    ("mcp", "Add or remove the MCP server"),
    ("hook", "Add or remove the hooks that check the assistant's work"),
    ("claude", "Connect overseer to Claude Code"),
    ("codex", "Connect overseer to Codex"),
    ("cursor", "Connect overseer to Cursor"),
    ("gemini", "Connect overseer to Gemini CLI"),
    ("copilot", "Connect overseer to GitHub Copilot"),
    ("vscode", "Connect overseer to VS Code"),
];

/// A command shows the examples that begin with its words.
const EXAMPLES: &str = include_str!("examples.txt");

/// Arguments that many commands share: their id, the name of their value, and their help.
const SHARED_ARGUMENTS: [(&str, &str, &str); 3] = [
    ("repo_root", "PATH", "The repository [default: the one around the current folder]"),
    ("limit", "N", "Show at most this many"),
    ("offset", "N", "Skip this many"),
];

pub(super) fn heading(word: &str) -> &'static str {
    HEADINGS.iter().find(|(heading, _)| *heading == word).map_or("", |(_, about)| about)
}

/// Lists the commands by subject, where clap would make one long list.
pub(super) fn front_page(root: Command) -> Command {
    let (header, literal) = (*root.get_styles().get_header(), *root.get_styles().get_literal());
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or_default();
    let mut listing = StyledStr::new();
    for (title, names) in SECTIONS {
        let mut commands = names.iter().filter_map(|name| root.find_subcommand(name)).peekable();
        if commands.peek().is_some() {
            writeln!(listing, "{header}{title}:{header:#}").ok();
            for command in commands {
                let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
                writeln!(listing, "  {literal}{name:width$}{literal:#}  {about}").ok();
            }
            writeln!(listing).ok();
        }
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}{header}Options:{header:#}\n{{options}}{{after-help}}",
        listing.ansi()
    );
    let ending = format!(
        "{}\n`overseer COMMAND --help` gives a command's options and examples.",
        examples(&root, &[]).unwrap_or_default()
    );
    root.help_template(template).after_help(ending)
}

/// Gives a command its examples, and the one layout that `-h`, `--help` and `help` all show.
pub(super) fn page(command: Command, words: &[&str]) -> Command {
    let own_ending = command.get_after_help().map(|text| format!("{text}\n"));
    let ending: Vec<String> = own_ending.into_iter().chain(examples(&command, words)).collect();
    let command = command.long_about(None).mut_args(in_short_form);
    if ending.is_empty() { command } else { command.after_help(ending.join("\n")) }
}

fn examples(command: &Command, words: &[&str]) -> Option<String> {
    // Those of the front page come first, before a blank line.
    let (front, rest) = EXAMPLES.split_once("\n\n")?;
    let is_shown = |line: &&str| line.split(' ').skip(1).take(words.len()).eq(words.iter().copied());
    let lines = if words.is_empty() { front } else { rest }.lines().filter(is_shown);
    let (listed, header): (String, _) =
        (lines.map(|line| format!("  {line}\n")).collect(), command.get_styles().get_header());
    (!listed.is_empty()).then(|| format!("{header}Examples:{header:#}\n{listed}"))
}

/// One long text, or one value with a help of its own, would switch clap to its other layout.
fn in_short_form(argument: Arg) -> Arg {
    let argument = match SHARED_ARGUMENTS.iter().find(|(id, ..)| argument.get_id() == id) {
        Some((_, value_name, help)) => argument.value_name(value_name).help(help),
        None => argument,
    };
    let values = argument.get_possible_values();
    if values.iter().all(|value| value.get_help().is_none()) {
        return argument.long_help(None);
    }
    let names: Vec<&str> = values.iter().map(PossibleValue::get_name).collect();
    let own = argument.get_help().cloned().unwrap_or_default();
    let help = format!("{own} [possible values: {}]", names.join(", "));
    argument.long_help(None).hide_possible_values(true).help(help.trim_start().to_owned())
}
