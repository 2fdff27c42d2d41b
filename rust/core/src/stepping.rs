//! Making an engine's integrator follow a true path.
//!
//! Game engines step by semi-implicit Euler: velocity first, then position. That is the leapfrog
//! method, which keeps an orbit for ever, provided that the velocity it stores is read as belonging
//! half a step before the position.

use glam::{DMat3, DVec3, Vec3A};

use crate::math::cross_each;

pub use crate::deprecated::stepping_names::*;

/// The velocity to store so that the engine's next step follows the true path.
pub fn stored_velocity(velocity: DVec3, acceleration: DVec3, last_step: f64) -> DVec3 {
    velocity - acceleration * (last_step / 2.0)
}

/// The true velocity of a body whose engine holds `stored`.
pub fn path_velocity(stored: DVec3, acceleration: DVec3, last_step: f64) -> DVec3 {
    stored + acceleration * (last_step / 2.0)
}

/// What to multiply a force by so that a change in the length of the step bends no path.
///
/// The stored velocity must advance from the middle of the last step to the middle of the next.
/// The result is 1 for equal steps, and 0 for a step that takes no time.
pub fn force_scale(last_step: f64, next_step: f64) -> f64 {
    if next_step > 0.0 { last_step.midpoint(next_step) / next_step } else { 0.0 }
}

/// The angular velocity of a free body after a `step`, by Euler's equations. Both it and the
/// `inertia` tensor are in the body's axes. The energy of the spin does not change.
pub fn tumbled_spin(spin: DVec3, inertia: DMat3, step: f64) -> DVec3 {
    // The implicit midpoint rule, by Newton's method.
    let mut middle = spin;
    for _ in 0..3 {
        let momentum = inertia * middle;
        let error = inertia * (middle - spin) + middle.cross(momentum) * (step / 2.0);
        let turning = cross_each(middle, &inertia) - cross_each(momentum, &DMat3::IDENTITY);
        middle -= (inertia + turning * (step / 2.0)).inverse() * error;
    }
    let (after, energy) = (middle * 2.0 - spin, |it: DVec3| it.dot(inertia * it));
    Some(after * (energy(spin) / energy(after)).sqrt()).filter(|it| it.is_finite()).unwrap_or(spin)
}

/// The error from rounding a body's position to 32 bits, which is fed back as in compensated
/// summation.
///
/// Each step's rounding is a small random kick, and together they make an orbit wander: by 0.2 in a
/// hundred laps, 4,000 from the origin. So gravity is evaluated at the unrounded position, and a
/// tiny extra velocity moves the body there over some ten seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundingCompensation(Vec3A);

impl RoundingCompensation {
    const FEEDBACK_RATE: f32 = 0.1;

    /// The offset from the body's rounded position to its true one.
    #[inline]
    pub fn offset(self) -> Vec3A {
        self.0
    }

    /// The part of the body's velocity that only serves to remove the offset.
    #[inline]
    pub fn correction_velocity(self) -> Vec3A {
        self.0 * Self::FEEDBACK_RATE
    }

    /// Accounts for a `step` that took the body `from` one place `to` another at the stored
    /// `velocity`, and returns the change of velocity to add to the next step.
    ///
    /// Returns `None` if rounding cannot explain the new position: the body has collided, or been
    /// moved or stopped.
    #[inline]
    pub fn update(&mut self, from: Vec3A, to: Vec3A, velocity: Vec3A, step: f32) -> Option<Vec3A> {
        let travel = velocity * step;
        let lost = (from - to) + travel;
        lost.abs().cmple(f32::EPSILON * (to.abs() + travel.abs())).all().then(|| {
            let change = lost - self.0 * (step * Self::FEEDBACK_RATE).min(1.0);
            self.0 += change;
            change * Self::FEEDBACK_RATE
        })
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_body_too_slow_for_32_bits_still_gets_there() {
        let (mut position, mut velocity) = (Vec3A::X * 1e5, Vec3A::X * 0.2);
        let mut compensation = RoundingCompensation::default();
        for _ in 0..6000 {
            let from = position;
            position += velocity / 60.0;
            velocity += compensation.update(from, position, velocity, 1.0 / 60.0).unwrap();
        }
        assert_abs_diff_eq!(position.x - 1e5 + compensation.offset().x, 20.0, epsilon = 1e-3);
        assert_abs_diff_eq!(position.x - 1e5, 20.0, epsilon = 0.5);
    }

    #[test]
    fn a_teleport_is_not_taken_for_rounding() {
        let (from, to) = (Vec3A::splat(100.0), Vec3A::splat(100.01));
        assert_eq!(RoundingCompensation::default().update(from, to, Vec3A::ZERO, 0.1), None);
    }

    #[test]
    fn uneven_steps_follow_a_parabola_exactly() {
        let (start, gravity) = (DVec3::new(3.0, 20.0, 0.0), DVec3::new(0.0, -9.8, 0.0));
        let (mut position, mut last, mut time) = (DVec3::ZERO, 0.02, 0.0);
        let mut stored = stored_velocity(start, gravity, last);
        for step in [0.02, 0.2, 1.5, 0.001, 0.02] {
            stored += gravity * force_scale(last, step) * step;
            position += stored * step;
            (last, time) = (step, time + step);
        }
        assert_abs_diff_eq!(position, start * time + gravity * time * time / 2.0, epsilon = 1e-12);
        let velocity = path_velocity(stored, gravity, last);
        assert_abs_diff_eq!(velocity, start + gravity * time, epsilon = 1e-12);
    }
}
