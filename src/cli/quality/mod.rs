//! `overseer check`, once or on every change, and `overseer verify`.

mod check;
mod verify;
mod watch;

pub use check::CheckCommand;
pub use verify::VerifyCommand;
