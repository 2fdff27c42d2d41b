//! Seeing what a running game does: its forces, and what they cost.

mod api;
pub mod monitors;
mod nodes;
mod overlay;
