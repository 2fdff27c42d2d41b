//! The gravity zones of a world, and what carries each.

use std::sync::Arc;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::{Dominance, Mount, Zone, Zones};
use cozy_physics_core::orbit::Motion;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle, scene};
use crate::gravity::CelestialSystem;
use crate::world::World;

enum Carrier<D: Dimension> {
    None,
    Planet(InstanceId),
    /// A rigid body or a character.
    Body(Handle<D::Spatial>),
}

struct Entry<D: Dimension> {
    zone: Zone,
    carrier: Carrier<D>,
    /// Its node, and those between that and its carrier.
    chain: Vec<Watched<D::Spatial>>,
}

/// The force with which a ship at a shown point pulls back on the zone of this number.
pub struct Recoil {
    pub zone: usize,
    pub point: DVec3,
    pub force: DVec3,
}

/// An index here is the zone's number in the core's [`Zones`].
pub struct ZoneBook<D: Dimension> {
    entries: IndexMap<Handle<D::Spatial>, Entry<D>>,
    /// As of the last [`World::place_zones`].
    placed: Arc<Zones>,
}

impl<D: Dimension> Default for ZoneBook<D> {
    fn default() -> Self {
        Self { entries: IndexMap::new(), placed: Arc::default() }
    }
}

impl<D: Dimension> ZoneBook<D> {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn placed(&self) -> &Arc<Zones> {
        &self.placed
    }

    /// The ship or character that carries the zone of this `number`, and so does not feel it.
    pub fn bearer(&self, number: usize) -> Option<InstanceId> {
        match self.entries.get_index(number)?.1.carrier {
            Carrier::Body(body) => Some(body.id()),
            _ => None,
        }
    }

    pub fn put(&mut self, node: Handle<D::Spatial>, zone: Zone, celestials: &CelestialSystem<D>) {
        let Some(spatial) = node.get() else { return };
        let (mut chain, mut carrier) = (vec![Watched::of(&spatial)], Carrier::None);
        for (above, _) in scene::carriers::<D>(&spatial) {
            if celestials.registry().index_of(above.instance_id()).is_some() {
                carrier = Carrier::Planet(above.instance_id());
            } else if D::is_free_body(&above) {
                carrier = Carrier::Body(Handle::of(&above));
            } else {
                chain.push(Watched::of(&above));
                continue;
            }
            break;
        }
        self.entries.insert(node, Entry { zone, carrier, chain });
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.entries.shift_remove(&node);
    }

    /// Lets a ship that `is_pulled` feel what its zone pulls, or its cargo would drive it along.
    pub fn recoil(
        &self,
        Recoil { zone, point, force }: Recoil,
        is_pulled: impl Fn(InstanceId) -> bool,
    ) {
        let Carrier::Body(body) = self.entries[zone].carrier else { return };
        let ship = body.get().filter(|_| is_pulled(body.id()));
        if let Some((rid, ship)) = ship.and_then(|ship| Some((D::body_rid(&ship)?, ship))) {
            D::push_at(rid, force, point - D::global_pose(&ship).translation);
        }
    }
}

impl<D: Dimension> World<D> {
    pub fn note_zone_edit(&mut self) {
        Arc::make_mut(&mut self.zones.placed).clear();
        self.wake_sleepers(None);
        self.warp.regroup();
    }

    /// Looks where every zone is now.
    pub fn place_zones(&mut self) {
        if !self.zones.is_empty() {
            let memory = std::mem::take(Arc::make_mut(&mut self.zones.placed));
            *Arc::make_mut(&mut self.zones.placed) = self.zones_felt_by(None, memory);
        }
    }

