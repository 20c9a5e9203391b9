//! Children of a shim: overseer standing in for a program, inside a command that another overseer watches over.
//! They share its streams and its process group, so that overseer still masks and ends them.

use std::io;
use std::process::Command;

/// Gives the exit code, and for a signal the one that a shell would.
pub fn wait_for(command: &mut Command) -> io::Result<i32> {
    let status = command.status()?;
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Ok(128 + signal);
    }
    Ok(status.code().unwrap_or(1))
}

/// For a process that has nothing left to do. Where it can, it becomes the program.
pub fn hand_over(command: &mut Command) -> io::Result<i32> {
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    wait_for(command)
}
