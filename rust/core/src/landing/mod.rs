//! Life on the ground of a planet that moves and turns.
//!
//! Both parts work in the ground's own frame, where it stands still: a [`Berth`] tells when a body
//! has settled and keeps it there, and a [`Gait`] moves a walker.

mod berth;
mod gait;

pub use berth::{Berth, Calm, Carriage, Conveyor};
pub use gait::Gait;
