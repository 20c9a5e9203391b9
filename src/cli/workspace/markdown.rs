//! `overseer context` and `overseer journal render`, which print Markdown.

use crate::cli::{Command, Format, Shell};
use crate::error::Result;
use crate::text;
use crate::tools::OwnerTool;
use crate::tools::workspace::briefing::Brief;
use crate::tools::workspace::daily_note;

#[derive(clap::Args)]
pub struct Context {
    #[command(flatten)]
    input: Brief,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Command for Context {
    const WORDS: &[&str] = &["context"];
    const ABOUT: &str = Brief::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let briefing = shell.context.call_as_owner::<Brief>(self.input)?;
        match self.format {
            Format::Json => shell.print_json(&briefing)?,
            // The user's template, not the repository's: this one sees private settings.
            Format::Human => {
                let page = shell.host().config()?.templates.render_data("context.md", &briefing)?;
                shell.print(&text::printable(&page))?;
            }
        }
        Ok(0)
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct RenderJournal {
    #[command(flatten)]
    input: daily_note::RenderJournal,
}

impl Command for RenderJournal {
    const WORDS: &[&str] = &["journal", "render"];
    const ABOUT: &str = daily_note::RenderJournal::DESCRIPTION;

    fn run(self, shell: &Shell) -> Result<u8> {
        let text = shell.context.call_as_owner::<daily_note::RenderJournal>(self.input)?;
        shell.print(&text::printable(&text)).map(|()| 0)
    }
}
