//! Solar systems small enough to cross in minutes, in which orbits still hold.
//!
//! In a cramped system Newton's sum tears every orbit apart, because the sun pulls harder on one
//! side of a planet than on the other. So celestial bodies ride rails, and under [`Mode::Nearest`]
//! a ship feels one body only, plus the acceleration that this body itself has. Seen from the
//! body, the ship then flies an exact conic. Between bodies the pulls blend smoothly.
//!
//! Describe each [`Body`], nest them as [`Member`]s of a [`System`], and ask a [`Snapshot`] of
//! that system for the gravity at one point or at many.

mod batch;
mod body;
mod dominance;
mod influence;
mod isolated;
mod lagrange;
mod launch;
mod law;
mod nearest;
mod snapshot;
mod summed;
mod system;
pub(crate) mod well;
mod zone;

pub use batch::Batch;
pub use body::{Body, Member};
pub use dominance::Dominance;
pub use launch::Launch;
pub use law::{Law, Mode};
pub use snapshot::Snapshot;
pub use system::{Spin, System, SystemError, SystemWarning};
pub use well::{Well, WellEdge};
pub use zone::{Mount, Zone, ZonePull, ZoneShape, Zones};

pub use crate::deprecated::gravity_names::*;
