//! Plans and gates.

mod durability;
mod formats;
mod layouts;
mod properties;
mod served;
mod summaries;
