//! A temporary folder that goes however overseer ends.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Child;

use tempfile::TempDir;

#[derive(Debug)]
pub struct TemporaryFolder {
    path: PathBuf,
    folder: Option<TempDir>,
    sweeper: Option<Child>,
}

impl TemporaryFolder {
    pub fn create(prefix: &str) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(prefix).tempdir()?;
        let path = dunce::canonicalize(folder.path())?;
        Ok(Self { sweeper: start_sweeper(&path), path, folder: Some(folder) })
    }

    /// With links resolved, as other programs see it.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let is_gone = self.folder.take().is_none_or(|folder| folder.close().is_ok());
        if let Some(mut sweeper) = self.sweeper.take() {
            if is_gone {
                sweeper.kill().ok();
            }
            // Waiting closes its input, so it takes over what was made read-only.
            sweeper.wait().ok();
        }
    }
}

/// Its input closes even on SIGKILL. It then gives the programs in the folder time to be stopped.
#[cfg(unix)]
fn start_sweeper(path: &Path) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    const SWEEP: &str = r#"trap '' HUP INT TERM; read -r line; sleep 0.5; chmod -R u+w "$0"; rm -rf "$0""#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SWEEP]).arg(path).current_dir("/").env_clear().process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

#[cfg(not(unix))]
fn start_sweeper(_: &Path) -> Option<Child> {
    None
}
