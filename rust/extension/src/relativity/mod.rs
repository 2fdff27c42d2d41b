//! The nodes of special relativity. Godot's solvers are Newtonian, so these move themselves.
//!
//! Each `Spacetime` node owns a [`stage::Stage`]: the core's spacetime, and the nodes that show it.
//! A body or block under it is a [`traveller::Traveller`], whose state lives on that stage.

mod block;
mod body;
mod dimension;
mod shape;
mod spacetime;
mod stage;
mod traveller;
mod view;
