//! Follows test code without running it, and notes each check that it makes.
//!
//! Variables, helpers, fixtures, loops and rows are worked out. Whatever the tests do not define stays a name,
//! and a call of it stays a term. Each file of this folder adds one job to [`Interpreter`].

mod assertions;
mod builtins;
mod calls;
mod control;
mod discovery;
mod expressions;
mod fixtures;
mod imports;
mod marks;
mod mocks;
mod running;
mod scopes;
mod state;

pub(super) use running::FoundTest;
pub(super) use state::Interpreter;
