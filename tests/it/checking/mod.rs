//! Configuration, rules and `overseer check`.

mod ast_grep;
mod changed;
mod embedded;
mod expressions;
mod patterns;
mod recipes;
mod server;
mod text;
mod walk;

/// Some of the pieces, drawn at random and joined.
fn jumble(rng: &mut fastrand::Rng, pieces: &[&str], count: std::ops::Range<usize>) -> String {
    (0..rng.usize(count)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}
