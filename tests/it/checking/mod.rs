//! Configuration, rules and `overseer check`.

mod embedded;
mod patterns;
mod server;
mod text;
mod walk;

crate::cases!("checking": adoption, checks, commands, layers, mistakes, repositories);

/// Some of the pieces, drawn at random and joined.
fn jumble(rng: &mut fastrand::Rng, pieces: &[&str], count: std::ops::Range<usize>) -> String {
    (0..rng.usize(count)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

/// `FUZZ=100` runs a hundred times as many seeds.
fn seeds(usual: u64) -> impl Iterator<Item = fastrand::Rng> {
    let factor = std::env::var("FUZZ").map_or(1, |factor| factor.parse().unwrap());
    (0..usual * factor).map(fastrand::Rng::with_seed)
}
