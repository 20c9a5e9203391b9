//! Plans and gates.

mod durability;
mod layouts;
mod properties;
mod served;

crate::cases!("plans": faults, gates, planning, updates);
