//! The hot loop: read a block of ships, work out their gravity, and apply it.

use std::ops::Range;
use std::sync::Arc;

use cozy_physics_core::gravity::{Dominance, Snapshot};
use glam::{DAffine3, DVec3, Vec3A};
use godot::prelude::*;

use super::job::Job;
use super::ship::{Parentage, Ship};
use super::{Conditions, Fleet};
use crate::engine::Dimension;
use crate::engine::fast_calls::{FastCalls, ShipReading, prefetch};
use crate::gravity::CelestialSystem;
use crate::gravity::registry::CelestialRegistry;
use crate::helper::Evaluator;
use crate::world::Clock;

/// With fewer ships, waking a thread costs more than it saves.
const SHIPS_WORTH_A_THREAD: usize = 1500;
/// How many ships ahead a node is fetched into the cache.
const LOOK_AHEAD: usize = 6;

/// Which ships to pull.
#[derive(Clone, Copy)]
pub enum Pull<'a> {
    /// All of them, for a new step.
    Everyone { nodes_are_stale: bool },
    /// These, in place of the force that is already queued for the same step.
    Only(&'a [InstanceId]),
    /// None: takes back all that is queued.
    Withdraw,
}

/// Told `(ship, from, to)` of each change of a dominant body.
type OnHandOver<'a> = &'a mut dyn FnMut(InstanceId, Option<InstanceId>, Option<InstanceId>);

/// What is the same for every ship of one pull.
pub(super) struct Pass<'a, D: Dimension> {
    pub whom: Pull<'a>,
    pub snapshot: &'a Arc<Snapshot>,
    pub registry: &'a CelestialRegistry<D>,
    pub calls: FastCalls<D>,
    pub collision_mask: u32,
    /// None in the system's own frame with no zones, which is the quickest.
    pub conditions: Option<Conditions<'a, D>>,
    pub force_scale: f32,
    /// The step that the nodes show the end of, if one has just been taken and another follows.
    pub step_taken: Option<f32>,
    pub steps_per_second: f32,
    pub on_hand_over: OnHandOver<'a>,
}

/// The ships that are read, evaluated and applied together. They fit in the processor's cache.
const BLOCK: usize = 256;

/// The memory of a pull. Two blocks are under way at once: one is read while one is evaluated.
pub(super) struct Workbench<D: Dimension> {
    readings: [Vec<ShipReading<D>>; 2],
    jobs: Vec<Job>,
    forces: Vec<(Rid, D::Vector)>,
    evaluator: Evaluator<Job>,
}

impl<D: Dimension> Default for Workbench<D> {
    fn default() -> Self {
        Self {
            readings: Default::default(),
            jobs: Vec::new(),
            forces: Vec::new(),
            evaluator: Evaluator::default(),
        }
    }
}

impl<D: Dimension> Fleet<D> {
    /// Queues gravity for the coming step.
    pub fn pull(
        &mut self,
        whom: Pull,
        celestials: &mut CelestialSystem<D>,
        (collision_mask, conditions): (u32, Option<Conditions<D>>),
        clock: &Clock,
        on_hand_over: OnHandOver,
    ) {
        if std::mem::replace(&mut self.removals, celestials.removals()) != celestials.removals() {
            for ship in self.ships.values_mut() {
                ship.dominance =
                    Dominance::of(ship.dominant.and_then(|it| celestials.registry().index_of(it)));
            }
        }
        let (snapshot, registry) = celestials.now_with_registry();
        let is_new_step =
            matches!(whom, Pull::Everyone { nodes_are_stale: false }) && clock.lead() > 0.0;
        let mut pass = Pass {
            whom,
            snapshot,
            registry,
            calls: FastCalls::get(),
            collision_mask,
            conditions,
            force_scale: clock.force_scale() as f32,
            step_taken: is_new_step.then_some(clock.step_taken() as f32),
            steps_per_second: clock.lead().recip() as f32,
            on_hand_over,
        };
        if let Pull::Only(ships) = whom {
            for ship in ships {
                if let Some(index) = self.ships.get_index_of(ship).filter(|&it| it < self.flying) {
                    self.pull_range(index..index + 1, &mut pass);
                }
            }
        } else {
            self.pull_range(0..self.flying, &mut pass);
        }
    }

