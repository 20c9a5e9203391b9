//! Commands that report on rules and fleets, and help to install overseer in a shell.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}
