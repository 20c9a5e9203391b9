//! The one child that may outlive overseer: overseer itself, finishing work for a later call.

use std::io;
use std::process::{Child, Command, Stdio};

/// It shares no stream and no process group, so whoever waits for or ends this process leaves it alone.
pub fn detach(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
}
