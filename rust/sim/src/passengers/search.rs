//! Finding each body's carrier.
//!
//! A carrier is larger than its passenger, no lighter, and not jointed to it. The passenger is in
//! one of its gravity zones, inside its bounds if it is hollow, or on top of it. Sizes rule out most
//! pairs, so a fleet of equal ships costs next to nothing.

use std::collections::HashMap;

use glam::DVec3;
use indexmap::IndexSet;

use super::relation::{Relation, SearchState};
use super::{Bounds, Closeness, Link};
use crate::{Bodies, Context, Engine, Regime};

/// The seconds between two routine searches.
const SEARCH_INTERVAL: f64 = 0.25;
/// A carrier's radius is at least this many times its passenger's.
const SIZE_RATIO: f64 = 1.5;
/// How many bodies are measured again in each routine search, in turn.
const REMEASURED_PER_SEARCH: usize = 8;

/// A body with the shown position of its origin.
#[derive(Clone, Copy)]
struct Located<Id> {
    id: Id,
    origin: DVec3,
    radius: f64,
    /// How far from its origin it can touch or carry another.
    reach: f64,
}

impl<E: Engine> Bodies<E> {
    /// Keeps the links up to date, just after the pull: at once for bodies that have been added or
    /// placed, and four times a second for all.
    pub fn update_passengers(&mut self, cx: &mut Context<E>) {
        self.passengers.since_search += cx.clock.step_taken();
        let is_due = self.passengers.since_search >= SEARCH_INTERVAL - 1e-6;
        if !is_due && self.passengers.moved.is_empty() {
            return;
        }
        // A script may have given them their shapes since they were first measured.
        let moved = std::mem::take(&mut self.passengers.moved);
        self.passengers.unmeasured.extend(&moved);
        self.passengers.unlaunched = Default::default();
        if is_due {
            self.passengers.since_search = 0.0;
            self.remeasure(cx.engine);
        }
        self.measure_new_bodies(cx.engine);
        let chosen = (!is_due).then(|| moved.into_iter().collect());
        self.search(chosen, None, true, cx);
        if is_due {
            self.release_from_parked_ships(cx);
        }
    }

    /// Finds the carriers of new ships that have zones, before those zones can pull them.
    pub fn link_new_bearers(&mut self, cx: &mut Context<E>) {
        if cx.gravity.has_zones() && !self.passengers.moved.is_empty() {
            let bearers = cx.gravity.bearers().filter(|it| self.passengers.moved.contains(it));
            let bearers: IndexSet<_> = bearers.collect();
            if !bearers.is_empty() {
                self.measure_new_bodies(cx.engine);
                self.search(Some(bearers.into_iter().collect()), None, false, cx);
            }
        }
    }

    /// Brings every link up to date, unless that has been done since the last change.
    pub fn find_all_passengers(&mut self, cx: &mut Context<E>) {
        if !std::mem::replace(&mut self.passengers.is_searched, true) {
            self.measure_new_bodies(cx.engine);
            self.search(None, None, false, cx);
        }
    }

    /// The ship that carries `id` or any part of its assembly, at this moment.
    pub fn find_carrier(&mut self, id: E::Id, cx: &mut Context<E>) -> Option<E::Id> {
        if cx.engine.can_see_scene() {
            self.refresh_joints_around(id, cx.engine);
            self.measure_new_bodies(cx.engine);
            self.search(Some(self.assembly_of(id, |_| true)), None, false, cx);
        }
        self.known_carrier(id)
    }

    /// Brings the links to these `parts` of one assembly up to date.
    pub(crate) fn find_passengers_of(&mut self, parts: &[E::Id], cx: &mut Context<E>) {
        self.measure_new_bodies(cx.engine);
        let is_large = |&part| {
            let bounds = self.bounds_of(part);
            bounds.is_some_and(|it| it.radius() >= SIZE_RATIO * self.passengers.least_radius)
        };
        if !parts.iter().any(is_large) {
            return;
        }
        let has_stepped = self.is_pulled(parts[0]) || self.ground_of(parts[0]).is_some();
        if has_stepped && self.carrier_state(parts[0], cx).is_some_and(|(_, it)| !it) {
            self.find_all_passengers(cx);
        }
        let known = parts.iter().flat_map(|&part| self.passengers.passengers_of(part));
        let mut chosen = self.passengers.unlaunched.clone();
        chosen.extend(known);
        self.search(Some(chosen.into_iter().collect()), Some(parts), false, cx);
    }

    /// Reads the bounds of the bodies that have been added.
    pub fn measure_new_bodies(&mut self, engine: &E) {
        if !self.passengers.unmeasured.is_empty() {
            std::mem::take(&mut self.passengers.unmeasured)
                .into_iter()
                .for_each(|id| self.measure(id, engine));
        }
    }

