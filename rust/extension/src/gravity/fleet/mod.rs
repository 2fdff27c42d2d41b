//! The ships of a world: every rigid body in it.

mod engine_limits;
mod pull;
mod survey;

use cozy_physics_core::gravity::{Batch, Dominance};
use cozy_physics_core::stepping::RoundingDebt;
use engine_limits::EngineLimits;
use glam::{DAffine3, DVec3, Vec3};
use godot::prelude::*;
use indexmap::IndexMap;
pub use pull::{Pull, is_in_mask};

use super::Sky;
use crate::engine::fast_calls::{FastCalls, ShipReading, Watched};
use crate::engine::{Dimension, Handle, scene};

/// What a ship's parent does to its transform.
enum Footing<D: Dimension> {
    /// It has no transform.
    None,
    /// Its transform did nothing when last seen, which has to be checked on each tick.
    Unmoved(Handle<D::Spatial>),
    /// Its global transform has to be asked for.
    Offset,
}

struct Ship<D: Dimension> {
    node: Watched<D::RigidBody>,
    rid: Rid,
    footing: Footing<D>,
    /// In its own axes, if it has a custom one.
    mass_centre: Option<Vec3>,
    /// Whether we have given the engine `force` for the coming step, with the ship at `origin`.
    queued: bool,
    force: Vec3,
    origin: Vec3,
    debt: RoundingDebt,
    dominance: Dominance,
    /// The dominant body as last signalled.
    dominant: Option<InstanceId>,
}

pub struct Fleet<D: Dimension> {
    space: Rid,
    ships: IndexMap<Handle<D::RigidBody>, Ship<D>>,
    /// Ships whose nodes are under a celestial body's, and whether we have detached each.
    nested: IndexMap<Handle<D::RigidBody>, bool>,
    batch: Batch,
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
            nested: IndexMap::new(),
            batch: Batch::default(),
            removals: 0,
            surveyed: 0,
            limits: EngineLimits::of::<D>(),
        }
    }

    /// Adds a ship, or starts it afresh.
    pub fn enrol(&mut self, node: &Gd<D::RigidBody>, sky: &Sky<D>) {
        // Doubling would waste as much memory again as the ships use.
        if self.ships.len() == self.ships.capacity() {
            self.ships.reserve_exact(self.ships.len() / 4 + 1);
        }
        let ship = self.ships.entry(Handle::of(node)).or_insert_with(|| Ship {
            node: Watched::of(node),
            rid: D::ship_rid(node),
            footing: Footing::Offset,
            mass_centre: None,
            queued: false,
            force: Vec3::ZERO,
            origin: Vec3::ZERO,
            debt: RoundingDebt::default(),
            dominance: Dominance::default(),
            dominant: None,
        });
        ship.debt = RoundingDebt::default();
        ship.review(node);
        if sky.roster().carrier_of(&node.clone().upcast()).is_some() {
            self.nested.entry(Handle::of(node)).or_insert(false);
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        if let Some(mut ship) = self.ships.swap_remove(&id) {
            ship.retrieve_unspent();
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

impl<D: Dimension> Ship<D> {
    /// Reads what seldom changes.
    fn review(&mut self, node: &Gd<D::RigidBody>) {
        self.footing = match node.upcast_ref::<Node>().get_parent().map(Gd::try_cast::<D::Spatial>)
        {
            // Godot drops a move of a 2D body unless its global transform was read since the step.
            _ if D::AXES == 2 => Footing::Offset,
            Some(Ok(parent)) if D::global_pose(&parent) == DAffine3::IDENTITY => {
                Footing::Unmoved(Handle::of(&parent))
            }
            Some(Err(_)) => Footing::None,
            _ => Footing::Offset,
        };
        self.mass_centre =
            Some(D::custom_mass_centre(node).as_vec3()).filter(|&it| it != Vec3::ZERO);
    }

    /// Godot Physics keeps the force on a body that was stopped before its step, and would add it
    /// to the first step after the body is let go.
    fn retrieve_unspent(&mut self) {
        if std::mem::take(&mut self.queued)
            && !D::is_jolt()
            && self.node.handle().id().lookup_validity()
            && same_place(D::server_position(self.rid), self.origin.into())
        {
            FastCalls::<D>::get()
                .apply_central_forces(&[(self.rid, D::narrow((-self.force).into()))]);
        }
    }
}

/// Whether the engine steps a ship that is not frozen. If not, it would hoard a force or refuse it.
pub fn is_simulated<D: Dimension>(ship: &Gd<D::RigidBody>) -> bool {
    let node = ship.upcast_ref::<Node>();
    node.is_inside_tree() && (!scene::is_disabled(node) || D::stays_active_when_disabled(ship))
}

/// Whether two positions differ by no more than a trip through a 32-bit transform explains.
pub fn same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-6 * (1.0 + a.length())
}
