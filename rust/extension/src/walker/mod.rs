//! The walkers of a world.

mod carry;
mod character;
mod crowd;
mod rigid;
mod step;

use cozy_physics_core::landing::WalkerSettings;
pub use crowd::{Walkers, body_of};
use glam::DVec3;

use crate::engine::Dimension;

#[derive(Clone, Copy)]
pub struct WalkerNodeSettings {
    pub gait: WalkerSettings,
    pub walk_velocity: DVec3,
}

pub fn no_body_message<D: Dimension>() -> String {
    format!(
        "It has nothing to move. Make it a child of a CharacterBody{0}D or a RigidBody{0}D.",
        D::AXES
    )
}
