//! How each item of a gate stands, and what the whole gate amounts to.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::files::Fault;
use super::gate::{Gate, Item, Missing};
use super::ledger::{Met, PinnedRule};
use crate::{engine, text};

/// Texts in a reply are cut to this many characters.
const LONGEST_TEXT: usize = 300;
/// A reason may hold the output of a command.
const LONGEST_REASON: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Verified,
    Attested,
    Waived,
    Unmet,
    /// It needs a command, which was not permitted.
    NotRun,
}

impl State {
    pub fn met(self) -> Option<Met> {
        match self {
            Self::Verified => Some(Met::Verified),
            Self::Attested => Some(Met::Attested),
            Self::Waived => Some(Met::Waived),
            Self::Unmet | Self::NotRun => None,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Verdict {
    pub state: State,
    /// The rules that it is bound to and that apply.
    pub rules: Vec<PinnedRule>,
    /// What each of those gave.
    pub checks: Vec<engine::Verdict>,
    pub shortfall: Option<Shortfall>,
}

impl Verdict {
    /// What its rules counted.
    pub fn measures(&self) -> Map<String, Value> {
        let measures = self.checks.iter().flat_map(|check| &check.measures);
        measures.map(|(name, number)| (name.clone(), number.clone().into())).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Shortfall {
    pub cause: Cause,
    pub reason: String,
    pub help: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cause {
    File(Fault),
    /// A rule failed or proved nothing.
    Rule(String),
    /// A pinned rule's `when` is no longer true.
    Lapsed,
    /// A rule is unknown or could not be evaluated.
    Error(String),
    Command,
    Box,
}

impl Shortfall {
    pub fn new(cause: Cause, reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self { cause, reason: reason.into(), help: help.into() }
    }

    pub fn of_file(fault: Fault) -> Self {
        let (reason, help) = match &fault {
            Fault::Refused(reason) => {
                (reason.clone(), "name a readable path inside the repository".to_owned())
            }
            Fault::Absent(path) => (
                format!("{path} does not exist"),
                "write it, or have run_phase (`overseer run`) start it".to_owned(),
            ),
            Fault::NoMatch => ("no file matches it".to_owned(), "write one".to_owned()),
            Fault::Ignored => (
                "git ignores it, so a fresh clone would lack it".to_owned(),
                "track it, or bind the item to a rule that builds it".to_owned(),
            ),
            Fault::Empty(path) => (format!("{path} is empty"), "write it".to_owned()),
            Fault::Hollow(path) => (format!("{path} is empty but for comments"), "write it".to_owned()),
            Fault::Placeholder { path, line, asks } => (
                format!("{path}:{line} still holds a placeholder"),
                format!("do this, then delete the marker: {asks}"),
            ),
        };
        Self { cause: Cause::File(fault), reason, help }
    }
}

pub struct Judged {
    pub gate: Gate,
    /// One for each of the gate's items.
    pub verdicts: Vec<Verdict>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Progress {
    pub met: usize,
    pub total: usize,
    pub verified: usize,
    pub attested: usize,
    pub waived: usize,
    pub not_run: usize,
}

impl Judged {
    pub fn items(&self) -> impl Iterator<Item = (&Item, &Verdict)> {
        self.gate.items.iter().zip(&self.verdicts)
    }

    pub fn holds(&self) -> bool {
        self.gate.obstacles.is_empty() && self.verdicts.iter().all(|verdict| verdict.shortfall.is_none())
    }

    /// The obstacles, then each item in one of these states.
    pub fn missing(&self, states: &[State]) -> Vec<Missing> {
        let items = self.items().filter(|(_, verdict)| states.contains(&verdict.state)).filter_map(
            |(item, verdict)| {
                let shortfall = verdict.shortfall.as_ref()?;
                Some(Missing::new(
                    brief(&item.text),
                    text::shorten(&shortfall.reason, LONGEST_REASON),
                    brief(&shortfall.help),
                ))
            },
        );
        self.gate.obstacles.iter().cloned().chain(items).collect()
    }

    pub fn progress(&self) -> Progress {
        let count = |state: State| self.verdicts.iter().filter(|verdict| verdict.state == state).count();
        let [verified, attested, waived, not_run] =
            [State::Verified, State::Attested, State::Waived, State::NotRun].map(count);
        Progress {
            met: verified + attested + waived,
            total: self.verdicts.len(),
            verified,
            attested,
            waived,
            not_run,
        }
    }
}

pub fn brief(text: &str) -> String {
    text::shorten(text, LONGEST_TEXT).into_owned()
}
