pub mod cases;

mod sandbox;
pub use sandbox::{Ran, Sandbox};
