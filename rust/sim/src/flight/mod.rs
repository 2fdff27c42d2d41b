//! Gravity on the simulated bodies. The hot loop reads a block of them, works out their gravity,
//! and applies it.

mod job;
mod pull;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use job::GravityJob;
use pull::{Pass, Recoil};
pub(crate) use pull::{check_speed, is_in_mask};

use crate::worker::Worker;
use crate::{Bodies, Context, Engine, Reading};

/// The bodies that are read, evaluated and applied together. They fit in the processor's cache.
const BLOCK: usize = 256;
/// With fewer bodies, waking a thread costs more than it saves.
const BODIES_WORTH_A_THREAD: usize = 1500;
/// How many bodies ahead a node is fetched into the cache.
const PREFETCH_AHEAD: usize = 6;

/// Which bodies to pull.
#[derive(Clone, Copy)]
pub enum Pull<'a, Id> {
    /// All of them, for a new step.
    Everyone {
        /// Whether a pause has come between the last pull and this one.
        was_halted: bool,
    },
    /// These, in place of the force that is already queued for the same step.
    Only(&'a [Id]),
    /// None: takes back all that is queued.
    Withdraw,
}

/// The working memory of a pull. Two blocks are under way at once: one is read while one is evaluated.
pub struct Flight<E: Engine> {
    readings: [Vec<Reading>; 2],
    jobs: Vec<GravityJob>,
    pushes: Vec<E::Push>,
    recoils: Vec<Recoil>,
    worker: Worker<GravityJob>,
    /// The count of renumberings that the bodies' dominances are right for.
    renumberings: u64,
}

impl<E: Engine> Flight<E> {
    /// `may_use_thread` is asked once, when a second thread would first be of use.
    pub fn new(may_use_thread: fn() -> bool) -> Self {
        let (readings, jobs, pushes, recoils, renumberings) = Default::default();
        Self { readings, jobs, pushes, recoils, worker: Worker::new(may_use_thread), renumberings }
    }

    /// Queues gravity for the coming step.
    pub fn pull(&mut self, whom: Pull<E::Id>, bodies: &mut Bodies<E>, cx: &mut Context<E>) {
        if matches!(whom, Pull::Withdraw | Pull::Everyone { was_halted: true }) {
            bodies.release_all_aboard(cx.engine);
        }
        let Some(pass) = Pass::new(whom, cx) else { return };
        if std::mem::replace(&mut self.renumberings, pass.ephemeris.renumberings())
            != self.renumberings
        {
            for body in bodies.all_mut() {
                body.dominance = pass.ephemeris.dominance_of(body.dominant);
            }
        }
        if let Pull::Only(ids) = whom {
            for &id in ids {
                if let Some(index) = bodies.simulated_index(id) {
                    self.pull_range(index..index + 1, bodies, &pass);
                }
            }
        } else {
            self.pull_range(0..bodies.simulated().len(), bodies, &pass);
        }
        // A body feels what its zones pull, or its cargo would drive it along.
        while let Some(Recoil { zone, point, force }) = self.recoils.pop() {
            let bearer = pass
                .gravity
                .bearer_of(zone)
                .filter(|&it| pass.is_new_step() && bodies.is_pulled(it));
            if let Some(bearer) = bearer.and_then(|it| bodies.handle(it)) {
                pass.engine.apply_at(bearer, force, point);
            }
        }
        if pass.is_new_step() {
            bodies.cancel_tides(cx);
        }
    }

