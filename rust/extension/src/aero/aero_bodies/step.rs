//! The hot loop: read a body, work out its one force and torque, and apply them.

use std::ops::Range;
use std::sync::Arc;

use cozy_physics_core::aero::{AeroOutput, FluidEnvironment, StepLengths, Wrench};
use cozy_physics_core::gravity::Dominance;
use glam::DVec3;

use super::aero_body::Carrier;
use super::job::{self, Job};
use super::{AeroBodies, AeroBody, Bodies, WaveSamples};
use crate::aero::Fluids;
use crate::engine::fast_calls::{BodyReading, FastCalls, prefetch};
use crate::engine::{Dimension, MAX_FORCE};
use crate::gravity::{CelestialSystem, Fleet};

/// The vessels of each kind whose shapes are looked at on each tick, in turn.
const SURVEYED_PER_TICK: usize = 2;

/// With fewer ships, waking a thread costs more than it saves.
const SHIPS_WORTH_A_THREAD: usize = 256;
/// The main thread makes every engine call, and so keeps the smaller share of the sums.
const LENT: usize = 48;
const KEPT: usize = 24;
const RIGID: usize = Bodies::Rigid as usize;

/// What is the same for every body of one step.
struct Pass<'a, D: Dimension> {
    calls: FastCalls<D>,
    environment: &'a Arc<FluidEnvironment>,
    steps: StepLengths,
    fleet: Option<&'a Fleet<D>>,
}

impl<D: Dimension> AeroBodies<D> {
    /// Readies `bodies` for a step, and lists the places where waves are wanted.
    pub fn prepare(&mut self, bodies: Bodies, fluids: &Fluids<D>) -> WaveSamples {
        if bodies == Bodies::Rigid {
            self.report_orphans();
        }
        let (by_kind, surveyed) =
            (&mut self.by_kind[bodies as usize], &mut self.surveyed[bodies as usize]);
        for _ in 0..SURVEYED_PER_TICK.min(by_kind.len()) {
            *surveyed = (*surveyed + 1) % by_kind.len();
            by_kind[*surveyed].needs_forms = true;
        }

        let (calls, mut wave_samples) = (FastCalls::get(), std::mem::take(&mut self.wave_samples));
        // Once more after the waves have gone, to calm the water.
        if std::mem::replace(&mut self.had_waves[bodies as usize], fluids.has_waves())
            || fluids.has_waves()
        {
            for aero_body in by_kind.values_mut() {
                if aero_body.look(&calls).is_some() {
                    aero_body.make_ready(&mut self.forms, fluids.environment());
                    wave_samples.add(bodies, aero_body, fluids);
                }
            }
        }
        wave_samples
    }

    /// `field` is the gravity field's part of the world, if one is running.
    pub fn step(
        &mut self,
        bodies: Bodies,
        environment: &Arc<FluidEnvironment>,
        steps: StepLengths,
        field: Option<(&Fleet<D>, &mut CelestialSystem<D>)>,
    ) {
        self.find_all_wakes(bodies, environment, steps.last / 2.0);
        let (fleet, celestials) = field.unzip();
        let pass = Pass { calls: FastCalls::get(), environment, steps, fleet };
        match bodies {
            Bodies::Characters => self.step_characters(&pass, celestials),
            Bodies::Rigid => self.step_ships(&pass),
        }
    }

    fn step_characters(&mut self, pass: &Pass<D>, mut celestials: Option<&mut CelestialSystem<D>>) {
        let mut reading = BodyReading::default();
        for aero_body in self.by_kind[Bodies::Characters as usize].values_mut() {
            if !pass.calls.read_body(&mut aero_body.node, aero_body.rid, &mut reading)
                || aero_body.take_up(&reading, &pass.calls, self.space).is_none()
            {
                continue;
            }
            if let (Some(celestials), None) = (&mut celestials, &aero_body.lens) {
                let (frame, mut pull) = (celestials.frame(), [DVec3::ZERO]);
                let (point, dominance) =
                    (frame.point_out(aero_body.body.origin), Dominance::default());
                self.gravity.evaluate(celestials.present(), &[point], &mut pull, &mut [dominance]);
                aero_body.body.gravity +=
                    frame.apparent(aero_body.body.origin, DVec3::ZERO, pull[0]);
            }
            aero_body.step_character(&pass.calls, &mut self.forms, pass.environment, pass.steps);
            aero_body.report_new_flaws(pass.environment);
        }
    }

