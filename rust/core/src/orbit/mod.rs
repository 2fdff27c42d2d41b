//! Kepler rails: ellipses that are evaluated from the clock, and so never drift.
//!
//! ```
//! use cozy_physics_core::orbit::{Elements, Orbit, Plane, kepler_period};
//!
//! let mut elements = Elements::circle(4000.0, kepler_period(4000.0, 4e7));
//! elements.eccentricity = 0.5;
//! let orbit = Orbit::new(Plane::Xy, elements)?;
//! let half_way = orbit.motion_at(orbit.period() / 2.0);
//! assert!((half_way.position.x + 6000.0).abs() < 1e-9);
//! # Ok::<(), cozy_physics_core::OutOfRange>(())
//! ```

mod conic;
mod kepler;
mod lambert;
mod motion;
mod plane;
mod rail;

pub use conic::{Conic, OsculatingElements};
pub use kepler::kepler_period;
pub use lambert::Lambert;
pub use motion::Motion;
pub use plane::Plane;
pub use rail::{Elements, Orbit};

pub use crate::deprecated::orbit_names::*;

pub(crate) use rail::ECCENTRICITY;
