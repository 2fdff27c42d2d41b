//! Which ships the hot loop sees, and reading and writing one ship's whole state.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::gravity::{Batch, Dominance, Snapshot};
use cozy_physics_core::stepping::RoundingCompensation;
use glam::DVec3;
use godot::prelude::*;

use super::Fleet;
use crate::engine::fast_calls::{FastCalls, ShipReading};
use crate::engine::{Dimension, Handle, scene};
use crate::gravity::registry::CelestialRegistry;

#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    /// It is pulled on every tick.
    Flying,
    /// It sleeps on still ground, and any force would wake it.
    Asleep,
    /// It is beyond the engine's reach.
    Stowed,
}

/// A flying ship, as the last pull found it.
pub struct Sighting<D: Dimension> {
    pub ship: Handle<D::RigidBody>,
    pub body: Option<usize>,
    pub position: DVec3,
    pub velocity: DVec3,
    pub acceleration: DVec3,
}

impl<D: Dimension> Fleet<D> {
    pub fn len(&self) -> usize {
        self.ships.len()
    }

    /// It holds until a ship comes, goes or changes its duty.
    pub fn index_of(&self, ship: InstanceId) -> Option<usize> {
        self.ships.get_index_of(&ship)
    }

    pub fn handle(&self, index: usize) -> Handle<D::RigidBody> {
        self.ships[index].node.handle()
    }

    pub fn is_stowed(&self, index: usize) -> bool {
        self.ships[index].duty == Duty::Stowed
    }

    /// Keeps the flying ships first.
    pub fn assign(&mut self, ship: InstanceId, duty: Duty) {
        let Some((index, _, ship)) = self.ships.get_full_mut(&ship) else { return };
        let flew = std::mem::replace(&mut ship.duty, duty) == Duty::Flying;
        if flew && duty != Duty::Flying {
            if duty == Duty::Stowed {
                ship.retrieve_unspent();
            }
            ship.queued = false;
            self.flying -= 1;
            self.ships.swap_indices(index, self.flying);
        } else if !flew && duty == Duty::Flying {
            self.ships.swap_indices(index, self.flying);
            self.flying += 1;
        }
    }

    pub fn sightings(&self) -> impl Iterator<Item = Sighting<D>> {
        let pulled = self.ships[..self.flying]
            .values()
            .filter(|it| it.queued && it.force != glam::Vec3::ZERO);
        pulled.map(|ship| Sighting {
            ship: ship.node.handle(),
            body: ship.dominance.body(),
            position: ship.origin.into(),
            velocity: ship.velocity.into(),
            acceleration: ship.force.as_dvec3() / f64::from(ship.mass),
        })
    }

    /// Its shown state, with the velocity that the engine stores. None if the engine does not move it.
    pub fn state_of(&mut self, index: usize, calls: &FastCalls<D>) -> Option<RigidState> {
        let ship = &mut self.ships[index];
        if calls.is_frozen(&mut ship.node) || !ship.is_simulated(calls) {
            return None;
        }
        // Until its first step, Jolt may have cut a velocity short that the node still has whole.
        let is_known = ship.queued || ship.duty == Duty::Asleep;
        let mut state = if is_known && scene::physics_frame().is_some() {
            calls.read_state(&mut ship.node, ship.rid)?
        } else {
            let node = ship.node.handle().get()?;
            let (motion, mass_centre) = (D::ship_motion(&node), D::custom_mass_centre(&node));
            let pose = D::global_pose(&node.upcast());
            RigidState { pose, mass_centre, velocity: motion.linear, spin: motion.angular }
        };
        state.pose.translation += ship.debt.offset().as_dvec3();
        state.velocity -= ship.debt.correction_velocity().as_dvec3();
        state.fits_f32().then_some(state)
    }

    pub fn mass_of(&mut self, ship: InstanceId) -> f64 {
        self.ships.get_mut(&ship).map_or(0.0, |ship| FastCalls::<D>::get().mass(&mut ship.node))
    }

    /// Gives it a shown `state`.
    pub fn write(&mut self, ship: InstanceId, state: &RigidState, calls: &FastCalls<D>) {
        if let Some(ship) = self.ships.get_mut(&ship) {
            ship.debt = RoundingCompensation::default();
            calls.write_state(&mut ship.node, state);
        }
    }

    /// As [`Self::write`], and then as [`Self::glance`].
    pub fn show(
        &mut self,
        ship: InstanceId,
        state: &RigidState,
        calls: &FastCalls<D>,
    ) -> [DVec3; 2] {
        self.write(ship, state, calls);
        self.glance(ship, calls).unwrap_or_default()
    }

    /// The local position and the velocity of its node, unless it is frozen.
    pub fn glance(&mut self, ship: InstanceId, calls: &FastCalls<D>) -> Option<[DVec3; 2]> {
        let mut reading = ShipReading::<D>::default();
        calls.read_ship(&mut self.ships.get_mut(&ship)?.node, true, &mut reading);
        (!reading.frozen).then(|| [reading.origin, reading.linear_velocity].map(D::widen))
    }

    /// Moving a ship's node moves those of the ships under it, so these have to be written later.
    pub fn sort_parents_first<T>(&self, items: &mut [T], ship_of: impl Fn(&T) -> InstanceId) {
        if self.has_nested_ships {
            items.sort_by_cached_key(|item| self.ships.get(&ship_of(item)).map(|ship| ship.depth));
        }
    }

    /// Brings the dominant body of a ship that is not pulled up to date with its true `position`,
    /// and gives the old and the new one if they differ.
    pub fn relocate(
        &mut self,
        ship: InstanceId,
        position: DVec3,
        (snapshot, registry, batch): (&Snapshot, &CelestialRegistry<D>, &mut Batch),
    ) -> Option<[Option<InstanceId>; 2]> {
        let ship = self.ships.get_mut(&ship)?;
        let mut dominance = [Dominance::of(ship.dominant.and_then(|it| registry.index_of(it)))];
        batch.evaluate(snapshot, &[position], &mut [DVec3::ZERO], &mut dominance);
        let to = dominance[0].body().map(|body| registry.node(body).id());
        ship.dominance = dominance[0];
        Some([std::mem::replace(&mut ship.dominant, to), to]).filter(|[from, to]| from != to)
    }
}
