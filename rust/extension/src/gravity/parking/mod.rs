//! Ships that have settled on the ground.
//!
//! On each *beat*, the slow ships are looked at in their ground's frame. One that has settled on
//! still ground is put to sleep, and is no longer pulled. Moving ground lets no engine sleep, so
//! there it stays in the engine's hands, and is put back whenever it has crept.

mod sleepers;
mod vehicles;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::landing::{Berth, Calm, Ruling};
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

struct Lodging {
    berth: Berth,
    /// None for a floor that stands still in the system.
    planet: Option<InstanceId>,
    /// For each unit of its mass. It is unknown until the ship has been pulled.
    weight: Option<f64>,
}

pub struct Parking<D: Dimension> {
    /// Those that are awake.
    lodgings: IndexMap<Handle<D::RigidBody>, Lodging>,
    sleepers: Sleepers<D>,
    since_beat: f64,
    /// Kept for their memory.
    grounds: Vec<Option<Frame>>,
    rulings: Vec<(Handle<D::RigidBody>, Ruling, RigidState)>,
}

impl<D: Dimension> Default for Parking<D> {
    fn default() -> Self {
        let (lodgings, sleepers, since_beat, grounds, rulings) = Default::default();
        Self { lodgings, sleepers, since_beat, grounds, rulings }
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
            let lodging =
                Lodging { berth: Berth::settled(pose), planet: Some(planet), weight: None };
            self.lodgings.insert(Handle::of(ship), lodging);
        }
    }

    pub fn forget(&mut self, ship: InstanceId) {
        self.lodgings.swap_remove(&ship);
        self.sleepers.forget(ship);
    }

    fn lodging(&self, ship: InstanceId) -> Option<&Lodging> {
        self.lodgings.get(&ship).or_else(|| self.sleepers.lodging(ship))
    }
}

impl Lodging {
    /// `state` is in the ground's frame, and `distance` is from the engine's origin.
    fn look(&mut self, state: &RigidState, distance: f64) -> Ruling {
        match self.weight {
            Some(weight) => self.berth.look(state, Calm::new(weight, distance, BEAT)),
            None => Ruling::Settling,
        }
    }
}

impl<D: Dimension> World<D> {
    /// The parking's part of a tick, just before the pull. Says whether it was a beat.
    pub fn park(&mut self, is_new_frame: bool) -> bool {
        self.tend_sleepers(is_new_frame);
        self.parking.since_beat += self.clock.step_taken();
        // What the last pull saw is of no use in another frame.
        if is_new_frame && self.warp.rate == 1.0 || self.parking.since_beat < BEAT - 1e-6 {
            return false;
        }
        self.parking.since_beat = 0.0;
        if !(self.colliders.is_empty() && self.fluids.is_empty() && self.zones.is_empty()) {
            if self.warp.rate == 1.0 {
                self.find_slow_ships();
            }
            self.look_at_lodgers();
        }
        true
    }

    /// The ground that `planet` stands for, unless that has gone.
    fn ground_index(&self, planet: Option<InstanceId>) -> Option<Option<usize>> {
        planet.map_or(Some(None), |planet| self.sky.roster().index_of(planet).map(Some))
    }

    /// Goes by what the last pull saw, and so needs no engine call for a ship in flight.
    fn find_slow_ships(&mut self) {
        let (step, grounds) = (self.clock.step_taken(), &mut self.parking.grounds);
        grounds.clear();
        grounds.resize(self.sky.roster().len() + 1, None);
        for seen in self.fleet.sightings() {
            let Some(ground) = grounds.get_mut(seen.body.map_or(0, |body| body + 1)) else {
                continue;
            };
            let ground = ground.get_or_insert_with(|| self.sky.ground(seen.body, 0.0).after(-step));
            let slip = seen.velocity - ground.velocity_at(seen.position);
            if slip.length_squared()
                > 2.0
                    * (seen.acceleration.length_squared()
                        + ground.origin.acceleration.length_squared())
            {
                continue;
            }
            let weight = ground
                .apparent(ground.point_in(seen.position), DVec3::ZERO, seen.acceleration)
                .length();
            if let Some(lodging) = self.parking.lodgings.get_mut(&seen.ship) {
                lodging.weight = Some(weight);
            } else if slip.length() < weight * BEAT / 2.0
                && let Some(ship) = seen.ship.get().filter(D::can_sleep)
            {
                let pose = ground.after(step).pose_in(D::global_pose(&ship.upcast()));
                let planet = seen.body.map(|body| self.sky.roster().node(body).id());
                let lodging =
                    Lodging { berth: Berth::tentative(pose), planet, weight: Some(weight) };
                self.parking.lodgings.insert(seen.ship, lodging);
            }
        }
    }