    fn measure(&mut self, id: E::Id, engine: &E) {
        let handle = self.get_mut(id).map(|body| &mut body.handle);
        // Its centre of mass follows from its shapes too.
        let bounds = handle.and_then(|it| engine.review(it).then(|| engine.bounds(it))?);
        self.set_bounds(id, bounds);
        let radius = self.bounds_of(id).map_or(f64::INFINITY, |it| it.radius());
        self.passengers.least_radius = self.passengers.least_radius.min(radius);
    }

    /// The smallest ship that could carry something of this `radius`, and that has this `closeness`
    /// to a shown `point`. It is one of the ships `among`, if those are given. Ships that the engine
    /// steps are taken as they were `lead` seconds ago.
    pub fn ship_near(
        &self,
        (point, radius): (DVec3, f64),
        closeness: Closeness,
        among: Option<&[E::Id]>,
        lead: f64,
        engine: &E,
    ) -> Option<E::Id> {
        let chosen = among.into_iter().flatten().filter_map(|id| Some((id, self.bounds_of(*id)?)));
        let ships = chosen.chain(self.measured().take_while(|_| among.is_none()));
        let is_candidate = |(_, it): &(&E::Id, Bounds)| {
            (it.is_hollow || closeness != Closeness::Inside) && it.radius() >= SIZE_RATIO * radius
        };
        let is_close = |&(&id, bounds): &(&E::Id, Bounds)| {
            self.handle(id).is_some_and(|handle| {
                let has_moved = lead > 0.0 && self.is_pulled(id) && !self.has_missed_step(id);
                let point =
                    if has_moved { point + engine.node_velocity(handle) * lead } else { point };
                let origin = engine.node_position(handle, &mut Default::default());
                let pose = || engine.node_pose_and_spin(handle).pose;
                origin.distance(point) <= bounds.reach() + closeness.distance()
                    && bounds.is_close(pose().inverse().transform_point3(point), closeness)
                    && !engine.is_frozen(handle)
            })
        };
        let ships = ships.filter(is_candidate).filter(is_close);
        ships.min_by(|a, b| a.1.radius().total_cmp(&b.1.radius())).map(|(&id, _)| id)
    }

    /// A larger ship that was within the radius of `id` when both were last pulled.
    pub fn ship_beside(&self, id: E::Id, engine: &E) -> Option<E::Id> {
        let (origin, radius) = (self.last_pull(id)?.origin, self.bounds_of(id)?.radius());
        let is_near = |&(&ship, bounds): &(&E::Id, Bounds)| {
            let place = || match self.last_pull(ship).filter(|it| it.is_queued) {
                Some(pull) => Some(pull.origin.as_dvec3()),
                None => Some(engine.node_position(self.handle(ship)?, &mut Default::default())),
            };
            bounds.radius() >= SIZE_RATIO * radius
                && place().is_some_and(|it| it.distance(origin.into()) <= bounds.reach() + radius)
        };
        self.measured().find(is_near).map(|(&ship, _)| ship)
    }

    /// Measures a few bodies again, in turn, since a script may change their shapes.
    fn remeasure(&mut self, engine: &E) {
        for _ in 0..self.len().min(REMEASURED_PER_SEARCH) {
            self.passengers.remeasured = (self.passengers.remeasured + 1) % self.len();
            match self.at(self.passengers.remeasured) {
                (_, Regime::OnSurface) => {}
                (id, _) => self.measure(id, engine),
            }
        }
        let squares = self.measured().map(|(_, it)| it.half_size.length_squared());
        self.passengers.least_radius = squares.fold(f64::INFINITY, f64::min).sqrt();
    }

