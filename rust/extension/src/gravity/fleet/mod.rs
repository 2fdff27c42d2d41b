//! The ships of a world: every rigid body in it.

mod conditions;
mod duty;
mod engine_limits;
mod job;
mod pull;
mod ship;
mod survey;

pub use conditions::Conditions;
use cozy_physics_core::stepping::RoundingCompensation;
pub use duty::Duty;
use engine_limits::EngineLimits;
use glam::DVec3;
use godot::prelude::*;
use indexmap::IndexMap;
pub use pull::Pull;
use ship::Ship;
pub use ship::{is_in_mask, is_simulated};

use super::{CelestialSystem, Recoil};
use crate::engine::fast_calls::{FastCalls, ShipReading};
use crate::engine::{Dimension, Handle, scene};

pub struct Fleet<D: Dimension> {
    space: Rid,
    ships: IndexMap<Handle<D::RigidBody>, Ship<D>>,
    /// How many of them, from the first, have [`Duty::Flying`].
    flying: usize,
    /// Whether any has been under another's node.
    has_nested_ships: bool,
    /// Those that the last pull found beyond the engine's reach.
    pub strays: Vec<Handle<D::RigidBody>>,
    /// What they did in it to the zones that they are in.
    pub recoils: Vec<Recoil>,
    /// Ships whose nodes are under a celestial body's, and whether we have detached each.
    nested: IndexMap<Handle<D::RigidBody>, bool>,
    workbench: pull::Workbench<D>,
    /// The sky's count of removals that the ships' dominances are right for.
    removals: u64,
    /// The index of the ship that was last surveyed.
    surveyed: usize,
    pub limits: EngineLimits,
}

impl<D: Dimension> Fleet<D> {
    pub fn new(space: Rid) -> Self {
        Self {
            space,
            ships: IndexMap::new(),
            flying: 0,
            has_nested_ships: false,
            strays: Vec::new(),
            recoils: Vec::new(),
            nested: IndexMap::new(),
            workbench: pull::Workbench::default(),
            removals: 0,
            surveyed: 0,
            limits: EngineLimits::of::<D>(),
        }
    }

    /// Adds a ship, or starts it afresh.
    pub fn enrol(&mut self, node: &Gd<D::RigidBody>, celestials: &CelestialSystem<D>) {
        // Doubling would waste as much memory again as the ships use.
        if self.ships.len() == self.ships.capacity() {
            self.ships.reserve_exact(self.ships.len() / 4 + 1);
        }
        let ship = self.ships.entry(Handle::of(node)).or_insert_with(|| Ship::new(node));
        ship.debt = RoundingCompensation::default();
        ship.review(node);
        let above =
            scene::carriers::<D>(&node.clone().upcast()).filter(|(it, _)| D::is_free_body(it));
        ship.depth = above.count().min(255) as u8;
        self.has_nested_ships |= ship.depth > 0;
        self.assign(node.instance_id(), Duty::Flying);
        if celestials.registry().carrier_of(&node.clone().upcast()).is_some() {
            self.nested.entry(Handle::of(node)).or_insert(false);
        }
    }

    pub fn contains(&self, ship: InstanceId) -> bool {
        self.ships.contains_key(&ship)
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle<D::RigidBody>> {
        self.ships.keys().copied()
    }

    pub fn nodes(&self) -> impl Iterator<Item = Gd<D::RigidBody>> {
        self.handles().filter_map(Handle::get)
    }

    pub fn debt_of(&self, ship: InstanceId) -> RoundingCompensation {
        self.ships.get(&ship).map(|ship| ship.debt).unwrap_or_default()
    }

    pub fn remove(&mut self, id: InstanceId) {
        if let Some(ship) = self.ships.get_mut(&id) {
            ship.retrieve_unspent();
            self.assign(id, Duty::Stowed);
            self.ships.swap_remove(&id);
            self.nested.swap_remove(&id);
        }
    }

    /// The ship's dominant body as last signalled.
    pub fn dominant_of(&self, ship: InstanceId) -> Option<InstanceId> {
        self.ships.get(&ship)?.dominant
    }

    /// Whether the last tick found the ship flying.
    pub fn is_flying(&self, ship: InstanceId) -> bool {
        self.ships.get(&ship).is_some_and(|ship| ship.queued)
    }

    /// The pull that is queued for the ship's coming step, or that it would have if it were awake.
    pub fn weight_of(&self, ship: InstanceId) -> DVec3 {
        let ship = self.ships.get(&ship).filter(|ship| ship.queued || ship.duty == Duty::Asleep);
        ship.map_or(DVec3::ZERO, |ship| ship.force.into())
    }

    /// Makes ships take up a change in the world's default gravity and damping.
    pub fn refresh_defaults(&self) {
        let alive = self.ships.iter().filter(|(node, _)| node.id().lookup_validity());
        alive.for_each(|(_, ship)| D::refresh_defaults(ship.rid));
    }

    /// Stops a planet's node from dragging the ships under it along. Frozen ones still ride it.
    pub fn detach_from_planets(&mut self) {
        for (&node, detached) in &mut self.nested {
            let Some(ship) = self.ships.get_mut(&node) else { continue };
            let mut reading = ShipReading::<D>::default();
            FastCalls::get().read_ship(&mut ship.node, true, &mut reading);
            let flies = !reading.frozen;
            if flies != *detached
                && let Some(node) = node.get()
            {
                D::set_top_level(&mut node.upcast(), flies);
                *detached = flies;
            }
        }
    }
}

/// Whether two positions differ by no more than a trip through a 32-bit transform explains.
pub fn same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-6 * (1.0 + a.length())
}
