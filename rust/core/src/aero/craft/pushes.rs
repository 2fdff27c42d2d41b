//! What joints, contacts and scripts do to a body, learnt from its last two steps.
//!
//! A stiff load gives way to the body within the step. If something else holds the body, as a
//! fuselage holds a light wing panel, the load must not give way, or most of its force is lost.

use glam::{DMat3, DVec3};

use super::RigidBody;
use crate::aero::Twist;

/// Vectors are global.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pushes {
    /// The motion that gravity and the fluids alone would have led to.
    expected: Twist,
    centre: DVec3,
    /// Where the body's X and Y pointed.
    axes: [DVec3; 2],
    /// Zero while nothing is expected.
    step: f64,
    last_surprise: Twist,
}

impl Pushes {
    /// The acceleration that the body has twice had beyond what was expected. A single blow is not
    /// taken to come again.
    #[inline(always)]
    pub fn estimate(&mut self, body: &RigidBody) -> Twist {
        let rate = if self.step > 0.0 { self.step.recip() } else { 0.0 };
        let missed = body.motion - self.expected;
        let beyond_rounding = |missed: DVec3, velocity: DVec3| {
            let is_real = missed.length_squared() > 1e-11 * velocity.length_squared() + 1e-10;
            if is_real { missed * rate } else { DVec3::ZERO }
        };
        let mut surprise = Twist {
            linear: beyond_rounding(missed.linear, body.motion.linear),
            angular: beyond_rounding(missed.angular, body.motion.angular),
        };
        if surprise == Twist::default() {
            self.last_surprise = surprise;
            return surprise;
        }
        surprise = self.without_settings(body, missed, surprise);
        let last = std::mem::replace(&mut self.last_surprise, surprise);
        let agreed = |a: DVec3, b: DVec3| a.min(b).max(DVec3::ZERO) + a.max(b).min(DVec3::ZERO);
        Twist {
            linear: agreed(surprise.linear, last.linear),
            angular: agreed(surprise.angular, last.angular),
        }
    }

    #[inline(always)]
    pub fn expect(&mut self, body: &RigidBody, change: Twist, step: f64) {
        self.expected = body.motion + change;
        self.centre = body.to_global(body.centre);
        self.axes = [body.axes.x_axis, body.axes.y_axis];
        self.step = step;
    }

    /// A velocity that a script has set is no push: unlike one, it has not moved the body yet.
    fn without_settings(&self, body: &RigidBody, missed: Twist, surprise: Twist) -> Twist {
        let centre = body.to_global(body.centre);
        let [x, y] = self.axes;
        let DMat3 { x_axis, y_axis, z_axis } = body.axes;
        let turn = (x.cross(x_axis) + y.cross(y_axis) + x.cross(y).cross(z_axis)) / 2.0;
        let keep = |travel: DVec3, velocity: DVec3, missed: DVec3, size: f64| {
            let rounding = 2.0 * f64::from(f32::EPSILON) * size;
            let tolerance = missed.length() * self.step / 2.0 + rounding;
            f64::from(travel.distance(velocity * self.step) <= tolerance)
        };
        let Twist { linear, angular } = body.motion;
        Twist {
            linear: surprise.linear
                * keep(centre - self.centre, linear, missed.linear, centre.length()),
            angular: surprise.angular * keep(turn, angular, missed.angular, 2.0),
        }
    }
}
