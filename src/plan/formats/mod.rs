//! The formats in which plans are written.

pub(crate) mod native;
pub(crate) mod source;
