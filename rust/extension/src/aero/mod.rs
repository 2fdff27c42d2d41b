//! The air and water classes, and their part of a world's state.

mod aero_bodies;
mod airfoil;
mod atmosphere;
mod fluids;
mod hull;
mod ocean;
mod picture;
mod pilot;
mod wing;
mod zone;

#[cfg(feature = "editor")]
pub use aero_bodies::EditorCraft;
pub use aero_bodies::{AeroBodies, Bodies, WaveSamples};
pub use fluids::Fluids;
