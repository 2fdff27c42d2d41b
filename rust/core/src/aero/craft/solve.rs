//! The change of motion that a load brings about in one step, however stiff the load is.
//!
//! A force that is constant for a whole step overshoots on a light body. So this uses the force at
//! the end of the step, extrapolated by the load's derivatives (linearly implicit Euler). Steady
//! flight is unchanged by that.

use glam::{DMat3, DVec3};

use super::{FluidLoad, RigidBody};
use crate::aero::{Twist, Wrench};

impl FluidLoad {
    /// The change of motion in one `step`. `others` is the acceleration by everything but the
    /// fluids, in the body's axes.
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
        let mut change = if self.is_implicit {
            self.implicit_change(body, impulse, step)
        } else {
            Twist {
                linear: impulse.force * body.mass.recip(),
                angular: body.inertia.inverse * impulse.torque,
            }
        };
        if has_wings {
            change = self.without_energy_gain(body, change, steady, step);
        }
        change.linear += self.surfacing_correction(body, change, others, step);
        change
    }

    #[inline(always)]
    fn implicit_change(&self, body: &RigidBody, impulse: Wrench, step: f64) -> Twist {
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

    /// `change`, without any kinetic energy that no force has supplied. Lift does no work, but
    /// applying it for a step of finite length does.
    #[inline(always)]
    fn without_energy_gain(
        &self,
        body: &RigidBody,
        change: Twist,
        steady: Wrench,
        step: f64,
    ) -> Twist {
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

    /// The velocity correction that stops buoyancy from throwing a light body out of the water. One
    /// step may lift the body by at most half its draught.
    #[inline(always)]
    fn surfacing_correction(
        &self,
        body: &RigidBody,
        change: Twist,
        others: Twist,
        step: f64,
    ) -> DVec3 {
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
