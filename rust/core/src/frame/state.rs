//! A rigid body's state, and its conversion between frames.

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

use super::Frame;

/// The pose and velocities of a rigid body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RigidState {
    /// The transform of its origin.
    pub pose: DAffine3,
    /// Its centre of mass, in its own coordinates.
    pub mass_centre: DVec3,
    /// The velocity of its centre of mass.
    pub velocity: DVec3,
    /// The angular velocity, in radians per second.
    pub spin: DVec3,
}

impl RigidState {
    /// A body that stands still, with its centre of mass at its origin.
    pub fn at_rest(pose: DAffine3) -> Self {
        Self { pose, ..Self::default() }
    }

    /// The position of its centre of mass.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.pose.transform_point3(self.mass_centre)
    }

    /// Whether 32-bit floats can hold it.
    pub fn fits_f32(&self) -> bool {
        let sum = self.pose.translation.abs() + self.velocity.abs() + self.spin.abs();
        sum.element_sum() < 1e18 && self.pose.matrix3.is_finite()
    }
}

impl Frame {
    /// Converts an inner state to outer coordinates. Both velocities are `lag` seconds older than
    /// the pose: half a step, for velocities that an engine stores.
    pub fn state_out(&self, state: &RigidState, lag: f64) -> RigidState {
        let (arm, velocity) = (self.vector_out(state.centre()), self.vector_out(state.velocity));
        RigidState {
            pose: self.pose_out(state.pose),
            mass_centre: state.mass_centre,
            velocity: self.origin.velocity + self.spin.cross(arm) + velocity
                - self.transport_acceleration(arm, velocity) * lag,
            spin: self.spin + self.vector_out(state.spin),
        }
    }

    /// The inverse of [`Self::state_out`].
    pub fn state_in(&self, state: &RigidState, lag: f64) -> RigidState {
        let pose = self.pose_in(state.pose);
        let arm = self.vector_out(pose.transform_point3(state.mass_centre));
        let rest = state.velocity - self.origin.velocity - self.spin.cross(arm)
            + self.transport_acceleration(arm, DVec3::ZERO) * lag;
        // Solves `velocity - turn × velocity = rest`, where `turn` is the Coriolis term over the
        // lag.
        let turn = self.spin * (2.0 * lag);
        let velocity =
            (rest + turn.cross(rest) + turn * turn.dot(rest)) / (1.0 + turn.length_squared());
        RigidState {
            pose,
            mass_centre: state.mass_centre,
            velocity: self.vector_in(velocity),
            spin: self.vector_in(state.spin - self.spin),
        }
    }
}
