//! Test code of ten languages as one small tree, so that all that follows is written once.
//!
//! `lowering` knows the node kinds that grammars share, and asks each language's file about the rest.

mod elixir;
mod go;
mod javascript;
mod jvm_like;
mod literals;
mod lowering;
mod python;
mod ruby;
mod rust;
mod tree;

pub use literals::Literal;
pub use lowering::literal_of;
pub(super) use lowering::lower_file;
pub(super) use rust::inline_test_ranges;
pub(super) use tree::{Class, Form, Function, Handler, Jump, Node, Span, Word};
