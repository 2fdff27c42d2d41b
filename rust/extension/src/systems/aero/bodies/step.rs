//! The hot loop: read a body, work out its one force and torque, and apply them.

use std::ops::Range;
use std::sync::Arc;

use cozy_physics_core::aero::{AeroOutput, FluidEnvironment, StepLengths, Wrench};
use cozy_physics_core::gravity::Dominance;
use cozy_physics_sim::worker::Job;
use cozy_physics_sim::{Bodies, Ephemeris, MAX_FORCE};
use glam::DVec3;
use godot::prelude::InstanceId;

use super::aero_body::BodyNode;
use super::job::{self, AeroJob};
use super::{AeroBodies, AeroBody, AeroBodyKind, WaveSamples};
use crate::engine::fast_calls::{BodyReading, FastCalls, prefetch};
use crate::engine::{Dimension, GodotEngine};
use crate::systems::aero::Fluids;

/// How many bodies of each kind have their shapes checked on each tick, in turn.
const SHAPE_CHECKS_PER_TICK: usize = 2;

/// With fewer ships, waking a thread costs more than it saves.
const SHIPS_WORTH_A_THREAD: usize = 256;
/// The ships of one job.
const BLOCK: usize = 32;
const RIGID: usize = AeroBodyKind::Rigid as usize;

/// What is the same for every body of one step.
struct StepContext<'a, D: Dimension> {
    calls: FastCalls<D>,
    environment: &'a Arc<FluidEnvironment>,
    steps: StepLengths,
    bodies: Option<&'a Bodies<GodotEngine<D>>>,
}

impl<D: Dimension> AeroBodies<D> {
    /// Readies `bodies` for a step, and lists the places where waves are wanted.
    pub fn prepare(&mut self, kind: AeroBodyKind, fluids: &Fluids<D>) -> WaveSamples {
        if kind == AeroBodyKind::Rigid {
            self.report_unattached();
        }
        let (by_kind, last_checked) =
            (&mut self.by_kind[kind as usize], &mut self.last_checked[kind as usize]);
        for _ in 0..SHAPE_CHECKS_PER_TICK.min(by_kind.len()) {
            *last_checked = (*last_checked + 1) % by_kind.len();
            by_kind[*last_checked].needs_geometry = true;
            // Setting a damp mode undoes that, and Godot does not signal it.
            by_kind[*last_checked].ship().inspect(|ship| D::shield_from_damping(ship, true));
        }

        let (calls, mut wave_samples) = (FastCalls::get(), std::mem::take(&mut self.wave_samples));
        // Once more after the waves have gone, to calm the water.
        if std::mem::replace(&mut self.had_waves[kind as usize], fluids.has_wave_function())
            || fluids.has_wave_function()
        {
            for aero_body in by_kind.values_mut() {
                if aero_body.read_nodes(&calls).is_some() {
                    aero_body.update_craft(&mut self.geometry, fluids.environment());
                    wave_samples.add(kind, aero_body, fluids);
                }
            }
        }
        wave_samples
    }

    /// `field` is the gravity field's part of the world, if one is running.
    pub fn step(
        &mut self,
        kind: AeroBodyKind,
        environment: &Arc<FluidEnvironment>,
        steps: StepLengths,
        field: Option<(&Bodies<GodotEngine<D>>, &Ephemeris<InstanceId>)>,
    ) {
        self.find_all_wakes(kind, environment, steps.last / 2.0);
        let (bodies, ephemeris) = field.unzip();
        let context = StepContext { calls: FastCalls::get(), environment, steps, bodies };
        match kind {
            AeroBodyKind::Characters => self.step_characters(&context, ephemeris),
            AeroBodyKind::Rigid => self.step_ships(&context),
        }
    }

    fn step_characters(
        &mut self,
        context: &StepContext<D>,
        ephemeris: Option<&Ephemeris<InstanceId>>,
    ) {
        let mut reading = BodyReading::default();
        for aero_body in self.by_kind[AeroBodyKind::Characters as usize].values_mut() {
            if !context.calls.read_body(&aero_body.node, aero_body.rid, &mut reading)
                || aero_body.apply_reading(&reading, &context.calls, self.space).is_none()
            {
                continue;
            }
            if let (Some(ephemeris), None) = (ephemeris, &aero_body.mapping) {
                let (frame, mut pull) = (ephemeris.frame(), [DVec3::ZERO]);
                let (point, dominance) =
                    (frame.point_out(aero_body.body.origin), Dominance::default());
                self.gravity.evaluate(ephemeris.snapshot(), &[point], &mut pull, &mut [dominance]);
                aero_body.body.gravity +=
                    frame.apparent(aero_body.body.origin, DVec3::ZERO, pull[0]);
            }
            aero_body.step_character(
                &context.calls,
                &mut self.geometry,
                context.environment,
                context.steps,
            );
            aero_body.report_new_warnings(context.environment);
        }
    }

