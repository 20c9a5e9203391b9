//! The shim through which cargo and nextest start each Rust test program. It has the program log its results.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use super::case::{CaseStatus, ReportedCase};
use super::journal::{JournalEvent, JournalWriter};
use super::nesting;
use crate::{process, text};

/// The keys in `test_runners` of the standard harness, and of programs that have their own.
const STANDARD: &str = "cargo";
const CUSTOM: &str = "cargo_custom_harness";
/// Only the standard harness has this in its help, and only while it has the option.
const LOG_OPTION_HELP: &[u8] = b"Write logs to the specified file";
/// What the harness prints about an option that the project did not pass.
pub(super) const LOG_OPTION_WARNING: &str = "warning: `--logfile` is deprecated\n";

pub(super) fn run(run: &Path, words: &[OsString]) -> io::Result<i32> {
    let (program, arguments) = words.split_first().ok_or_else(|| io::Error::other("no program was given"))?;
    let has = |option: &str| arguments.iter().any(|word| word == option);
    // `cargo run` and doctests come this way too, and a runner that the user set precedes the program.
    let position = words.iter().position(|word| is_test_program(Path::new(word)));
    let with = |options: &[&OsStr]| {
        let (before, after) = arguments.split_at(position.unwrap_or(0));
        let mut command = Command::new(program);
        command.args(before).args(options).args(after);
        command
    };
    let Some(binary) = position.map(|at| Path::new(&words[at])) else {
        return process::hand_over(&mut with(&[]));
    };
    if nesting::is_nested(run) || has("--bench") || has("--list") && !has("--ignored") {
        return process::hand_over(&mut with(&[]));
    }
    let root = crate_root(binary);
    let is_standard = !has("--logfile") && has_standard_harness(binary)?;
    let mut journal =
        JournalWriter::launch(run, &journal_name(words), if is_standard { STANDARD } else { CUSTOM })?;
    let report = journal.report.clone();
    if has("--list") {
        // nextest starts no ignored test, but it lists them.
        for name in listed(&mut with(&[]), &report)? {
            journal.record(&JournalEvent::Case(case(root.as_deref(), &name)))?;
        }
        return process::hand_over(&mut with(&[]));
    }
    let code = if is_standard {
        let names = listed(&mut with(&["--list".as_ref()]), &report)?;
        let mut tests = with(&["--logfile".as_ref(), report.as_ref()]);
        run_logged(nesting::claim(run, &mut tests), &mut journal, root.as_deref(), &names)?
    } else {
        let code = process::wait_for(nesting::claim(run, &mut with(&[])).stdout(File::create(&report)?))?;
        io::copy(&mut File::open(&report)?, &mut io::stdout())?;
        code
    };
    journal.record(&JournalEvent::Exit { code })?;
    Ok(code)
}

/// Only those are started under the name that has cargo's hash.
fn is_test_program(path: &Path) -> bool {
    let hash = path.file_stem().and_then(|stem| Some(stem.to_str()?.rsplit_once('-')?.1));
    hash.is_some_and(|hash| hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// When nextest tries a test again, the later journal replaces the earlier.
fn journal_name(words: &[OsString]) -> String {
    env::var("NEXTEST_RUN_ID")
        .map_or_else(|_| JournalWriter::own_name(), |id| text::sha256(format!("{id}{words:?}").as_bytes()))
}

fn has_standard_harness(binary: &Path) -> io::Result<bool> {
    let searcher = aho_corasick::AhoCorasick::new([LOG_OPTION_HELP]).map_err(io::Error::other)?;
    Ok(searcher.stream_find_iter(File::open(binary)?).next().transpose()?.is_some())
}

fn listed(command: &mut Command, scratch: &Path) -> io::Result<BTreeSet<String>> {
    process::wait_for(command.stdout(File::create(scratch)?).stderr(Stdio::null()))?;
    let list = take(scratch)?;
    Ok(list.lines().filter_map(|line| line.strip_suffix(": test")).map(str::to_owned).collect())
}

fn take(path: &Path) -> io::Result<String> {
    let bytes = fs::read(path)?;
    fs::remove_file(path)?;
    Ok(text::decode(&bytes).into_owned())
}

fn run_logged(
    tests: &mut Command,
    journal: &mut JournalWriter,
    root: Option<&Path>,
    names: &BTreeSet<String>,
) -> io::Result<i32> {
    // Said beforehand, since nextest kills this process along with a test that takes too long.
    for name in names {
        journal.record(&JournalEvent::Start(case(root, name)))?;
    }
    File::create(&journal.report)?;
    let code = process::wait_for(tests)?;
    // An entry is its status, a message of any number of lines, and the test's name.
    let mut status = None;
    for line in take(&journal.report)?.lines() {
        let current = *status.get_or_insert(match line.split([' ', ':']).next() {
            Some("ok") => CaseStatus::Passed,
            Some("ignored") => CaseStatus::Skipped,
            _ => CaseStatus::Failed,
        });
        if let Some(name) = line.rsplit(' ').next().filter(|name| names.contains(*name)) {
            journal.record(&JournalEvent::Case(ReportedCase { status: current, ..case(root, name) }))?;
            status = None;
        } else if current == CaseStatus::Passed {
            status = None;
        }
    }
    Ok(code)
}

/// The first source that the compiler lists for a program, which it writes from the workspace's root.
fn crate_root(binary: &Path) -> Option<PathBuf> {
    let dependencies = fs::read_to_string(binary.with_extension("d")).ok()?;
    let first = shlex::Shlex::new(dependencies.lines().next()?.split_once(": ")?.1).next()?;
    env::current_dir().ok()?.ancestors().map(|folder| folder.join(&first)).find(|path| path.is_file())
}

/// Places a test in the file of its module, as far as the modules have files of their own.
fn case(root: Option<&Path>, path: &str) -> ReportedCase {
    let name: Vec<String> = path.split("::").map(str::to_owned).collect();
    let mut file = root.map(Path::to_owned);
    let mut folder = root.and_then(Path::parent).map(Path::to_owned).unwrap_or_default();
    for module in &name[..name.len() - 1] {
        folder.push(module);
        let candidates = [folder.with_extension("rs"), folder.join("mod.rs")];
        file = candidates.into_iter().find(|path| root.is_some() && path.is_file()).or(file);
    }
    ReportedCase { file, name, ..ReportedCase::default() }
}
