//! Commands for services and the journal that are not plain twins of a tool.

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![]
}