    /// The helper gets a block of each stretch. The rest is done here while it works on that.
    fn step_ships(&mut self, pass: &Pass<D>) {
        let count = self.by_kind[RIGID].len();
        let (lent, stretch) =
            if count >= SHIPS_WORTH_A_THREAD { (LENT, LENT + KEPT) } else { (0, count.max(1)) };
        let mut is_under_way = false;
        for start in (0..count).step_by(stretch) {
            let (middle, end) = (count.min(start + lent), count.min(start + stretch));
            if lent > 0 {
                let job = self.fill_job(start..middle, pass);
                let done =
                    std::mem::replace(&mut is_under_way, true).then(|| self.evaluator.finish());
                self.evaluator.start(job, true);
                done.into_iter().for_each(|job| self.apply_job(job, pass));
            }
            for index in middle..end {
                self.prefetch(index, true);
                if let Some(aero_body) = self.read_ship(index, pass) {
                    let verdict =
                        aero_body.craft.step(&aero_body.body, pass.environment, pass.steps);
                    self.apply(index, verdict, pass);
                }
            }
        }
        if is_under_way {
            let job = self.evaluator.finish();
            self.apply_job(job, pass);
        }
    }

    fn fill_job(&mut self, ships: Range<usize>, pass: &Pass<D>) -> Job {
        let mut job = self.jobs.pop().unwrap_or_default();
        job.begin(pass.environment, pass.steps);
        for index in ships {
            self.prefetch(index, false);
            if let Some(aero_body) = self.read_ship(index, pass) {
                job.borrow(index, &mut aero_body.craft, &aero_body.body);
            }
        }
        job
    }

    fn apply_job(&mut self, mut job: Job, pass: &Pass<D>) {
        for (index, craft, verdict) in job.results() {
            std::mem::swap(&mut self.by_kind[RIGID][index].craft, craft);
            self.apply(index, verdict, pass);
        }
        self.jobs.push(job);
    }

    /// Gives the vessel, ready for its step, unless the engine will not move it.
    #[inline]
    fn read_ship(&mut self, index: usize, pass: &Pass<D>) -> Option<&mut AeroBody<D>> {
        let (aero_body, mut reading) = (&mut self.by_kind[RIGID][index], BodyReading::default());
        pass.calls.read_body(&mut aero_body.node, aero_body.rid, &mut reading).then_some(())?;
        aero_body.take_up(&reading, &pass.calls, self.space)?;
        if let Some(fleet) = pass.fleet {
            aero_body.body.gravity += fleet.weight_of(aero_body.id()) / aero_body.body.mass;
        }
        aero_body.make_ready(&mut self.forms, pass.environment);
        aero_body.report_new_flaws(pass.environment);
        Some(aero_body)
    }

    #[inline]
    fn apply(&mut self, index: usize, verdict: AeroOutput, pass: &Pass<D>) {
        let (aero_body, Wrench { force, torque }) =
            (&mut self.by_kind[RIGID][index], verdict.wrench);
        aero_body.force = force;
        if aero_body.has_pilot {
            aero_body.bend(&mut self.pictures);
        }
        if verdict.dozes_off && aero_body.ship().is_some_and(|mut ship| D::put_to_sleep(&mut ship))
        {
            return;
        }
        // A zero force would still wake the body.
        if verdict.wrench != Wrench::default()
            && (force.abs() + torque.abs()).element_sum() < MAX_FORCE
        {
            pass.calls.push(
                aero_body.rid,
                D::narrow(aero_body.bring_in(force)),
                D::narrow_spin(torque),
            );
        }
    }

    /// Starts loading the vessels that follow the one at `index`, and then what they point to.
    #[inline]
    fn prefetch(&self, index: usize, with_craft: bool) {
        let ahead =
            |by: usize| self.by_kind[RIGID].get_index(index + by).map(|(_, aero_body)| aero_body);
        ahead(5).into_iter().for_each(prefetch);
        ahead(3).into_iter().for_each(|aero_body| aero_body.node.prefetch());
        if let (true, Some(next), Some(after)) = (with_craft, ahead(1), ahead(3)) {
            job::prefetch_parts(&next.craft);
            prefetch(&*after.craft);
        }
    }

    /// The engine calls of a step and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self) {
        let (calls, mut reading) = (FastCalls::<D>::get(), BodyReading::default());
        for aero_body in self.by_kind[RIGID].values_mut() {
            if let Carrier::Ship(ship) = &mut aero_body.carrier
                && calls.read_body(&mut aero_body.node, aero_body.rid, &mut reading)
            {
                let nudge = DVec3::splat(1e-9 * calls.mass(ship));
                calls.push(aero_body.rid, D::narrow(nudge), D::narrow_spin(nudge));
            }
        }
    }
}
