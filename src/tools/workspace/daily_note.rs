//! `journal_render`.

use serde::Serialize;

use super::journal::{self, RunJournalContext};
use crate::error::{Code, Error, Result};
use crate::tools::tool::to_json;
use crate::tools::{Context, OwnerTool, written};
use crate::workspace::day::Day;
use crate::workspace::journal::daily_note::DailyNote;

#[derive(Serialize, clap::Args)]
pub struct RenderJournal {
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

impl OwnerTool for RenderJournal {
    const NAME: &str = "journal_render";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Fill the daily-note template with a day's activity";

    type Input = Self;
    type Output = String;

    /// Gives the note's text, its diff, or what became of it.
    fn run(context: &Context, input: Self) -> Result<String> {
        let config = context.host.config()?;
        let date = Day::parse(input.date.as_deref(), config.settings.journal.zone())?.date;
        let note =
            (input.write || input.dry_run).then(|| DailyNote::locate(&config.settings, date)).transpose()?;
        let whole_day =
            journal::Input { date: Some(date.to_string()), full: true, ..journal::Input::default() };
        let journal = to_json(&context.call::<RunJournalContext>(whole_day)?)?;
        let rendered = config.templates.render_data(&input.template, &journal)?;
        let Some(note) = note else { return Ok(rendered) };

        let now = config.settings.journal.zone().to_datetime(jiff::Timestamp::now());
        let ((), changes) = written::write(&note.vault, input.dry_run, &context.cancel, |_| {
            if !input.force
                && !input.dry_run
                && let Some(warning) = journal["warnings"][0].as_str()
                && note.would_lose_lines(&rendered)?
            {
                let message = format!("the note would lose lines while a source is failing ({warning})");
                return Err(Error::new(Code::CONFLICT, message).with_help("try again later, or pass --force"));
            }
            Ok(((), note.change(&rendered, now.time())?))
        })?;
        let verb = if changes.is_empty() { "unchanged" } else { "wrote" };
        Ok(if input.dry_run { changes.diff() } else { format!("{verb} {}\n", note.location().display()) })
    }
}
