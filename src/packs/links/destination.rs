//! Where a link ends.

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    Found,
    NoFile,
    NoAnchor,
    /// Only a build of the site can tell.
    Undecided,
}
