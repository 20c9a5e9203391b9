//! What a source file defines, and which of that is only a stub.
//!
//! One walk of the syntax tree goes by node kinds and names, so reading a file costs little more than parsing it.

mod emptying;
mod grammar;
mod hollowing;
mod outline;
mod stubs;

pub use emptying::{Replacement, replaced};
pub use hollowing::{FileFunctions, FunctionSite, HOLLOWING, only_go_tests};
pub use outline::{Outline, Substance, Symbol, SymbolKind};
pub use stubs::{STUB_TABLE, Stub, StubTable};

use crate::stack::AnyFact;

pub static FACTS: &[&dyn AnyFact] = &[&HOLLOWING, &STUB_TABLE];
