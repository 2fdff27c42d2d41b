//! Settled ships that sleep on still ground. All that one costs on a tick is a look at its flag.

use cozy_physics_core::frame::RigidState;
use glam::DVec3;
use godot::prelude::*;
use indexmap::IndexMap;

use super::Lodging;
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle};
use crate::gravity::fleet::Duty;
use crate::world::World;

/// How many sleepers ahead a node is fetched into the cache.
const LOOK_AHEAD: usize = 8;
/// One sleeper's surroundings are looked at in so many ticks, in turn.
const TICKS_PER_VISIT: u64 = 2;
/// The change of gravity that wakes a sleeper, as a share of its weight.
const STIRRING: f64 = 0.02;

struct Sleeper {
    lodging: Lodging,
    /// At its first visit: its acceleration if it were let go, and whether anything was under it.
    first_visit: Option<(DVec3, bool)>,
}

pub(super) struct Sleepers<D: Dimension> {
    /// In the same order, but apart, so that the look at each tick runs through little memory.
    nodes: Vec<Watched<D::RigidBody>>,
    records: IndexMap<InstanceId, Sleeper>,
    ticks: u64,
    /// The sky's count of jumps when they were last looked at.
    jumps: u64,
}

impl<D: Dimension> Default for Sleepers<D> {
    fn default() -> Self {
        Self { nodes: Vec::new(), records: IndexMap::new(), ticks: 0, jumps: 0 }
    }
}

impl<D: Dimension> Sleepers<D> {
    pub fn lodging(&self, ship: InstanceId) -> Option<&Lodging> {
        self.records.get(&ship).map(|sleeper| &sleeper.lodging)
    }

    pub fn forget(&mut self, ship: InstanceId) -> Option<Lodging> {
        let (index, _, sleeper) = self.records.swap_remove_full(&ship)?;
        self.nodes.swap_remove(index);
        Some(sleeper.lodging)
    }
}

impl<D: Dimension> World<D> {
    /// Its node has been given its place, and no velocity.
    pub(super) fn put_to_sleep(&mut self, ship: Handle<D::RigidBody>) {
        let (Some(mut node), Some(lodging)) =
            (ship.get(), self.parking.lodgings.swap_remove(&ship))
        else {
            return;
        };
        // A pose that reached the server later would wake it.
        D::flush_pose(&mut node.clone().upcast());
        if ship.get().is_some() && D::put_to_sleep(&mut node) {
            self.fleet.assign(ship.id(), Duty::Asleep);
            self.parking.sleepers.nodes.push(Watched::of(&node));
            self.parking.sleepers.records.insert(ship.id(), Sleeper { lodging, first_visit: None });
        }
    }

    /// Has the sleeper at `index` pulled again. It keeps its berth.
    fn rouse(&mut self, index: usize) -> Handle<D::RigidBody> {
        let ship = self.parking.sleepers.nodes[index].handle();
        self.parking.lodgings.extend(self.parking.sleepers.forget(ship.id()).map(|it| (ship, it)));
        self.fleet.assign(ship.id(), Duty::Flying);
        ship
    }

    /// Wakes the sleepers on `planet`, or all of them.
    pub fn wake_sleepers(&mut self, planet: Option<InstanceId>) {
        for index in (0..self.parking.sleepers.nodes.len()).rev() {
            if planet.is_none() || self.parking.sleepers.records[index].lodging.planet == planet {
                let ship = self.rouse(index);
                ship.get().iter_mut().for_each(D::wake);
                self.pull_again(ship.id());
            }
        }
    }

    pub(super) fn tend_sleepers(&mut self, is_new_frame: bool) {
        let jumps = std::mem::replace(&mut self.parking.sleepers.jumps, self.sky.jumps());
        if self.parking.sleepers.nodes.is_empty() {
            return;
        }
        let calls = FastCalls::get();
        for index in (0..self.parking.sleepers.nodes.len()).rev() {
            let nodes = &mut self.parking.sleepers.nodes;
            nodes[index.saturating_sub(LOOK_AHEAD)].prefetch();
            if !calls.is_sleeping(&mut nodes[index]) {
                let ship = nodes[index].handle();
                self.make_up_for_weight(ship.id(), &calls);
                self.rouse(index);
            }
        }
        if is_new_frame && self.warp.rate == 1.0 {
            self.sleep_on_if_still(&calls);
        } else if jumps != self.sky.jumps() {
            self.wake_sleepers(None);
        }
        let sleepers = &mut self.parking.sleepers;
        sleepers.ticks += 1;
        if sleepers.ticks.is_multiple_of(TICKS_PER_VISIT) && !sleepers.nodes.is_empty() {
            let index = (sleepers.ticks / TICKS_PER_VISIT) as usize % sleepers.nodes.len();
            self.visit(index);
        }
    }

    /// A ship that was thrown up out of its sleep has had one step without its weight.
    fn make_up_for_weight(&mut self, ship: InstanceId, calls: &FastCalls<D>) {
        let weight = self.fleet.weight_of(ship);
        let state = self.fleet.index_of(ship).and_then(|index| self.fleet.state_of(index, calls));
        let missed = weight * (self.clock.step_taken() / self.fleet.mass_of(ship));
        if let Some(state) =
            state.filter(|it| it.velocity.dot(missed) < -missed.length_squared() / 4.0)
        {
            self.fleet.write(
                ship,
                &RigidState { velocity: state.velocity + missed, ..state },
                calls,
            );
        }
    }

    /// A shift of the origin has woken them all in the engine, and need not have.
    fn sleep_on_if_still(&mut self, calls: &FastCalls<D>) {
        let mut last = None;
        for index in (0..self.parking.sleepers.nodes.len()).rev() {
            let planet = self.parking.sleepers.records[index].lodging.planet;
            let (_, is_still) = *match last.take().filter(|&(known, _)| known == planet) {
                Some(same) => last.insert(same),
                None => last.insert((
                    planet,
                    self.ground_index(planet).is_some_and(|it| self.sky.is_still(it)),
                )),
            };
            if is_still {
                calls.keep_asleep(&mut self.parking.sleepers.nodes[index]);
                self.parking.sleepers.records[index].first_visit = None;
            } else {
                self.rouse(index).get().iter_mut().for_each(D::wake);
            }
        }
    }

    /// Looks for what no engine wakes a body for: another gravity, or ground that has gone.
    fn visit(&mut self, index: usize) {
        let Some(mut ship) = self.parking.sleepers.nodes[index].handle().get() else { return };
        let position = D::global_pose(&ship.clone().upcast()).translation;
        let (frame, id) = (self.sky.frame(), ship.instance_id());
        let gravity =
            self.true_gravity(frame.point_out(position), 0.0, Some(id)) * D::gravity_scale(&ship);
        let falling = frame.apparent(position, DVec3::ZERO, gravity);
        // As far as it would fall in a tenth of a second.
        let is_borne = D::floor_within(&mut ship, falling / 200.0).is_some();
        let Sleeper { lodging, first_visit } = &mut self.parking.sleepers.records[index];
        let (first, was_borne) = *first_visit.get_or_insert((falling, is_borne));
        let weight = lodging.weight.unwrap_or_default();
        // Tides come and go, and are no reason to wake.
        let is_stirred = falling.distance(first).max((falling.length() - weight).abs() / 4.0)
            > STIRRING * weight;
        if was_borne && !is_borne {
            let planet = lodging.planet;
            self.wake_sleepers(planet);
        } else if is_stirred {
            self.rouse(index);
            D::wake(&mut ship);
        }
    }
}
