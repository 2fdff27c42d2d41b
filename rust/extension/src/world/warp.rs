//! Leaps of the clock: under time warp, and while it slews to another reading.

use cozy_physics_core::Limits;
use cozy_physics_sim::WarpStop;
use godot::prelude::*;

use super::{FieldSettings, World};
use crate::engine::{Dimension, callbacks};

/// The time constant with which a slew closes its gap, in seconds.
const SLEW_TIME: f64 = 0.15;
/// To close the last of a gap, the clock runs this share faster or slower than the game.
const LEAST_SLEW: f64 = 0.02;
/// The clock can be held back only to half its speed. If it is ahead by more seconds than these, it is set.
const MOST_HELD_BACK: f64 = 1.0;

impl<D: Dimension> World<D> {
    /// Has the clock gain or lose until it runs as if it had read `time` now.
    pub fn slew_time_to(&mut self, time: f64) -> Result<(), String> {
        let gap = Limits::TIME.check("time", time)? - self.fluid_time();
        if gap < -MOST_HELD_BACK {
            return self.jump_with_ships(time);
        }
        self.schedule.slew = gap;
        Ok(())
    }

    /// Sets the clock. Each ship keeps its place and its motion relative to its planet.
    pub(super) fn jump_with_ships(&mut self, time: f64) -> Result<(), String> {
        self.celestials.check_reach(Limits::TIME.check("time", time)?)?;
        self.schedule.slew = 0.0;
        match self.field() {
            Some((_, settings)) => self.keep_with_planets(
                |_| true,
                |world| world.jump_to(&FieldSettings { time, ..settings }),
            ),
            None => self.set_fluid_time(time),
        }
        self.publish_field();
        Ok(())
    }

    /// The seconds by which a slew is to move the clock in a tick of this `step`.
    pub(super) fn next_slew(&self, step: f64) -> f64 {
        let gap = self.schedule.slew;
        let wanted =
            (gap.abs() * (step / SLEW_TIME).min(1.0)).max(LEAST_SLEW * step).min(gap.abs());
        wanted.copysign(gap).max(-step / 2.0)
    }

    /// Leaps if the field's warp or a slew asks for that.
    pub(super) fn warp(&mut self) {
        let (before, step, decided) = (self.clock.time(), self.clock.lead(), self.decided_warp());
        if self.fluids.calm_for_warp(decided > 1.0, || self.aero_bodies.has_wet_ship(), step) {
            return;
        }
        // A guest only follows the host's clock.
        let rate = if self.network.is_guest() { 1.0 } else { decided };
        let slew = Some(self.next_slew(step)).filter(|&it| it != 0.0 && rate <= 1.0);
        self.sim.rails.hold_warp_at(self.network.warp_horizon());
        let stop = self.simulate(|sim, cx| match slew {
            Some(seconds) => sim.rails.slew(seconds, &mut sim.bodies, cx),
            None => sim.rails.warp(rate, &mut sim.bodies, cx),
        });
        let leap = self.clock.time() - before;
        if let Some(slew) = slew {
            // The clock's rounding must not leave a rest that can never be closed.
            let is_whole = (leap - slew).abs() <= 4.0 * f64::EPSILON * (before.abs() + slew.abs());
            self.schedule.slew -= if is_whole { slew } else { leap };
        }
        if leap != 0.0 {
            self.celestials.show_moving();
        }
        if leap > slew.map_or(0.0, |_| step) {
            self.network.note_leap();
            // The velocity that a leap gives a body must not pass for a push.
            self.aero_bodies.reset_motion_histories();
            self.fluids.follow_step(None);
            self.follow_leap(leap);
        }
        if let Some(stop) = stop.filter(|_| decided > 1.0 && self.network.note_warp_stop()) {
            self.stop_warp(stop);
        }
    }

    pub(super) fn stop_warp(&mut self, stop: WarpStop<InstanceId>) -> Option<()> {
        self.fields.edit_active(|settings| settings.time_warp = 1.0);
        let node = |id: Option<InstanceId>| {
            id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok()).to_variant()
        };
        callbacks::emit(self.field()?.0, "time_warp_stopped", move || {
            Some([stop.body, stop.planet].map(node))
        });
        Some(())
    }
}
