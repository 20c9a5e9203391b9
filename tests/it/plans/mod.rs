//! Plans and gates.

mod durability;
mod layouts;
mod properties;
mod served;
