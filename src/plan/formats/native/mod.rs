//! PHASES.md and its phase files.

pub(crate) mod locate;
pub(crate) mod markdown;
pub(crate) mod read;
