//! Tools with which the owner sets up a layer, and grants trust.

mod eject;
mod import;
mod init;
mod layer_file;
mod trust;

use super::CommandLine;

pub fn owner_tools() -> Vec<CommandLine> {
    vec![
        CommandLine::of::<init::Init>(),
        CommandLine::of::<trust::Trust>(),
        CommandLine::of::<import::ImportRules>(),
        CommandLine::of::<eject::Eject>(),
    ]
}
