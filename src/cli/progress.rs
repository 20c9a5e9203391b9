//! Shows on standard error, if that is a terminal, that a slow command is at work and on what.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::process::{Progress, lock};
use crate::text;

const TICK: Duration = Duration::from_millis(120);
/// A command that ends sooner needs no sign of life.
const QUIET_FOR: Duration = Duration::from_millis(400);

/// Draws nothing until there is a report, or the command proves slow.
#[derive(Clone, Default)]
pub(super) struct ProgressLine(Arc<Mutex<Line>>);

#[derive(Default)]
struct Line {
    bar: Option<ProgressBar>,
    /// The command has printed, or taken over the terminal.
    was_cleared: bool,
}

impl ProgressLine {
    pub fn listener(&self) -> Progress {
        let line = self.clone();
        Progress::new(move |done, total, message| {
            let mut line = lock(&line.0);
            let bar = line.bar.get_or_insert_with(start);
            bar.set_style(style(total.is_some()));
            bar.set_length(total.unwrap_or(done));
            bar.set_message(text::printable(message).into_owned());
            bar.set_position(done);
        })
    }

    /// Covers whatever is slow and reports nothing itself.
    pub fn show_if_slow(&self, message: String) {
        if !io::stderr().is_terminal() {
            return;
        }
        let (line, began) = (self.clone(), Instant::now());
        thread::spawn(move || {
            thread::sleep(QUIET_FOR);
            let mut line = lock(&line.0);
            if !line.was_cleared && line.bar.is_none() {
                line.bar = Some(start().with_elapsed(began.elapsed()).with_message(message));
            }
        });
    }

    /// Comes before anything is printed.
    pub fn clear(&self) {
        let mut line = lock(&self.0);
        line.was_cleared = true;
        if let Some(bar) = line.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn style(has_total: bool) -> ProgressStyle {
    let template =
        if has_total { "{bar:30} {pos}/{len} {wide_msg}" } else { "{spinner} {elapsed} {wide_msg}" };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

fn start() -> ProgressBar {
    let bar = ProgressBar::no_length().with_style(style(false));
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
