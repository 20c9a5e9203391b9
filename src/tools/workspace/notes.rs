//! `run_note_search`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::tools::page::{Page, Window};
use crate::tools::words::Words;
use crate::tools::{Context, Effect, Tool, Toolset};
use crate::workspace::notes::{Hit, Search};

const USUAL_LIMIT: usize = 20;

#[derive(Serialize, Deserialize, JsonSchema, clap::Args)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// Words, "a phrase", -word, OR, /regex/, tag:NAME, path:TEXT, task-todo:TEXT, [property:value].
    #[command(flatten)]
    query: Words,
    /// How many to return.
    #[arg(long)]
    limit: Option<usize>,
    /// How many to skip.
    #[arg(long)]
    offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub struct Output {
    /// The folder that each `file` is relative to.
    vault: String,
    #[serde(flatten)]
    page: Page,
    /// Best first.
    results: Vec<Hit>,
    /// Notes and folders that could not be read, and so were not searched.
    warnings: Vec<String>,
}

pub struct NoteSearch;

impl Tool for NoteSearch {
    const NAME: &str = "run_note_search";
    const COMMAND: &[&str] = &["note", "search"];
    const TOOLSET: Toolset = Toolset::Workspace;
    const EFFECT: Effect = Effect::Reads;
    const DESCRIPTION: &str =
        "Search the user's Obsidian vault. Gives the best notes first, each with its matching lines.";
    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let window = Window::new(input.offset, input.limit, USUAL_LIMIT);
        let search =
            Search::run(&context.host.config()?.settings, &String::from(input.query), &context.cancel)?;
        let mut results = search.hits(window.offset, window.limit);
        Ok(Output {
            vault: search.vault().root().display().to_string(),
            page: window.fit(&mut results, search.total()),
            results,
            warnings: super::abridged(search.warnings),
        })
    }
}
