//! Which environment variables the code and Compose read, where, with what fallback, and whether they are required.

mod examine;
mod facts;
mod flow;
mod map;
mod names;
mod reading;
mod scan;
mod secrecy;
mod syntax;
mod table;
mod uses;

pub use facts::{DOUBTS, Doubt, FACTS, VARIABLE_MAP};
pub use map::Variable;
