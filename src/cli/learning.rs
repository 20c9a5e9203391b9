//! `overseer learning review`, which holds a session at the terminal.

use serde_json::json;

use crate::cli::{Command, Format, Shell};
use crate::error::Result;
use crate::learning::{Deck, EntryId, LearningEntry, Rating};
use crate::tools::learning::{RecordReview, ReviewInput, with_deck};

#[derive(clap::Args)]
pub struct Review {
    /// Review only this entry, due or not
    entry_id: Option<EntryId>,
    /// Record this without asking: missed, hard, good or easy
    rating: Option<Rating>,
    /// Anything worth remembering about this review
    #[arg(long, short, requires = "rating")]
    notes: Option<String>,
    /// Stop after this many entries
    #[arg(long, conflicts_with = "entry_id")]
    limit: Option<usize>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t, requires = "rating")]
    format: Format,
}

impl Command for Review {
    const WORDS: &[&str] = &["learning", "review"];
    const ABOUT: &str = "Be quizzed on the entries that are due, or record one review";

    fn run(self, shell: &Shell) -> Result<u8> {
        if let (Some(entry_id), Some(rating)) = (self.entry_id, self.rating) {
            return shell
                .call::<RecordReview>(ReviewInput { entry_id, rating, notes: self.notes }, self.format);
        }
        with_deck(&shell.context, |deck| {
            let entries = match self.entry_id {
                Some(id) => vec![deck.active(id)?],
                None => deck.due(0, self.limit.unwrap_or(usize::MAX))?.entries,
            };
            hold_session(shell, deck, &entries).map(|()| 0)
        })
    }
}

enum Answer {
    Rated(Rating, Option<String>),
    Skip,
    Quit,
}

/// Each rating is stored as it is given, so stopping at any point loses nothing.
fn hold_session(shell: &Shell, deck: &Deck, entries: &[LearningEntry]) -> Result<()> {
    let mut reviewed = 0;
    for (entry, number) in entries.iter().zip(1..) {
        shell.show(
            "learning_session_question",
            &json!({"entry": entry, "number": number, "total": entries.len()}),
            Format::Human,
        )?;
        match ask(shell, entry)? {
            Answer::Quit => break,
            Answer::Skip => {}
            Answer::Rated(rating, notes) => {
                shell
                    .call::<RecordReview>(ReviewInput { entry_id: entry.id, rating, notes }, Format::Human)?;
                reviewed += 1;
            }
        }
    }
    shell.show(
        "learning_session_end",
        &json!({"reviewed": reviewed, "status": deck.status()?}),
        Format::Human,
    )
}

fn ask(shell: &Shell, entry: &LearningEntry) -> Result<Answer> {
    let Some(attempt) = shell.read_line()? else { return Ok(Answer::Quit) };
    if let Some(answer) = leaving(&attempt) {
        return Ok(answer);
    }
    let mut view = json!({"entry": entry, "again": false});
    loop {
        shell.show("learning_session_answer", &view, Format::Human)?;
        let Some(line) = shell.read_line()? else { return Ok(Answer::Quit) };
        let (word, notes) = line
            .split_once(' ')
            .map_or((line.as_str(), None), |(word, notes)| (word, Some(notes.to_owned())));
        match word.parse().ok().map(|rating| Answer::Rated(rating, notes)).or_else(|| leaving(&line)) {
            Some(answer) => return Ok(answer),
            None => view["again"] = true.into(),
        }
    }
}

fn leaving(line: &str) -> Option<Answer> {
    match line.to_lowercase().as_str() {
        "s" | "skip" => Some(Answer::Skip),
        "q" | "quit" => Some(Answer::Quit),
        _ => None,
    }
}
