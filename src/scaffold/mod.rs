//! Turns templates and fixes into a `ChangeSet`, which callers preview or apply.

mod edit;
mod fix;
mod fixable;
mod generate;

pub use fix::{Fixed, Fixes, Unfixed, fixes};
pub use fixable::confirm_fixable;
pub use generate::{Placement, Scaffold, generate};
