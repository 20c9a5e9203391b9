//! The project that Docker Compose would see with no variable set, and what rules ask about it.

mod container;
mod conventions;
mod facts;
mod faults;
mod interpolation;
mod listing;
mod load;
mod merge;
mod node;
mod ports;
mod project;
mod source;
mod spelling;

pub(super) use facts::parsed;
pub use facts::{COMPOSE_FILE, FACTS};
pub(super) use node::Place;
pub(super) use project::{Project, Section};
