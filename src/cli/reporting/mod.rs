//! Commands that report on rules and fleets, and help to install overseer in a shell or an editor.

mod fleet;
mod graph;
mod outputs;
mod schema;
mod shell_support;
mod watch;

pub(super) use outputs::Outputs;
pub(super) use watch::watch;

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![
        Declared::of::<fleet::CheckFleet>(),
        Declared::of::<fleet::Merge>(),
        Declared::of::<fleet::List>(),
        Declared::of::<graph::Graph>(),
        Declared::of::<schema::Schema>(),
        Declared::of::<shell_support::Completions>(),
        Declared::of::<shell_support::Man>(),
    ]
}
