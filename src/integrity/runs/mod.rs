//! How the tests are run: scripts, runners' settings and CI steps, compared with the base's.

mod table;

pub use table::{HARNESS, Harness};
