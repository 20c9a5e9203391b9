//! Tools for those who write rules.

mod eval;
mod examples;
pub mod graph;
mod list;
mod test;

use super::CommandLine;

pub fn owner_tools() -> Vec<CommandLine> {
    vec![
        CommandLine::of::<list::ListRules>(),
        CommandLine::of::<test::TestRules>(),
        CommandLine::of::<eval::Eval>(),
        CommandLine::of::<graph::DrawGraph>(),
    ]
}
