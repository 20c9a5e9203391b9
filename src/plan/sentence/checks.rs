//! The commands and tests that a plan gives as checks.

use super::files::is_withdrawn;
use super::pieces::{self, Piece};
use crate::config::settings::{Gates, TaskWords};
use crate::plan::proof::Proof;

/// What a task says must pass: "Run `npm test`", or "verified by `test_login`".
pub fn named_checks(text: &str, gates: &Gates) -> Vec<Proof> {
    if !text.contains('`') || is_withdrawn(text, gates) {
        return Vec::new();
    }
    let words = &gates.task_words;
    let pieces = pieces::of_task(text, words);
    // A test that is written first is meant to fail.
    if pieces.iter().any(|piece| piece.is_in(&words.failures)) {
        return Vec::new();
    }
    let (mut proofs, mut is_called_for, mut is_in_doubt) = (Vec::new(), false, false);
    for (at, piece) in pieces.iter().enumerate() {
        let Piece::Code(code) = piece else {
            is_in_doubt = *piece != Piece::Stop && (is_in_doubt || piece.is_in(&words.doubts));
            let carries_on = matches!(piece, Piece::Comma | Piece::Colon)
                || piece.is_in(&words.joiners)
                || piece.is_in(&words.means);
            is_called_for =
                piece.ends_in(&words.runs) || piece.ends_in(&words.proves) || (is_called_for && carries_on);
            continue;
        };
        let next = pieces.get(at + 1);
        let is_wanted = is_called_for || next.is_some_and(|next| next.is_in(&words.passes));
        if !is_wanted || is_in_doubt || next.is_some_and(|next| next.is_in(&words.choices)) {
            continue;
        }
        if is_test_name(code) {
            proofs.push(Proof::Test((*code).to_owned()));
        } else {
            proofs
                .extend(steps(code, words).into_iter().filter(|step| is_check(step, words)).map(Proof::Run));
        }
    }
    proofs
}

/// A command that a plan gives as a check, if its exit status is its verdict and it needs nothing from outside.
pub fn given_checks(command: &str, project: &str, gates: &Gates) -> Vec<Proof> {
    let in_project = |step: String| match shlex::try_quote(project) {
        Ok(folder) if !project.is_empty() => format!("cd {folder} && {step}"),
        _ => step,
    };
    steps(command, &gates.task_words).into_iter().map(in_project).map(Proof::Run).collect()
}

/// The checks of a text that is one code span, perhaps after "Run".
pub fn lone_checks(text: &str, gates: &Gates) -> Vec<Proof> {
    let words = &gates.task_words;
    let pieces = pieces::of_task(text, words);
    let command = match pieces.strip_suffix(&[Piece::Stop]).unwrap_or(&pieces) {
        [Piece::Code(command)] => command,
        [verb, Piece::Code(command)] if verb.is_in(&words.runs) => command,
        _ => return Vec::new(),
    };
    if is_test_name(command) {
        return vec![Proof::Test((*command).to_owned())];
    }
    let is_known = |step: &String| {
        let step = step.rsplit("&& ").next().unwrap_or_default();
        is_check(step, words)
            || step
                .split_once(' ')
                .is_some_and(|(program, _)| words.testers.iter().any(|known| known == program))
    };
    let steps = steps(command, words);
    if steps.iter().all(is_known) { steps.into_iter().map(Proof::Run).collect() } else { Vec::new() }
}

/// Whether a line is a check with no prose after it, as "npm test" is and "npm test passes" is not.
pub fn is_only_command(line: &str, gates: &Gates) -> bool {
    let words = &gates.task_words;
    let is_prose = |word: &str| {
        [&words.passes, &words.fillers, &words.joiners, &words.means]
            .iter()
            .any(|list| Piece::Word(word).is_in(list))
    };
    let plain = line.split(' ').skip(1).filter(|word| word.chars().all(char::is_alphabetic));
    line.is_ascii() && is_check(line, words) && plain.clone().count() <= 2 && !plain.into_iter().any(is_prose)
}

