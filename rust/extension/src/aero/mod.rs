//! The air and water classes.

mod airfoil;
mod atmosphere;
mod hull;
mod ocean;
mod pilot;
mod wing;
mod zone;
