//! The nodes of special relativity. Godot's solvers are Newtonian, so these move themselves.

mod block;
mod body;
mod motion;
mod shape;
mod shape_property;
mod spacetime;
mod view;
