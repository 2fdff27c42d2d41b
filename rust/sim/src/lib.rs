//! The state and rules of one physics world. It reaches a game engine only through [`Engine`].
//!
//! [`Bodies`] is the table of every rigid body, each in exactly one [`Regime`]. The systems keep
//! their own state private, and meet only in that table and in the [`Context`]. A tick runs them in
//! this order:
//!
//! 1. [`Bodies::take_up_edits`] reads what scripts have done to far bodies.
//! 2. The [`Clock`] and the [`Ephemeris`] advance, and [`Bodies::catch_up`] steps late launches.
//! 3. [`Rails::advance`] moves the far bodies, and [`Rails::warp`] leaps ahead under time warp.
//! 4. [`FloatingOrigin`] changes the frame if it must, and [`Rails::show`] writes the results.
//! 5. [`Resting::step`] holds or carries the bodies that lie on the ground.
//! 6. [`Bodies::pull_aboard`] and [`Flight::pull`] queue gravity for the engine's step.
//! 7. [`Bodies::update_passengers`] finds which bodies ride in which.
//!
//! After the game's scripts, each [`propulsion::PoweredAssembly`] is steered by its [`autopilot`], and
//! gives the forces of its engines.
//!
//! *True* coordinates are the celestial system's own, in 64 bits. *Shown* coordinates are the
//! engine's, which an anchor or a focus keeps small. See [`TrueState`] and [`ShownState`].

pub mod assemblies;
pub mod autopilot;
pub mod background;
mod bodies;
mod clock;
mod context;
mod engine;
mod ephemeris;
mod flight;
pub mod forces;
mod free_fall;
mod gravity;
pub mod ground;
pub mod instruments;
mod launch;
pub mod network;
mod origin;
mod passengers;
pub mod propulsion;
mod rails;
mod resting;
mod state;
pub mod terrain_contact;
pub mod worker;

pub use bodies::{Bodies, Regime, Sample, Suspended};
pub use clock::{Clock, StepPhase};
pub use context::{Context, FieldRules};
pub use engine::{Engine, Event, Fixture, Floor, FloorMotion, Reading};
pub use ephemeris::Ephemeris;
pub use flight::{Flight, Pull};
pub use free_fall::FreeFall;
pub use gravity::{Gravity, ZoneCarrier, ZoneSample};
pub use launch::{LaunchError, LaunchTarget, PlannedLaunch};
pub use origin::{FloatingOrigin, Focus, FrameShift, OriginSettings, Reach};
pub use passengers::{Bounds, Closeness};
pub use rails::{Rails, WarpStop};
pub use resting::{Resting, RestingTick};
pub use state::{ShownState, TrueState, is_same_place, is_same_pose, point_state, velocity_at};

/// Past this force or torque, an engine's 32-bit floats soon overflow.
pub const MAX_FORCE: f64 = 1e30;