    fn step_ships(&mut self, context: &StepContext<D>) {
        let count = self.by_kind[RIGID].len();
        if count >= SHIPS_WORTH_A_THREAD {
            return self.step_ships_on_two_threads(count, context);
        }
        for index in 0..count {
            self.step_ship(index, context)
                .into_iter()
                .for_each(|it| self.apply(index, it, context));
        }
    }

    /// The worker gets one block after another. While it is busy, single ships are stepped here.
    ///
    /// So the shares depend on timing. The results are applied in the ships' order, which does not.
    fn step_ships_on_two_threads(&mut self, count: usize, context: &StepContext<D>) {
        self.outputs.reserve(count);
        let first = self.fill_job(0..BLOCK, context);
        self.worker.start(first, true);
        let mut next = BLOCK;
        while next < count {
            let block = next..count.min(next + BLOCK);
            let job = self.fill_job(block.clone(), context);
            next = block.end;
            while next < count && self.worker.is_busy() {
                let output = self.step_ship(next, context);
                self.outputs.extend(output.map(|it| (next, it)));
                next += 1;
            }
            // Nothing is left to do here but the last block.
            let job = if next == count { job.run() } else { job };
            let done = self.worker.finish();
            self.worker.start(job, next < count);
            self.apply_job(done, context);
            self.apply_outputs_before(block.start, context);
        }
        let last = self.worker.finish();
        self.apply_job(last, context);
        self.apply_outputs_before(count, context);
    }

    #[inline]
    fn step_ship(&mut self, index: usize, context: &StepContext<D>) -> Option<AeroOutput> {
        self.prefetch(index, true);
        let aero_body = self.read_ship(index, context)?;
        Some(aero_body.craft.step(&aero_body.body, context.environment, context.steps))
    }

    fn apply_outputs_before(&mut self, end: usize, context: &StepContext<D>) {
        while let Some((index, output)) = self.outputs.pop_front_if(|it| it.0 < end) {
            self.apply(index, output, context);
        }
    }

    fn fill_job(&mut self, ships: Range<usize>, context: &StepContext<D>) -> AeroJob {
        let mut job = self.jobs.pop().unwrap_or_default();
        job.begin(context.environment, context.steps);
        for index in ships {
            self.prefetch(index, false);
            if let Some(aero_body) = self.read_ship(index, context) {
                job.borrow(index, &mut aero_body.craft, &aero_body.body);
            }
        }
        job
    }

    fn apply_job(&mut self, mut job: AeroJob, context: &StepContext<D>) {
        for (index, craft, output) in job.results() {
            std::mem::swap(&mut self.by_kind[RIGID][index].craft, craft);
            self.apply(index, output, context);
        }
        self.jobs.push(job);
    }

    /// Returns the body, ready for its step, unless the engine will not move it.
    #[inline]
    fn read_ship(&mut self, index: usize, context: &StepContext<D>) -> Option<&mut AeroBody<D>> {
        let (aero_body, mut reading) = (&mut self.by_kind[RIGID][index], BodyReading::default());
        context.calls.read_body(&aero_body.node, aero_body.rid, &mut reading).then_some(())?;
        aero_body.apply_reading(&reading, &context.calls, self.space)?;
        if let Some(bodies) = context.bodies {
            aero_body.body.gravity += bodies.weight_of(aero_body.id()) / aero_body.body.mass;
        }
        aero_body.update_craft(&mut self.geometry, context.environment);
        aero_body.track_wings(Some(context.steps.last));
        aero_body.report_new_warnings(context.environment);
        Some(aero_body)
    }

    #[inline]
    fn apply(&mut self, index: usize, output: AeroOutput, context: &StepContext<D>) {
        let (aero_body, Wrench { force, torque }) =
            (&mut self.by_kind[RIGID][index], output.wrench);
        aero_body.force = force;
        if output.has_events {
            aero_body.emit_events();
        }
        if context.bodies.is_some_and(|it| it.is_held_without_floor(aero_body.id()))
            && aero_body.is_in_a_current(context.environment)
        {
            self.adrift.push(aero_body.id());
        }
        if aero_body.has_pilot {
            aero_body.show_deflections(&mut self.pictures);
        }
        if output.dozes_off && aero_body.ship().is_some_and(|mut ship| D::put_to_sleep(&mut ship)) {
            return;
        }
        // A zero force would still wake the body.
        if output.wrench != Wrench::default()
            && (force.abs() + torque.abs()).element_sum() < MAX_FORCE
        {
            context.calls.push(
                aero_body.rid,
                D::narrow(aero_body.to_engine(force)),
                D::narrow_spin(torque),
            );
        }
    }

    /// Starts loading the bodies that follow the one at `index`, and then what they point to.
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
            if let BodyNode::Ship(ship) = &mut aero_body.carrier
                && calls.read_body(&aero_body.node, aero_body.rid, &mut reading)
            {
                let nudge = DVec3::splat(1e-9 * calls.mass(ship));
                calls.push(aero_body.rid, D::narrow(nudge), D::narrow_spin(nudge));
            }
        }
    }
}
