//! Child processes with a deadline, bounded output and no survivors.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::error::{Code, Error, Result};
use crate::text;

const CANCEL_POLL: Duration = Duration::from_millis(25);
/// A process that left its group may hold the pipes open for ever.
const DRAIN_GRACE: Duration = Duration::from_secs(1);

/// Lets a caller stop work that runs on other threads. Clones share one flag.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        match self.is_cancelled() {
            true => Err(Error::new(Code::CANCELLED, "the call was cancelled")),
            false => Ok(()),
        }
    }
}

type Listener = dyn Fn(u64, Option<u64>, &str) + Send + Sync;

/// Tells the caller how far a long call has come.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<Listener>>);

impl Progress {
    /// The listener takes the steps done, the total if known, and what is happening.
    pub fn new(listener: impl Fn(u64, Option<u64>, &str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn report(&self, done: u64, total: Option<u64>, message: &str) {
        if let Some(listener) = &self.0 {
            listener(done, total, message);
        }
    }
}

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

/// The two ends of a stream. With nothing `omitted`, `head` then `tail` is all of it.
#[derive(Debug, Default)]
pub struct Captured {
    pub head: Vec<u8>,
    pub tail: VecDeque<u8>,
    pub omitted: usize,
}

impl Captured {
    fn push(&mut self, bytes: &[u8], limit: usize) {
        let room = (limit / 2).saturating_sub(self.head.len()).min(bytes.len());
        self.head.extend(&bytes[..room]);
        self.tail.extend(&bytes[room..]);
        let excess = self.tail.len().saturating_sub(limit - limit / 2);
        self.tail.drain(..excess);
        self.omitted += excess;
    }

    pub fn text(&self) -> String {
        let mut bytes = self.head.clone();
        if self.omitted > 0 {
            bytes.extend(format!("\n[{} bytes omitted]\n", self.omitted).bytes());
        }
        bytes.extend(&self.tail);
        text::decode(&bytes).into_owned()
    }
}

/// Runs a command in a process group of its own, which has ended by the time this returns.
/// The child reads `input` and never shares this process's standard streams.
pub fn run(command: &mut Command, input: &[u8], bounds: &Bounds) -> io::Result<Finished> {
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, group) = Group::spawn(command)?;
    if let Some(mut pipe) = child.stdin.take() {
        let input = input.to_vec();
        // A child may exit without reading its input.
        thread::spawn(move || pipe.write_all(&input).ok());
    }
    let (reading, all_read) = mpsc::channel::<()>();
    let stdout = capture(child.stdout.take(), bounds.output, reading.clone());
    let stderr = capture(child.stderr.take(), bounds.output, reading);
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
    drop(group);
    all_read.recv_timeout(DRAIN_GRACE).ok();
    let take = |stream: &Mutex<Captured>| std::mem::take(&mut *lock(stream));
    Ok(Finished { ending, stdout: take(&stdout), stderr: take(&stderr) })
}

fn capture(
    pipe: Option<impl Read + Send + 'static>,
    limit: usize,
    reading: mpsc::Sender<()>,
) -> Arc<Mutex<Captured>> {
    let captured = Arc::new(Mutex::new(Captured::default()));
    if let Some(mut pipe) = pipe {
        let captured = captured.clone();
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(read @ 1..) = pipe.read(&mut chunk) {
                lock(&captured).push(&chunk[..read], limit);
            }
            drop(reading);
        });
    }
    captured
}

/// Documents and expressions nest, and a worker that waits takes on other work on top of its own.
const WORKER_STACK_BYTES: usize = 16 << 20;

/// Sets up the shared pool of threads. Whatever may be the first to use it calls this.
pub fn prepare_workers() {
    static PREPARED: std::sync::Once = std::sync::Once::new();
    PREPARED
        .call_once(|| drop(rayon::ThreadPoolBuilder::new().stack_size(WORKER_STACK_BYTES).build_global()));
}

/// Threads for work that mostly waits, and so must not hold up the shared pool.
pub fn own_workers(count: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(WORKER_STACK_BYTES).build();
    pool.map_err(|error| Error::new(Code::INTERNAL, format!("cannot start threads: {error}")))
}

/// Locks a mutex whose contents stay usable after another thread's panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

static LIVE_GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
static CALLER_HANDLES_SIGNALS: AtomicBool = AtomicBool::new(false);

/// For a server with its own shutdown, which then calls [`end_all`].
/// Otherwise an interrupt ends every child and then this process.
pub fn leave_signals_to_caller() {
    CALLER_HANDLES_SIGNALS.store(true, Ordering::Relaxed);
}

pub fn end_all() {
    lock(&LIVE_GROUPS).iter().copied().for_each(platform::end_group);
}

struct Group(u32);

impl Group {
    fn spawn(command: &mut Command) -> io::Result<(std::process::Child, Self)> {
        platform::isolate(command);
        // Held across the spawn, so that `end_all` cannot miss a child.
        let mut live = lock(&LIVE_GROUPS);
        let child = command.spawn()?;
        live.push(child.id());
        let group = Self(child.id());
        Ok((child, group))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        platform::end_group(self.0);
        lock(&LIVE_GROUPS).retain(|&leader| leader != self.0);
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::sync::Once;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::{CALLER_HANDLES_SIGNALS, Command, Ordering};

    pub fn isolate(command: &mut Command) {
        static WATCH: Once = Once::new();
        if !CALLER_HANDLES_SIGNALS.load(Ordering::Relaxed) {
            WATCH.call_once(end_children_on_signal);
        }
        command.process_group(0);
    }

    /// The terminal signals only our own group, which the children have left.
    fn end_children_on_signal() {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM]) else {
            return;
        };
        std::thread::spawn(move || {
            for signal in signals.forever() {
                super::end_all();
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        });
    }

    pub fn end_group(leader: u32) {
        if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
            // The usual failure is that the group has already gone.
            kill_process_group(group, Signal::KILL).ok();
        }
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{Command, Stdio};

    pub fn isolate(_: &mut Command) {}

    pub fn end_group(leader: u32) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/T", "/F", "/PID", &leader.to_string()]);
        taskkill.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
    }
}
