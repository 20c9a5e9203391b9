//! Draws a `Report` in each output format.

mod human;

pub use human::human;