    /// Makes the engine calls of a pull and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self, bodies: &mut Bodies<E>, engine: &E) {
        for block in blocks(0..bodies.simulated().len()) {
            self.read(block.clone(), bodies, engine, |_, _| {});
            let block = bodies.simulated()[block].values();
            self.pushes.clear();
            self.pushes.extend(block.map(|body| E::push(&body.handle, DVec3::X * 1e-9)));
            engine.apply(&self.pushes);
        }
    }

    /// The fewest calls that any pull could make: one to read where a body is, and one to push it.
    pub fn make_least_calls(&mut self, bodies: &mut Bodies<E>, engine: &E) {
        let (simulated, mut cache) = (&*bodies.simulated(), E::ReadCache::default());
        for block in blocks(0..simulated.len()) {
            self.pushes.clear();
            for index in block {
                if let Some((_, upcoming)) = simulated.get_index(index + PREFETCH_AHEAD) {
                    E::prefetch(&upcoming.handle);
                }
                let handle = &simulated[index].handle;
                self.pushes.push(E::push(handle, engine.node_position(handle, &mut cache) * 1e-12));
            }
            engine.apply(&self.pushes);
        }
    }

    fn pull_range(&mut self, range: Range<usize>, bodies: &mut Bodies<E>, pass: &Pass<E>) {
        let on_a_thread = range.len() >= BODIES_WORTH_A_THREAD;
        let mut under_way = None;
        for block in blocks(range) {
            let mut job = self.jobs.pop().unwrap_or_default();
            job.points.clear();
            job.dominances.clear();
            self.read(block.clone(), bodies, pass.engine, |body, reading| {
                job.points.push(pass.true_centre(body, reading));
                job.dominances.push(body.dominance);
            });
            let done = under_way.replace(block).map(|block| (block, self.worker.finish()));
            job.snapshot = Some(Arc::clone(pass.ephemeris.snapshot()));
            self.worker.start(job, on_a_thread);
            if let Some((block, job)) = done {
                self.apply(block, job, bodies, pass);
            }
        }
        if let Some(block) = under_way {
            let job = self.worker.finish();
            self.apply(block, job, bodies, pass);
        }
    }

    fn read(
        &mut self,
        block: Range<usize>,
        bodies: &mut Bodies<E>,
        engine: &E,
        mut each: impl FnMut(&crate::bodies::Body<E>, &Reading),
    ) {
        let (readings, simulated) =
            (&mut self.readings[block.start / BLOCK % 2], &*bodies.simulated());
        readings.resize(readings.len().max(block.len()), Reading::default());
        let mut cache = E::ReadCache::default();
        for (index, reading) in block.zip(readings) {
            if let Some((_, distant)) = simulated.get_index(index + 4 * PREFETCH_AHEAD) {
                E::prefetch_value(distant);
            }
            if let Some((_, upcoming)) = simulated.get_index(index + PREFETCH_AHEAD) {
                E::prefetch(&upcoming.handle);
            }
            // Read back from the list, it would have to wait for its own stores.
            let fresh = engine.read(&simulated[index].handle, &mut cache);
            each(&simulated[index], &fresh);
            *reading = fresh;
        }
    }

    fn apply(
        &mut self,
        block: Range<usize>,
        job: GravityJob,
        bodies: &mut Bodies<E>,
        pass: &Pass<E>,
    ) {
        let readings = &self.readings[block.start / BLOCK % 2];
        let results = job.accelerations.iter().zip(&job.dominances).zip(&job.points);
        let mut out_of_reach = std::mem::take(&mut bodies.out_of_reach);
        self.pushes.clear();
        for (((&id, body), reading), ((&gravity, &dominance), &point)) in
            bodies.simulated()[block].iter_mut().zip(readings).zip(results)
        {
            let recoils = self.recoils.len();
            let acceleration =
                pass.shown_acceleration(id, reading, point, gravity, &mut self.recoils);
            if pass.is_out_of_reach(reading) {
                out_of_reach.push(id);
            }
            let force = pass.queue(id, body, reading, acceleration, dominance);
            // A zero force would still wake the body.
            if force == glam::Vec3A::ZERO {
                self.recoils.truncate(recoils);
            } else {
                self.pushes.push(E::push(&body.handle, force.as_dvec3()));
            }
        }
        bodies.out_of_reach = out_of_reach;
        pass.engine.apply(&self.pushes);
        self.jobs.push(job);
    }
}

fn blocks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(BLOCK).map(move |start| start..range.end.min(start + BLOCK))
}
