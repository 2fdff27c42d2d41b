//! Time warp.
//!
//! Each tick leaps ahead by all the time but one step's: celestial bodies by their clock, and ships
//! along their predicted paths. The engine then takes its usual step, so ships still turn, joints
//! hold and thrust counts. A ship that the step has left on its path keeps its 64-bit state.

mod convoy;

use std::sync::Arc;

use convoy::{Convoy, Passage};
use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::System;
use cozy_physics_core::prediction::{Coast, ForceSampler, InitialState};
use cozy_physics_core::{Limits, stepping};
use godot::prelude::*;
use indexmap::IndexSet;

use super::foresight::raise_floors;
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::world::World;

/// The warp stops this many seconds before a ship meets the ground or the air.
const WARNING_TIME: f64 = 2.0;
/// The seconds that one tick may spend on paths. The warp slows to what that allows. They are counted
/// and not timed, so that a flight can be played again.
const BUDGET: f64 = 1.5e-3;
/// What it costs to find that a path needs no step.
const LOOK: f64 = 1e-8;

/// The ship that has stopped a warp, and the body that it is about to meet.
pub type Stop = (Option<InstanceId>, Option<InstanceId>);

pub struct Warp<D: Dimension> {
    joints: IndexSet<InstanceId>,
    /// None while there is no warp, and when ships or joints have come or gone.
    convoys: Option<Vec<Convoy<D>>>,
    /// The system that the convoys' paths run through.
    probe: Option<(Arc<System>, ForceSampler)>,
    /// The time at which to stop.
    pub until: Option<f64>,
    /// What the last tick achieved.
    pub rate: f64,
}

impl<D: Dimension> Default for Warp<D> {
    fn default() -> Self {
        Self { joints: IndexSet::new(), convoys: None, probe: None, until: None, rate: 1.0 }
    }
}

impl<D: Dimension> Warp<D> {
    pub fn add_joint(&mut self, joint: InstanceId) {
        self.joints.insert(joint);
        self.regroup();
    }

    pub fn forget(&mut self, node: InstanceId) {
        if self.joints.swap_remove(&node) {
            self.regroup();
        }
    }

    pub fn joints(&self) -> impl Iterator<Item = InstanceId> {
        self.joints.iter().copied()
    }

    pub fn has_joints(&self) -> bool {
        !self.joints.is_empty()
    }

    pub fn regroup(&mut self) {
        self.convoys = None;
    }

    /// Sorts `ships` by the joints between them.
    pub fn groups(&self, ships: Vec<Handle<D::RigidBody>>) -> Vec<Vec<Handle<D::RigidBody>>> {
        convoy::groups(ships, self.joints.iter().filter_map(|&joint| D::joint_ends(joint)))
    }
}

impl<D: Dimension> World<D> {
    /// Leaps ahead as a warp of `rate` asks, just after the clock's tick, and leaves the ships in
    /// transit. Says why it must stop, if so.
    pub fn leap(&mut self, rate: f64) -> Option<Stop> {
        let (now, step) = (self.clock.time, self.clock.lead());
        if rate <= 1.0 || step <= 0.0 {
            (self.warp.convoys, self.warp.probe, self.warp.rate) = (None, None, 1.0);
            self.warp.until.take_if(|_| rate <= 1.0);
            return None;
        }
        let system = self.system();
        let kept = self.warp.probe.take().filter(|(known, _)| Arc::ptr_eq(known, &system));
        let convoys = self.warp.convoys.take().filter(|_| kept.is_some());
        let mut probe = kept.map_or_else(|| ForceSampler::new(&system, now), |(_, probe)| probe);
        let mut convoys = convoys.unwrap_or_else(|| {
            self.warp.groups(self.fleet.handles().collect()).into_iter().map(Convoy::new).collect()
        });

        let effort = system.history().map_or(0.0, |history| history.cost_per_second());
        let wanted = ((rate - 1.0) * step).min(BUDGET / 2.0 / effort);
        let mut goal = (now + wanted).min(Limits::TIME.max());
        let mut stop = self
            .warp
            .until
            .filter(|&until| until <= goal)
            .map(|until| (until.max(now), (None, None)));
        if let Some((body, planet)) = self.surfaces.fast_body() {
            stop = Some((now, (Some(body), Some(planet))));
        }
        let calls = FastCalls::get();
        for convoy in &mut convoys {
            if let Err(body) = self.choose_passage(convoy, &calls, &mut probe) {
                stop = Some((now, self.blame(convoy, Some(body))));
            }
        }

        // Every path gets a step in each round, until all are known far enough or the time is up.
        let limit = probe.work() + self.far.work() + BUDGET;
        let (mut rounds, round_cost) = (0.0, LOOK * (1 + convoys.len()) as f64);
        let known = loop {
            goal = stop.map_or(goal, |(time, _)| time);
            let mut known = self.far.look_ahead(goal + step);
            for convoy in &mut convoys {
                let Passage::Coasting(coast) = &mut convoy.passage else { continue };
                if coast.horizon() < goal + WARNING_TIME {
                    coast.advance(&mut probe, wanted + 2.0 * WARNING_TIME);
                }
                known = known.min(coast.horizon() - WARNING_TIME);
                if let Some(end) = coast.end().filter(|end| end.time - WARNING_TIME < goal) {
                    goal = (end.time - WARNING_TIME).max(now);
                    stop = Some((goal, self.blame(convoy, end.body)));
                }
            }
            rounds += 1.0;
            let spent = probe.work() + self.far.work() + rounds * round_cost;
            if known >= goal || spent > limit {
                break known;
            }
        };
        let time = goal.min(known).max(now);
        self.move_convoys(&mut convoys, &mut probe, time);
        (self.warp.convoys, self.warp.probe) = (Some(convoys), Some((system, probe)));
        self.warp.rate = 1.0 + (time - now) / step;
        stop.filter(|&(at, _)| at <= time).map(|(_, stop)| stop)
    }

