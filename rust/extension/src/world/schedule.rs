//! The order of a frame.
//!
//! No script runs inside a phase. Each `world.with` is one phase, and the events that it has queued
//! run after it, with the world released. Each phase does nothing if it has already had its turn.

use cozy_physics_sim::{Pull, Rails, RestingTick, StepPhase};
use godot::prelude::*;

use super::{SharedWorld, World, fluids, hooks};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, scene};
use crate::systems::aero::AeroBodyKind;
use crate::systems::gyroscopic;
use crate::systems::ragdolls::Ragdolls;
use crate::systems::surfaces::Surfaces;

/// Runs ahead of every `_physics_process`, so that scripts see planets and ships of one moment.
pub(super) fn before_scripts<D: Dimension>(world: &SharedWorld<D>) {
    world.with(|world| world.schedule.is_after_scripts_due = true);
    world.timed(Cost::Propulsion, |world| world.propulsion.finish_step());
    tick(world);
    world.timed(Cost::Surfaces, World::begin_surface_tick);
    fluids::step(world, AeroBodyKind::Characters);
}

// Scripts run here. So do the walkers, each just after the script of its body.

/// Runs just before the engine's step. It runs again if a deferred call or a timer changes something.
pub(super) fn after_scripts<D: Dimension>(world: &SharedWorld<D>) {
    world.with(|world| world.schedule.is_after_scripts_due = false);
    tick(world);
    world.timed(Cost::Gravity, World::finish_tick);
    world.timed(Cost::Surfaces, World::finish_surface_tick);
    world.timed(Cost::Propulsion, World::step_propulsion);
    fluids::step(world, AeroBodyKind::Rigid);
}

/// Runs after the calls that scripts have deferred, in which a map that they have edited gets its new bodies.
pub(super) fn before_step<D: Dimension>(world: &SharedWorld<D>) {
    world.timed(Cost::Gravity, World::ready_step);
}

// The engine steps here, and then every `_process` runs.

pub(super) fn before_drawing<D: Dimension>(world: &SharedWorld<D>) {
    world.with(|world| world.with_surfaces(Surfaces::finish_frame));
}

/// The field's part of a physics frame.
fn tick<D: Dimension>(world: &SharedWorld<D>) {
    if let Some(Some((frame, step))) = world.timed(Cost::Gravity, World::prepare_tick) {
        world.timed(Cost::Gravity, |world| world.tick(frame, step));
    }
}

#[derive(Default)]
pub(super) struct Schedule {
    pub hooks: hooks::Connected,
    /// Whether the joints are kept track of for engines or wings.
    pub has_joints: bool,
    is_after_scripts_due: bool,
    is_before_step_due: bool,
    /// The physics frame in which the ragdolls were last pulled.
    ragdolls_pulled_in: Option<u64>,
    /// Bodies that were added, launched or woken after this frame's pull.
    late_bodies: Vec<InstanceId>,
    /// Whether the field has been paused or disabled since its last tick.
    pub was_halted: bool,
    /// Whether this is the first tick after that. A settled body's node can then be a step behind.
    pub is_resuming: bool,
    /// Whether the bodies of a saved state are being placed.
    pub is_loading: bool,
    /// The seconds that the clock has yet to gain.
    pub slew: f64,
}

impl<D: Dimension> World<D> {
    /// Undoes and takes up what has happened since the last tick. Gives the physics frame and the
    /// length of its step, unless there is no tick to make.
    fn prepare_tick(&mut self) -> Option<(u64, f64)> {
        let frame =
            scene::physics_frame().filter(|&frame| self.has_field() && self.clock.is_due(frame))?;
        self.take_old_level_back();
        let step = self.fields.running()?.get_physics_process_delta_time();
        self.resume_level(true);
        if !self.is_level_aside() {
            self.fields.report_spares();
        }
        self.vehicles.give_motion_back();
        self.nested_ships.detach();
        Some((frame, if step.is_finite() { step.max(0.0) } else { 0.0 }))
    }

