//! The gravity nodes, and their part of a world's state.

mod body;
mod catch_up;
mod colliders;
mod field;
mod fleet;
mod foresight;
mod hand_over;
mod launch;
mod roster;
mod saving;
mod sky;
mod warp;

pub use body::{GravityBody2D, GravityBody3D};
pub use catch_up::CatchUps;
pub use colliders::Colliders;
pub use fleet::{Fleet, Pull};
pub use foresight::Outlook;
pub use hand_over::HandOver;
pub use launch::Course;
pub use sky::Sky;
pub use warp::{Stop, Warp};
