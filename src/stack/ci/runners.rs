//! Whether a command runs tests, following it into the repository's scripts, package.json and Makefile.

use std::collections::HashMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::script::{self, Call, Shell};
use super::step;
use crate::error::Result;
use crate::stack::RepoView;
use crate::stack::table_pattern::TablePattern;
use crate::text::{self, resolve_path};

const MAX_DEPTH: usize = 8;
/// Targets that share prerequisites can multiply the calls that one command comes to.
const MAX_CALLS: usize = 200;

/// Each pattern sees a command's words joined by spaces, with no folder before the program.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestCalls {
    /// What stands before the command that matters, such as `uv run`.
    wrappers: IndexMap<String, TablePattern>,
    runners: IndexMap<String, TablePattern>,
    /// With these, a runner runs nothing.
    dry: TablePattern,
    /// The name of a script or target that is there to run tests.
    names: TablePattern,
    /// Commands that are no tests, even in such a script.
    others: TablePattern,
}

/// The weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Testing {
    None,
    /// A program that overseer does not know.
    Unknown,
    /// Tests are called, but their failure is lost or they are never reached.
    Masked,
    Runs,
}

/// A command that a script comes to in the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TracedCall {
    /// The assignments and wrappers before it, its own and those of the commands that lead to it.
    pub before: Vec<String>,
    pub words: Vec<String>,
    pub dir: String,
    pub is_test: bool,
    /// It is reached, and its failure fails the script.
    pub decides: bool,
}

pub struct Tracer<'a> {
    view: &'a dyn RepoView,
    table: &'a TestCalls,
    depth: usize,
    /// By folder and command. One that is being traced counts for nothing, which ends a circle.
    known: HashMap<(String, Vec<String>), (Testing, Vec<TracedCall>)>,
    /// All that the scripts so far have come to.
    pub calls: Vec<TracedCall>,
}

impl<'a> Tracer<'a> {
    pub fn new(view: &'a dyn RepoView, table: &'a TestCalls) -> Self {
        Self { view, table, depth: 0, known: HashMap::new(), calls: Vec::new() }
    }

    pub fn script(&mut self, script: &str, shell: Shell, dir: &str) -> Result<Testing> {
        self.named_script("", script, shell, dir)
    }

    /// In a script that is named for tests, an unknown program is taken to run them.
    fn named_script(&mut self, name: &str, script: &str, shell: Shell, dir: &str) -> Result<Testing> {
        let mut best = Testing::None;
        for Call { words, dir, decides } in script::calls(script, shell, dir) {
            let first = self.calls.len();
            let found = self.command(words, dir)?;
            for call in &mut self.calls[first..] {
                call.is_test |= found == Testing::Unknown && self.table.names.is_in(name);
                call.decides &= decides;
            }
            best = best.max(match found {
                Testing::Unknown if !self.table.names.is_in(name) => Testing::None,
                Testing::Unknown | Testing::Runs if decides => Testing::Runs,
                Testing::Unknown | Testing::Runs | Testing::Masked => Testing::Masked,
                Testing::None => Testing::None,
            });
        }
        Ok(best)
    }

    pub fn command(&mut self, words: Vec<String>, dir: String) -> Result<Testing> {
        let key = (dir, words);
        if let Some((known, calls)) = self.known.get(&key) {
            self.calls.extend_from_slice(calls);
            return Ok(*known);
        }
        if self.depth == MAX_DEPTH {
            return Ok(Testing::None);
        }
        self.known.insert(key.clone(), (Testing::None, Vec::new()));
        let (first, words) = (self.calls.len(), self.unwrapped(&key.1));
        self.depth += 1;
        let found = self.trace(words, &key.0)?;
        self.depth -= 1;
        self.calls.truncate(first + MAX_CALLS);
        for call in &mut self.calls[first..] {
            call.before.extend_from_slice(&key.1[..key.1.len() - words.len()]);
        }
        self.known.insert(key, (found, self.calls[first..].to_vec()));
        Ok(found)
    }

