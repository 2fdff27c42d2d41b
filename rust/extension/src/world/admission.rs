//! The engine's own nodes, as they come into a world and leave it.

use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, Handle};

impl<D: Dimension> World<D> {
    /// Takes in a node that is in the tree, if it is a body or a joint of this world.
    pub fn admit(&mut self, id: InstanceId) {
        let in_this_world =
            |node: &Gd<D::Spatial>| D::world_of(node).is_some_and(|(_, space)| space == self.space);
        let Ok(node) = Gd::<D::Spatial>::try_from_instance_id(id) else { return };
        if self.surfaces.holds(id) {
            return;
        }
        if let Ok(ship) = node.clone().try_cast::<D::RigidBody>() {
            if in_this_world(&node) && !self.far.contains(id) {
                self.fleet.enrol(&ship, &self.celestials);
                self.vehicles.admit(&ship, self.space);
                self.pull_again(id);
                self.warp.regroup();
            }
        } else if D::is_joint(&node) {
            self.warp.add_joint(id);
        } else if let Ok(character) = node.clone().try_cast::<D::CharacterBody>() {
            self.helm.characters.extend(in_this_world(&node).then(|| Handle::of(&character)));
        } else if let Ok(collider) = node.try_cast::<D::StaticBody>()
            && self.colliders.adopt(&collider, &self.celestials)
        {
            self.wake_sleepers(self.colliders.planet_of(id));
            self.request_settle();
        }
    }

    pub fn forget(&mut self, id: InstanceId) {
        if let Some(index) = self.fleet.index_of(id) {
            self.abandon(self.fleet.handle(index));
            self.warp.regroup();
            self.parking.forget(id);
            self.vehicles.forget(id);
            self.fleet.remove(id);
            self.catch_ups.cancel(id);
        }
        self.warp.forget(id);
        self.helm.characters.swap_remove(&id);
        if let Some(planet) = self.colliders.planet_of(id) {
            self.colliders.release(id);
            self.wake_sleepers(Some(planet));
        }
    }

    /// Hands all back to the engine, once the last field has gone.
    pub(super) fn dismiss_all(&mut self) {
        self.far.ships().collect::<Vec<_>>().into_iter().for_each(|ship| self.abandon(ship));
        self.wake_sleepers(None);
        self.vehicles.forget_all();
        self.colliders.release_all();
        (self.warp, self.helm, self.parking, self.catch_ups) = Default::default();
        self.fleet = crate::gravity::Fleet::new(self.space);
    }
}