    /// Links the `chosen` bodies, or all that may have moved, to one of these `carriers`, or to any.
    fn search(
        &mut self,
        chosen: Option<Vec<E::Id>>,
        carriers: Option<&[E::Id]>,
        is_routine: bool,
        cx: &mut Context<E>,
    ) {
        let large = self.locate_carriers(carriers, is_routine, cx);
        let most = large.iter().map(|it| it.radius).fold(0.0, f64::max) / SIZE_RATIO;
        let chosen = chosen.unwrap_or_else(|| {
            let small =
                self.measured().take_while(|_| most > 0.0).filter(|(_, it)| it.radius() <= most);
            let unlinked =
                small.map(|(&id, _)| id).filter(|&id| self.passengers.link(id).is_none());
            let may_have_moved = |&id: &E::Id| match self.regime(id) {
                Some(Regime::Aboard) => false,
                Some(Regime::Simulated) => true,
                _ => !is_routine,
            };
            unlinked.chain(self.passengers.linked()).filter(may_have_moved).collect()
        });
        let located = chosen.iter().filter_map(|&id| self.locate(id, most, is_routine, cx));
        let mut near = near_pairs(located.collect(), &large);
        let search = &mut SearchState::new(is_routine);
        for id in chosen {
            let (old, mut new, mut touches) = (self.passengers.link(id), None, false);
            for carrier in near.remove(&id).unwrap_or_default() {
                match self.relation_to(id, carrier, search, cx).unwrap_or(Relation::Apart) {
                    Relation::Rides(link) => new = Some(link),
                    Relation::Unknown => {
                        new = old
                            .filter(|it| it.carrier == carrier)
                            .map(|it| Link { is_under_way: false, ..it })
                    }
                    Relation::Touches => touches = true,
                    Relation::Apart => {}
                }
                if new.is_some() {
                    break;
                }
            }
            // A search among some carriers says nothing of a link to another.
            if carriers.is_some_and(|all| old.is_some_and(|it| !all.contains(&it.carrier))) {
                continue;
            }
            if !touches && carriers.is_none() && !self.passengers.staged.is_empty() {
                self.passengers.staged.remove(&id);
            }
            if old != new {
                self.set_link(id, new, cx.engine);
            } else if is_routine && new.is_some_and(|it| it.is_still && it.is_under_way) {
                self.take_aboard(id, cx);
            }
        }
    }

    fn locate_carriers(
        &self,
        carriers: Option<&[E::Id]>,
        is_routine: bool,
        cx: &Context<E>,
    ) -> Vec<Located<E::Id>> {
        let least = SIZE_RATIO * self.passengers.least_radius;
        let is_large = |it: &Bounds| it.half_size.length_squared() >= least * least;
        let locate = |&id| self.locate(id, f64::INFINITY, is_routine, cx);
        let mut large: Vec<_> = match carriers {
            Some(ids) => ids
                .iter()
                .filter(|&&id| self.bounds_of(id).as_ref().is_some_and(is_large))
                .filter_map(locate)
                .collect(),
            None => self
                .measured()
                .filter(|(_, it)| is_large(it))
                .filter_map(|(id, _)| locate(id))
                .collect(),
        };
        let mut zones = HashMap::new();
        for (bearer, reach) in cx.gravity.borne_zones().take_while(|_| !large.is_empty()) {
            let most: &mut f64 = zones.entry(bearer).or_default();
            *most = most.max(reach);
        }
        for it in large.iter_mut().filter(|_| !zones.is_empty()) {
            it.reach += zones.get(&it.id).copied().unwrap_or_default();
        }
        large.sort_by(|a, b| a.radius.total_cmp(&b.radius));
        large
    }

    /// Where a body is shown, and its size. None if its radius is more than `most`.
    fn locate(
        &self,
        id: E::Id,
        most: f64,
        is_routine: bool,
        cx: &Context<E>,
    ) -> Option<Located<E::Id>> {
        let bounds = self.bounds_of(id).filter(|it| it.radius() <= most)?;
        let origin = match self.regime(id)? {
            Regime::OnRails => {
                cx.ephemeris.frame().point_in(self.present_state(id, cx)?.pose.translation)
            }
            Regime::Simulated if is_routine && self.is_pulled(id) => {
                self.last_pull(id)?.origin.into()
            }
            _ => cx.engine.node_position(self.handle(id)?, &mut Default::default()),
        };
        let radius = bounds.radius();
        origin.is_finite().then_some(Located {
            id,
            origin,
            radius,
            reach: bounds.reach() + radius / 2.0,
        })
    }
}

/// For each of the `small` bodies that is within reach of `large` ones: those, in their order.
fn near_pairs<Id: Copy + Eq + std::hash::Hash>(
    mut small: Vec<Located<Id>>,
    large: &[Located<Id>],
) -> HashMap<Id, Vec<Id>> {
    let mut pairs: HashMap<_, Vec<_>> = HashMap::new();
    let Some(spread) = Bounds::around(small.iter().map(|it| it.origin), false) else {
        return pairs;
    };
    let axis = spread.half_size.max_position();
    small.sort_unstable_by(|a, b| a.origin[axis].total_cmp(&b.origin[axis]));
    let most = small.iter().map(|it| it.reach).fold(0.0, f64::max);
    for ship in large {
        let (middle, reach) = (ship.origin[axis], ship.reach + most);
        let first = small.partition_point(|it| it.origin[axis] < middle - reach);
        for it in small[first..].iter().take_while(|it| it.origin[axis] <= middle + reach) {
            if ship.radius >= SIZE_RATIO * it.radius
                && it.origin.distance_squared(ship.origin) <= (ship.reach + it.reach).powi(2)
            {
                pairs.entry(it.id).or_default().push(ship.id);
            }
        }
    }
    pairs
}
