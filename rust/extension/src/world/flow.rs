//! The order in which the air and the water act in one physics frame.

use cozy_physics_core::aero::{Steps, Weather};

use super::{SharedWorld, World, hooks};
use crate::aero::{Bodies, Hangar};
use crate::engine::{Dimension, scene};

/// The fluids' own time, which also runs in a world with no field.
#[derive(Default)]
pub(super) struct FlowClock {
    time: f64,
    steps: Option<Steps>,
    frame: Option<u64>,
    /// The frame in which each kind of body last had its turn.
    served: [Option<u64>; 2],
    is_connected: bool,
}

/// The game's wave functions are scripts, so they run with the world released.
pub(super) fn flow<D: Dimension>(world: &SharedWorld<D>, bodies: Bodies) {
    // Gravity comes first, in whatever order the hooks were connected.
    hooks::run_then_announce(
        world,
        if bodies == Bodies::Rigid { World::settle } else { World::tick },
    );
    let Some(mut soundings) = world.with(|world| world.begin_flow(bodies)).flatten() else {
        return;
    };
    soundings.take::<D>();
    world.with(|world| {
        if !soundings.is_empty() {
            world.weather_and_hangar();
        }
        let (Some(steps), weather) = (world.flow.steps, world.fluids.weather()) else { return };
        world.hangar.take_back(soundings);
        let field = world.fields.running().map(|_| (&world.fleet, &mut world.sky));
        world.hangar.step(bodies, weather, steps, field);
    });
}

/// A new child runs scripts too.
pub(super) fn redraw<D: Dimension>(world: &SharedWorld<D>) {
    while let Some(order) = world.with(|world| world.hangar.pictures.next_order()).flatten() {
        let drawn = order.draw::<D>();
        world.with(|world| world.hangar.pictures.hang(drawn));
    }
}

impl<D: Dimension> World<D> {
    /// The fluids as they are now, and the bodies in them.
    pub fn weather_and_hangar(&mut self) -> (&Weather, &mut Hangar<D>) {
        let (time, has_field) = (self.weather_time(), self.has_field());
        (self.fluids.refresh(&mut self.sky, time, has_field), &mut self.hangar)
    }

    /// The moment that gusts and waves show.
    pub fn weather_time(&self) -> f64 {
        if self.has_field() { self.clock.time } else { self.flow.time }
    }

    /// How old the velocity is that a body's node shows.
    pub fn velocity_lag(&self) -> f64 {
        self.flow.steps.map_or_else(scene::expected_step, |steps| steps.last) / 2.0
    }

    /// Follows the coming or going of a fluid or a part.
    pub fn note_aero_node(&mut self) {
        if self.fluids.take_up_units() {
            self.hangar.refit_all();
        }
        let is_empty = self.fluids.is_empty() && self.hangar.is_empty();
        let is_needed = !is_empty && !scene::in_editor();
        if is_needed != std::mem::replace(&mut self.flow.is_connected, is_needed) {
            hooks::set_connected::<D>(self.space, &hooks::FLUIDS, is_needed);
            if is_needed && scene::physics_frame().is_some() {
                hooks::defer_flow::<D>(self.space);
            }
        }
    }

    /// Gives the places where the waves are wanted, unless there is no step for `bodies` to take.
    fn begin_flow(&mut self, bodies: Bodies) -> Option<crate::aero::Soundings> {
        let (frame, tree) = (scene::physics_frame()?, scene::tree().filter(|it| !it.is_paused())?);
        let clock = &mut self.flow;
        if clock.frame.replace(frame) != Some(frame) {
            let (next, last) = (tree.get_root()?.get_physics_process_delta_time(), clock.steps);
            clock.time += last.map_or(0.0, |last| last.next);
            clock.steps = Some(Steps { last: last.map_or(next, |last| last.next), next })
                .filter(|_| next > 0.0 && next.is_finite());
        }
        let is_due = clock.served[bodies as usize].replace(frame) != Some(frame);
        clock.steps.filter(|_| is_due && self.hangar.has_work_for(bodies))?;
        self.weather_and_hangar();
        self.refresh_lenses();
        Some(self.hangar.prepare(bodies, &self.fluids))
    }
}
