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
