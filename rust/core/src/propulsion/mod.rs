//! Rockets, jets and propellers. All figures here are in metres, kilograms and seconds.
//!
//! ```
//! use cozy_physics_core::propulsion::{Propeller, PropellerShape};
//!
//! // The 10 by 7 inch propeller of a model aircraft, standing still at 5,000 rpm.
//! let propeller = Propeller::new(PropellerShape::new(0.254, 2, 0.025, 0.178))?;
//! let load = propeller.sample(0.0, 523.6, 0.0, 1.225);
//! assert!((4.7..6.4).contains(&load.thrust));
//! # Ok::<(), cozy_physics_core::OutOfRange>(())
//! ```

mod propeller;
mod rotor;
mod slipstream;
mod thrust_curve;
mod thruster;

pub use propeller::{Propeller, PropellerLoad, PropellerShape};
pub use rotor::{Motor, Rotor, RotorFlow};
pub use slipstream::Slipstream;
pub use thrust_curve::ThrustCurve;
pub use thruster::{Air, Push, Thruster, ThrusterKind};

/// The gravity by which a specific impulse is stated, and a load is counted, in m/s².
pub const STANDARD_GRAVITY: f64 = 9.806_65;