    fn blame(&self, convoy: &Convoy<D>, body: Option<usize>) -> Stop {
        (Some(convoy.ships[0].id()), body.map(|body| self.celestials.registry().node(body).id()))
    }

    /// Fails with the body through whose air or water it is already moving.
    fn choose_passage(
        &mut self,
        convoy: &mut Convoy<D>,
        calls: &FastCalls<D>,
        probe: &mut ForceSampler,
    ) -> Result<(), usize> {
        let (now, step, passage) =
            (self.clock.time, self.clock.last_step(), std::mem::take(&mut convoy.passage));
        let frame = self.celestials.frame();
        let is_read = convoy.read(&mut self.fleet, (&frame, step / 2.0), calls);
        let Some(ship) = is_read.and(convoy.ships[0].get()) else { return Ok(()) };
        if let Passage::Coasting(mut coast) = passage
            && coast.horizon() >= now
        {
            let path = coast.motion_at(probe, now);
            let slip = convoy.stored.distance(stepping::stored_velocity(
                path.velocity,
                path.acceleration,
                step,
            ));
            let shown = frame.motion_in(path);
            let pull = path.acceleration.length().max(shown.acceleration.length());
            let slack = 1e-6 * shown.velocity.length() + 1e-2 * step * pull;
            if slip <= slack
                && convoy.centre.distance(path.position)
                    <= 1e-6 * shown.position.length()
                        + 1e-14 * path.position.length()
                        + slack * step
            {
                convoy.passage = Passage::Coasting(coast);
                return Ok(());
            }
        }

        let is_parked =
            |(ship, state): (&Handle<D::RigidBody>, _)| self.resting_state(ship.id(), state);
        let rests_on = convoy.ships.iter().zip(&convoy.states).find_map(is_parked);
        if let Some(body) =
            rests_on.and_then(|(planet, _)| self.celestials.registry().index_of(planet))
        {
            convoy.passage =
                Passage::Riding(body, Box::new(Frame::ground(self.celestials.present(), body)));
            return Ok(());
        }
        let mut forces = self.forces_on(&ship);
        raise_floors(&mut forces, self.fluids.environment().air_levels());
        raise_floors(&mut forces, self.entry_levels());
        forces.drag = None;
        let (snapshot, centre) = (self.celestials.present(), convoy.centre);
        if let Some(body) = snapshot.dominant_at(centre) {
            let offset = centre - snapshot.motions()[body].position;
            let (weight, is_low) = (
                forces.system.well(body).pull(offset.length()),
                offset.length() < forces.floors[body],
            );
            // As slow as a quarter of a second's fall.
            let is_slow =
                convoy.stored.distance(snapshot.surface_velocity(body, centre)) < weight / 4.0;
            let drop = frame.vector_in(offset).normalize_or_zero() * (-weight / 50.0);
            let mut touches = |mut ship| D::floor_under(&mut ship, drop).is_some();
            if is_slow
                && (is_low || convoy.ships.iter().filter_map(|it| it.get()).any(&mut touches))
            {
                convoy.passage = Passage::Riding(body, Box::new(Frame::ground(snapshot, body)));
                return Ok(());
            } else if is_low {
                return Err(body);
            }
        }
        let pull = self.true_gravity(centre, 0.0, Some(ship.instance_id()));
        let gravity = pull * forces.gravity_scale + frame.vector_out(forces.uniform);
        let start =
            InitialState::new(now, centre, stepping::path_velocity(convoy.stored, gravity, step));
        convoy.passage = Passage::Coasting(Box::new(Coast::new(forces, probe, start)));
        Ok(())
    }

    fn move_convoys(&mut self, convoys: &mut [Convoy<D>], probe: &mut ForceSampler, time: f64) {
        if time == self.clock.time {
            return;
        }
        let (elapsed, step) = (time - self.clock.time, self.clock.last_step());
        self.clock.time = time;
        self.celestials.jump_to(time);
        for convoy in convoys {
            match &mut convoy.passage {
                Passage::Coasting(coast) => {
                    let path = coast.motion_at(probe, time);
                    let stored = stepping::stored_velocity(path.velocity, path.acceleration, step);
                    convoy.shift_to(path.position, stored);
                }
                Passage::Riding(body, before) => {
                    let (before, after) =
                        (**before, Frame::ground(self.celestials.present(), *body));
                    convoy.carry(&before, &after, step / 2.0);
                }
                Passage::Still => continue,
            }
            self.helm.transit.extend(convoy.ships.iter().copied().zip(convoy.states.drain(..)));
        }
        self.travel(elapsed);
    }
}
