//! What the built-in proofs need beyond an ordinary rule.

mod probe;

pub use probe::HttpProbe;
