//! Managed repositories, note search and plugins.

mod protocol;
mod queries;
