//! Coding assistants: their settings files, and the hooks through which they call overseer.

mod client;
mod entries;
mod file;
mod hook_entry;
pub mod hooks;
mod install;
mod instructions;
mod launch;
mod record;
mod rewrite;
mod server_entry;
mod settings;
mod undo;

pub use client::{Client, SettingsScope};
pub use hook_entry::{HookEntry, InstalledHooks};
pub use install::{Action, FileOutcome, Installation};
pub use instructions::{AGENTS_FILE, Instructions};
pub use launch::{Launch, needed_variables};
pub use record::Record;
pub use server_entry::ServerEntry;
