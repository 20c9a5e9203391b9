//! Proofs: the sentences that bind to them, what a client may have run, and whole services built under them.

mod round_trip;
mod sentences;
mod served;
mod services;
