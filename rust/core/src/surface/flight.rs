//! Free flight in the strip, with its curvature, centrifugal and Coriolis terms.
//!
//! Those terms are all one fact: angular momentum about the centre is kept. Adding them up as
//! accelerations lets it drift, so each step works it out, and takes the speed along `x` from it.
//! As in [`crate::stepping`], the velocity that an engine stores lags half a step behind.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Globe, PointState};
use crate::rotation;

/// What a step needs from the one before it. With no last step, a stored velocity is the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastStep {
    step: f64,
    /// The predicted change of `y`. Using it instead of the change that the ground allowed keeps a
    /// resting body from creeping.
    fall: f64,
    spin: f64,
}

impl Globe {
    /// The velocity for the engine's next `step`, and the record to pass as `last` after that step.
    ///
    /// `pull` is the true acceleration less the planet's own, in the strip's axes.
    #[inline]
    pub fn step(
        &self,
        stored: PointState,
        last: Option<LastStep>,
        pull: DVec2,
        step: f64,
    ) -> (DVec2, LastStep) {
        let (momentum, sinking) = self.kick(stored, last, pull, step);
        let (y, fall) = (stored.position.y, sinking * step);
        let sweep = self.distance_at(y) * self.distance_at(y + fall);
        let velocity = DVec2::new((momentum / sweep - self.spin) * self.radius, sinking);
        (velocity, LastStep { step, fall, spin: self.spin })
    }

    /// The true velocity of a body whose engine holds that of `stored`.
    pub fn path_velocity(&self, stored: PointState, last: Option<LastStep>, pull: DVec2) -> DVec2 {
        self.step(stored, last, pull, 0.0).0
    }

    /// The tidal acceleration: the planet's pull at `arm` from a point at `y`, minus its `pull` at
    /// that point.
    #[inline]
    pub fn tide(&self, y: f64, pull: DVec2, arm: DVec2) -> DVec2 {
        let down = DVec2::Y * self.distance_at(y);
        let way = down - arm;
        (way * down.y.powi(2) / way.length().powi(3) - DVec2::Y) * pull.y
    }

    /// The Coriolis and centrifugal change of velocity of a `part` of a craft in one `step`. The
    /// strip's axes turn under a craft that has this `velocity`. `part` is relative to the craft's
    /// centre.
    #[inline]
    pub fn rotating_frame_kick(&self, velocity: DVec2, part: PointState, step: f64) -> DVec2 {
        let spin = self.spin_with(velocity);
        // Applied as a rotation, the Coriolis term adds no energy.
        let turned = rotation::direction(-2.0 * spin * step).rotate(part.velocity);
        turned - part.velocity + part.position * spin.powi(2) * step
    }

    /// The angular momentum per mass and the downward speed, in the middle of the next `step`.
    #[inline]
    fn kick(
        &self,
        stored: PointState,
        last: Option<LastStep>,
        pull: DVec2,
        step: f64,
    ) -> (f64, f64) {
        let last = last.unwrap_or(LastStep { spin: self.spin, ..LastStep::default() });
        let (distance, time) = (self.distance_at(stored.position.y), last.step.midpoint(step));
        let start = stored.position.y - stored.velocity.y * last.step;
        let sweep = self.distance_at(start) * self.distance_at(start + last.fall);
        let before = sweep * (last.spin + stored.velocity.x / self.radius);
        let after = before + distance * pull.x * time;
        let lift = before.midpoint(after).powi(2) / distance.powi(3);
        (after, stored.velocity.y + (pull.y - lift) * time)
    }
}
