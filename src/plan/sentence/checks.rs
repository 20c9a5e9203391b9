//! The commands and tests that a plan gives as checks.

use super::files::is_withdrawn;
use super::paths::{self, PathKind};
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
    // "Run `npm test` in frontend/".
    let folder = pieces
        .windows(2)
        .filter(|pair| pair[0].ends_in(&words.places))
        .find_map(|pair| paths::read(pair[1], gates).filter(|(_, kind)| *kind == PathKind::Folder)?.0.pop());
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
            continue;
        }
        let checks = steps(code, words).into_iter().filter(|step| is_check(step, words));
        proofs.extend(checks.map(|step| in_folder(step, folder.as_deref().unwrap_or_default())));
    }
    proofs
}

/// A command that a plan gives as a check, if its exit status is its verdict and it needs nothing from outside.
pub fn given_checks(command: &str, project: &str, gates: &Gates) -> Vec<Proof> {
    steps(command, &gates.task_words).into_iter().map(|step| in_folder(step, project)).collect()
}

fn in_folder(command: String, folder: &str) -> Proof {
    Proof::Run(match shlex::try_quote(folder) {
        Ok(quoted) if !folder.is_empty() => format!("cd {quoted} && {command}"),
        _ => command,
    })
}

/// The checks of a text that is one code span, perhaps after "Run", or before a dash and what it checks.
pub fn lone_checks(text: &str, gates: &Gates) -> Vec<Proof> {
    let words = &gates.task_words;
    let pieces = pieces::of_task(text, words);
    let command = match pieces.strip_suffix(&[Piece::Stop]).unwrap_or(&pieces) {
        [Piece::Code(command)] => command,
        [Piece::Code(command), Piece::Stop, remark @ ..]
            if is_check(command, words)
                && !remark.iter().any(|piece| piece.is_in(&words.failures) || piece.is_in(&words.doubts)) =>
        {
            command
        }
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
    let shortens = |stage: &mut &str| matches!(stage.split_whitespace().next(), Some("head" | "tail"));
    let mut steps = Vec::new();
    for part in outside_quotes(command.trim(), "&&") {
        let mut stages = outside_quotes(part.trim(), "|");
        while stages.pop_if(shortens).is_some() {}
        let step = stages.join("|").replace(" 2>&1", "").trim().to_owned();
        let arguments = shlex::split(&step).unwrap_or_default();
        let leaves = step.contains(":\\")
            || arguments.iter().any(|one| one.starts_with(['/', '~']) || one.contains(":/"));
        if steps.is_empty() && step.starts_with("cd ") && leaves {
            continue;
        }
        if leaves || !is_plain(&step) || is_for_reading(&stages) || has_word(&step, &words.effects) {
            return Vec::new();
        }
        steps.push(step);
    }
    steps.retain(|step| !step.starts_with("echo "));
    // What follows `cd` or `source` needs it.
    let prepares =
        |step: &String| ["cd ", "source ", ". ", "export "].iter().any(|start| step.starts_with(start));
    if steps.iter().any(prepares) { vec![steps.join(" && ")] } else { steps }
}

/// One command on one line, with no redirection, substitution or placeholder, and not a sentence.
fn is_plain(step: &str) -> bool {
    let first = step.split(' ').next().unwrap_or_default();
    let mut unquoted = step.split(['"', '\'']).step_by(2);
    (first.starts_with(|c: char| c.is_ascii_lowercase() || "./![".contains(c)) || first.contains('='))
        && !step.contains('\n')
        && shlex::split(step).is_some()
        && unquoted.all(|part| !part.contains([';', '&', '<', '>', '$', '`', '…']))
}

/// `grep -c` and `| grep FAIL` give something to read, and their status may mean either.
fn is_for_reading(stages: &[&str]) -> bool {
    let mut words = stages.last().into_iter().flat_map(|last| last.split_whitespace());
    match words.next() {
        Some("grep" | "rg") => !words.any(|flag| {
            flag == "--quiet" || (flag.starts_with('-') && !flag.starts_with("--") && flag.contains('q'))
        }),
        _ => stages.len() > 1,
    }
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