    fn tick(&mut self, frame: u64, step: f64) {
        if !self.has_field() || !self.clock.is_due(frame) {
            return;
        }
        self.engine.record_defaults();
        self.take_up_edits();
        self.start_laid_out_ships();
        self.levels.forget_departures();
        let was_halted = std::mem::take(&mut self.schedule.was_halted);
        self.schedule.is_resuming = was_halted;
        if was_halted {
            self.sim.bodies.show_last_step(&self.engine);
        } else if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.observe_decks(cx.clock.lead(), cx));
        }

        self.start_ragdolls(self.clock.lead());
        self.review_lands();

        // The celestial bodies and their colliders move on.
        self.clock.tick(frame, step);
        self.colliders.unmute();
        self.level_bodies.recall_nodes::<D>();
        self.celestials.advance(self.clock.time());
        self.colliders.drive(&mut self.celestials, step);

        // So do the bodies that the engine has not moved.
        self.sim.bodies.catch_up(&self.engine);
        self.sim.bodies.review(&self.engine).into_iter().for_each(|gone| self.remove_node(gone));
        self.simulate(|sim, cx| sim.rails.advance(cx.clock.step_taken(), &mut sim.bodies, cx));

        // Time leaps, and the frame follows. After a pause, both wait until the engine has stepped.
        let jumps = self.celestials.jumps();
        self.with_ragdolls(Ragdolls::hold);
        self.leave_lost_floors(self.clock.step_taken());
        if !was_halted {
            self.warp();
        }
        let is_new_frame = !was_halted && self.update_frame(true);
        self.colliders.drive_if_jumped(&mut self.celestials, step);
        let interpolated_step = is_new_frame.then(|| self.interpolated_step()).flatten();
        self.simulate(|sim, cx| sim.rails.show(interpolated_step, &mut sim.bodies, cx));
        self.carry_walkers(self.clock.step_taken());
        let has_jumped = self.celestials.jumps() != jumps;
        self.level_bodies.follow_nodes::<D>(self.celestials.jumps());
        self.with_ragdolls(Ragdolls::show);
        self.update_terrains(true);
        if !self.walkers.is_empty() {
            has_jumped.then(|| self.walkers.teleport_bodies());
            self.with_walkers(|walkers, cx| walkers.record_decks(cx));
        }

        // Forces are queued for the coming step.
        self.simulate(|sim, cx| sim.bodies.link_new_bearers(cx));
        self.place_zones();
        let has_colliders = !self.colliders.is_empty() || self.level_bodies.has_levels();
        self.simulate(|sim, cx| {
            let tick = RestingTick {
                is_new_frame,
                is_warped: sim.rails.warp_rate() != 1.0,
                has_colliders,
            };
            if !was_halted && sim.resting.step(tick, &mut sim.bodies, cx) {
                Rails::update_dominant_bodies(&mut sim.bodies, cx);
            }
            if !was_halted {
                sim.bodies.pull_aboard(cx);
            }
            sim.flight.pull(Pull::Everyone { was_halted }, &mut sim.bodies, cx);
            if !was_halted {
                sim.bodies.update_passengers(cx);
            }
        });
        if step > 0.0 && self.field().is_some_and(|(_, it)| it.gyroscopic) {
            gyroscopic::apply(&self.sim.bodies, &self.engine, step);
        }
        self.measure_ground_levels();
        if let Some((field, _)) = self.field().filter(|_| self.surfaces.is_empty()) {
            self.unpulled.check_space::<D>(self.space, field);
        }
        self.schedule.late_bodies.clear();
        self.publish_field();
    }

    /// Makes good what scripts have done since the tick: moved colliders and walkers, and new ships.
    fn finish_tick(&mut self) {
        if !self.has_field() || self.phase() != StepPhase::Queued {
            return;
        }
        self.resume_returning();
        self.start_laid_out_ships();
        if !self.schedule.late_bodies.is_empty() {
            self.update_terrains(false);
        }
        self.colliders.drive_moved(&mut self.celestials, self.clock.lead());
        if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.send_ahead(cx));
        }
        let is_needed = self.clamps().next().is_some()
            || self.level_bodies.is_in_use()
            || !self.ragdolls.is_empty();
        if is_needed && !std::mem::replace(&mut self.schedule.is_before_step_due, true) {
            hooks::before_step::<D>(self.space).call_deferred(&[]);
        }
        let late = std::mem::take(&mut self.schedule.late_bodies);
        if !late.is_empty() {
            self.simulate(|sim, cx| sim.flight.pull(Pull::Only(&late), &mut sim.bodies, cx));
        }
    }

    /// Gives the engine what must wait for the last deferred call.
    fn ready_step(&mut self) {
        let (frame, step) = (scene::physics_frame(), self.clock.lead());
        self.schedule.is_before_step_due = false;
        if !self.has_field() || self.phase() != StepPhase::Queued {
            return;
        }
        let (clamps, ephemeris) = (Vec::from_iter(self.clamps()), self.celestials.ephemeris());
        self.level_bodies.drive(
            (self.space, step),
            &clamps,
            &self.sim.bodies,
            &self.engine,
            ephemeris,
        );
        self.start_ragdolls(0.0);
        if std::mem::replace(&mut self.schedule.ragdolls_pulled_in, frame) != frame {
            self.with_ragdolls(|it, _, cx| it.pull(cx));
        }
    }

    /// Each frozen body that a joint holds, with the planet that carries it.
    fn clamps(&self) -> impl Iterator<Item = (InstanceId, InstanceId)> {
        self.nested_ships.frozen().filter(|&it| self.sim.bodies.is_jointed(it)).filter_map(
            |clamp| {
                let node = Gd::try_from_instance_id(clamp).ok()?;
                Some((clamp, self.celestials.registry().carrier_of(&node)?))
            },
        )
    }

    /// Reads what scripts have done to the nodes whose true state is kept here.
    pub(super) fn take_up_edits(&mut self) {
        self.resume_returning();
        if self.gravity.is_edited() {
            self.place_zones();
        }
        self.simulate(|sim, cx| sim.bodies.take_up_edits(cx));
        if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.take_up_edits(cx));
        }
    }

    pub(super) fn leave_lost_floors(&mut self, elapsed: f64) {
        if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.leave_lost_floors(elapsed, cx));
        }
    }

    pub(super) fn carry_walkers(&mut self, elapsed: f64) {
        if !self.walkers.is_empty() {
            self.with_walkers(|walkers, cx| walkers.carry(elapsed, cx));
        }
    }

    /// Has a body's force worked out again, if this frame's tick has already queued it.
    pub(super) fn pull_again(&mut self, body: InstanceId) {
        self.level_bodies.note_arrival(body);
        if self.phase() == StepPhase::Queued {
            self.schedule.late_bodies.push(body);
            self.request_after_scripts();
        }
    }

    /// Makes sure that [`after_scripts`] runs before the step of the physics frame that is under way.
    pub(super) fn request_after_scripts(&mut self) {
        if scene::physics_frame().is_some()
            && !std::mem::replace(&mut self.schedule.is_after_scripts_due, true)
        {
            hooks::after_scripts::<D>(self.space).call_deferred(&[]);
        }
    }

    /// Follows a pause, a resume, or a change of the field's process mode.
    pub fn run_state_changed(&mut self) {
        if !self.fields.is_halted() {
            self.surfaces.recheck_spaces();
            return self.request_after_scripts();
        }
        self.cancel_step();
        self.vehicles.give_motion_back();
        self.colliders.halt();
        self.level_bodies.halt::<D>();
        (self.schedule.was_halted, self.schedule.is_resuming) = (true, false);
    }

    /// Takes back the forces of a step that will not be taken. The engine would add them to the next.
    pub(super) fn cancel_step(&mut self) {
        if self.phase() == StepPhase::Queued {
            self.clock.cancel_step();
            self.simulate(|sim, cx| sim.flight.pull(Pull::Withdraw, &mut sim.bodies, cx));
        }
    }
}
