//! What assistants need of overseer besides its server.

mod register;
mod stop_hook;

pub(super) use register::owner_tools;
pub use stop_hook::answer_hook;
