//! Finds the program that a command's first word names.

use std::path::Path;
use std::process::Command;

/// A name with a slash is a path from `folder`. Any other is looked for on `PATH`.
pub fn command(program: &str, folder: &Path) -> Command {
    let named = if program.contains('/') { folder.join(program) } else { program.into() };
    // Windows itself tries only `.exe`, where npm and its like are `.cmd` files.
    Command::new(if cfg!(windows) { which::which_global(&named).unwrap_or(named) } else { named })
}
