//! The nodes of special relativity. Godot's solvers are Newtonian, so these move themselves.

mod block;
mod body;
mod shape;
mod spacetime;
mod traveller;
mod view;
