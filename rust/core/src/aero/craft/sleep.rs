//! When a body may sleep, and when it must wake. Applying any fluid force would keep it awake.

use super::{FluidLoad, LocalFluids, RigidBody};
use crate::aero::{Twist, Wrench};

/// A speed threshold in m/s and rad/s, and the seconds for which a body must stay below it to
/// sleep. A floating body slows at each end of a long roll, so its threshold is far lower.
const ON_THE_GROUND: (f64, f64) = (0.05, 0.5);
const AFLOAT: (f64, f64) = (0.002, 2.0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SleepTracker {
    /// The time spent below the speed threshold, as a fraction of the time needed to sleep.
    sleep_timer: f64,
    /// The wrench of fluids and gravity when the body was last awake, or first asleep. A change
    /// from it wakes the body.
    baseline: Option<Wrench>,
    was_asleep: bool,
    /// Whether a contact or joint supported the body when it was last awake.
    is_held: bool,
}

impl SleepTracker {
    /// Whether it is asleep, and nothing has changed since it fell asleep.
    #[inline(always)]
    pub fn stays_asleep(&mut self, body: &RigidBody, load: &FluidLoad, reach: f64) -> bool {
        let mut now = load.buoyancy + load.flow;
        now.force += body.axes.mul_transpose_vec3(body.gravity) * body.mass;
        // Godot Physics calls any slow body asleep, even while it is being pushed along.
        let is_asleep = body.is_asleep && body.motion == Twist::default();
        let was_asleep = std::mem::replace(&mut self.was_asleep, is_asleep);
        let baseline = self.baseline.unwrap_or(now);
        self.was_asleep = is_asleep && {
            let scale = body.mass * body.gravity.length() + baseline.force.length();
            let (change, share) = (now - baseline, if was_asleep { 1e-5 } else { 1e-2 });
            let size = |wrench: Wrench| wrench.force.length().max(wrench.torque.length() / reach);
            // In a long step, Jolt may put a floating body to sleep before it has reached its
            // waterline.
            size(change) <= share * scale
                && (self.is_held || !load.is_afloat || size(now) <= 1e-2 * scale)
        };
        if !(self.was_asleep && was_asleep) {
            self.baseline = Some(now);
        }
        self.was_asleep
    }

    /// Whether the ground or the water has now held it still for long enough.
    #[inline(always)]
    pub fn should_sleep(&mut self, at: &LocalFluids, load: &FluidLoad) -> bool {
        let is_held =
            at.external_acceleration.length_squared() > 1e-2 * at.gravity.length_squared();
        self.is_held = is_held;
        let (calm, sleep_delay) = if is_held { ON_THE_GROUND } else { AFLOAT };
        let Twist { linear, angular } = at.body.motion;
        let is_calm = (is_held || load.is_afloat)
            && linear.length_squared() < (calm * at.fluids.units_per_meter()).powi(2)
            && angular.length_squared() < calm * calm;
        self.sleep_timer =
            if is_calm { self.sleep_timer % 1.0 + at.step / sleep_delay } else { 0.0 };
        self.sleep_timer >= 1.0
    }
}
