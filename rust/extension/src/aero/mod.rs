//! The air and water classes, and their part of a world's state.

mod airfoil;
mod atmosphere;
mod fluids;
mod hangar;
mod hull;
mod ocean;
mod picture;
mod pilot;
mod wing;
mod zone;

pub use fluids::Fluids;
#[cfg(feature = "editor")]
pub use hangar::Blueprint;
pub use hangar::{Bodies, Hangar, Soundings};
