//! Turns templates and fixes into a `ChangeSet`, which callers preview or apply.

mod edit;
mod fix;
mod generate;

pub use fix::{Fixed, Fixes, Unfixed, fixes};
pub use generate::{Placement, Scaffold, generate};
