//! The secrets that the user's settings refer to, as far as they can be read without asking anyone.

use std::path::Path;

use super::Settings;
use super::settings::SecretRef;
use crate::error::{Code, Error, Result};
use crate::process::Shield;
use crate::{paths, repo, text};

pub const SECRET_UNAVAILABLE: Code = Code("secret_unavailable");

const MAX_FILE_BYTES: u64 = 1 << 20;

impl Settings {
    /// For every child: it could find a secret in a variable or file, whether or not it was given one.
    pub fn shield(&self) -> Shield {
        let mut shield = Shield::of_master_keys();
        for reference in self.integrations.references().chain(self.secrets.references()) {
            // One that cannot be read is reported when it is needed.
            let value = match reference {
                SecretRef::Variable(name) => {
                    shield.withhold(name);
                    read_secret_variable(name).ok()
                }
                SecretRef::File(path) => read_secret_file(path).ok(),
                SecretRef::WrittenOut(value) => Some(value.clone()),
                SecretRef::OnePassword(_) => None,
            };
            shield.mask.add(&value.unwrap_or_default());
        }
        shield
    }
}

pub fn read_secret_variable(name: &str) -> Result<String> {
    std::env::var(name).map_err(|_| {
        Error::new(SECRET_UNAVAILABLE, format!("the environment variable {name} is not set"))
            .with_help("set it where overseer starts; an MCP client may need to be told to pass it on")
    })
}

pub fn read_secret_file(path: &Path) -> Result<String> {
    let bytes = read_user_file(path, MAX_FILE_BYTES)
        .map_err(|error| Error::new(SECRET_UNAVAILABLE, error.to_string()))?;
    Ok(text::decode(&bytes).into_owned())
}

/// A file that the user's own settings name.
pub fn read_user_file(written: &Path, limit: u64) -> Result<Vec<u8>> {
    let path = paths::from_settings(written)?;
    let bytes = repo::open_regular(&path).and_then(|file| repo::read_bounded(file, limit));
    bytes.map_err(|error| Error::io("read", &path, &error))
}
