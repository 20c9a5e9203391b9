//! Moves entries in and out, and back from the archive.

use std::path::PathBuf;

use serde::Serialize;

use super::with_deck;
use crate::error::Result;
use crate::learning::{Backup, EntryId, Imported, LearningEntry};
use crate::tools::{Context, OwnerTool};

#[derive(Serialize, clap::Args)]
pub struct Restore {
    /// The entry's id
    entry_id: EntryId,
}

impl OwnerTool for Restore {
    const NAME: &str = "learning_restore";
    const COMMAND: &[&str] = &["learning", "restore"];
    const DESCRIPTION: &str = "Make an archived entry active again";

    type Input = Self;
    type Output = LearningEntry;

    fn run(context: &Context, input: Self) -> Result<LearningEntry> {
        with_deck(context, |deck| deck.restore(input.entry_id))
    }
}

#[derive(Serialize, clap::Args)]
pub struct Export {}

impl OwnerTool for Export {
    const NAME: &str = "learning_export";
    const COMMAND: &[&str] = &["learning", "export"];
    const DESCRIPTION: &str = "Print every entry and review as JSON";
    const VIEW: Option<&str> = None;

    type Input = Self;
    type Output = Backup;

    fn run(context: &Context, _: Self) -> Result<Backup> {
        with_deck(context, |deck| deck.export())
    }
}

#[derive(Serialize, clap::Args)]
pub struct Import {
    /// An export, or a YAML or JSON file with a list of `entries`; `-` for standard input
    file: PathBuf,
    /// Say what would be added, and add nothing
    #[arg(long)]
    dry_run: bool,
}

impl OwnerTool for Import {
    const NAME: &str = "learning_import";
    const COMMAND: &[&str] = &["learning", "import"];
    const DESCRIPTION: &str = "Add the entries of a file, with their reviews";

    type Input = Self;
    type Output = Imported;

    fn run(context: &Context, input: Self) -> Result<Imported> {
        with_deck(context, |deck| deck.import(&input.file, input.dry_run))
    }
}
