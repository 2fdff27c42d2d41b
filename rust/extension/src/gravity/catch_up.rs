//! Ships that were launched after the engine's step, and so missed it.
//!
//! Their planet has already been stepped. At the next tick they take that step here, so that a
//! launch gives the same path from any callback.

use glam::DVec3;
use godot::prelude::*;
use indexmap::IndexMap;

use super::fleet::{is_simulated, same_place};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};

pub struct CatchUp {
    /// Where its node was launched from.
    pub origin: DVec3,
    /// Where the engine had it at that moment: a step further, on its old path, if it was flying.
    pub engine_origin: DVec3,
    /// The velocity that gravity adds in the missed step.
    pub kick: DVec3,
    pub step: f64,
}

pub struct CatchUps<D: Dimension>(IndexMap<Handle<D::RigidBody>, CatchUp>);

impl<D: Dimension> Default for CatchUps<D> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<D: Dimension> CatchUps<D> {
    pub fn add(&mut self, ship: Handle<D::RigidBody>, catch_up: CatchUp) {
        self.0.insert(ship, catch_up);
    }

    pub fn contains(&self, ship: InstanceId) -> bool {
        self.0.contains_key(&ship)
    }

    pub fn cancel(&mut self, ship: InstanceId) {
        self.0.swap_remove(&ship);
    }

    pub fn apply(&mut self) {
        for (handle, catch_up) in std::mem::take(&mut self.0) {
            let Some(mut ship) = handle.get().filter(is_simulated::<D>) else { continue };
            if FastCalls::<D>::get().read_ship_once(&ship).frozen {
                continue;
            }
            // The server's velocity includes any impulse since the launch.
            let velocity = D::server_velocity(D::ship_rid(&ship)) + catch_up.kick;
            D::set_linear_velocity(&mut ship, velocity);

            let mut pose = D::global_pose(&ship.clone().upcast());
            let was_stepped = same_place(pose.translation, catch_up.engine_origin)
                && !same_place(pose.translation, catch_up.origin);
            let target = if was_stepped { catch_up.origin } else { pose.translation }
                + velocity * catch_up.step;
            // A ship that is steered by a launch on every frame must not be put through walls.
            if !(was_stepped && D::would_collide(&mut ship, target - pose.translation)) {
                pose.translation = target;
                D::set_global_pose(&mut ship.upcast(), pose);
            }
        }
    }
}
