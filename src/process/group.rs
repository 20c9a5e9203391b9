//! A child and everything that it starts, ended together.

use std::io;
use std::process::{Child, Command};

pub(super) use platform::Group;

#[cfg(unix)]
mod platform {
    use std::io::Write;
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;
    use std::sync::Mutex;

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::{Child, Command, io};
    use crate::process::lock;

    /// Each line is the whole list of live groups. Its input closes however overseer ends, even by SIGKILL.
    const WATCHDOG: &str = "trap '' HUP INT TERM; while read -r line; do groups=$line; done
        [ -z \"$groups\" ] || { kill -s TERM -- $groups; sleep 0.3; kill -s KILL -- $groups; }";

    struct Watch {
        watchdog: Option<Child>,
        groups: Vec<Pid>,
    }

    static WATCH: Mutex<Watch> = Mutex::new(Watch { watchdog: None, groups: Vec::new() });

    impl Watch {
        fn keep_alive(&mut self) -> io::Result<()> {
            if self.watchdog.as_mut().is_some_and(|watchdog| matches!(watchdog.try_wait(), Ok(None))) {
                return Ok(());
            }
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG]).current_dir("/").env_clear().process_group(0);
            let started = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
            // Another kind of error, so that nobody takes it for their own program being missing.
            self.watchdog = Some(started.map_err(|error| io::Error::other(format!("/bin/sh: {error}")))?);
            Ok(())
        }

        fn tell(&mut self) {
            let line: String = self.groups.iter().map(|group| format!("-{} ", group.as_raw_pid())).collect();
            if let Some(pipe) = self.watchdog.as_mut().and_then(|watchdog| watchdog.stdin.as_mut()) {
                // One that was killed is started again with the next child.
                pipe.write_all(format!("{line}\n").as_bytes()).ok();
            }
        }
    }

    pub struct Group(Pid);

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let mut watch = lock(&WATCH);
            watch.keep_alive()?;
            let child = command.process_group(0).spawn()?;
            let leader = Pid::from_child(&child);
            watch.groups.push(leader);
            watch.tell();
            Ok((child, Self(leader)))
        }

        pub fn ask_to_stop(&self) {
            kill_process_group(self.0, Signal::TERM).ok();
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // The usual failure is that the group has already gone.
            kill_process_group(self.0, Signal::KILL).ok();
            let mut watch = lock(&WATCH);
            watch.groups.retain(|leader| *leader != self.0);
            watch.tell();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::io::{AsHandle, OwnedHandle};
    use std::process::Stdio;

    use super::{Child, Command, io};

    pub struct Group {
        id: u32,
        /// Windows gives no other process this id while a handle is open.
        _held: OwnedHandle,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let child = command.spawn()?;
            let group = Self { id: child.id(), _held: child.as_handle().try_clone_to_owned()? };
            Ok((child, group))
        }

        /// There is no signal that a console program would heed.
        pub fn ask_to_stop(&self) {}
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let mut taskkill = Command::new("taskkill");
            taskkill.args(["/T", "/F", "/PID", &self.id.to_string()]);
            taskkill.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
        }
    }
}
