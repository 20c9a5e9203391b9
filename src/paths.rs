//! Where overseer keeps things outside repositories, and paths as other programs write them.

use std::env;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::error::{Code, Error, Result};

/// The variables that decide which configuration and data a process sees.
pub const LOCATION_VARIABLES: [&str; 4] =
    ["OVERSEER_CONFIG", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];

pub fn home() -> Result<PathBuf> {
    env::home_dir().filter(|home| home.is_absolute()).ok_or_else(|| {
        Error::new(Code::NOT_CONFIGURED, "the home directory is unknown").with_help("set HOME")
    })
}

/// Replaces a leading `~` with the home directory.
pub fn expand_home(path: impl AsRef<Path>) -> Result<PathBuf> {
    let path = path.as_ref();
    match path.strip_prefix("~") {
        Ok(rest) => Ok(home()?.join(rest)),
        Err(_) => Ok(path.to_owned()),
    }
}

/// Holds the user layer.
pub fn config_dir() -> Result<PathBuf> {
    base_dir("XDG_CONFIG_HOME", ".config")
}

/// Holds what cannot be made again: the trust list and the learning database.
pub fn data_dir() -> Result<PathBuf> {
    base_dir("XDG_DATA_HOME", ".local/share")
}

/// Holds what can be fetched again.
pub fn cache_dir() -> Result<PathBuf> {
    base_dir("XDG_CACHE_HOME", ".cache")
}

fn base_dir(variable: &str, under_home: &str) -> Result<PathBuf> {
    // The XDG specification has relative values ignored.
    let base = match env::var_os(variable).map(PathBuf::from) {
        Some(base) if base.is_absolute() => base,
        _ => home()?.join(under_home),
    };
    Ok(base.join("overseer"))
}

/// A path from the user's settings. A relative one would lead into whichever repository is open.
pub fn from_settings(written: &Path) -> Result<PathBuf> {
    let path = expand_home(written)?;
    match path.is_absolute() {
        true => Ok(path),
        false => Err(Error::new(Code::INVALID_CONFIG, format!("{} is a relative path", path.display()))
            .with_help("start it with `/` or `~/`")),
    }
}

/// A path as a client gives it, which may be a URI.
pub fn from_client(written: &str) -> PathBuf {
    file_uri(written).unwrap_or_else(|| without_slash_before_drive(written).into())
}

pub fn file_uri(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let escaped = rest.strip_prefix("//").map_or(rest, |rest| rest.strip_prefix("localhost").unwrap_or(rest));
    let path = percent_decode_str(escaped).decode_utf8().ok()?;
    path.starts_with('/').then(|| without_slash_before_drive(&path).into())
}

/// URIs write `C:/work` as `/C:/work`.
pub fn without_slash_before_drive(path: &str) -> &str {
    match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => &path[1..],
        _ => path,
    }
}