    /// Fills `zones` with those that `ship` feels, or with all.
    pub fn zones_felt_by(&mut self, ship: Option<InstanceId>, mut zones: Zones) -> Zones {
        let calls = FastCalls::get();
        zones.clear();
        for number in 0..self.zones.entries.len() * usize::from(self.has_field()) {
            let is_felt = ship.is_none() || self.zones.bearer(number) != ship;
            let Some((mount, carrier)) = self.mount_of(number, &calls).filter(|_| is_felt) else {
                continue;
            };
            let Entry { zone, chain, .. } = &mut self.zones.entries[number];
            let pose = chain.iter_mut().rfold(carrier, |pose, node| pose * calls.local_pose(node));
            zones.add(self.celestials.present(), number, zone, mount, pose);
        }
        zones
    }

    /// What carries a zone, and the pose of the carrier's node on that.
    fn mount_of(&mut self, number: usize, calls: &FastCalls<D>) -> Option<(Mount, DAffine3)> {
        let (frame, time) = (self.celestials.frame(), self.clock.time);
        match self.zones.entries[number].carrier {
            Carrier::None => Some((Mount::Free(frame, time), DAffine3::IDENTITY)),
            Carrier::Planet(planet) => {
                let body = self.celestials.registry().index_of(planet)?;
                Some((
                    Mount::Ground(body),
                    DAffine3::from_mat3(self.celestials.registry()[body].perch.rest),
                ))
            }
            Carrier::Body(body) => {
                let shown =
                    self.fleet.index_of(body.id()).and_then(|it| self.fleet.state_of(it, calls));
                let shown = shown.or_else(|| calls.global_pose(body).map(RigidState::at_rest))?;
                let state =
                    self.far.state_of(body.id()).unwrap_or_else(|| frame.state_out(&shown, 0.0));
                // A ship that has landed does not fall.
                let ground = self
                    .parking
                    .ground_of(body.id())
                    .and_then(|it| self.celestials.registry().index_of(it));
                let acceleration = match ground {
                    Some(ground) => self.celestials.present().motions()[ground].acceleration,
                    None => self.unzoned_gravity(state.centre(), 0.0),
                };
                let origin =
                    Motion { position: state.centre(), velocity: state.velocity, acceleration };
                let own = Frame { spin: state.spin, ..Frame::translating(origin) };
                Some((Mount::Free(own, time), own.pose_in(state.pose)))
            }
        }
    }

    fn unzoned_gravity(&mut self, point: DVec3, lead: f64) -> DVec3 {
        let snapshot = self.celestials.present_after(lead);
        let mut gravity = [DVec3::ZERO];
        self.batch.evaluate(snapshot, &[point], &mut gravity, &mut [Dominance::default()]);
        gravity[0]
    }

    /// The acceleration at a true `point`, `lead` seconds from now, of `ship` or of anything. The
    /// zones are as they were last placed.
    pub fn true_gravity(&mut self, point: DVec3, lead: f64, ship: Option<InstanceId>) -> DVec3 {
        let gravity = self.unzoned_gravity(point, lead);
        let is_felt = |zone| ship.is_none() || self.zones.bearer(zone) != ship;
        self.zones.placed.gravity_at(D::PLANE, point, gravity, is_felt, |_, _, _| {})
    }

    /// What someone at a true `point` feels, and the ship or character whose zone has most of it.
    pub fn true_pull(&mut self, point: DVec3) -> (DVec3, Option<InstanceId>) {
        if self.zones.placed.is_empty() {
            self.place_zones();
        }
        let (pull, mut deck) = (self.batch.pull_at(self.celestials.present(), point), None);
        let pull = self.zones.placed.pull_at(D::PLANE, point, pull, |zone, share, _| {
            deck = deck.or(self.zones.bearer(zone).filter(|_| share > 0.5));
        });
        (pull, deck)
    }

    pub fn zone_share(&mut self, node: InstanceId, shown: DVec3) -> f64 {
        self.place_zones();
        let (number, mut found) = (self.zones.entries.get_index_of(&node), 0.0);
        let point = self.celestials.frame().point_out(shown);
        self.zones.placed.pull_at(D::PLANE, point, DVec3::ZERO, |zone, share, _| {
            found += share * f64::from(Some(zone) == number);
        });
        found
    }
}
