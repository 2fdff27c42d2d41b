//! The change of motion that a load brings about in one step, however stiff the load is.
//!
//! A force that is simply held for a whole step overshoots on a light body. So this takes the force
//! at the end of the step, as far as the load's slopes tell it. Steady flight is unchanged by that.

use glam::{DMat3, DVec3};

use super::{Load, RigidBody};
use crate::aero::{Twist, Wrench};

impl Load {
    /// `others` is the acceleration by gravity and all else but the fluids, in the body's axes.
    #[inline(always)]
    pub(super) fn solve(
        &self,
        body: &RigidBody,
        others: Twist,
        step: f64,
        has_wings: bool,
    ) -> Twist {
        let steady = body.momentum(others) + self.buoyancy;
        let impulse = (steady + self.flow) * step;
        let mut change = if self.gives_way {
            self.yielding_change(body, impulse, step)
        } else {
            Twist {
                linear: impulse.force * body.mass.recip(),
                angular: body.inertia.inverse * impulse.torque,
            }
        };
        if has_wings {
            change = self.without_gain(body, change, steady, step);
        }
        change.linear += self.surfacing(body, change, others, step);
        change
    }

    #[inline(always)]
    fn yielding_change(&self, body: &RigidBody, impulse: Wrench, step: f64) -> Twist {
        let yielding = (self.linear * step + DMat3::IDENTITY * body.mass).inverse();
        let mut change = Twist { linear: yielding * impulse.force, angular: DVec3::ZERO };
        if body.inertia.turns() {
            let coupling = self.coupling * step;
            let dragged = yielding * coupling;
            let turning = self.turning_resistance(body, step) - coupling.transpose() * dragged;
            let torque = impulse.torque - coupling.mul_transpose_vec3(change.linear);
            change.angular = turning.inverse() * torque;
            change.linear -= dragged * change.angular;
        }
        change
    }

    /// The body's inertia, with what the fluids add to it within one step.
    #[inline(always)]
    pub(in crate::aero) fn turning_resistance(&self, body: &RigidBody, step: f64) -> DMat3 {
        body.inertia.tensor + self.angular * step + DMat3::IDENTITY * (self.spring * step * step)
    }

    /// Lift does no work, but a push of finite length across the path does. This takes back any
    /// energy that nothing has supplied.
    #[inline(always)]
    fn without_gain(&self, body: &RigidBody, change: Twist, steady: Wrench, step: f64) -> Twist {
        let energy = |motion: Twist| body.momentum(motion).power(motion) / 2.0;
        let after = self.motion + change;
        let (allowed, kinetic) = (energy(self.motion) + self.supply * step, energy(after));
        let work = steady.power(after) * step;
        if kinetic <= allowed + work {
            return change;
        }
        let kept = (work + (work * work + 4.0 * kinetic * allowed).sqrt()) / (2.0 * kinetic);
        after * kept - self.motion
    }

    /// Buoyancy ends at the surface, so one long step of it must not throw a light body past there:
    /// it may lift it by half its draught. Returns the velocity to add for that.
    #[inline(always)]
    fn surfacing(&self, body: &RigidBody, change: Twist, others: Twist, step: f64) -> DVec3 {
        let Some(water) = self.deepest else { return DVec3::ZERO };
        let (gravity, lift) = (-others.linear.dot(water.up), self.buoyancy.force.dot(water.up));
        if gravity <= 0.0 || lift <= gravity * body.mass {
            return DVec3::ZERO;
        }
        let before = self.motion.linear.dot(water.up) - water.rise;
        let most = (water.depth / (2.0 * step)).max(before - gravity * step);
        water.up * (most - before - change.linear.dot(water.up)).min(0.0)
    }
}