/// `tests/a.py::test_b`, `test_login` or `TestLogin`.
fn is_test_name(code: &str) -> bool {
    let name = code.rsplit("::").next().unwrap_or_default();
    let is_named = name.starts_with("test_")
        || name.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    is_named && !code.contains(' ') && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn has_word(command: &str, list: &[String]) -> bool {
    // What is quoted, or is a path, is an argument and says nothing of what the command does.
    let unquoted = command.split(['"', '\'']).step_by(2).flat_map(str::split_whitespace).enumerate();
    let words = unquoted.filter_map(|(at, word)| {
        if at < 2 { word.rsplit('/').next() } else { Some(word).filter(|word| !word.contains(['/', '.'])) }
    });
    words
        .flat_map(|word| word.split([':', '=', '.', '-', '_']))
        .any(|part| list.iter().any(|listed| listed == part))
}

fn is_check(command: &str, words: &TaskWords) -> bool {
    let program = command.split(' ').find(|word| !word.contains('=')).unwrap_or_default();
    let is_program = words.programs.iter().any(|known| known == program)
        || (program.starts_with("./") && !program.ends_with('/'));
    is_program && has_word(command, &words.checks)
}

/// The parts of a chain, without the author's own folder and without what only shortens the output.
/// None, if any part has effects, waits, or has its status hidden.
fn steps(command: &str, words: &TaskWords) -> Vec<String> {
    let mut steps = Vec::new();
    for part in outside_quotes(command.trim(), "&&") {
        let mut stages = outside_quotes(part.trim(), "|");
        while stages
            .pop_if(|last| ["head", "tail"].contains(&last.split_whitespace().next().unwrap_or_default()))
            .is_some()
        {}
        let step = stages.join("|").replace(" 2>&1", "").trim().to_owned();
        let Some(arguments) = shlex::split(&step).filter(|arguments| !arguments.is_empty()) else {
            return Vec::new();
        };
        let is_outside = |argument: &String| {
            argument.starts_with(['/', '~']) || argument.contains(":\\") || argument.contains("://")
        };
        if steps.is_empty()
            && arguments[0] == "cd"
            && (arguments.iter().any(is_outside) || step.contains(":/"))
        {
            continue;
        }
        let is_plain = step
            .split(['"', '\''])
            .step_by(2)
            .all(|part| !part.contains([';', '&', '<', '>', '$', '`', '\n', '…']));
        // `grep -c` and `| grep FAIL` give something to read, and their status may mean either.
        let is_read = stages.last().is_some_and(|last| {
            let mut words = last.split_whitespace();
            let is_search = matches!(words.next(), Some("grep" | "rg"));
            let has_flag = |letter: char| {
                words
                    .clone()
                    .any(|flag| flag.starts_with('-') && !flag.starts_with("--") && flag.contains(letter))
            };
            if is_search { !has_flag('q') } else { stages.len() > 1 }
        });
        let is_command = step.starts_with(|c: char| c.is_ascii_lowercase() || "./![".contains(c))
            || arguments[0].contains('=');
        if !is_plain
            || is_read
            || !is_command
            || step.contains('\n')
            || arguments.iter().any(is_outside)
            || has_word(&step, &words.effects)
        {
            return Vec::new();
        }
        steps.push(step);
    }
    steps.retain(|step| !step.starts_with("echo "));
    // What follows `cd` or `source` needs it.
    if steps
        .iter()
        .any(|step| ["cd ", "source ", ". ", "export "].iter().any(|start| step.starts_with(start)))
    {
        return vec![steps.join(" && ")];
    }
    steps
}

/// Splits a command at each separator that is not between quotes.
fn outside_quotes<'t>(command: &'t str, separator: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut quote, mut is_escaped) = (Vec::new(), 0, None, false);
    for (at, c) in command.char_indices() {
        match quote {
            _ if is_escaped => {}
            Some(open) if c == open => quote = None,
            None if matches!(c, '"' | '\'') => quote = Some(c),
            None if at >= start && command[at..].starts_with(separator) => {
                parts.push(&command[start..at]);
                start = at + separator.len();
            }
            Some(_) | None => {}
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    parts.push(&command[start..]);
    parts
}
