//! Seeing what a running game does: its forces, and what they cost.

mod api;
mod nodes;
mod overlay;