    fn look_at_lodgers(&mut self) {
        let (calls, lag) = (FastCalls::get(), self.lag());
        let (mut lodgings, mut rulings) =
            (std::mem::take(&mut self.parking.lodgings), std::mem::take(&mut self.parking.rulings));
        let mut last: Option<(Option<usize>, Frame, bool)> = None;
        lodgings.retain(|&ship, lodging| {
            let state =
                self.fleet.index_of(ship.id()).and_then(|it| self.fleet.state_of(it, &calls));
            let (Some(body), Some(state)) = (self.ground_index(lodging.planet), state) else {
                return false;
            };
            let (_, ground, is_still) = *match last.take().filter(|it| it.0 == body) {
                Some(same) => last.insert(same),
                None => last.insert((body, self.sky.ground(body, 0.0), self.sky.is_still(body))),
            };
            let ruling =
                lodging.look(&ground.state_in(&state, lag), state.pose.translation.length());
            let sleeps = is_still && self.warp.rate == 1.0 && !self.vehicles.contains(ship.id());
            let put_back = RigidState { pose: ground.pose_out(lodging.berth.pose), ..state };
            match ruling {
                Ruling::Settled | Ruling::Crept if sleeps => {
                    let at_rest = RigidState::at_rest(put_back.pose);
                    rulings.push((ship, Ruling::Settled, at_rest));
                }
                Ruling::Crept => rulings.push((ship, ruling, put_back)),
                _ => {}
            }
            ruling != Ruling::Moving
        });
        self.parking.lodgings = lodgings;
        self.fleet.sort_parents_first(&mut rulings, |(ship, ..)| ship.id());
        rulings.iter().for_each(|(ship, _, state)| self.fleet.write(ship.id(), state, &calls));
        for (ship, ..) in rulings.drain(..).filter(|(_, ruling, _)| *ruling == Ruling::Settled) {
            self.put_to_sleep(ship);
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
        let &Lodging { berth, planet, weight } =
            self.parking.lodging(ship).filter(|it| it.berth.is_settled())?;
        let (body, lag) = (self.sky.roster().index_of(planet?)?, self.lag());
        let ground = Frame::ground(self.sky.present(), body);
        let weight = weight.or(Some(self.sky.present().system().body(body).surface_gravity));
        let ruling = Lodging { berth, planet, weight }
            .look(&ground.state_in(state, lag), self.rounding_distance());
        let local =
            RigidState { mass_centre: state.mass_centre, ..RigidState::at_rest(berth.pose) };
        (ruling != Ruling::Moving).then_some((planet?, ground.state_out(&local, 0.0)))
    }

    /// The farthest from the origin that a ship in the engine's hands may have been.
    fn rounding_distance(&mut self) -> f64 {
        self.reach().map_or(f64::INFINITY, |reach| reach.distance)
    }

    /// Each ship that rests on a celestial body: that body, and its pose in the ground's coordinates.
    pub fn resting_ships(&mut self) -> Vec<(Gd<D::RigidBody>, usize, DAffine3)> {
        let (calls, frame, lag) = (FastCalls::get(), self.sky.frame(), self.lag());
        let count = self.fleet.len();
        let resting = |index| {
            let ship = self.fleet.handle(index);
            self.parking.is_settled(ship.id()).then_some(())?;
            let state = frame.state_out(&self.fleet.state_of(index, &calls)?, lag);
            let (planet, _) = self.resting_state(ship.id(), &state)?;
            Some((
                ship.get()?,
                self.sky.roster().index_of(planet)?,
                self.parking.lodging(ship.id())?.berth.pose,
            ))
        };
        (0..count).filter_map(resting).collect()
    }
}
