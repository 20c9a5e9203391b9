//! An untrusted repository runs nothing, reads no ignored file and writes nothing outside itself.

mod canaries;
mod ignoring;
mod snapshots;
mod staging;

use fastrand::Rng;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
