//! What a task's own words ask for: the files that it is to write, and the checks that it names.

mod files;
mod paths;
mod pieces;

pub use files::named_files;
