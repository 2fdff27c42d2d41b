//! The order in which the air and the water act in one physics frame.

use cozy_physics_core::aero::{FluidEnvironment, StepLengths};

use super::{SharedWorld, World, hooks};
use crate::engine::{Dimension, scene};
use crate::systems::aero::{AeroBodies, AeroBodyKind};

/// The fluids' own time, which also runs in a world with no field.
#[derive(Default)]
pub(super) struct FlowClock {
    time: f64,
    steps: Option<StepLengths>,
    frame: Option<u64>,
    /// The frame in which each kind of body last had its turn.
    served: [Option<u64>; 2],
    is_connected: bool,
}

/// The game's wave functions are scripts, so they run with the world released.
pub(super) fn flow<D: Dimension>(world: &SharedWorld<D>, kind: AeroBodyKind) {
    // Gravity comes first, in whatever order the hooks were connected.
    hooks::run_then_announce(
        world,
        if kind == AeroBodyKind::Rigid { World::settle } else { World::tick },
    );
    let Some(mut wave_samples) = world.with(|world| world.begin_flow(kind)).flatten() else {
        return;
    };
    wave_samples.take::<D>();
    world.with(|world| {
        if !wave_samples.is_empty() {
            world.environment_and_aero_bodies();
        }
        let (Some(steps), environment) = (world.flow.steps, world.fluids.environment()) else {
            return;
        };
        world.aero_bodies.apply_wave_samples(wave_samples);
        let field = world.fields.running().map(|_| (&world.fleet, &mut world.celestials));
        world.aero_bodies.step(kind, environment, steps, field);
    });
}

/// A new child runs scripts too.
pub(super) fn redraw<D: Dimension>(world: &SharedWorld<D>) {
    while let Some(redraw) = world.with(|world| world.aero_bodies.pictures.next_redraw()).flatten()
    {
        let drawn = redraw.draw::<D>();
        world.with(|world| world.aero_bodies.pictures.set_drawn(drawn));
    }
}

impl<D: Dimension> World<D> {
    /// The fluids as they are now, and the bodies in them.
    pub fn environment_and_aero_bodies(&mut self) -> (&FluidEnvironment, &mut AeroBodies<D>) {
        let (time, has_field) = (self.fluid_time(), self.has_field());
        (self.fluids.refresh(&mut self.celestials, time, has_field), &mut self.aero_bodies)
    }

    /// The moment that gusts and waves show.
    pub fn fluid_time(&self) -> f64 {
        if self.has_field() { self.clock.time } else { self.flow.time }
    }

    /// How old the velocity is that a body's node shows.
    pub fn velocity_lag(&self) -> f64 {
        self.flow.steps.map_or_else(scene::expected_step, |steps| steps.last) / 2.0
    }

    /// Follows the coming or going of a fluid or a part.
    pub fn aero_nodes_changed(&mut self) {
        if self.fluids.read_units() {
            self.aero_bodies.rebuild_all();
        }
        let is_empty = self.fluids.is_empty() && self.aero_bodies.is_empty();
        let is_needed = !is_empty && !scene::in_editor();
        if is_needed != std::mem::replace(&mut self.flow.is_connected, is_needed) {
            hooks::set_connected::<D>(self.space, &hooks::FLUIDS, is_needed);
            if is_needed && scene::physics_frame().is_some() {
                hooks::defer_flow::<D>(self.space);
            }
        }
    }

    /// Gives the places where the waves are wanted, unless there is no step for `bodies` to take.
    fn begin_flow(&mut self, kind: AeroBodyKind) -> Option<crate::systems::aero::WaveSamples> {
        let (frame, tree) = (scene::physics_frame()?, scene::tree().filter(|it| !it.is_paused())?);
        let clock = &mut self.flow;
        if clock.frame.replace(frame) != Some(frame) {
            let (next, last) = (tree.get_root()?.get_physics_process_delta_time(), clock.steps);
            clock.time += last.map_or(0.0, |last| last.next);
            clock.steps = Some(StepLengths { last: last.map_or(next, |last| last.next), next })
                .filter(|_| next > 0.0 && next.is_finite());
        }
        let is_due = clock.served[kind as usize].replace(frame) != Some(frame);
        clock.steps.filter(|_| is_due && self.aero_bodies.has_work_for(kind))?;
        self.environment_and_aero_bodies();
        self.refresh_surface_mappings();
        Some(self.aero_bodies.prepare(kind, &self.fluids))
    }
}
