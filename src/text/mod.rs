//! Plain text, with nothing of overseer's own in it.

mod digest;
mod display;
mod encoding;
mod marked_block;
mod merge;
mod path;
mod position;
mod suggest;

pub use digest::{hex, random_hex, sha256};
pub use display::{counted, one_line, printable, shorten, single_spaced, without_credentials};
pub use encoding::{BINARY_PROBE, Encoded, decode, decode_unmarked, is_binary, line_ending};
pub use marked_block::{MarkedBlock, is_in_block_name};
pub use merge::{LineDigests, Merge, Resolution, changed_lines, unified_diff};
pub use path::{ancestors, base_name, dir_name, extension, resolve_path, stem};
pub use position::{Lines, Position, count_characters};
pub use suggest::{closest, suggest};
