//! Commands for learning and plugins that are not plain twins of a tool.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}

/// Runs `overseer NAME ...` if a plugin has that name.
pub fn run_plugin(
    _shell: &super::Shell,
    _name: &str,
    _arguments: &[std::ffi::OsString],
) -> crate::error::Result<Option<u8>> {
    Ok(None)
}
