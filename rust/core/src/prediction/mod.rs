//! Where a ship will go, and how to make it go somewhere.
//!
//! A [`Forecast`] follows a [`Start`] under [`Forces`] by Dormand and Prince's adaptive method, and
//! gives a [`Trajectory`] that can be read at any time. Its gravity is that of flight.
//!
//! ```
//! use std::sync::Arc;
//!
//! use cozy_physics_core::glam::DVec3;
//! use cozy_physics_core::gravity::{Body, Law, Member, System};
//! use cozy_physics_core::orbit::Plane;
//! use cozy_physics_core::prediction::{EventKind, Forces, Forecast, Start};
//!
//! let planet = Member::fixed(Body::new(100.0, 10.0), DVec3::ZERO);
//! let forces = Forces::new(Arc::new(System::new(Plane::Xy, Law::default(), &[planet])?));
//! let dropped = Start::new(0.0, DVec3::X * 400.0, DVec3::ZERO);
//! let path = Forecast::new(forces, dropped, &[], 60.0).finish();
//! assert_eq!(path.events()[0].kind, EventKind::Impact);
//! assert!((path.end_time() - 26.479).abs() < 1e-3);
//! # Ok::<(), cozy_physics_core::gravity::SystemError>(())
//! ```

mod aim;
mod burn;
mod coast;
mod events;
mod forces;
mod forecast;
mod segment;
mod stepper;
mod trace;
mod trajectory;
mod transfer;

pub use aim::{Miss, Shot, ShotArc, aim};
pub use burn::Burn;
pub use coast::Coast;
pub use events::{Event, EventKind};
pub use forces::{Forces, Probe};
pub use forecast::Forecast;
pub use stepper::Start;
pub use trace::trace;
pub use trajectory::{Approach, Trajectory};
pub use transfer::{NoTransfer, plan_transfer};

use crate::Limits;

/// How far ahead a path may be asked for.
pub const DURATION: Limits = Limits::between(0.0, 1e10);
