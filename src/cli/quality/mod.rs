//! `overseer check`, once or on every change.

mod check;
mod watch;

pub use check::CheckCommand;
