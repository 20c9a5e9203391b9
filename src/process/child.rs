//! Runs one child to its end.

use std::io::{self, IsTerminal, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::group::Group;
use super::output::Capture;
use super::relay::Relay;
use super::{Cancel, Captured, Mask, Shield, lock};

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

/// Which of this process's own streams a child gets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attachment {
    Input,
    /// Its output is passed on as it comes, masked, and none is kept.
    InputAndOutput,
}

/// Runs a command in a process group of its own, which ends before this returns or when overseer dies.
/// The child reads `input` and never shares this process's standard streams.
pub fn run(command: &mut Command, input: &[u8], bounds: &Bounds, shield: &Shield) -> io::Result<Finished> {
    run_watched(command, input, bounds, shield, drop)
}

/// The same. `on_start` is given the child's id, which is also that of its group.
pub fn run_watched(
    command: &mut Command,
    input: &[u8],
    bounds: &Bounds,
    shield: &Shield,
    on_start: impl FnOnce(u32),
) -> io::Result<Finished> {
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    let (child, group) = start(command.stdin(stdin), io::Cursor::new(input.to_vec()), shield)?;
    on_start(child.id());
    capture(child, group, bounds, &shield.mask)
}

/// The same, for a command that a person typed.
pub fn run_attached(
    command: &mut Command,
    attachment: Attachment,
    bounds: &Bounds,
    shield: &Shield,
) -> io::Result<Finished> {
    // A terminal stops a process that reads it from another group, so that input is copied.
    let stdin = if io::stdin().is_terminal() { Stdio::piped() } else { Stdio::inherit() };
    let (child, group) = start(command.stdin(stdin), io::stdin(), shield)?;
    if attachment == Attachment::Input {
        return capture(child, group, bounds, &shield.mask);
    }
    let relays = [Relay::new(&shield.mask, io::stdout()), Relay::new(&shield.mask, io::stderr())]
        .map(|relay| Arc::new(Mutex::new(relay)));
    let (ending, all_read) = supervise(child, group, bounds, &relays, Relay::push)?;
    // A pager may take its time over what is still in the pipes.
    let is_writing = || relays.iter().any(|relay| relay.try_lock().is_err());
    while all_read.recv_timeout(DRAIN_GRACE) == Err(RecvTimeoutError::Timeout) && is_writing() {}
    for relay in &relays {
        lock(relay).finish().ok();
    }
    Ok(Finished { ending, stdout: Captured::default(), stderr: Captured::default() })
}

fn start(
    command: &mut Command,
    mut input: impl Read + Send + 'static,
    shield: &Shield,
) -> io::Result<(Child, Group)> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    shield.withhold_from(command);
    let (mut child, group) = Group::spawn(command)?;
    if let Some(mut pipe) = child.stdin.take() {
        // A child may exit without reading its input.
        thread::spawn(move || io::copy(&mut input, &mut pipe).ok());
    }
    Ok((child, group))
}

fn capture(child: Child, group: Group, bounds: &Bounds, mask: &Mask) -> io::Result<Finished> {
    let captures = [(); 2].map(|()| Arc::new(Mutex::new(Capture::new(bounds.output, mask))));
    let push = |capture: &mut Capture, bytes: &[u8]| {
        capture.push(bytes);
        Ok(())
    };
    let (ending, all_read) = supervise(child, group, bounds, &captures, push)?;
    all_read.recv_timeout(DRAIN_GRACE).ok();
    let [stdout, stderr] = captures.map(|stream| std::mem::take(&mut *lock(&stream)).finish(mask));
    Ok(Finished { ending, stdout, stderr })
}

type Push<S> = fn(&mut S, &[u8]) -> io::Result<()>;

/// Reads the two streams into their sinks until the group has ended. The channel closes when both are read.
fn supervise<S: Send + 'static>(
    mut child: Child,
    group: Group,
    bounds: &Bounds,
    [stdout, stderr]: &[Arc<Mutex<S>>; 2],
    push: Push<S>,
) -> io::Result<(Ending, mpsc::Receiver<()>)> {
    let (reading, all_read) = mpsc::channel();
    read_into(child.stdout.take(), stdout.clone(), push, reading.clone());
    read_into(child.stderr.take(), stderr.clone(), push, reading);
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
    Ok((ending, all_read))
}

/// A sink that fails closes the pipe, as a reader such as `head` would.
fn read_into<S: Send + 'static>(
    pipe: Option<impl Read + Send + 'static>,
    sink: Arc<Mutex<S>>,
    push: Push<S>,
    reading: mpsc::Sender<()>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut chunk = vec![0; 1 << 16];
        while let Ok(read @ 1..) = pipe.read(&mut chunk)
            && push(&mut lock(&sink), &chunk[..read]).is_ok()
        {}
        drop(reading);
    });
}
