//! Starts a program for a proof, in the repository or in its scratch copy.

use std::env;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use crate::process::{self, Bounds, Cancel, Ending, Shield, last_lines};
use crate::testing::Workplace;

#[derive(Clone)]
pub struct Launcher {
    pub workplace: Workplace,
    pub shield: Shield,
    pub cancel: Cancel,
    /// A folder of programs that are found first.
    pub programs: Option<PathBuf>,
}

pub(super) struct Launch {
    pub arguments: Vec<String>,
    /// From the root.
    pub dir: String,
    pub env: Vec<(String, String)>,
    /// A folder, from `dir`, whose programs a package's script would find.
    pub bin: Option<String>,
    pub timeout: Duration,
}

/// How a program ended, in words that can follow its name, with the end of what it printed.
pub(super) struct Ended {
    pub has_succeeded: bool,
    pub account: String,
}

impl Launcher {
    /// `on_start` is given the id of the process, which leads a group of its own.
    pub(super) fn run(&self, launch: &Launch, on_start: impl FnOnce(u32)) -> Ended {
        let failed = |account| Ended { has_succeeded: false, account };
        let Some((program, arguments)) = launch.arguments.split_first() else {
            return failed("is no command".to_owned());
        };
        let cwd = self.workplace.root.join(&launch.dir);
        let mut command = process::command(program, &cwd);
        command.args(arguments).current_dir(&cwd).envs(self.workplace.env.iter().chain(&launch.env).cloned());
        let moved = self.workplace.env.iter().find(|(name, _)| name == "PATH").map(|(_, path)| path.into());
        let inherited = moved.or_else(|| env::var_os("PATH")).unwrap_or_default();
        let first = self.programs.iter().cloned().chain(launch.bin.iter().map(|bin| cwd.join(bin)));
        command.env("PATH", env::join_paths(first.chain(env::split_paths(&inherited))).unwrap_or(inherited));
        let bounds = Bounds {
            timeout: launch.timeout,
            output: process::MAX_COMMAND_OUTPUT,
            cancel: self.cancel.clone(),
        };
        let finished = match process::run_watched(&mut command, &[], &bounds, &self.shield, on_start) {
            Ok(finished) => finished,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return failed(format!("needs the program `{program}`, which was not found"));
            }
            Err(error) => return failed(format!("could not be started: {error}")),
        };
        let how = match finished.ending {
            Ending::Exited(code) => format!("exited {code}"),
            Ending::Signalled => "was ended by a signal".to_owned(),
            Ending::TimedOut => format!("timed out after {:?}", launch.timeout),
            Ending::Cancelled => "was stopped".to_owned(),
        };
        let printed =
            [&finished.stdout, &finished.stderr].map(|stream| last_lines(&stream.plain_text())).concat();
        Ended { has_succeeded: finished.succeeded(), account: how + &printed }
    }
}
