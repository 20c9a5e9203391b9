//! Source code as syntax trees, and ast-grep's patterns over them.
//!
//! Parsing costs far more than anything else here, so ask [`CodePattern::may_match`] before [`SourceFile::parse`],
//! and give [`SourceFile::find_each`] all patterns at once.

mod adjacency;
mod found;
mod go_calls;
mod language;
mod literals;
mod pattern;
mod source;
mod spec;

pub use found::{Capture, CodeMatch, SyntaxNode};
pub use language::Language;
pub use pattern::CodePattern;
pub use source::{SourceFile, TooComplex};
pub use spec::BadPattern;
