//! What a reviewer is shown of a change before its findings.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::Verification;
use crate::gate::{Flag, ItemState, TickedItem, TracedRequirement, Weakening};
use crate::replay::TestSummary;
use crate::rules::spec::Outcome;
use crate::text::{counted, one_line, printable};

/// What the Markdown and HTML templates get as `review`.
#[derive(Serialize)]
pub struct Review<'a> {
    base: Option<&'a str>,
    changed_files: usize,
    is_approved: bool,
    /// The tests' results in a few words.
    test_run: String,
    items: &'a [TickedItem],
    requirements: &'a [TracedRequirement],
    tests: &'a TestSummary,
    weakenings: &'a [Weakening],
    flags: &'a [Flag],
}

impl<'a> Review<'a> {
    pub fn of(verification: &'a Verification) -> Self {
        Self {
            base: verification.base.as_deref().map(|commit| &commit[..commit.floor_char_boundary(12)]),
            changed_files: verification.changed_files,
            is_approved: verification.is_approved,
            test_run: test_run(verification),
            items: &verification.items,
            requirements: &verification.requirements,
            tests: &verification.tests,
            weakenings: &verification.weakenings,
            flags: &verification.flags,
        }
    }

    /// For the terminal, where weakenings are among the findings.
    pub fn write_lines(&self, colour: bool, out: &mut dyn Write) -> io::Result<()> {
        let paint = |style: Style| if colour { style } else { Style::new() };
        let (bold, alert) = (paint(Style::new().bold()), paint(AnsiColor::Yellow.on_default().bold()));
        let files = match self.changed_files {
            0 => "none".to_owned(),
            count => counted(count, "file"),
        };
        let since = self.base.map(|base| format!(" since {base}")).unwrap_or_default();
        writeln!(out, "{bold}Changed:{bold:#} {files}{since}")?;
        let TestSummary { added, removed, changed, .. } = self.tests;
        let edits = nonzero([
            (added.len() as u64, "added"),
            (changed.len() as u64, "changed"),
            (removed.len() as u64, "removed"),
        ]);
        writeln!(
            out,
            "{bold}Tests:{bold:#}   {}{}{edits}",
            self.test_run,
            if edits.is_empty() { "" } else { "; " }
        )?;
        if !self.items.is_empty() {
            let count = |state| self.items.iter().filter(|item| item.state == state).count() as u64;
            let states = [
                (ItemState::Verified, "verified"),
                (ItemState::Attested, "only attested"),
                (ItemState::Waived, "waived"),
                (ItemState::Unmet, "unmet"),
                (ItemState::NotRun, "not run"),
            ];
            writeln!(
                out,
                "{bold}Ticked:{bold:#}  {}",
                nonzero(states.map(|(state, word)| (count(state), word)))
            )?;
        }
        for flag in self.flags {
            writeln!(out, "{alert}Flagged:{alert:#} {}", printable(&one_line(&flag.reason)))?;
        }
        Ok(())
    }
}

fn test_run(Verification { report, tests, .. }: &Verification) -> String {
    let counts = nonzero([(tests.passed, "passed"), (tests.failed, "failed"), (tests.skipped, "skipped")]);
    match report.rules.iter().find(|verdict| *verdict.id == *"tests/pass") {
        None => "none found".to_owned(),
        Some(verdict) if counts.is_empty() => {
            if verdict.outcome == Outcome::Fail { "none passed" } else { "not run" }.to_owned()
        }
        Some(verdict) if verdict.is_incomplete() => format!("{counts}, and some not run"),
        Some(_) => counts,
    }
}

fn nonzero<const N: usize>(counts: [(u64, &str); N]) -> String {
    let parts =
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
    parts.collect::<Vec<_>>().join(", ")
}