    /// The engine calls of a pull and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self) {
        let calls = FastCalls::get();
        for block in blocks(0..self.ships.len()) {
            self.read(block.clone(), &calls, |_, _| {});
            let nudges =
                self.ships[block].values().map(|ship| (ship.rid, D::narrow(DVec3::X * 1e-9)));
            self.workbench.forces.clear();
            self.workbench.forces.extend(nudges);
            calls.apply_central_forces(&self.workbench.forces);
        }
    }

    fn pull_range(&mut self, ships: Range<usize>, pass: &mut Pass<D>) {
        let on_a_thread = ships.len() >= SHIPS_WORTH_A_THREAD;
        let mut under_way = None;
        for block in blocks(ships) {
            let mut job = self.workbench.jobs.pop().unwrap_or_default();
            job.points.clear();
            job.dominances.clear();
            self.read(block.clone(), &pass.calls, |ship, reading| {
                let centre = ship.centre(reading, pass.whom);
                job.points
                    .push(pass.conditions.as_ref().map_or(centre, |it| it.frame.point_out(centre)));
                job.dominances.push(ship.dominance);
            });
            let done =
                under_way.replace(block).map(|block| (block, self.workbench.evaluator.finish()));
            job.snapshot = Some(Arc::clone(pass.snapshot));
            self.workbench.evaluator.start(job, on_a_thread);
            if let Some((block, job)) = done {
                self.apply(block, job, pass);
            }
        }
        if let Some(block) = under_way {
            let job = self.workbench.evaluator.finish();
            self.apply(block, job, pass);
        }
    }

    fn read(
        &mut self,
        block: Range<usize>,
        calls: &FastCalls<D>,
        mut each: impl FnMut(&Ship<D>, &ShipReading<D>),
    ) {
        let readings = &mut self.workbench.readings[block.start / BLOCK % 2];
        readings.resize(readings.len().max(block.len()), ShipReading::default());
        // The parent that was last checked, and whether it is unmoved. Neighbours mostly share one.
        let mut last_parent = None;
        for (index, reading) in block.zip(readings) {
            if let Some((_, distant)) = self.ships.get_index(index + 4 * LOOK_AHEAD) {
                prefetch(distant);
            }
            if let Some((_, upcoming)) = self.ships.get_index(index + LOOK_AHEAD) {
                upcoming.node.prefetch();
            }
            let ship = &mut self.ships[index];
            let local_is_global = match (&ship.parentage, last_parent) {
                (Parentage::None, _) => true,
                (Parentage::Offset, _) => false,
                (&Parentage::Unmoved(parent), Some((last, unmoved))) if parent == last => unmoved,
                (&Parentage::Unmoved(parent), _) => {
                    last_parent
                        .insert((parent, calls.global_pose(parent) == Some(DAffine3::IDENTITY)))
                        .1
                }
            };
            calls.read_ship(&mut ship.node, local_is_global, reading);
            each(ship, reading);
        }
    }

    fn apply(&mut self, block: Range<usize>, job: Job, pass: &mut Pass<D>) {
        let Workbench { readings, forces, jobs, .. } = &mut self.workbench;
        let readings = &readings[block.start / BLOCK % 2];
        let results = job.accelerations.iter().zip(&job.dominances).zip(&job.points);
        forces.clear();
        for ((ship, reading), ((&wide, &dominance), &point)) in
            self.ships[block].values_mut().zip(readings).zip(results)
        {
            let (mut gravity, recoils) =
                (wide.as_vec3a() * reading.gravity_scale as f32, self.recoils.len());
            if let Some(conditions) = &pass.conditions {
                let (handle, velocity) = (ship.node.handle(), D::widen(reading.linear_velocity));
                gravity = conditions
                    .acceleration(handle, reading, point, wide, &mut self.recoils)
                    .as_vec3a();
                if !reading.frozen
                    && conditions
                        .reach
                        .is_some_and(|it| !it.covers(D::widen(reading.origin), velocity, 1.0))
                {
                    self.strays.push(handle);
                }
            }
            let force = ship.queue(reading, gravity, dominance, pass, &mut self.limits);
            // A zero force would still wake the body.
            if force == Vec3A::ZERO {
                self.recoils.truncate(recoils);
            } else {
                forces.push((ship.rid, D::narrow(force.as_dvec3())));
            }
        }
        pass.calls.apply_central_forces(forces);
        jobs.push(job);
    }
}

fn blocks(ships: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    ships.clone().step_by(BLOCK).map(move |start| start..ships.end.min(start + BLOCK))
}
