//! What assistants need of overseer besides its server.

mod agents_section;
pub mod hooks;
#[cfg(feature = "workspace")]
mod live_check;
mod register;
mod setup;

pub(super) use agents_section::refresh_agents_section;
#[cfg(feature = "workspace")]
pub(super) use live_check::check_assistants;
pub use setup::Setup;

use super::CommandLine;

pub(super) fn owner_tools() -> Vec<CommandLine> {
    [vec![CommandLine::of::<Setup>()], register::owner_tools()].concat()
}
