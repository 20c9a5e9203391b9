//! `overseer journal render`

use clap::Args;

use crate::cli::{Command, Shell};
use crate::error::{Code, Error, Result};
use crate::text;
use crate::tools::Tool;
use crate::tools::workspace::journal::{Input, RunJournalContext};
use crate::workspace::day::Day;
use crate::workspace::journal::daily_note::DailyNote;

#[derive(Args)]
pub struct Render {
    /// YYYY-MM-DD or yesterday; default today
    #[arg(long)]
    date: Option<String>,
    /// The template to fill
    #[arg(long, value_name = "NAME", default_value = "journal/daily-note.md")]
    template: String,
    /// Put it in the day's note, keeping what you wrote there
    #[arg(long)]
    write: bool,
    /// Show what --write would change
    #[arg(long)]
    dry_run: bool,
    /// Write even if that drops lines while a source is failing
    #[arg(long, requires = "write")]
    force: bool,
}

impl Command for Render {
    const WORDS: &[&str] = &["journal", "render"];
    const ABOUT: &str = "Fill the daily-note template with a day's activity";

    fn run(self, shell: &Shell) -> Result<u8> {
        let config = shell.host().config()?;
        let date = Day::parse(self.date.as_deref(), config.settings.journal.zone())?.date;
        let note =
            (self.write || self.dry_run).then(|| DailyNote::locate(&config.settings, date)).transpose()?;
        let input = Input { date: Some(date.to_string()), full: true, ..Input::default() };
        let journal = super::reply(shell, RunJournalContext::NAME, &input)?.output;
        let rendered = config.templates.render_data(&self.template, &journal)?;
        let Some(note) = note else { return shell.print(&text::printable(&rendered)).map(|()| 0) };

        if self.dry_run {
            return shell.print(&text::printable(&note.change(&rendered)?.diff())).map(|()| 0);
        }
        let lock = note.vault.lock_for_writing(&shell.context.cancel)?;
        if !self.force
            && let Some(warning) = journal["warnings"][0].as_str()
            && note.would_lose_lines(&rendered)?
        {
            let message = format!("the note would lose lines while a source is failing ({warning})");
            return Err(Error::new(Code::CONFLICT, message).with_help("try again later, or pass --force"));
        }
        let changes = note.change(&rendered)?;
        lock.apply(&changes)?;
        let verb = if changes.is_empty() { "unchanged" } else { "wrote" };
        shell.print(&format!("{verb} {}\n", note.location().display())).map(|()| 0)
    }
}
