#[macro_use]
pub mod registry;

pub mod cases;

pub mod expect;

mod mcp;
pub use mcp::Mcp;

mod rows;
pub use rows::{Row, project_path};

mod sandbox;
pub use sandbox::{Ran, Sandbox};

/// How many rounds a property test makes. `FUZZ=100` makes a hundred times as many.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("FUZZ").map_or(1, |factor| factor.parse().expect("FUZZ is a number"))
}

/// A generator for each round, seeded with the round's number.
pub fn seeds(usual: u64) -> impl Iterator<Item = fastrand::Rng> {
    (0..rounds(usual)).map(fastrand::Rng::with_seed)
}

/// A generated file of the project must hold this text. With `UPDATE` set it is rewritten.
#[track_caller]
pub fn expect_current(file: &str, wanted: &str, test: &str) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(project_path(file), wanted).unwrap();
    }
    let is_current = std::fs::read_to_string(project_path(file)).unwrap() == wanted;
    assert!(is_current, "{file} is stale; run `UPDATE=1 cargo test {test}`");
}

/// The same for a page whose start is written by a person.
#[track_caller]
pub fn expect_current_ending(file: &str, wanted: &str, test: &str) {
    let mark = format!("<!-- The rest is generated: UPDATE=1 cargo test {test} -->\n");
    let page = std::fs::read_to_string(project_path(file)).unwrap();
    expect_current(file, &[page.split_once(&mark).unwrap().0, &mark, wanted].concat(), test);
}
