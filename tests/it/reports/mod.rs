//! Report formats, the graph, fleets, watching, and the packaging scripts.

mod fleet;
mod formats;
mod review;
mod watch;
