//! Commands that describe overseer itself, to a shell or an editor.

mod schema;
mod shell_support;

pub use schema::Schema;
pub use shell_support::{Completions, Man};
