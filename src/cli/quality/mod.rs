//! Commands that run, test and edit rules.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}
