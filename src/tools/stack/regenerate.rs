//! `regenerate`.

use serde::Serialize;

use crate::error::Result;
use crate::repo::RepoPath;
use crate::scaffold::{self, Placement, Regenerated};
use crate::text::Resolution;
use crate::tools::written::Written;
use crate::tools::{Context, OwnerTool};

pub struct Regenerate;

#[derive(Serialize, clap::Args)]
pub struct Input {
    repo_root: Option<String>,
    /// Only this file, by its path from the repository's root; may be repeated
    #[arg(long = "file", value_name = "FILE")]
    files: Vec<String>,
    /// Where an edit and the template conflict: keep the edit, take the template, or mark both in the file
    #[arg(long, value_enum, value_name = "HOW")]
    resolve: Option<Resolution>,
    /// Show the diff and write nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(Serialize)]
pub struct Output {
    files: Vec<Regenerated>,
    #[serde(flatten)]
    written: Written,
}

impl OwnerTool for Regenerate {
    const NAME: &str = "regenerate";
    const COMMAND: &[&str] = &["regenerate"];
    const DESCRIPTION: &str =
        "Merge templates' changes into generated files, and settle conflicts with edits";

    type Input = Input;
    type Output = Output;

    fn run(context: &Context, input: Input) -> Result<Output> {
        let only = input.files.iter().map(|file| RepoPath::new(file)).collect::<Result<Vec<_>>>()?;
        let (files, written) = super::write(context, input.repo_root.as_deref(), input.dry_run, |run| {
            scaffold::regenerate(run, &only, input.resolve)
        })?;
        Ok(Output { files, written })
    }

    fn exit_code(output: &Output) -> u8 {
        output.files.iter().any(|file| file.placed.status == Placement::Conflict).into()
    }
}
