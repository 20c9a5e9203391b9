//! Managed repositories, note search and plugins.

mod protocol;
mod queries;

crate::cases!("local": notes, plugins, repos);
