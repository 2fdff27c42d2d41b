//! Special relativity as a game mechanic: motion, contact and sight near the speed of light.
//!
//! A [`Spacetime`] holds bodies and blocks. A body's state is its proper velocity `u = γv`: any
//! value of it is slower than light. A block is a short-range force field round a [`Shape`]. The
//! force is worked out in the block's rest frame, from the state that the block had when the light
//! now reaching the body left it, so it is causal and the same in every inertial frame.
//!
//! ```
//! use cozy_physics_core::glam::DVec3;
//! use cozy_physics_core::relativity::{ContactShape, Leg, Light, Material, Primitive, Spacetime};
//!
//! let light = Light::new(1.0)?;
//! let mut spacetime = Spacetime::new(light);
//! let start = |x, v| light.frame_at(DVec3::X * v).map(|it| Leg::new(DVec3::X * x, it));
//! let wall = Primitive::half_space(DVec3::X, 0.0)?;
//! spacetime.add_block(start(0.0, 0.5)?, wall.into(), Material::new(1.0))?;
//! let ball = spacetime.add_body(start(1.0, -0.6)?, ContactShape::default())?;
//!
//! // Newton would have it leave at 1.6 times the speed of light.
//! spacetime.advance(2.0, None);
//! let leaving = light.frame(spacetime.leg(ball).motion.proper_velocity).velocity();
//! assert!((leaving.x - 35.0 / 37.0).abs() < 1e-6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod block_set;
mod bodies;
mod body;
mod commands;
mod contact_pair;
mod index;
mod lorentz;
mod material;
mod motion;
mod observation;
mod saving;
mod shape;
mod spacetime;
pub(crate) mod subdivision;
mod tick;
mod worldline;

pub use bodies::BodyBatch;
pub use body::{Contact, ContactEvent, ContactEventKind, ContactShape};
pub use lorentz::{Event, InertialFrame, Light, TooFast};
pub use material::{Material, Profile};
pub use motion::{KinematicState, Leg};
pub use observation::Observation;
pub use saving::{SavedMover, SavedSpacetime};
pub use shape::{Part, Primitive, Shape, ShapeError};
pub use spacetime::{BlockId, BodyId, Mover, Spacetime};
pub use worldline::Worldline;

pub use crate::deprecated::relativity_names::*;
