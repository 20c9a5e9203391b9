//! Report formats, the graph, fleets, watching, and the packaging scripts.

mod fleet;
mod formats;
mod watch;

crate::cases!("reports": outputs, graph, fleets, packaging);
