//! Ships that have settled on the ground.
//!
//! On each *beat*, the slow ships are picked out. One that lies on something gets a berth, which
//! holds it until it has settled. It is then a *sleeper*, and is no longer pulled.

mod candidates;
mod carrying;
mod floors;
mod sleepers;
mod vehicles;
mod visits;

use candidates::Candidates;
use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::internal::MovingGround;
use cozy_physics_core::landing::{RestConstraint, SleepThresholds};
use floors::Floors;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;
use sleepers::Sleepers;
pub use vehicles::Vehicles;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::world::World;

/// The seconds from one beat to the next. All ships share it, since a pile sleeps only as a whole.
const BEAT: f64 = 0.25;

#[derive(Clone, Copy)]
struct Lodging {
    berth: RestConstraint,
    /// None for a floor that stands still in the system.
    planet: Option<InstanceId>,
    /// Its acceleration if it were let go, in the ground's axes. Unknown until it has been pulled.
    falling: Option<DVec3>,
    /// Whether anything was under it when that was last felt for.
    is_borne: bool,
    /// The last thing that was known to be.
    floor: Option<InstanceId>,
    /// Whether it has been woken since the last beat, and so has had no time to fall.
    is_roused: bool,
}

impl Lodging {
    /// For its ship, as the engine has it.
    fn calm(&self, shown: &RigidState) -> SleepThresholds {
        SleepThresholds::new(
            self.falling.unwrap_or_default().length(),
            shown.pose.translation.length(),
        )
    }
}

/// The ground that was last asked for on this tick, and whether it stands still.
#[derive(Default)]
struct Grounds {
    last: Option<(Option<InstanceId>, Frame, bool)>,
    /// Of that ground, once it has been asked for.
    conveyor: Option<MovingGround>,
}

impl Grounds {
    fn of<D: Dimension>(
        &mut self,
        world: &mut World<D>,
        planet: Option<InstanceId>,
    ) -> Option<(Frame, bool)> {
        if self.last.is_none_or(|(known, ..)| known != planet) {
            let body = world.ground_index(planet)?;
            self.last =
                Some((planet, world.celestials.ground(body, 0.0), world.celestials.is_still(body)));
            self.conveyor = None;
        }
        self.last.map(|(_, ground, is_still)| (ground, is_still))
    }

    fn conveyor_of<D: Dimension>(
        &mut self,
        world: &mut World<D>,
        planet: Option<InstanceId>,
    ) -> Option<&MovingGround> {
        let (ground, _) = self.of(world, planet)?;
        let make = || MovingGround::new(ground, 2.0 * world.lag(), world.clock.lead());
        Some(self.conveyor.get_or_insert_with(make))
    }
}

pub struct Parking<D: Dimension> {
    /// Those that have their weight.
    lodgings: IndexMap<Handle<D::RigidBody>, Lodging>,
    sleepers: Sleepers<D>,
    candidates: Candidates<D>,
    floors: Floors<D>,
    since_beat: f64,
    visits: usize,
    /// Of the settled ships that have left since the last tick.
    departures: Vec<Lodging>,
    /// The states that held ships are to be given, and whether each is then to sleep.
    rulings: Vec<(Handle<D::RigidBody>, RigidState, bool)>,
}

impl<D: Dimension> Default for Parking<D> {
    fn default() -> Self {
        let (lodgings, sleepers, candidates, floors, visits, departures, rulings) =
            Default::default();
        // What a scene has put on the ground is taken in hand at once.
        Self {
            lodgings,
            sleepers,
            candidates,
            floors,
            since_beat: BEAT - 0.03,
            visits,
            departures,
            rulings,
        }
    }
}

impl<D: Dimension> Parking<D> {
    pub fn is_settled(&self, ship: InstanceId) -> bool {
        self.lodging(ship).is_some_and(|it| it.berth.is_settled())
    }

    /// The celestial body that it has settled on.
    pub fn ground_of(&self, ship: InstanceId) -> Option<InstanceId> {
        self.lodging(ship).filter(|it| it.berth.is_settled())?.planet
    }

    /// Takes `ship` to rest on `planet`, at this `pose` in the ground's coordinates.
    pub fn settle(&mut self, ship: &Gd<D::RigidBody>, planet: InstanceId, pose: DAffine3) {
        if D::can_sleep(ship) {
            let lodging = Lodging {
                berth: RestConstraint::settled(pose),
                planet: Some(planet),
                falling: None,
                is_borne: false,
                floor: None,
                is_roused: false,
            };
            self.lodgings.insert(Handle::of(ship), lodging);
        }
    }

    pub fn forget(&mut self, ship: InstanceId) {
        let lodging = self.lodgings.swap_remove(&ship).or_else(|| self.sleepers.forget(ship));
        self.departures.extend(lodging.filter(|it| it.berth.is_settled()));
    }

    fn lodging(&self, ship: InstanceId) -> Option<&Lodging> {
        self.lodgings.get(&ship).or_else(|| self.sleepers.lodging(ship))
    }
}