    fn unwrapped<'w>(&self, mut words: &'w [String]) -> &'w [String] {
        for _ in 0..MAX_DEPTH {
            // An underscore keeps a word with spaces one word.
            let line: String =
                words.iter().map(|word| word.replace(char::is_whitespace, "_") + " ").collect();
            let starts = self.table.wrappers.values().filter_map(|wrapper| wrapper.matches(&line).next());
            let Some(wrapper) = starts.into_iter().find(|found| line.starts_with(found)) else { break };
            words = &words[wrapper.matches(' ').count()..];
        }
        words
    }

    fn trace(&mut self, words: &[String], dir: &str) -> Result<Testing> {
        let Some((program, arguments)) = words.split_first() else { return Ok(Testing::None) };
        let name =
            if program.starts_with('$') && !program.contains('/') { "$" } else { text::base_name(program) };
        let name = if ["$(MAKE)", "${MAKE}"].contains(&program.as_str()) { "make" } else { name };
        let line = [&[name.to_owned()], arguments].concat().join(" ");
        if self.table.dry.is_in(&line) {
            return Ok(Testing::None);
        }
        let first = self.calls.len();
        let followed = match name {
            "sh" | "bash" | "zsh" | "dash" | "source" | "." => self.shell(arguments, dir)?,
            "npm" | "pnpm" | "yarn" | "bun" => self.package_script(name, arguments, dir)?,
            "make" => self.make("make", &["GNUmakefile", "makefile", "Makefile"], arguments, dir)?,
            "just" => self.make("just", &["justfile", "Justfile", ".justfile"], arguments, dir)?,
            "composer" => self.composer_script(arguments, dir)?,
            _ if program.contains('/') && !self.is_runner(&line) => {
                self.file(program, Shell::default(), dir)?
            }
            _ => None,
        };
        let found = followed.unwrap_or(if self.is_runner(&line) {
            Testing::Runs
        } else if self.table.others.is_in(&line) {
            Testing::None
        } else {
            Testing::Unknown
        });
        if self.calls.len() == first {
            let (words, is_test) = ([&[name.to_owned()], arguments].concat(), found == Testing::Runs);
            self.calls.push(TracedCall {
                before: Vec::new(),
                words,
                dir: dir.to_owned(),
                is_test,
                decides: true,
            });
        } else if let Some(last) = self.calls.last_mut() {
            last.words.extend(arguments.iter().skip_while(|word| *word != "--").skip(1).cloned());
        }
        Ok(found)
    }

    fn is_runner(&self, line: &str) -> bool {
        self.table.runners.values().any(|runner| runner.is_in(line))
    }

    fn shell(&mut self, arguments: &[String], dir: &str) -> Result<Option<Testing>> {
        let is_option = |word: &String| word.starts_with('-') || word == "pipefail";
        let (options, rest) = arguments.split_at(arguments.iter().take_while(|word| is_option(word)).count());
        let (shell, is_inline) =
            (Shell::default().with(options), options.iter().any(|option| option.ends_with('c')));
        match rest.first() {
            Some(script) if is_inline => self.script(script, shell, dir).map(Some),
            Some(path) => self.file(path, shell, dir),
            None => Ok(None),
        }
    }

    fn file(&mut self, path: &str, shell: Shell, dir: &str) -> Result<Option<Testing>> {
        let is_shell_file = ["sh", "bash"].contains(&text::extension(path));
        // A variable before the path stands for the checkout.
        let from_root = path.strip_prefix('$').and_then(|rest| rest.split_once('/'));
        let path = from_root.map_or_else(|| resolve_path(path, dir), |(_, inner)| resolve_path(inner, ""));
        let Some(text) = self.view.read(&path)? else { return Ok(is_shell_file.then_some(Testing::None)) };
        let interpreter: Vec<&str> = text
            .lines()
            .take(1)
            .filter(|line| line.starts_with("#!"))
            .flat_map(str::split_whitespace)
            .collect();
        if is_shell_file || interpreter.iter().any(|word| word.ends_with("sh")) {
            return self.named_script(text::stem(&path), &text, shell.with(&interpreter), dir).map(Some);
        }
        Ok(self.table.names.is_in(text::stem(&path)).then_some(Testing::Runs))
    }

    /// `None` where no one package.json tells, as across a workspace.
    fn package_script(&mut self, manager: &str, arguments: &[String], dir: &str) -> Result<Option<Testing>> {
        const FOR_MEMBERS: [&str; 8] =
            ["-r", "--recursive", "-F", "--filter", "-w", "--workspace", "workspace", "workspaces"];
        let own: Vec<&String> = arguments.iter().take_while(|word| *word != "--").collect();
        if own.iter().any(|word| {
            FOR_MEMBERS.contains(&word.split('=').next().unwrap_or_default())
                || word.starts_with("--workspaces")
        }) {
            return Ok(None);
        }
        let (dir, names) = folder_and_names(&own, &["--prefix", "-C", "--dir", "--cwd"], dir);
        let name = match names.as_slice() {
            ["run" | "run-script", name, ..] => *name,
            ["test", ..] if manager == "bun" => return Ok(None),
            ["t" | "tst" | "cit" | "it", ..] => "test",
            [name, ..] => *name,
            [] => return Ok(None),
        };
        let Some(manifest) = self.view.load(&resolve_path("package.json", &dir), None)? else {
            return Ok(None);
        };
        match manifest["scripts"][name].as_str() {
            Some(script) => self.named_script(name, script, Shell::default(), &dir).map(Some),
            // The others run a package's program of that name.
            None if manager != "npm" && !self.table.names.is_in(name) => {
                let command = arguments.iter().skip_while(|word| *word != name).cloned().collect();
                self.command(command, dir)
                    .map(|found| Some(if found == Testing::Unknown { Testing::None } else { found }))
            }
            None => Ok(Some(Testing::None)),
        }
    }

    fn composer_script(&mut self, arguments: &[String], dir: &str) -> Result<Option<Testing>> {
        let mut names = arguments
            .iter()
            .filter(|word| !word.starts_with('-') && !["run", "run-script"].contains(&word.as_str()));
        let manifest = self.view.load(&resolve_path("composer.json", dir), None)?;
        let (Some(name), Some(manifest)) = (names.next(), manifest) else { return Ok(None) };
        let command = |line: &str| match line.strip_prefix('@') {
            Some(rest) if rest.starts_with("php ") => rest.to_owned(),
            Some(script) => format!("composer {script}"),
            None if line.contains("::") => "true".to_owned(),
            None => line.to_owned(),
        };
        let lines: Vec<String> = step::names(&manifest["scripts"][name]).into_iter().map(command).collect();
        self.named_script(name, &lines.join("\n"), Shell { errexit: true, pipefail: false }, dir).map(Some)
    }

    /// `None` where the Makefile does not show the targets, which an included file may define.
    fn make(
        &mut self,
        program: &str,
        names: &[&str],
        arguments: &[String],
        dir: &str,
    ) -> Result<Option<Testing>> {
        let (dir, targets) =
            folder_and_names(&arguments.iter().collect::<Vec<_>>(), &["-C", "--directory"], dir);
        let mut texts = names.iter().filter_map(|name| self.view.read(&resolve_path(name, &dir)).transpose());
        let Some(makefile) = texts.next().transpose()? else { return Ok(None) };
        let makefile = makefile.replace("\r\n", "\n").replace("\\\n", " ");
        let (rules, mut best) = (make_rules(&makefile), Testing::None);
        let default = rules.keys().copied().find(|name| !name.starts_with('.') && targets.is_empty());
        for target in targets.into_iter().chain(default) {
            let Some(MakeRule { prerequisites, recipe }) = rules.get(target) else {
                let is_import = |line: &str| {
                    ["include ", "-include ", "import "].iter().any(|word| line.starts_with(word))
                };
                if makefile.lines().any(is_import) {
                    return Ok(None);
                }
                continue;
            };
            for prerequisite in prerequisites {
                let found =
                    self.command(vec![program.to_owned(), (*prerequisite).to_owned()], dir.clone())?;
                best = best.max(if found == Testing::Unknown { Testing::None } else { found });
            }
            for line in recipe {
                let command = line.trim_start_matches(['@', '+', '-', ' ']);
                let is_ignored = line[..line.len() - command.len()].contains('-');
                let first = self.calls.len();
                let found = self.named_script(target, &command.replace("$$", "$"), Shell::default(), &dir)?;
                self.calls[first..].iter_mut().for_each(|call| call.decides &= !is_ignored);
                best = best.max(if is_ignored { found.min(Testing::Masked) } else { found });
            }
        }
        Ok(Some(best))
    }
}

