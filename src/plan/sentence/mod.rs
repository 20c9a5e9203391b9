//! What a task's own words ask for: the files that it is to write, and the checks that it names.

mod asking;
mod checks;
mod files;
mod names;
mod paths;
mod pieces;

pub use asking::only_asks_for_files;
pub use checks::{given_checks, is_only_command, lone_checks, named_checks};
pub use files::{
    adds, asks_for_an_edit, creates, creates_with, criterion_files, edits, instructs, is_authored_or_page,
    is_hedged, is_withdrawn, listed_path, named_files, only_removes, only_revises, speaks_of_tests,
    tells_of_removal, tells_of_sketch,
};
pub use names::{code_names, telling_words};
