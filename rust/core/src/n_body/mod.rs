//! Celestial bodies that attract each other.
//!
//! A [`Cluster`] moves by velocity Verlet in fixed steps, which keeps its energy for ever. A
//! [`History`] works those steps out when they are first asked for, and gives a smooth motion at
//! any time between them. Play and prediction read the same one, so they agree.

mod attraction;
mod cluster;
mod history;

pub use cluster::{Cluster, PointMass};
pub(crate) use history::cost_of_a_step;
pub use history::{Checkpoint, History};

pub use crate::deprecated::n_body_names::*;
