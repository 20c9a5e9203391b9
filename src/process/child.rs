//! Runs one child to its end.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use super::output::Capture;
use super::{Cancel, Captured, Shield, lock};

const CANCEL_POLL: Duration = Duration::from_millis(25);
/// A test runner that is asked to stop ends the process groups of its own making.
const STOP_GRACE: Duration = Duration::from_millis(500);
/// A process that left its group may hold the pipes open for ever.
const DRAIN_GRACE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone)]
pub struct Bounds {
    pub timeout: Duration,
    /// Bytes kept of each stream: half from its start and half from its end.
    pub output: usize,
    pub cancel: Cancel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled,
    TimedOut,
    Cancelled,
}

#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: Captured,
    pub stderr: Captured,
}

impl Finished {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// Runs a command in a process group of its own, which ends before this returns or when overseer dies.
/// The child reads `input` and never shares this process's standard streams.
pub fn run(command: &mut Command, input: &[u8], bounds: &Bounds, shield: &Shield) -> io::Result<Finished> {
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    shield.withhold_from(command);
    let (mut child, group) = Group::spawn(command)?;
    if let Some(mut pipe) = child.stdin.take() {
        let input = input.to_vec();
        // A child may exit without reading its input.
        thread::spawn(move || pipe.write_all(&input).ok());
    }
    let (reading, all_read) = mpsc::channel::<()>();
    let stdout = capture(child.stdout.take(), Capture::new(bounds.output, &shield.mask), reading.clone());
    let stderr = capture(child.stderr.take(), Capture::new(bounds.output, &shield.mask), reading);
    let (exit_sender, exit) = mpsc::channel();
    thread::spawn(move || exit_sender.send(child.wait()).ok());

    let started = Instant::now();
    let ending = loop {
        match exit.recv_timeout(CANCEL_POLL) {
            Ok(status) => break status?.code().map_or(Ending::Signalled, Ending::Exited),
            Err(RecvTimeoutError::Disconnected) => break Ending::Signalled,
            Err(_) if bounds.cancel.is_cancelled() => break Ending::Cancelled,
            Err(_) if started.elapsed() >= bounds.timeout => break Ending::TimedOut,
            Err(_) => {}
        }
    };
    if matches!(ending, Ending::Cancelled | Ending::TimedOut) {
        group.ask_to_stop();
        exit.recv_timeout(STOP_GRACE).ok();
    }
    drop(group);
    all_read.recv_timeout(DRAIN_GRACE).ok();
    let take = |stream: &Mutex<Capture>| std::mem::take(&mut *lock(stream)).finish(&shield.mask);
    Ok(Finished { ending, stdout: take(&stdout), stderr: take(&stderr) })
}

fn capture(
    pipe: Option<impl Read + Send + 'static>,
    empty: Capture,
    reading: mpsc::Sender<()>,
) -> Arc<Mutex<Capture>> {
    let capture = Arc::new(Mutex::new(empty));
    if let Some(mut pipe) = pipe {
        let capture = capture.clone();
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(read @ 1..) = pipe.read(&mut chunk) {
                lock(&capture).push(&chunk[..read]);
            }
            drop(reading);
        });
    }
    capture
}
