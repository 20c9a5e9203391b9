//! `overseer graph`.

use crate::cli::{Command, Shell};
use crate::error::Result;
use crate::report::{self, Drawing};
use crate::tools::quality::chosen_rules;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
    Json,
}

#[derive(clap::Args)]
pub struct Graph {
    /// The repository; otherwise the one around the current folder
    path: Option<String>,
    /// Start from these rules, not those that `check` runs: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out facts
    #[arg(long)]
    no_facts: bool,
    /// The language of the drawing
    #[arg(long, value_enum, default_value = "mermaid")]
    format: Format,
}

impl Command for Graph {
    const WORDS: &[&str] = &["graph"];
    const ABOUT: &str = "Draw the rules and what they depend on, as Mermaid or DOT";

    fn run(self, shell: &Shell) -> Result<u8> {
        let graph = shell.host().graph(&shell.host().repo(self.path.as_deref())?)?;
        let drawing = Drawing::of(&graph, &chosen_rules(&graph, &self.only)?, !self.no_facts);
        let render = |template| graph.config.templates.render_data(template, &drawing).map(report::text);
        shell.stream(match self.format {
            Format::Mermaid => render("report/graph.mmd")?,
            Format::Dot => render("report/graph.dot")?,
            Format::Json => report::json(&drawing),
        })?;
        Ok(0)
    }
}