/// The folder that one of `flags` moves to, and the arguments that are neither options nor assignments.
fn folder_and_names<'w>(arguments: &[&'w String], flags: &[&str], dir: &str) -> (String, Vec<&'w str>) {
    let (mut dir, mut names, mut rest) = (dir.to_owned(), Vec::new(), arguments.iter());
    while let Some(word) = rest.next() {
        match word.split_once('=') {
            Some((flag, folder)) if flags.contains(&flag) => dir = resolve_path(folder, &dir),
            None if flags.contains(&word.as_str()) => {
                dir = resolve_path(rest.next().map_or("", |folder| folder), &dir)
            }
            None if !word.starts_with('-') => names.push(word.as_str()),
            _ => {}
        }
    }
    (dir, names)
}

#[derive(Default)]
struct MakeRule<'a> {
    prerequisites: Vec<&'a str>,
    recipe: Vec<&'a str>,
}

fn make_rules(makefile: &str) -> IndexMap<&str, MakeRule<'_>> {
    let (mut rules, mut open) = (IndexMap::<&str, MakeRule>::new(), Vec::new());
    for line in makefile.lines() {
        if let Some(command) = line.strip_prefix(['\t', ' ']) {
            open.iter().for_each(|target| rules.entry(*target).or_default().recipe.push(command));
            continue;
        }
        let head = line.split('#').next().unwrap_or_default();
        let Some((targets, rest)) = head.split_once(':') else { continue };
        // A variable is set with `=` after the colon, or before it with spaces. A recipe's parameter has none.
        if rest.contains('=') || targets.contains("= ") {
            continue;
        }
        let (prerequisites, command) = rest.split_once(';').unwrap_or((rest, ""));
        open = targets.split_whitespace().collect();
        for target in &open {
            let rule = rules.entry(target).or_default();
            rule.prerequisites.extend(prerequisites.split_whitespace());
            rule.recipe.push(command);
        }
    }
    rules
}
