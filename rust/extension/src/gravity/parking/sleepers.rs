//! Settled ships, which are not pulled. On still ground they sleep, and all that one costs on a tick
//! is a look at its flag. Moving ground lets no engine sleep, so there they are carried.

use cozy_physics_core::frame::RigidState;
use godot::prelude::*;
use indexmap::IndexMap;

use super::carrying::{self, Load};
use super::{Grounds, Lodging};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle, scene};
use crate::gravity::fleet::Duty;
use crate::world::World;

/// How many sleepers ahead a node is fetched into the cache.
const LOOK_AHEAD: usize = 8;

pub(super) struct Sleepers<D: Dimension> {
    /// Each with whether it is carried. They are in the same order as the records, but apart, so
    /// that the look at each tick runs through little memory.
    pub nodes: Vec<(Watched<D::RigidBody>, bool)>,
    pub records: IndexMap<InstanceId, Lodging>,
    /// None until it has been put in its place.
    pub loads: Vec<Option<Load>>,
    /// The forces of this tick.
    pub pushes: Vec<(Rid, D::Vector)>,
    /// The sky's count of jumps when they were last looked at, and whether time was warped.
    last_seen: (u64, bool),
}

impl<D: Dimension> Default for Sleepers<D> {
    fn default() -> Self {
        let (nodes, records, loads, pushes, last_seen) = Default::default();
        Self { nodes, records, loads, pushes, last_seen }
    }
}

impl<D: Dimension> Sleepers<D> {
    pub fn lodging(&self, ship: InstanceId) -> Option<&Lodging> {
        self.records.get(&ship)
    }

    pub fn forget(&mut self, ship: InstanceId) -> Option<Lodging> {
        let (index, _, lodging) = self.records.swap_remove_full(&ship)?;
        self.nodes.swap_remove(index);
        self.loads.swap_remove(index);
        Some(lodging)
    }
}

impl<D: Dimension> World<D> {
    /// Takes the weight from a ship that has settled.
    pub(super) fn put_to_sleep(&mut self, ship: Handle<D::RigidBody>, grounds: &mut Grounds) {
        let (Some(node), Some(lodging)) = (ship.get(), self.parking.lodgings.swap_remove(&ship))
        else {
            return;
        };
        self.fleet.assign(ship.id(), Duty::Asleep);
        let sleepers = &mut self.parking.sleepers;
        sleepers.nodes.push((Watched::of(&node), true));
        sleepers.records.insert(ship.id(), lodging);
        sleepers.loads.push(None);
        let index = sleepers.nodes.len() - 1;
        self.bed(index, grounds);
    }

    /// Puts a sleeper in its place: asleep if its ground stands still, and otherwise carried.
    fn bed(&mut self, index: usize, grounds: &mut Grounds) -> Option<()> {
        let lodging @ Lodging { berth, planet, .. } = self.parking.sleepers.records[index];
        let (ground, is_still) = grounds.of(self, planet)?;
        let (ship, calls) = (self.parking.sleepers.nodes[index].0.handle(), FastCalls::get());
        let mass_centre = self.fleet.state_of(self.fleet.index_of(ship.id())?, &calls)?.mass_centre;
        let at_rest = RigidState { mass_centre, ..RigidState::at_rest(berth.pose()) };
        let mut shown = ground.state_out(&at_rest, -self.clock.lead() / 2.0);
        let (rid, mass) = (D::ship_rid(&ship.get()?), self.fleet.mass_of(ship.id()));
        self.parking.sleepers.loads[index] = Some(Load::new(rid, mass, &lodging, &shown));
        let mut sleeps = is_still && self.warp.rate == 1.0;
        if sleeps {
            shown = RigidState::at_rest(shown.pose);
        }
        self.fleet.write(ship.id(), &shown, &calls);
        if sleeps {
            // A pose that reached the server later would wake it.
            D::flush_pose(&mut ship.get()?.upcast());
            sleeps = D::put_to_sleep(&mut ship.get()?);
        } else {
            D::wake(&mut ship.get()?);
        }
        self.parking.sleepers.nodes[index].1 = !sleeps;
        Some(())
    }

