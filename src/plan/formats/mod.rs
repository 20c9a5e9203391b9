//! The formats in which plans are written.

mod catalog;
mod foreign;
pub(super) mod native;
mod places;
mod text_file;

pub use catalog::PlanCatalog;
pub use places::{PlanPlace, may_belong_to_one};
