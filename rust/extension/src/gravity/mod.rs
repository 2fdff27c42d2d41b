//! The gravity nodes, and their part of a world's state.

mod body;
mod catch_up;
mod celestials;
mod colliders;
mod field;
mod fleet;
mod foresight;
mod frames;
mod hand_over;
mod launch;
mod parking;
mod registry;
mod saving;
mod warp;
mod zone;

pub use body::{GravityBody2D, GravityBody3D};
pub use catch_up::CatchUps;
pub use celestials::CelestialSystem;
pub use colliders::Colliders;
pub use fleet::{Conditions, Fleet, Pull};
pub use foresight::PathStart;
pub use frames::{Far, FrameChange, FrameSettings, Helm, Reach};
pub use hand_over::HandOver;
pub use launch::LaunchTarget;
pub use parking::{Parking, Vehicles};
pub use warp::{Stop, Warp};
pub use zone::{Recoil, ZoneBook};
