//! The gravity of a world.

mod catch_up;
mod celestials;
mod colliders;
mod fleet;
mod foresight;
mod frames;
mod hand_over;
mod launch;
mod parking;
mod registry;
mod saving;
mod warp;
mod zones;

pub use catch_up::CatchUps;
pub use celestials::{CelestialSystem, Parting};
pub use colliders::Colliders;
pub use fleet::{Conditions, Fleet, Pull};
pub use foresight::PathStart;
pub use frames::{Far, FrameSettings, Helm, Reach};
pub use hand_over::HandOver;
pub use launch::LaunchTarget;
pub use parking::{Parking, Vehicles};
pub use warp::{Stop, Warp};
pub use zones::{Recoil, ZoneBook};
