//! Commands for learning and plugins that are not plain twins of a tool.

mod learning;
mod plugins;

pub use plugins::run_plugin;

use super::Declared;

pub fn commands() -> Vec<Declared> {
    vec![
        Declared::of::<learning::Review>(),
        Declared::of::<learning::Restore>(),
        Declared::of::<learning::Export>(),
        Declared::of::<learning::Import>(),
        Declared::of::<plugins::List>(),
    ]
}
