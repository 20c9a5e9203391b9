//! Things learnt, and spaced reviews of them.

mod backup;
mod database;
mod deck;
mod entry;
mod queries;
mod review;
mod rows;
mod schedule;
mod words;

pub use backup::{Backup, Imported};
pub use deck::{Deck, Draft, Edit, Reviewed, database_file};
pub use entry::{Content, EntryId, EntryStatus, LearningEntry};
pub use queries::{DeckStatus, EntryDetails, Selection};
pub use review::{Rating, Review, ReviewSummary};

use crate::error::Code;

const DUPLICATE_TOPIC: Code = Code("duplicate_topic");
pub const ENTRY_NOT_FOUND: Code = Code("entry_not_found");
const UNAVAILABLE: Code = Code("learning_service_unavailable");
