//! The hot loop: read a body, work out its one force and torque, and apply them.

use std::ops::Range;
use std::sync::Arc;

use cozy_physics_core::aero::{Steps, Verdict, Weather, Wrench};
use cozy_physics_core::gravity::Dominance;
use glam::DVec3;

use super::job::{self, Job};
use super::vessel::Carrier;
use super::{Bodies, Hangar, Soundings, Vessel};
use crate::aero::Fluids;
use crate::engine::fast_calls::{BodyReading, FastCalls, prefetch};
use crate::engine::{Dimension, MAX_FORCE};
use crate::gravity::{Fleet, Sky};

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
    weather: &'a Arc<Weather>,
    steps: Steps,
    fleet: Option<&'a Fleet<D>>,
}

impl<D: Dimension> Hangar<D> {
    /// Readies `bodies` for a step, and lists the places where waves are wanted.
    pub fn prepare(&mut self, bodies: Bodies, fluids: &Fluids<D>) -> Soundings {
        if bodies == Bodies::Rigid {
            self.report_orphans();
        }
        let (vessels, surveyed) =
            (&mut self.vessels[bodies as usize], &mut self.surveyed[bodies as usize]);
        for _ in 0..SURVEYED_PER_TICK.min(vessels.len()) {
            *surveyed = (*surveyed + 1) % vessels.len();
            vessels[*surveyed].needs_forms = true;
        }

        let (calls, mut soundings) = (FastCalls::get(), std::mem::take(&mut self.soundings));
        // Once more after the waves have gone, to calm the water.
        if std::mem::replace(&mut self.had_waves[bodies as usize], fluids.has_waves())
            || fluids.has_waves()
        {
            for vessel in vessels.values_mut() {
                if vessel.look(&calls).is_some() {
                    vessel.make_ready(&mut self.forms, fluids.weather());
                    soundings.add(bodies, vessel, fluids);
                }
            }
        }
        soundings
    }

    /// `field` is the gravity field's part of the world, if one is running.
    pub fn step(
        &mut self,
        bodies: Bodies,
        weather: &Arc<Weather>,
        steps: Steps,
        field: Option<(&Fleet<D>, &mut Sky<D>)>,
    ) {
        self.find_all_wakes(bodies, weather, steps.last / 2.0);
        let (fleet, sky) = field.unzip();
        let pass = Pass { calls: FastCalls::get(), weather, steps, fleet };
        match bodies {
            Bodies::Characters => self.step_characters(&pass, sky),
            Bodies::Rigid => self.step_ships(&pass),
        }
    }

    fn step_characters(&mut self, pass: &Pass<D>, mut sky: Option<&mut Sky<D>>) {
        let mut reading = BodyReading::default();
        for vessel in self.vessels[Bodies::Characters as usize].values_mut() {
            if !pass.calls.read_body(&mut vessel.node, vessel.rid, &mut reading)
                || vessel.take_up(&reading, &pass.calls, self.space).is_none()
            {
                continue;
            }
            if let (Some(sky), None) = (&mut sky, &vessel.lens) {
                let (frame, mut pull) = (sky.frame(), [DVec3::ZERO]);
                let (point, dominance) =
                    (frame.point_out(vessel.body.origin), Dominance::default());
                self.gravity.evaluate(sky.present(), &[point], &mut pull, &mut [dominance]);
                vessel.body.gravity += frame.apparent(vessel.body.origin, DVec3::ZERO, pull[0]);
            }
            vessel.step_character(&pass.calls, &mut self.forms, pass.weather, pass.steps);
            vessel.report_new_flaws(pass.weather);
        }
    }

    /// The helper gets a block of each stretch. The rest is done here while it works on that.
    fn step_ships(&mut self, pass: &Pass<D>) {
        let count = self.vessels[RIGID].len();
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
                if let Some(vessel) = self.read_ship(index, pass) {
                    let verdict = vessel.craft.step(&vessel.body, pass.weather, pass.steps);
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
        job.begin(pass.weather, pass.steps);
        for index in ships {
            self.prefetch(index, false);
            if let Some(vessel) = self.read_ship(index, pass) {
                job.borrow(index, &mut vessel.craft, &vessel.body);
            }
        }
        job
    }

    fn apply_job(&mut self, mut job: Job, pass: &Pass<D>) {
        for (index, craft, verdict) in job.results() {
            std::mem::swap(&mut self.vessels[RIGID][index].craft, craft);
            self.apply(index, verdict, pass);
        }
        self.jobs.push(job);
    }

    /// Gives the vessel, ready for its step, unless the engine will not move it.
    #[inline]
    fn read_ship(&mut self, index: usize, pass: &Pass<D>) -> Option<&mut Vessel<D>> {
        let (vessel, mut reading) = (&mut self.vessels[RIGID][index], BodyReading::default());
        pass.calls.read_body(&mut vessel.node, vessel.rid, &mut reading).then_some(())?;
        vessel.take_up(&reading, &pass.calls, self.space)?;
        if let Some(fleet) = pass.fleet {
            vessel.body.gravity += fleet.weight_of(vessel.id()) / vessel.body.mass;
        }
        vessel.make_ready(&mut self.forms, pass.weather);
        vessel.report_new_flaws(pass.weather);
        Some(vessel)
    }

    #[inline]
    fn apply(&mut self, index: usize, verdict: Verdict, pass: &Pass<D>) {
        let (vessel, Wrench { force, torque }) = (&mut self.vessels[RIGID][index], verdict.wrench);
        vessel.force = force;
        if vessel.has_pilot {
            vessel.bend(&mut self.pictures);
        }
        if verdict.dozes_off && vessel.ship().is_some_and(|mut ship| D::put_to_sleep(&mut ship)) {
            return;
        }
        // A zero force would still wake the body.
        if verdict.wrench != Wrench::default()
            && (force.abs() + torque.abs()).element_sum() < MAX_FORCE
        {
            pass.calls.push(vessel.rid, D::narrow(vessel.bring_in(force)), D::narrow_spin(torque));
        }
    }

    /// Starts loading the vessels that follow the one at `index`, and then what they point to.
    #[inline]
    fn prefetch(&self, index: usize, with_craft: bool) {
        let ahead = |by: usize| self.vessels[RIGID].get_index(index + by).map(|(_, vessel)| vessel);
        ahead(5).into_iter().for_each(prefetch);
        ahead(3).into_iter().for_each(|vessel| vessel.node.prefetch());
        if let (true, Some(next), Some(after)) = (with_craft, ahead(1), ahead(3)) {
            job::prefetch_parts(&next.craft);
            prefetch(&*after.craft);
        }
    }

    /// The engine calls of a step and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self) {
        let (calls, mut reading) = (FastCalls::<D>::get(), BodyReading::default());
        for vessel in self.vessels[RIGID].values_mut() {
            if let Carrier::Ship(ship) = &mut vessel.carrier
                && calls.read_body(&mut vessel.node, vessel.rid, &mut reading)
            {
                let nudge = DVec3::splat(1e-9 * calls.mass(ship));
                calls.push(vessel.rid, D::narrow(nudge), D::narrow_spin(nudge));
            }
        }
    }
}
