//! The time, as records keep it.

use jiff::Timestamp;

/// To the second, which is all that a record needs.
pub fn now() -> Timestamp {
    let now = Timestamp::now();
    Timestamp::from_second(now.as_second()).unwrap_or(now)
}
