//! What a command has to work with, and how it prints.

use std::io::{self, BufRead, ErrorKind, Write};
use std::sync::Arc;

use serde::Serialize;

use super::progress::ProgressLine;
use super::wording::for_people;
use crate::error::{Error, Result};
use crate::tools::{Context, Host, HostOptions, Tool};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

pub struct Shell {
    pub context: Context,
    progress: ProgressLine,
}

impl Shell {
    pub(super) fn new(options: HostOptions) -> Self {
        let progress = ProgressLine::default();
        let context = Context { progress: progress.listener(), ..Context::new(Arc::new(Host::new(options))) };
        Self { context, progress }
    }

    pub(super) fn show_progress(&self, command: &[&str]) {
        self.context.progress.hear_of_waits();
        self.progress.show_if_slow(format!("overseer {} is at work", command.join(" ")));
    }

    pub(super) fn clear_progress(&self) {
        self.progress.clear();
    }

    pub fn host(&self) -> &Host {
        &self.context.host
    }

    /// Calls a tool, guards included, prints its result and gives its exit code.
    pub fn call<T: Tool>(&self, input: T::Input, format: Format) -> Result<u8> {
        let output = self.context.call::<T>(input)?;
        self.show(T::NAME, &output, format)?;
        Ok(T::exit_code(&output))
    }

    /// Prints data as JSON, or through the template `cli/VIEW.txt`.
    pub fn show(&self, view: &str, data: &impl Serialize, format: Format) -> Result<()> {
        match format {
            Format::Human => {
                self.print(&self.host().config()?.templates.render_data(&format!("cli/{view}.txt"), data)?)
            }
            Format::Json => self.print_json(data),
        }
    }

    pub fn print_json(&self, data: &impl Serialize) -> Result<()> {
        self.stream(|out| {
            serde_json::to_writer_pretty(&mut *out, data)?;
            writeln!(out)
        })
    }

    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// Colours are dropped unless the output is a terminal.
    pub fn print(&self, text: &str) -> Result<()> {
        self.progress.clear();
        written(anstream::stdout().lock().write_all(for_people(text).as_bytes()))
    }

    /// Writes bytes as they are, through a buffer.
    pub fn stream(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.progress.clear();
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        written(write(&mut out).and_then(|()| out.flush()))
    }

    /// An answer from the person. `None` at the end of input.
    pub fn read_line(&self) -> Result<Option<String>> {
        let mut line = Vec::new();
        let read = io::stdout().flush().and_then(|()| io::stdin().lock().read_until(b'\n', &mut line));
        let length = read.map_err(|error| Error::io("use", "the terminal", &error))?;
        Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().to_owned()))
    }

    pub(super) fn report(&self, error: &Error, as_json: bool) {
        self.progress.clear();
        if as_json {
            self.print_json(&error.to_json()).ok();
        }
        let colour = anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        anstream::stderr().write_all(for_people(&error.render(colour)).as_bytes()).ok();
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write to", "standard output", &error))
        }
        _ => Ok(()),
    }
}
