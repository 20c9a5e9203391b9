//! Whether a command from a plan is one that the project itself defines.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::config::settings::Many;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::stack::{LINT_COMMANDS, PARTS, RepoView, TablePattern, TypedFact};

pub(super) static PROJECT_COMMANDS: TypedFact<IndexMap<String, CommandKind>> =
    TypedFact::table("project_commands");

/// Commands that can do only what the repository tells them to.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CommandKind {
    /// Matches the whole command. Its group `file` must be a file of the repository, and `name` must be defined.
    command: TablePattern,
    /// Globs, of which one must match.
    #[serde(default)]
    files: Many<String>,
    /// A regular expression for the definition of `NAME` in one of `files`.
    defines: Option<String>,
    /// The map in one of `files` that must have `name` as a key.
    pointer: Option<String>,
    /// Where it is not defined, it may run some other program, and does not simply fail.
    #[serde(default)]
    falls_back: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CommandStanding {
    /// Only the owner can allow it.
    Foreign,
    /// It is of a kind that projects define, and this one has yet to, as far as can be seen.
    Awaited {
        falls_back: bool,
    },
    Defined,
}

pub fn standing_of(view: &dyn RepoView, command: &str) -> Result<CommandStanding> {
    let (parts, linters) = (view.get(&PARTS)?, view.get(&LINT_COMMANDS)?);
    let at_root = parts.iter().filter(|part| part.prefix.is_empty() && part.manifest.is_some());
    let mut detected =
        (at_root.flat_map(|part| [&part.test, &part.build, &part.lint, &part.format]).flatten())
            .chain(linters.iter().filter(|linter| linter.dir == ".").map(|linter| &linter.command));
    if detected.any(|own| own == command) {
        return Ok(CommandStanding::Defined);
    }
    let mut best = CommandStanding::Foreign;
    if needs_shell(command) || command.split(' ').any(leads_out) {
        return Ok(best);
    }
    for kind in view.get(&PROJECT_COMMANDS)?.values().filter(|kind| kind.command.is_all_of(command)) {
        let is_defined = kind.is_defined(view, command)?;
        best = best.max(if is_defined {
            CommandStanding::Defined
        } else {
            CommandStanding::Awaited { falls_back: kind.falls_back }
        });
    }
    Ok(best)
}

fn leads_out(word: &str) -> bool {
    let path = word.rsplit('=').next().unwrap_or(word);
    path.starts_with('/') || path.split('/').any(|part| part == "..")
}

impl CommandKind {
    fn is_defined(&self, view: &dyn RepoView, command: &str) -> Result<bool> {
        let [file, name] = self.command.named(command, ["file", "name"]).next().unwrap_or_default();
        if let Some(file) = file {
            return view.exists(file.trim_start_matches("./"));
        }
        for path in view.glob(self.files.iter())? {
            let is_there = match (name, &self.pointer, &self.defines) {
                (Some(name), Some(pointer), _) => {
                    let tree = view.load(&path, None).ok().flatten().unwrap_or_default();
                    tree.pointer(pointer).is_some_and(|map| map.get(name).is_some())
                }
                (Some(name), None, Some(defines)) => {
                    let pattern = Pattern::new(&defines.replace("NAME", &regex_syntax::escape(name)));
                    let text = view.read(&path)?.unwrap_or_default();
                    pattern.is_ok_and(|pattern| pattern.is_match(&text) == Ok(true))
                }
                (None, ..) | (Some(_), None, None) => true,
            };
            if is_there {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A line that people would type at a shell means what it does there.
pub fn words_of(command: &str) -> Vec<String> {
    let plain = if needs_shell(command) { None } else { shlex::split(command) };
    plain.unwrap_or_else(|| ["sh", "-c", command].map(str::to_owned).into())
}

fn needs_shell(command: &str) -> bool {
    let first = command.split(' ').next().unwrap_or_default();
    command.contains(['&', '|', ';', '<', '>', '$', '`', '*', '?', '(', ')', '~', '!', '#', '\n'])
        || first.contains('=')
        || matches!(first, "exit" | "cd" | "command" | ":")
}
