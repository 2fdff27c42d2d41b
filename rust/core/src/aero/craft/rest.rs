//! When a body may sleep, and when it must wake. Any force from us would keep it awake.

use super::{Load, RigidBody, Surroundings};
use crate::aero::{Twist, Wrench};

/// A speed in m/s and rad/s, and the seconds for which a body must stay below it. One that floats
/// slows down at each end of a long roll, so it has to be far calmer.
const ON_THE_GROUND: (f64, f64) = (0.05, 0.5);
const AFLOAT: (f64, f64) = (0.002, 2.0);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rest {
    /// It dozes off at 1.
    drowsiness: f64,
    /// What the fluids and gravity did when it was last awake, and then when it was first asleep.
    baseline: Option<Wrench>,
    was_asleep: bool,
    /// Whether something besides the fluids bore it when it was last awake.
    is_held: bool,
}

impl Rest {
    /// Whether it is asleep, and nothing has changed since it fell asleep.
    #[inline(always)]
    pub fn sleeps_on(&mut self, body: &RigidBody, load: &Load, reach: f64) -> bool {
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
            // In a long step, Jolt may put a float to sleep on its way to its level.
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
    pub fn dozes_off(&mut self, at: &Surroundings, load: &Load) -> bool {
        let is_held = at.pushed.length_squared() > 1e-2 * at.gravity.length_squared();
        self.is_held = is_held;
        let (calm, patience) = if is_held { ON_THE_GROUND } else { AFLOAT };
        let Twist { linear, angular } = at.body.motion;
        let is_calm = (is_held || load.is_afloat)
            && linear.length_squared() < (calm * at.weather.units_per_meter()).powi(2)
            && angular.length_squared() < calm * calm;
        self.drowsiness = if is_calm { self.drowsiness % 1.0 + at.step / patience } else { 0.0 };
        self.drowsiness >= 1.0
    }
}
