//! Commands for plans that are not plain twins of a tool.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}
