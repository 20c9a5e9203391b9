//! What a plan says, in any format. Where it says so is the format's business.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::address::{FormatName, PhaseId, PlanKey};
use super::item::{ItemId, ItemName, PlanItem};
use crate::error::{Code, Error, Result};
use crate::repo::RepoPath;
use crate::text;

pub const MAX_PHASES: usize = 5_000;
const WRONG_PHASE: Code = Code("wrong_phase");

#[derive(Debug, Clone)]
pub struct Plan {
    pub key: PlanKey,
    pub format: FormatName,
    /// Its main file.
    pub path: RepoPath,
    pub phases: Vec<Phase>,
    /// What was unclear in the file, and how it was read.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Phase {
    pub id: PhaseId,
    /// The number that the plan shows, such as `02.1` or `G1`, where that is not a whole number which is its id.
    pub label: Option<String>,
    pub name: String,
    /// Of the phases that are not locked, exactly one is current, whatever the file says.
    pub state: PhaseState,
    pub description: String,
    pub dependencies: Vec<PhaseId>,
    /// It has a place to which its state can be written.
    pub is_editable: bool,
    /// It is written as overseer would write it, so `check` holds it to what it says.
    pub is_adopted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PhaseState {
    Pending,
    #[serde(rename = "in_progress")]
    Current,
    Locked,
}

/// All that a plan's files say of one phase's work.
#[derive(Debug, Clone)]
pub struct Checklist {
    /// The file that new items go to.
    pub file: RepoPath,
    pub problem: Option<FileProblem>,
    /// In the order of their first mention.
    pub items: Vec<PlanItem>,
    /// Those that may be ticked, but hold nothing up.
    pub optional: Vec<PlanItem>,
    /// Those whose completion the plan's tool has recorded, whatever their boxes show.
    pub reported_done: Vec<ItemId>,
    /// The files that were generated for the phase.
    pub artifacts: Vec<String>,
    /// The files say that the phase has a receipt.
    pub shows_receipt: bool,
}

impl Checklist {
    /// With nothing in it.
    pub fn of(file: RepoPath) -> Self {
        let (items, optional) = Default::default();
        Self {
            file,
            problem: None,
            items,
            optional,
            reported_done: Vec::new(),
            artifacts: Vec::new(),
            shows_receipt: false,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Boxes {
    pub ticked: usize,
    pub total: usize,
}

/// From whether each is ticked.
impl FromIterator<bool> for Boxes {
    fn from_iter<I: IntoIterator<Item = bool>>(boxes: I) -> Self {
        boxes.into_iter().fold(Self::default(), |Self { ticked, total }, is_ticked| Self {
            ticked: ticked + usize::from(is_ticked),
            total: total + 1,
        })
    }
}

/// A requirement or scenario of a plan's specification.
#[derive(Debug, Clone)]
pub struct Specified {
    pub id: String,
    pub text: String,
    pub file: RepoPath,
    pub line: usize,
    /// The items that say they serve it.
    pub tasks: Vec<(PhaseId, ItemName)>,
}

/// Why a checklist may lack items.
#[derive(Debug, Clone)]
pub enum FileProblem {
    Missing,
    Unreadable(Error),
}

/// What the project was called, and said to be, when it was planned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
}

impl PhaseState {
    pub const ALL: [Self; 3] = [Self::Pending, Self::Current, Self::Locked];

    /// The word in a plan's file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Current => "current",
            Self::Locked => "locked",
        }
    }
}

impl Phase {
    /// The number that the plan shows.
    pub fn shown(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.id.to_string())
    }

    pub fn is_locked(&self) -> bool {
        self.state == PhaseState::Locked
    }
}

impl Plan {
    pub(super) fn too_many_phases(path: &RepoPath) -> Error {
        Error::new(Code::LIMIT_EXCEEDED, format!("{path} has more than the limit of {MAX_PHASES} phases"))
            .with_help("merge some, or move them elsewhere")
    }

    pub fn current(&self) -> Option<&Phase> {
        self.phases.iter().find(|phase| phase.state == PhaseState::Current)
    }

    /// The phase that a caller means: the one that shows this number, or else the one that has it for its id.
    pub fn resolve(&self, named: PhaseId) -> PhaseId {
        let shown =
            |phase: &Phase| phase.label.as_ref().and_then(|label| label.parse().ok()).unwrap_or(phase.id);
        let exact = self.get(named).filter(|phase| shown(phase) == named);
        let found = exact.or_else(|| self.phases.iter().find(|phase| shown(phase).reads_like(named)));
        found.map_or(named, |phase| phase.id)
    }

    /// What to compare with a phase number in the configuration. A lettered phase goes by its place.
    pub fn ordinal(&self, id: PhaseId) -> u32 {
        let is_lettered = id.label().is_some_and(|label| !label.starts_with(|c: char| c.is_ascii_digit()));
        match self.find(id) {
            Some(at) if is_lettered => at as u32 + 1,
            _ => id.number(),
        }
    }

    pub fn get(&self, id: PhaseId) -> Option<&Phase> {
        Some(&self.phases[self.find(id)?])
    }

    pub fn phase(&self, id: PhaseId) -> Result<&Phase> {
        Ok(&self.phases[self.position(id)?])
    }

    pub fn position(&self, id: PhaseId) -> Result<usize> {
        self.find(id).ok_or_else(|| {
            let ids: Vec<String> = self.phases.iter().map(Phase::shown).collect();
            let code = if id.is_numeral() { Code::NOT_FOUND } else { Code::INVALID_INPUT };
            Error::new(code, format!("{} has no phase {id}", self.path))
                .with_help(format!("its phases are {}", text::shorten(&ids.join(", "), 200)))
        })
    }

    /// Ids mostly rise, so a search by halves comes first.
    fn find(&self, id: PhaseId) -> Option<usize> {
        let in_order = self.phases.binary_search_by_key(&id, |phase| phase.id).ok();
        in_order.or_else(|| self.phases.iter().position(|phase| phase.id == id))
    }

    /// The current phase, which must be the expected one.
    pub fn expect_current(&self, expected: Option<PhaseId>) -> Result<&Phase> {
        let expected = expected.map(|id| self.phase(id)).transpose()?;
        let error = match (self.current(), expected) {
            (Some(current), Some(expected)) if current.id != expected.id => {
                let message = format!(
                    "phase {} is {}; phase {} is current",
                    expected.shown(),
                    expected.state.word(),
                    current.shown()
                );
                Error::new(WRONG_PHASE, message).with_help(format!("work on phase {}", current.shown()))
            }
            (Some(current), _) => return Ok(current),
            (None, _) => Error::new(WRONG_PHASE, "every phase is locked")
                .with_help("add or reopen one with update_phases"),
        };
        Err(error.with_detail("current_phase", self.current().map(|phase| phase.id)))
    }

    pub fn is_editable(&self) -> bool {
        self.phases.iter().all(|phase| phase.is_editable)
    }
}
