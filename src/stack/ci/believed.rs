//! The commands with which a project's own CI builds, lints and tests a part. They come before the table's guesses.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::runners::{TracedCall, Tracer};
use super::{CI_PROVIDERS, TEST_CALLS, calls_of, script, steps_of};
use crate::error::Result;
use crate::stack::{MARKER, Part, RepoView, TablePattern, TypedFact};
use crate::text;

pub static CI_COMMANDS: TypedFact<CommandTable> = TypedFact::table("ci_commands");

/// overseer made these workflows from its guesses, so they can tell it nothing.
const GENERATED: &str = ".overseer/generated.json";

/// Each pattern sees a command's words joined by spaces.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandTable {
    /// For each stack, the programs that show a command to be its own.
    programs: IndexMap<String, Vec<String>>,
    /// For `build`, `lint` and `format`, what such a command looks like. The first that matches counts.
    roles: IndexMap<String, TablePattern>,
    /// A command that rewrites files, cannot fail, or needs what only CI has.
    unfit: TablePattern,
    /// All of a test runner's command that leaves no test out.
    whole_suite: TablePattern,
}

/// A command as a step has it.
pub struct CiCommand {
    words: Vec<String>,
    dir: String,
    /// It runs on each change, and its failure fails the workflow.
    decides: bool,
    comes_to: Vec<TracedCall>,
}

pub fn ci_commands(view: &dyn RepoView) -> Result<Vec<CiCommand>> {
    let mut found = Vec::new();
    for (name, provider) in view.get(&CI_PROVIDERS)?.iter() {
        for path in view.glob([&provider.files])? {
            let holds = |file: &str, words: &str| {
                view.read(file).is_ok_and(|text| text.is_some_and(|text| text.contains(words)))
            };
            if holds(&path, MARKER) || holds(GENERATED, &format!("\"{path}\"")) {
                continue;
            }
            let table = view.get(&TEST_CALLS)?;
            let mut tracer = Tracer::new(view, &table);
            for step in steps_of(view, name, &path).unwrap_or_default() {
                for call in script::calls(&step.script, step.shell, &step.dir) {
                    tracer.command(call.words.clone(), call.dir.clone()).ok();
                    let (decides, comes_to) =
                        (call.decides && step.hindrance.is_none(), std::mem::take(&mut tracer.calls));
                    found.push(CiCommand { words: call.words, dir: call.dir, decides, comes_to });
                }
            }
        }
    }
    Ok(found)
}

/// The fields that CI settles. Where it has several commands for one job, such as a matrix or shards, it settles nothing.
pub fn believed(view: &dyn RepoView, commands: &[CiCommand], part: &Part) -> Result<Vec<(String, String)>> {
    let dir = part.prefix.trim_end_matches('/');
    if !commands.iter().any(|command| command.dir == dir) {
        return Ok(Vec::new());
    }
    let table = view.get(&CI_COMMANDS)?;
    let programs = table.programs.get(&part.stack).map_or(&[][..], Vec::as_slice);
    let mut by_role = IndexMap::<&str, Vec<&CiCommand>>::new();
    for command in commands
        .iter()
        .filter(|command| command.decides && command.dir == dir && command.starts_any(programs))
    {
        if let Some(role) = command.role(&table) {
            by_role.entry(role).or_default().push(command);
        }
    }
    let mut fields = Vec::new();
    for (role, commands) in by_role {
        let (command, guess) =
            (commands[0], part.fields.get(role).and_then(|guess| guess.as_str()).unwrap_or_default());
        let is_alone = commands.iter().all(|other| other.words == command.words);
        // A change to CI must not make fewer tests count than the guess runs.
        let may_narrow = role == "test"
            && !guess.is_empty()
            && !(part.members.is_empty() && command.is_whole_suite(&table));
        if !is_alone || may_narrow || !command.is_fit(&table, dir) || command.is_same_as(view, guess)? {
            continue;
        }
        fields.push((role.to_owned(), command.typed(part)));
    }
    Ok(fields)
}

impl CiCommand {
    fn role<'t>(&self, table: &'t CommandTable) -> Option<&'t str> {
        if self.comes_to.iter().any(|call| call.is_test) {
            return Some("test");
        }
        let line = self.words.join(" ");
        table.roles.iter().find(|(_, pattern)| pattern.is_in(&line)).map(|(role, _)| role.as_str())
    }

    fn starts_any(&self, programs: &[String]) -> bool {
        let traced = self.comes_to.iter().flat_map(|call| call.before.iter().chain(call.words.first()));
        self.words
            .first()
            .into_iter()
            .chain(traced)
            .any(|word| programs.iter().any(|own| own == text::base_name(word)))
    }

    /// It can be typed in the part's folder as it is, and all that it comes to can fail it.
    fn is_fit(&self, table: &CommandTable, dir: &str) -> bool {
        let is_plain = |word: &String| !word.contains(['$', '{', '`', '*', '~', '%', '\\']);
        let is_within =
            |call: &TracedCall| text::ancestors(&call.dir).any(|folder| folder == dir) || dir.is_empty();
        let is_sound = |call: &TracedCall| {
            is_within(call)
                && (call.decides || !call.is_test)
                && !table.unfit.is_in(&[&call.before[..], &call.words].concat().join(" "))
        };
        self.words.iter().all(is_plain)
            && !self.words[0].contains('=')
            && !table.unfit.is_in(&self.words.join(" "))
            && self.comes_to.iter().any(|call| call.decides)
            && self.comes_to.iter().all(is_sound)
    }

    fn is_whole_suite(&self, table: &CommandTable) -> bool {
        self.comes_to.iter().any(|call| call.is_test && table.whole_suite.is_all_of(&call.words.join(" ")))
    }

    /// `npm test` is `npm run test`, and `pytest` is what `uv run pytest` comes to.
    fn is_same_as(&self, view: &dyn RepoView, guess: &str) -> Result<bool> {
        let words = |calls: &[TracedCall]| calls.iter().map(|call| call.words.clone()).collect::<Vec<_>>();
        Ok(!guess.is_empty()
            && (guess.ends_with(&self.words.join(" "))
                || words(&calls_of(view, guess, &self.dir)?) == words(&self.comes_to)))
    }

    /// CI may have put the project's tools on `PATH`, where a developer needs the package manager to start them.
    fn typed(&self, part: &Part) -> String {
        let launcher = part.fields.get("launcher").and_then(|launcher| launcher.as_str()).unwrap_or_default();
        let is_launched = launcher.split(' ').next() == Some(&self.words[0]);
        let line = shlex::try_join(self.words.iter().map(String::as_str)).unwrap_or_default();
        if is_launched { line } else { format!("{launcher}{line}") }
    }
}