    /// Has the sleeper at `index` pulled again. It keeps its berth.
    pub(super) fn rouse(&mut self, index: usize) -> Handle<D::RigidBody> {
        let ship = self.parking.sleepers.nodes[index].0.handle();
        let lodging = self.parking.sleepers.forget(ship.id());
        self.parking.lodgings.extend(lodging.map(|it| (ship, Lodging { is_roused: true, ..it })));
        self.fleet.assign(ship.id(), Duty::Flying);
        ship
    }

    /// Wakes the sleepers on `planet`, or all of them.
    pub fn wake_sleepers(&mut self, planet: Option<InstanceId>) {
        self.wake_sleepers_if(|lodging| planet.is_none() || lodging.planet == planet);
    }

    pub(super) fn wake_sleepers_if(&mut self, is_meant: impl Fn(&Lodging) -> bool) {
        for index in (0..self.parking.sleepers.nodes.len()).rev() {
            if is_meant(&self.parking.sleepers.records[index]) {
                let ship = self.rouse(index);
                ship.get().iter_mut().for_each(D::wake);
                self.pull_again(ship.id());
            }
        }
    }

    pub(super) fn tend_sleepers(&mut self, is_new_frame: bool, grounds: &mut Grounds) {
        let now = (self.celestials.jumps(), self.warp.rate > 1.0);
        let before = std::mem::replace(&mut self.parking.sleepers.last_seen, now);
        if now.0 != before.0 && !is_new_frame && !now.1 {
            // A planet has been put somewhere else, and has left them behind.
            return self.wake_sleepers(None);
        }
        let (calls, is_new_bed) = (FastCalls::get(), is_new_frame || now.1 != before.1);
        let (mut carried, is_steady) = (0, !is_new_bed && !now.1 && self.clock.lead() > 0.0);
        let count = self.parking.sleepers.nodes.len();
        let tick = scene::physics_frame().unwrap_or_default() as usize;
        for index in (0..count).rev() {
            let nodes = &mut self.parking.sleepers.nodes;
            nodes[index.saturating_sub(LOOK_AHEAD)].0.prefetch();
            let is_carried = nodes[index].1;
            carried += usize::from(is_carried);
            let is_undisturbed = if is_carried {
                let checks_pose = carrying::has_its_turn(index, count, tick);
                is_steady && self.push_sleeper(index, checks_pose, &calls, grounds).is_some()
                    || self.carry_sleeper(index, &calls, grounds).is_some()
            } else {
                calls.is_sleeping(&mut nodes[index].0)
            };
            if !is_undisturbed || is_new_bed && self.bed(index, grounds).is_none() {
                self.make_up_for_weight(index, &calls, grounds);
                self.rouse(index);
            }
        }
        calls.apply_central_forces(&self.parking.sleepers.pushes);
        self.parking.sleepers.pushes.clear();
        // Until its next step, the engine has the ships where they were before a jump.
        if now.0 == before.0 {
            self.visit_sleepers(carried, grounds);
        }
    }

    /// A ship that was thrown up out of its sleep has had one step without its weight.
    fn make_up_for_weight(
        &mut self,
        index: usize,
        calls: &FastCalls<D>,
        grounds: &mut Grounds,
    ) -> Option<()> {
        let (&ship, &Lodging { planet, falling, .. }) =
            self.parking.sleepers.records.get_index(index)?;
        let (ground, _) = grounds.of(self, planet)?;
        let state = self.fleet.state_of(self.fleet.index_of(ship)?, calls)?;
        let (missed, lag) = (falling? * self.clock.step_taken(), self.lag());
        if ground.state_in(&state, lag).velocity.dot(missed) < -missed.length_squared() / 4.0 {
            let velocity = state.velocity + ground.vector_out(missed);
            self.fleet.write(ship, &RigidState { velocity, ..state }, calls);
        }
        Some(())
    }
}
