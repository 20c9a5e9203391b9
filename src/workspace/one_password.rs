//! Secrets from the 1Password CLI, `op`.

use std::collections::HashMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use indexmap::IndexMap;

use crate::config::SECRET_UNAVAILABLE;
use crate::error::{Error, Result};
use crate::process::{self, Bounds, Cancel, Ending, Shield};
use crate::text;

const MAX_OUTPUT: usize = 4 << 20;
/// A shell sets these by itself, and `op` is often installed behind a wrapper script.
const SHELL_BOOKKEEPING: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

pub struct OnePassword<'a> {
    pub account: Option<&'a str>,
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}

impl OnePassword<'_> {
    pub fn read(&self, reference: &str) -> Result<String> {
        self.output(self.command("read").args(["--no-newline", reference]), reference)
    }

    /// The variables of an Environment. `op` does not run the user's command itself, because its
    /// own failure could not then be told from the command's.
    ///
    /// They are told from inherited ones by their values, so `op` must not inherit any `withheld`.
    pub fn environment(&self, id: &str, withheld: &[&str]) -> Result<IndexMap<String, String>> {
        // `op run` would also resolve inherited references, which nobody asked for.
        let is_passed = |(name, value): &(OsString, OsString)| {
            !value.as_encoded_bytes().starts_with(b"op://")
                && withheld.iter().all(|withheld| name != *withheld)
        };
        let inherited: HashMap<_, _> = env::vars_os().filter(is_passed).collect();
        let mut op = self.command("run");
        op.args(["--environment", id, "--no-masking", "--", "env", "-0"]).env_clear().envs(&inherited);
        let listing = self.output(&mut op, &format!("the environment {id}"))?;
        let is_inherited = |name: &str, value: &str| {
            inherited.get(OsStr::new(name)).is_some_and(|own| own.to_string_lossy() == value)
        };
        let variables = (listing.split('\0').filter_map(|entry| entry.split_once('=')))
            .filter(|(name, value)| !SHELL_BOOKKEEPING.contains(name) && !is_inherited(name, value));
        Ok(variables.map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    fn command(&self, verb: &str) -> Command {
        let mut op = Command::new("op");
        op.arg(verb).args(self.account.into_iter().flat_map(|account| ["--account", account]));
        op
    }

    fn output(&self, op: &mut Command, wanted: &str) -> Result<String> {
        // Several calls at once would each raise an unlock prompt.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = process::lock(&TURN);
        self.cancel.check()?;
        let failure = |reason: &str| {
            Error::new(SECRET_UNAVAILABLE, format!("cannot read {wanted} from 1Password: {reason}"))
        };
        let bounds = Bounds { timeout: self.timeout, output: MAX_OUTPUT, cancel: self.cancel.clone() };
        let finished = process::run(op, b"", &bounds, &Shield::none()).map_err(|error| {
            failure(&format!("`op` did not start: {error}"))
                .with_help("install the 1Password CLI and put it on PATH")
        })?;
        self.cancel.check()?;
        match finished.ending {
            Ending::Exited(0) if finished.stdout.omitted == 0 => Ok(finished.stdout.text()),
            Ending::Exited(0) => Err(failure(&format!("it is larger than {} MiB", MAX_OUTPUT >> 20))),
            Ending::TimedOut => Err(failure(&format!("`op` did not answer in {} s", self.timeout.as_secs()))
                .with_help("unlock 1Password and try again")),
            _ => {
                let said = finished.stderr.text();
                let said = said.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("`op` failed");
                Err(failure(&text::shorten(said.trim(), 300))
                    .with_help("check the name, and that `op whoami` shows the right account"))
            }
        }
    }
}
