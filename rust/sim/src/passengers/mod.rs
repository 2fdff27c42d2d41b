//! Bodies that ride in or on a larger ship, their *carrier*.
//!
//! The engine's contacts move a passenger from step to step. The link to its carrier is for what
//! the engine does not do: the two go on rails as one group, and a launch takes both.

mod aboard;
mod bounds;
mod drift;
mod links;
mod relation;
mod search;

pub(crate) use aboard::{AboardEntry, AboardSet};
pub(crate) use bounds::StoredBounds;
pub use bounds::{Bounds, Closeness};
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::prediction::Thrust;
use glam::DVec3;
use indexmap::IndexSet;
use links::Link;
pub(crate) use links::Passengers;

use crate::{Bodies, Context, Engine, Regime};

impl<E: Engine> Bodies<E> {
    /// The ship that carries `id` or any part of its assembly, as last found.
    pub fn known_carrier(&self, id: E::Id) -> Option<E::Id> {
        let parts = self.assembly_of(id, |_| true);
        parts.into_iter().find_map(|part| Some(self.passengers.link(part)?.carrier))
    }

    /// The ship in which `id` lies still, as last found.
    pub fn still_carrier(&self, id: E::Id) -> Option<E::Id> {
        self.passengers.link(id).filter(|link| link.is_still).map(|link| link.carrier)
    }

    /// Has `id` count as lying still in `carrier`, or in none, until the next search.
    pub fn set_still_carrier(&mut self, id: E::Id, carrier: Option<E::Id>, engine: &E) {
        let carrier =
            carrier.filter(|&it| self.is_in_world_space(id) && self.is_in_world_space(it));
        let link = carrier.map(|carrier| Link { carrier, is_still: true, is_under_way: false });
        self.set_link(id, link, engine);
    }

    /// The ship that carries `id` and is no passenger itself, or else `id`.
    pub fn outermost_carrier(&self, id: E::Id) -> E::Id {
        self.passengers.carriers_of(id).last().unwrap_or(id)
    }

    /// `id`, its other parts, and all that rides in those.
    pub fn with_passengers(&self, id: E::Id, engine: &E) -> Vec<E::Id> {
        self.connected(id, false, engine)
    }

    /// `thrust`, for the assembly of `id` together with the mass of all that rides in it.
    pub(crate) fn loaded_thrust(&self, id: E::Id, thrust: Thrust, engine: &E) -> Thrust {
        let (all, parts) = (self.with_passengers(id, engine), self.moving_parts(id, engine));
        let passengers = all.into_iter().filter(|it| !parts.contains(it));
        thrust.carrying(passengers.map(|it| self.mass_of(it, engine)).sum())
    }

    /// The parts of the ship that carries `id`, of the ship that carries that one, and so on.
    pub fn carrying_ships(&self, id: E::Id) -> Vec<E::Id> {
        self.passengers.carriers_of(id).flat_map(|ship| self.assembly_of(ship, |_| true)).collect()
    }

    /// All that goes on rails together with `id`: as [`Self::with_passengers`], and its carriers.
    pub fn group_of(&self, id: E::Id, engine: &E) -> Vec<E::Id> {
        self.connected(id, true, engine)
    }

    /// Whether the zones of `bearer` leave the path of `id` alone, since it does not feel them, or
    /// joints or a deck take up their pull.
    pub(crate) fn is_zone_balanced(&self, id: E::Id, bearer: E::Id) -> bool {
        let carriers =
            self.still_carrier(id).into_iter().flat_map(|_| self.passengers.carriers_of(id));
        bearer == id
            || self.carrying_ships(bearer).contains(&id)
            || std::iter::once(id)
                .chain(carriers)
                .any(|it| self.assembly_of(it, |_| true).contains(&bearer))
    }

    /// Gives the moving passengers of ships under way their carrier's gravity in place of their own.
    /// In a small system, the difference would carry a loose tool across a cabin within a minute.
    pub(crate) fn cancel_tides(&mut self, cx: &mut Context<E>) {
        for index in 0..self.passengers.loose().len() {
            self.cancel_tide(self.passengers.loose()[index], cx);
        }
    }

    fn cancel_tide(&mut self, id: E::Id, cx: &mut Context<E>) -> Option<()> {
        let pull = self.last_pull(id).filter(|it| it.is_queued && it.force != glam::Vec3::ZERO)?;
        let (handle, frame) = (self.handle(id)?.clone(), cx.ephemeris.frame());
        let offset = cx.engine.centre_offset(&handle).unwrap_or_default();
        let point = frame.point_out(pull.origin.as_dvec3() + offset);
        let of_carrier = self.celestial_gravity_in(id, cx)?;
        let own =
            cx.gravity.by_celestials(cx.ephemeris.snapshot(), point, &mut Dominance::default());
        let [wanted, given] = [of_carrier, own].map(|gravity| {
            let is_felt = |zone| cx.gravity.is_felt_by(zone, Some(id));
            cx.gravity.zones().gravity_at(E::PLANE, point, gravity, is_felt, |_, _, _| {})
        });
        let scale = cx.engine.read_local(&handle).gravity_scale * cx.clock.force_scale();
        let force = frame.vector_in(wanted - given) * (f64::from(pull.mass) * scale);
        (force != DVec3::ZERO && force.length() < crate::MAX_FORCE).then_some(())?;
        cx.engine.apply(&[E::push(&handle, force)]);
        self.get_mut(id)?.pull.force += force.as_vec3();
        Some(())
    }

    /// The true acceleration that the celestial bodies give the outermost carrier of `id`.
    fn celestial_gravity_in(&self, id: E::Id, cx: &mut Context<E>) -> Option<DVec3> {
        let carrier = self.outermost_carrier(id);
        let handle = self.handle(carrier)?;
        let origin = cx.engine.node_position(handle, &mut Default::default());
        let centre = origin + cx.engine.centre_offset(handle).unwrap_or_default();
        let mut dominance = cx.ephemeris.dominance_of(self.dominant_of(carrier));
        let point = cx.ephemeris.frame().point_out(centre);
        Some(cx.gravity.by_celestials(cx.ephemeris.snapshot(), point, &mut dominance))
    }

    fn set_link(&mut self, id: E::Id, link: Option<Link<E::Id>>, engine: &E) {
        let old = self.passengers.link(id);
        if old.map(|it| it.carrier) != link.map(|it| it.carrier) {
            self.release_aboard(id, engine);
            let carriers = old.into_iter().chain(link).map(|it| it.carrier);
            carriers.chain([id]).for_each(|it| self.groups.split(it));
        }
        self.passengers.set_link(id, link, self.regime(id) == Some(Regime::Aboard));
    }

    fn connected(&self, id: E::Id, takes_carriers: bool, engine: &E) -> Vec<E::Id> {
        let moves = |&id: &E::Id| {
            self.is_in_world_space(id)
                && self.handle(id).is_some_and(|handle| !engine.is_frozen(handle))
        };
        let is_alone = !self.passengers.is_linked(id) && !self.is_jointed(id);
        if is_alone || !moves(&id) {
            return vec![id];
        }
        let (mut found, mut next) = (IndexSet::from([id]), 0);
        while let Some(&body) = found.get_index(next) {
            let carrier = self.passengers.link(body).filter(|_| takes_carriers);
            let near = self.joint_graph().neighbours_of(body).chain(carrier.map(|it| it.carrier));
            found.extend(near.chain(self.passengers.passengers_of(body)).filter(moves));
            next += 1;
        }
        found.into_iter().collect()
    }
}
