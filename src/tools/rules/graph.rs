//! `graph`.

use serde::Serialize;

use crate::error::Result;
use crate::report::Drawing;
use crate::tools::quality::chosen_rules;
use crate::tools::{Context, OwnerTool};

pub struct DrawGraph;

#[derive(Clone, Copy, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Language {
    Mermaid,
    Dot,
    Json,
}

#[derive(Serialize, clap::Args)]
pub struct Input {
    /// The repository; otherwise the one around the current folder
    #[arg(value_name = "PATH")]
    repo_root: Option<String>,
    /// Start from these rules, not those that `check` runs: ids, globs of ids, or packs
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out facts
    #[arg(long)]
    no_facts: bool,
    /// The language of the drawing
    #[arg(long, value_enum, default_value = "mermaid")]
    format: Language,
}

impl OwnerTool for DrawGraph {
    const NAME: &str = "graph";
    const COMMAND: &[&str] = &[];
    const DESCRIPTION: &str = "Draw the rules and what they depend on, as Mermaid or DOT";

    type Input = Input;
    type Output = String;

    fn run(context: &Context, input: Input) -> Result<String> {
        let graph = context.host.graph(&context.host.repo_and_folder(input.repo_root.as_deref())?.0)?;
        let drawing = Drawing::of(&graph, &chosen_rules(&graph, &input.only)?, !input.no_facts);
        let render = |template| context.host.config()?.templates.render_data(template, &drawing);
        match input.format {
            Language::Mermaid => render("report/graph.mmd"),
            Language::Dot => render("report/graph.dot"),
            Language::Json => Ok(format!("{:#}\n", serde_json::json!(drawing))),
        }
    }
}