impl<D: Dimension> World<D> {
    /// The parking's part of a tick, just before the pull. Says whether it was a beat.
    pub fn park(&mut self, is_new_frame: bool) -> bool {
        let grounds = &mut Grounds::default();
        self.tend_sleepers(is_new_frame, grounds);
        self.wake_neighbours();
        self.parking.since_beat += self.clock.step_taken();
        // What the last pull saw is of no use in another frame.
        let is_seen = !is_new_frame && self.warp.rate == 1.0;
        let is_beat = self.parking.since_beat >= BEAT - 1e-6 && (is_seen || self.warp.rate > 1.0);
        if is_beat {
            self.parking.since_beat = 0.0;
        }
        self.tend_floors(is_beat);
        if is_seen && !(self.colliders.is_empty() && self.zones.is_empty()) {
            if is_beat {
                self.find_slow_ships();
            }
            self.try_candidates();
        }
        self.hold_lodgers(is_beat, grounds);
        is_beat
    }

    /// The ground that `planet` stands for, unless that has gone.
    fn ground_index(&self, planet: Option<InstanceId>) -> Option<Option<usize>> {
        planet.map_or(Some(None), |planet| self.celestials.registry().index_of(planet).map(Some))
    }

    fn hold_lodgers(&mut self, is_beat: bool, grounds: &mut Grounds) {
        let (calls, lag, step) = (FastCalls::get(), self.lag(), self.clock.step_taken());
        let mut lodgings = std::mem::take(&mut self.parking.lodgings);
        let mut rulings = std::mem::take(&mut self.parking.rulings);
        lodgings.retain(|&ship, lodging| {
            let Some(falling) = lodging.falling else { return true };
            let shown =
                self.fleet.index_of(ship.id()).and_then(|it| self.fleet.state_of(it, &calls));
            let (Some((ground, _)), Some(shown)) = (grounds.of(self, lodging.planet), shown) else {
                return false;
            };
            let calm = lodging.calm(&shown);
            let mut state = ground.state_in(&shown, lag);
            // A vehicle's springs have already made up for the weight of the coming step.
            let is_vehicle = self.vehicles.contains(ship.id());
            let sprung = if is_vehicle { falling * step } else { DVec3::ZERO };
            state.velocity += sprung;
            let stays = !(is_vehicle && ship.get().is_some_and(|it| D::is_driven(&it)))
                && lodging.berth.hold(&mut state, falling.normalize_or_zero(), calm, step);
            state.velocity -= sprung;
            if stays && is_beat {
                lodging.berth.count_still_check(state.pose);
            } else if !stays {
                self.parking.candidates.let_go(ship, state.velocity);
                self.parking.departures.extend(Some(*lodging).filter(|it| it.berth.is_settled()));
            }
            // Without its weight, a vehicle's springs would throw it up.
            let is_due = is_beat && !std::mem::take(&mut lodging.is_roused);
            let is_quiet = lodging.berth.is_settled() && !lodging.berth.is_strained(calm);
            let sleeps = stays && is_due && is_quiet && !is_vehicle;
            rulings.push((ship, ground.state_out(&state, lag), sleeps));
            stays
        });
        self.parking.lodgings = lodgings;
        self.fleet.sort_parents_first(&mut rulings, |(ship, ..)| ship.id());
        for (ship, state, sleeps) in rulings.drain(..) {
            match sleeps {
                true => self.put_to_sleep(ship, grounds),
                false => self.fleet.write(ship.id(), &state, &calls),
            }
        }
        self.parking.rulings = rulings;
    }

    /// If `ship` has settled, and its true stored `state` shows that it has not left: the body that
    /// it rests on, and its exact true state there.
    pub fn resting_state(
        &mut self,
        ship: InstanceId,
        state: &RigidState,
    ) -> Option<(InstanceId, RigidState)> {
        let &Lodging { berth, planet, falling, .. } =
            self.parking.lodging(ship).filter(|it| it.berth.is_settled())?;
        let (body, lag) = (self.celestials.registry().index_of(planet?)?, self.lag());
        let ground = Frame::ground(self.celestials.present(), body);
        let weight = falling
            .map_or(self.celestials.present().system().body(body).surface_gravity, DVec3::length);
        let calm = SleepThresholds::new(weight, self.rounding_distance());
        let local =
            RigidState { mass_centre: state.mass_centre, ..RigidState::at_rest(berth.pose()) };
        berth
            .contains(&ground.state_in(state, lag), calm)
            .then_some((planet?, ground.state_out(&local, 0.0)))
    }

    /// The farthest from the origin that a ship in the engine's hands may have been.
    fn rounding_distance(&mut self) -> f64 {
        self.reach().map_or(f64::INFINITY, |reach| reach.distance)
    }

    /// Each ship that rests on a celestial body: that body, and its pose in the ground's coordinates.
    pub fn resting_ships(&mut self) -> Vec<(Gd<D::RigidBody>, usize, DAffine3)> {
        let (calls, frame, lag) = (FastCalls::get(), self.celestials.frame(), self.lag());
        let count = self.fleet.len();
        let resting = |index| {
            let ship = self.fleet.handle(index);
            self.parking.is_settled(ship.id()).then_some(())?;
            let state = frame.state_out(&self.fleet.state_of(index, &calls)?, lag);
            let (planet, _) = self.resting_state(ship.id(), &state)?;
            Some((
                ship.get()?,
                self.celestials.registry().index_of(planet)?,
                self.parking.lodging(ship.id())?.berth.pose(),
            ))
        };
        (0..count).filter_map(resting).collect()
    }
}
