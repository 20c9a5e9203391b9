//! Plans: a model of what they say, and the formats in which they are found, read and edited.

mod address;
pub mod deliverable;
mod edit;
mod format;
mod formats;
mod item;
mod model;
mod proof;
mod sentence;
pub mod wording;

pub use address::{FormatName, PhaseId, PlanKey};
pub use edit::{BoxMark, ItemCounts, Line, Note, PhaseDraft, PlanEdit, ShownReceipt};
pub use format::{OpenPlan, PlanSearch};
pub use formats::native::{Created, create, phase_file};
pub use formats::{PlanCatalog, PlanPlace, may_belong_to_one};
pub use item::{Checkbox, ItemId, ItemName, List, NewItem, PlanItem, Wording, pair};
pub use model::{About, Boxes, Checklist, FileProblem, Phase, PhaseState, Plan, Specified};
pub use proof::{NamedRule, Proof, ProofFields};
pub use sentence::{
    adds, asks_for_an_edit, code_names, creates, creates_with, edits, instructs, is_authored_or_page,
    is_hedged, is_withdrawn, listed_path, named_files, only_asks_for_files, only_removes, only_revises,
    speaks_of_tests, telling_words, tells_of_sketch,
};

use crate::error::Code;

pub const INVALID_PLAN: Code = Code("invalid_plan");
