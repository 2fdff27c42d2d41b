//! Bodies that have missed the engine's step: they were launched after it, or changed their parent.
//!
//! Their planet has already been stepped. They take that step at the next tick, so that a launch
//! gives the same path from any callback.

use glam::{DMat3, DQuat, DVec3};

use super::Bodies;
use crate::{Engine, is_same_place};

/// A missed step. Vectors are shown ones.
pub(crate) struct CatchUp {
    /// Where the body's node set out from.
    pub origin: DVec3,
    /// Where the server had it at that moment: a step further, on its old path, if it was flying.
    pub server_position: DVec3,
    /// The velocity that gravity adds in the step.
    pub kick: DVec3,
    /// The rotation of the step, as its axis times its angle.
    pub turn: DVec3,
    pub step: f64,
    /// Whether it moves together with bodies that it touches, which must not stop it.
    pub is_in_group: bool,
}

impl<E: Engine> Bodies<E> {
    pub(crate) fn set_catch_up(&mut self, id: E::Id, catch_up: Option<CatchUp>) {
        match catch_up.filter(|_| self.entries.contains_key(&id)) {
            Some(catch_up) => self.catch_ups.insert(id, catch_up),
            None => self.catch_ups.swap_remove(&id),
        };
    }

    pub(crate) fn catch_up_mut(&mut self, id: E::Id) -> Option<&mut CatchUp> {
        self.catch_ups.get_mut(&id)
    }

    /// Whether it has missed the last step, and will take it at the next tick.
    pub fn has_missed_step(&self, id: E::Id) -> bool {
        self.catch_ups.contains_key(&id)
    }

    /// Gives each node the last step of its body, if the body was disabled before the engine could.
    pub fn show_last_step(&self, engine: &E) {
        for (id, _) in self.iter().filter(|&(id, _)| !self.has_missed_step(id)) {
            let pull = self.last_pull(id).filter(|it| it.is_queued);
            let Some((pull, handle)) = pull.zip(self.handle(id)) else { continue };
            let origin = engine.node_position(handle, &mut Default::default());
            let is_behind = origin.as_vec3() == pull.origin
                && !is_same_place(origin, engine.server_position(handle));
            if is_behind && engine.is_enabled(handle) && !engine.is_frozen(handle) {
                engine.sync_node(handle);
            }
        }
    }

    /// Lets every body that has missed the last step take it.
    pub fn catch_up(&mut self, engine: &E) {
        for (id, catch_up) in std::mem::take(&mut self.catch_ups) {
            let moves = |it: &&E::Body| engine.is_enabled(it) && !engine.is_frozen(it);
            let Some(handle) = self.handle(id).filter(moves) else { continue };
            let Some(mut pose) = engine.node_state(handle).map(|it| it.pose) else { continue };
            // The server's velocity includes any impulse since the launch.
            let velocity = engine.server_velocity(handle) + catch_up.kick;
            engine.set_velocity(handle, velocity);

            let was_stepped = is_same_place(pose.translation, catch_up.server_position)
                && !is_same_place(pose.translation, catch_up.origin);
            let start = if was_stepped { catch_up.origin } else { pose.translation };
            let target = start + velocity * catch_up.step;
            // A body that is steered by a launch on every frame must not be put through walls.
            let may_be_stopped = was_stepped && !catch_up.is_in_group;
            if !(may_be_stopped && engine.would_collide(handle, target - pose.translation)) {
                pose.translation = target;
                pose.matrix3 =
                    DMat3::from_quat(DQuat::from_scaled_axis(catch_up.turn)) * pose.matrix3;
                engine.set_pose(handle, pose);
            }
        }
    }
}
