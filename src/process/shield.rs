//! What a child may neither inherit nor show.

use std::env;
use std::ffi::OsString;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Mask;

/// The start of the names of variables that open overseer's own server or a whole 1Password account.
const MASTER_KEYS: [&str; 4] =
    ["OVERSEER_TOKEN", "OP_SERVICE_ACCOUNT_TOKEN", "OP_CONNECT_TOKEN", "OP_SESSION"];

/// Set for a server's children, so that a test or a plugin which calls overseer is not taken for the owner.
const CLIENT_MARK: &str = "OVERSEER_FOR_CLIENT";
static IS_SERVING: AtomicBool = AtomicBool::new(false);

#[derive(Clone)]
pub struct Shield {
    pub mask: Mask,
    withheld: Vec<OsString>,
}

impl Shield {
    /// From now on every child is started on a client's behalf.
    pub fn serve_clients() {
        IS_SERVING.store(true, Ordering::Relaxed);
    }

    pub fn is_started_for_client() -> bool {
        env::var_os(CLIENT_MARK).is_some()
    }

    /// For the program that secrets are fetched with, which needs the keys and prints the values.
    pub fn none() -> Self {
        Self { mask: Mask::default(), withheld: Vec::new() }
    }

    /// Covers the master keys. `Settings::shield` adds the secrets that the user has configured.
    pub fn of_master_keys() -> Self {
        let mut shield = Self::none();
        for (name, value) in env::vars_os().filter(|(name, _)| is_master_key(&name.to_string_lossy())) {
            shield.mask.add(&value.to_string_lossy());
            shield.withheld.push(name);
        }
        shield
    }

    pub fn withhold(&mut self, variable: &str) {
        self.withheld.push(variable.into());
    }

    /// Lets a child inherit these variables, whose values stay masked. A master key is never passed.
    #[must_use]
    pub fn passing(mut self, variables: &[String]) -> Self {
        self.withheld
            .retain(|name| variables.iter().all(|passed| name != &**passed || is_master_key(passed)));
        self
    }

    /// A value that the caller gave the command stays.
    pub fn withhold_from(&self, command: &mut Command) {
        if IS_SERVING.load(Ordering::Relaxed) {
            command.env(CLIENT_MARK, "1");
        }
        for name in &self.withheld {
            if command.get_envs().all(|(given, _)| given != name) {
                command.env_remove(name);
            }
        }
    }
}

fn is_master_key(name: &str) -> bool {
    MASTER_KEYS.iter().any(|start| name.starts_with(start))
}
