//! Bodies that are added in play on a guest.
//!
//! Until its first state, such a body is at some place in this machine's own coordinates. That is mostly
//! the origin, where the player's ship is, so it must not collide.

use cozy_physics_sim::Regime;
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, callbacks};

/// After these seconds with no state, a body collides where it is.
const LONGEST_WAIT: f64 = 1.5;

impl<D: Dimension> World<D> {
    /// Turns off the collisions of the body of a new sync `node`, if that is to wait for a state.
    pub(super) fn begin_arrival(&mut self, node: InstanceId) -> Option<()> {
        let network = &mut self.network;
        (network.is_guest() && network.is_in_step()).then_some(())?;
        let entry = network.syncs.get_mut(&node).filter(|it| !it.ownership.has_own_start)?;
        D::set_collides(&callbacks::in_tree_as(entry.body?)?, false);
        entry.intangible_until = Some(network.running_time + LONGEST_WAIT);
        Some(())
    }

    /// Lets each body collide that has been placed, or has waited long enough.
    pub(super) fn review_arrivals(&mut self) {
        for index in 0..self.network.syncs.len() {
            let (entry, now) = (&self.network.syncs[index], self.network.running_time);
            if entry.intangible_until.is_some_and(|it| entry.ownership.has_own_start || now > it) {
                self.end_arrival(index);
            }
        }
    }

    pub(super) fn end_arrival(&mut self, index: usize) -> Option<()> {
        let entry = &mut self.network.syncs[index];
        let body = entry.intangible_until.take().and(entry.body)?;
        // A far body gets its collisions back when it comes near.
        (self.sim.bodies.regime(body) != Some(Regime::OnRails)).then_some(())?;
        D::set_collides(&Gd::try_from_instance_id(body).ok()?, true);
        Some(())
    }
}
