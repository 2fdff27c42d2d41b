//! Whether one body rides in one larger ship that is near it.

use std::collections::HashMap;

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::landing::SleepThresholds;
use glam::{DAffine3, DVec3};

use super::{Closeness, Link};
use crate::ground::{self, short_fall};
use crate::{Bodies, Context, Engine, Regime, velocity_at};

/// Looking for a floor is a query of the engine's, so one search makes few.
const MOST_QUERIES: usize = 64;

/// What one search has learnt so far.
pub(super) struct SearchState<Id> {
    /// A routine search runs just after gravity is queued. It takes the positions that were read
    /// for that, and leaves the links to parked ships as they are.
    is_routine: bool,
    queries: usize,
    /// The first part and the mass of each assembly that has been met.
    assemblies: HashMap<Id, (Id, f64)>,
    /// The true state of each carrier that has been met, and whether it is under way.
    carriers: HashMap<Id, Option<(RigidState, bool)>>,
}

impl<Id> SearchState<Id> {
    pub fn new(is_routine: bool) -> Self {
        Self { is_routine, queries: 0, assemblies: HashMap::new(), carriers: HashMap::new() }
    }
}

/// How a body stands to a ship that might carry it.
pub(super) enum Relation<Id> {
    Rides(Link<Id>),
    /// It touches the ship, but only because they have just been staged.
    Touches,
    Apart,
    /// It has not been looked at.
    Unknown,
}

impl<E: Engine> Bodies<E> {
    /// A body's state in true coordinates, exact enough to compare with a neighbour's. None if
    /// frozen.
    pub fn present_state(&self, id: E::Id, cx: &Context<E>) -> Option<RigidState> {
        if let Some(group) = self.groups.far_group_of(id) {
            let member = group.members.iter().find(|it| it.id == id)?;
            return Some(
                group.frame.after(cx.clock.time() - group.time).state_out(&member.state, 0.0),
            );
        }
        let handle = self.handle(id).filter(|it| !cx.engine.is_frozen(it))?;
        let mut shown = cx.engine.node_pose_and_spin(handle);
        let offset = cx.engine.centre_offset(handle).unwrap_or_default();
        shown.mass_centre = shown.pose.matrix3.transpose() * offset;
        shown.velocity = cx.engine.node_velocity(handle);
        Some(cx.ephemeris.frame().state_out(&shown, 0.0)).filter(RigidState::fits_f32)
    }

    /// A carrier's [`Self::present_state`], and whether it is under way.
    pub(super) fn carrier_state(&self, id: E::Id, cx: &Context<E>) -> Option<(RigidState, bool)> {
        let state = self.present_state(id, cx)?;
        let is_under_way = || {
            let is_weightless = || cx.uniform_gravity() == DVec3::ZERO;
            ground::is_under_way(&state, cx.ephemeris.snapshot()).unwrap_or_else(is_weightless)
        };
        Some((state, self.ground_of(id).is_none() && is_under_way()))
    }

    /// How `id` stands to `carrier`. None counts as [`Relation::Apart`].
    pub(super) fn relation_to(
        &self,
        id: E::Id,
        carrier: E::Id,
        search: &mut SearchState<E::Id>,
        cx: &mut Context<E>,
    ) -> Option<Relation<E::Id>> {
        let state =
            search.carriers.entry(carrier).or_insert_with(|| self.carrier_state(carrier, cx));
        let (ship, is_under_way) = (*state)?;
        if search.is_routine && !is_under_way {
            return Some(Relation::Unknown);
        }
        let [own, other] = [id, carrier].map(|it| self.assembly_and_mass(it, search, cx.engine));
        let stays_behind = self.ground_of(id).is_some() && self.ground_of(carrier).is_none();
        (own.0 != other.0 && own.1 <= other.1 && !stays_behind).then_some(())?;

        let (handle, state) = (self.handle(id)?, self.present_state(id, cx)?);
        let (bounds, hull) = (self.bounds_of(id)?, self.bounds_of(carrier)?);
        let deck_velocity = velocity_at(&ship, state.centre());
        // A velocity of zero that a body was added with means at rest, wherever it is.
        let is_laid_out = self.is_at_rest_as_added(id, cx.engine);
        let speed = state.velocity.distance(deck_velocity) * f64::from(!is_laid_out);
        (speed < 2.0 * hull.radius()).then_some(())?;
        let rides = |weight: f64| {
            let is_still =
                speed <= SleepThresholds::new(weight, 0.0).speed.max(bounds.radius() / 4.0);
            Some(Relation::Rides(Link { carrier, is_still, is_under_way }))
        };
        if let Some(pull) = cx.gravity.pull_of_bearer(carrier, state.centre()) {
            return rides(pull.length());
        }

        cx.engine.can_collide(handle, self.handle(carrier)?).then_some(())?;
        let translation = state.pose.translation - ship.pose.translation;
        let to_ship = DAffine3::from_mat3(ship.pose.matrix3.inverse());
        let placed = bounds.posed(to_ship * DAffine3 { translation, ..state.pose });
        let is_inside = hull.is_close(placed.centre, Closeness::Inside);
        // A vehicle stands on rays, which neither its bounds nor a query of its shapes include.
        let is_vehicle = cx.engine.is_vehicle(handle);
        let margin = bounds.radius() * if is_vehicle { 0.5 } else { 0.05 };
        if is_inside && is_under_way {
            return rides(0.0);
        }
        (hull.gap_to(&placed) <= margin).then_some(())?;
        if is_under_way && self.passengers.staged.contains(&id) {
            return Some(Relation::Touches);
        }
        let was_linked = self.passengers.link(id).is_some_and(|it| it.carrier == carrier);
        (is_inside || is_vehicle || speed < bounds.radius()).then_some(())?;
        let is_far = [id, carrier].iter().any(|&it| self.regime(it) == Some(Regime::OnRails));
        if is_vehicle || is_far || is_laid_out || was_linked && is_under_way {
            return rides(0.0);
        }

        // What is only beside a parked ship has the planet for its floor.
        let is_ship = |floor| self.regime(floor).is_some();
        if let Some(floor) = self.rest_entry(id).and_then(|entry| entry.floor) {
            return is_ship(floor).then(|| rides(0.0))?;
        }
        search.queries += 1;
        if search.queries > MOST_QUERIES {
            return Some(Relation::Unknown);
        }
        let drop = if is_under_way {
            let way = Some(hull.way_in(placed.centre)).filter(|&it| it != DVec3::ZERO);
            ship.pose.matrix3
                * way.unwrap_or(hull.centre - placed.centre).normalize_or_zero()
                * 2.0
                * margin
        } else {
            short_fall(cx.gravity.felt_at(cx.ephemeris.snapshot(), state.centre())) * 4.0
        };
        let drop = cx.ephemeris.frame().vector_in(drop) + short_fall(cx.uniform_gravity());
        match cx.engine.floor_under(handle, drop) {
            Some(floor) => floor.body.is_none_or(is_ship).then(|| rides(0.0))?,
            None => is_inside.then(|| rides(0.0))?,
        }
    }

    fn assembly_and_mass(
        &self,
        id: E::Id,
        search: &mut SearchState<E::Id>,
        engine: &E,
    ) -> (E::Id, f64) {
        if let Some(&known) = search.assemblies.get(&id) {
            return known;
        }
        let parts = self.assembly_of(id, |_| true);
        let found = (id, parts.iter().map(|&part| self.mass_of(part, engine)).sum());
        search.assemblies.extend(parts.into_iter().map(|part| (part, found)));
        found
    }
}
