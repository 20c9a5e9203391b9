//! overseer as a stand-in for a program on PATH, inside a test run. It asks the real one for a report.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, io};

use super::harness::{self, ENVIRONMENT_FILE, LAUNCHERS_FILE, LIBTEST_SHIM, Launcher, SHIM_FLAG};
use super::journal::{JournalEvent, JournalWriter};
use super::tables::{EnvChange, Launch};
use super::{libtest, nesting};
use crate::process;

/// What a shell gives for a program that it cannot start.
const CANNOT_START: u8 = 127;

/// Acts as a shim, if these are the arguments of one.
pub fn act_as_shim(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, flag, run, real, words @ ..] = arguments else { return None };
    if flag != SHIM_FLAG {
        return None;
    }
    let (run, real) = (Path::new(run), Path::new(real));
    let program = harness::program_name(real);
    let code = if program == LIBTEST_SHIM { libtest::run(run, words) } else { stand_in(run, real, words) };
    Some(ExitCode::from(code.map(|code| u8::try_from(code).unwrap_or(1)).unwrap_or_else(|error| {
        eprintln!("overseer: cannot run {program}: {error}");
        CANNOT_START
    })))
}

/// `real` is the program as it was found when the run began. A script may since have put another first.
fn stand_in(run: &Path, real: &Path, words: &[OsString]) -> io::Result<i32> {
    let program = harness::program_name(real);
    // A version manager's own shim looks along PATH again, and must not come back here.
    let (path, own_folder) = (env::var_os("PATH").unwrap_or_default(), harness::shim_folder(run, program));
    let path = env::join_paths(env::split_paths(&path).filter(|folder| *folder != own_folder))
        .map_err(io::Error::other)?;
    let is_on_path = harness::find_program(program, &path).is_some();
    let mut command = Command::new(if is_on_path { program.as_ref() } else { real });
    command.env("PATH", path);
    if nesting::is_nested(run) {
        return process::hand_over(command.args(words));
    }
    for (name, change) in harness::read_json::<Vec<(String, EnvChange)>>(run, ENVIRONMENT_FILE)? {
        if name != "PATH" && !matches!(change, EnvChange::Set(_)) {
            command.env(&name, change.applied_to(env::var_os(&name)));
        }
    }
    let launchers: Vec<Launcher> = harness::read_json(run, LAUNCHERS_FILE)?;
    match launchers.iter().find(|launcher| applies(&launcher.launch, program, words)) {
        Some(launcher) => launch(run, launcher, command, words),
        None => process::hand_over(command.args(words)),
    }
}

fn applies(launch: &Launch, program: &str, words: &[OsString]) -> bool {
    let words: Vec<_> = words.iter().filter_map(|word| word.to_str()?.split('=').next()).collect();
    let is_given = |wanted: &String| match wanted.starts_with('-') {
        true => words.contains(&wanted.as_str()),
        false => words.iter().find(|word| !word.starts_with('-')) == Some(&wanted.as_str()),
    };
    launch.programs.iter().any(|name| name == program)
        && launch.when.iter().all(is_given)
        && !launch.unless.iter().any(is_given)
}

fn launch(run: &Path, launcher: &Launcher, mut command: Command, words: &[OsString]) -> io::Result<i32> {
    let Launcher { runner, launch } = launcher;
    let mut journal = JournalWriter::launch(run, &JournalWriter::own_name(), runner)?;
    let report = journal.report.to_string_lossy().into_owned();
    let fill = |text: &String| text.replace("{report}", &report);
    // What follows these goes to the tests, not to the runner.
    let (own, passed_on) =
        words.split_at(words.iter().position(|word| word == "--" || word == "-args").unwrap_or(words.len()));
    let own = own.iter().filter(|word| launch.remove.iter().all(|removed| *word != removed.as_str()));
    command.args(own).args(launch.arguments.iter().map(fill)).args(passed_on);
    command.envs(launch.env.iter().map(|(name, value)| (name, fill(value))));
    // Without a report of its own, the runner has a plug-in, which does this when it starts.
    if launch.writes_report() {
        nesting::claim(run, &mut command);
    }
    if launch.stdout {
        command.stdout(File::create(&report)?);
    }
    let code = process::wait_for(&mut command)?;
    journal.record(&JournalEvent::Exit { code })?;
    if launch.stdout {
        io::copy(&mut File::open(&report)?, &mut io::stdout())?;
    }
    Ok(code)
}
