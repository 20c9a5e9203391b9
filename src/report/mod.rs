//! Draws a `Report` in each output format, and fleets and rule graphs likewise.

mod checked;
pub mod fleet;
mod github;
mod gitlab;
mod graph;
mod human;
mod junit;
mod page;
mod review;
mod sarif;
mod verification;

use std::io::{self, Write};
use std::sync::Arc;

pub use checked::Checked;
pub use graph::Drawing;
pub use verification::Verification;

use crate::config::Config;
use crate::document::Tree;
use crate::error::Result;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
    Sarif,
    Github,
    Gitlab,
    Junit,
    Markdown,
    Html,
}

/// Output that is ready to be written, after which only the writing can fail.
pub type Prepared<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub fn text<'a>(text: String) -> Prepared<'a> {
    Box::new(move |out| out.write_all(text.as_bytes()))
}

pub fn json<'a>(data: &'a impl serde::Serialize) -> Prepared<'a> {
    Box::new(move |out| {
        serde_json::to_writer_pretty(&mut *out, data)?;
        writeln!(out)
    })
}

/// What only the formats that are templates need.
pub struct Setting {
    pub config: Arc<Config>,
    /// The summary of the repository's plan, or null.
    pub plan: Tree,
}

impl Format {
    /// `setting` is called only for a format that is a template.
    pub fn prepare<'a>(
        self,
        checked: &'a Checked<'a>,
        colour: bool,
        setting: impl FnOnce() -> Result<Setting>,
    ) -> Result<Prepared<'a>> {
        Ok(match self {
            Self::Human => Box::new(move |out| human::write(checked, colour, out)),
            Self::Json => checked.verification.map_or_else(|| json(checked.report), json),
            Self::Sarif => Box::new(|out| sarif::write(checked, out)),
            Self::Github => Box::new(|out| github::write(checked, out)),
            Self::Gitlab => Box::new(|out| gitlab::write(checked, out)),
            Self::Junit => Box::new(|out| junit::write(checked, out)),
            Self::Markdown => text(page::markdown(checked, &setting()?)?),
            Self::Html => text(page::html(checked, &setting()?)?),
        })
    }
}
