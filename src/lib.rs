//! overseer makes "done" a checked fact. A module uses only those listed before it.

pub mod error;
pub mod paths;
pub mod process;
pub mod text;

pub mod document;
pub mod repo;
