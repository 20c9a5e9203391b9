//! Shows a long call's progress on standard error, if that is a terminal.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::process::{Progress, lock};
use crate::text;

const TICK: Duration = Duration::from_millis(120);

/// Draws nothing, and starts no thread, until there is a report.
#[derive(Clone, Default)]
pub(super) struct ProgressLine(Arc<Mutex<Option<ProgressBar>>>);

impl ProgressLine {
    pub fn listener(&self) -> Progress {
        let line = self.clone();
        Progress::new(move |done, total, message| {
            let mut shown = lock(&line.0);
            let bar = shown.get_or_insert_with(|| start(total.is_some()));
            bar.set_length(total.unwrap_or(done));
            bar.set_message(text::printable(message).into_owned());
            bar.set_position(done);
        })
    }

    /// Comes before anything is printed.
    pub fn clear(&self) {
        if let Some(bar) = lock(&self.0).take() {
            bar.finish_and_clear();
        }
    }
}

fn start(has_total: bool) -> ProgressBar {
    let template =
        if has_total { "{bar:30} {pos}/{len} {wide_msg}" } else { "{spinner} {elapsed} {wide_msg}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(style);
    if !bar.is_hidden() {
        bar.enable_steady_tick(TICK);
    }
    bar
}
