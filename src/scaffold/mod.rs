//! Turns templates and fixes into a `ChangeSet`, which callers preview or apply.

mod edit;
mod fix;
mod fixable;
mod generate;
mod generators;
mod regenerate;

pub use fix::{Fixed, Fixes, Unfixed, fixes};
pub use fixable::confirm_fixable;
pub use generate::{Placed, Placement, Scaffold, shorten_diff};
pub use generators::{STUB_TEMPLATE, generate};
pub use regenerate::{Regenerated, regenerate};
