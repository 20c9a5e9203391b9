pub mod cases;

mod mcp;
pub use mcp::Mcp;

mod sandbox;
pub use sandbox::{Ran, Sandbox};
