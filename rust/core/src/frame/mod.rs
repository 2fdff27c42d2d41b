//! Frames of reference, which let an engine simulate a small, slow part of a large, fast system.
//!
//! A [`Frame`] is a moving, turning set of axes at one moment. *Outer* coordinates are those that
//! it moves through, and *inner* ones are its own. A [`FrameAnchor`] gives a frame for every
//! moment, and [`FollowSettings`] picks the anchors that keep a player near the origin.
//!
//! ```
//! use cozy_physics_core::frame::Frame;
//! use cozy_physics_core::glam::DVec3;
//!
//! // On a roundabout, what rests 4 from the axis is flung outward.
//! let roundabout = Frame { spin: DVec3::Z * 0.5, ..Frame::IDENTITY };
//! assert_eq!(roundabout.apparent(DVec3::X * 4.0, DVec3::ZERO, DVec3::ZERO), DVec3::X);
//! ```

mod anchor;
mod follow;
mod state;

pub use anchor::FrameAnchor;
pub use follow::{FollowSettings, FollowTarget};
use glam::{DAffine3, DQuat, DVec3};
use serde::{Deserialize, Serialize};
pub use state::RigidState;

use crate::gravity::{Snapshot, System};
use crate::orbit::Motion;
use crate::rotation;

pub use crate::deprecated::frame_names::*;

/// The half-interval of the finite difference for the rate of change of spin, in radians of turn.
const SPIN_SAMPLE_ANGLE: f64 = 1e-3;

/// A moving, turning set of axes at one moment. Its vectors are in outer coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The motion of its origin.
    pub origin: Motion,
    /// The rotation from inner directions to outer ones.
    pub orientation: DQuat,
    /// The angular velocity, in radians per second.
    pub spin: DVec3,
    /// The rate of change of the spin.
    pub spin_rate: DVec3,
}

impl Default for Frame {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Frame {
    /// The frame whose inner coordinates are the outer ones.
    pub const IDENTITY: Self = Self::translating(Motion {
        position: DVec3::ZERO,
        velocity: DVec3::ZERO,
        acceleration: DVec3::ZERO,
    });

    /// The frame that moves with `origin`, and does not turn.
    pub const fn translating(origin: Motion) -> Self {
        Self { origin, orientation: DQuat::IDENTITY, spin: DVec3::ZERO, spin_rate: DVec3::ZERO }
    }

    /// The frame in which the ground of a celestial `body` stands still.
    pub fn ground(snapshot: &Snapshot, body: usize) -> Self {
        Self::turning(snapshot.system(), body, snapshot.time(), snapshot.motions()[body])
    }

    /// As [`Self::ground`], at any `time`.
    pub fn ground_at(system: &System, body: usize, time: f64) -> Self {
        Self::turning(system, body, time, system.motion_at(body, time))
    }

    fn turning(system: &System, body: usize, time: f64, origin: Motion) -> Self {
        let now = system.spin_at(body, time);
        let (spin, mut spin_rate) = (now.angular_velocity, DVec3::ZERO);
        // Only a body that keeps its face to another turns unevenly.
        if system.body(body).tidally_locked && spin != DVec3::ZERO {
            let half = (SPIN_SAMPLE_ANGLE / spin.length()).min(1.0);
            let at = |time| system.spin_at(body, time).angular_velocity;
            spin_rate = (at(time + half) - at(time - half)) / (2.0 * half);
        }
        Self { origin, orientation: now.orientation, spin, spin_rate }
    }

    /// The frame after `seconds` of constant acceleration and spin.
    pub fn after(&self, seconds: f64) -> Self {
        let Motion { position, velocity, acceleration } = self.origin;
        let origin = Motion {
            position: position + (velocity + acceleration * (seconds / 2.0)) * seconds,
            velocity: velocity + acceleration * seconds,
            acceleration,
        };
        let orientation = rotation::by(self.spin * seconds) * self.orientation;
        Self { origin, orientation, ..*self }
    }

    /// The transform from inner coordinates to outer ones.
    pub fn pose(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.orientation, self.origin.position)
    }

    /// An inner direction in outer axes.
    #[inline]
    pub fn vector_out(&self, vector: DVec3) -> DVec3 {
        self.orientation * vector
    }

    /// An outer direction in inner axes.
    #[inline]
    pub fn vector_in(&self, vector: DVec3) -> DVec3 {
        self.orientation.conjugate() * vector
    }

    /// An inner point in outer coordinates.
    #[inline]
    pub fn point_out(&self, point: DVec3) -> DVec3 {
        self.origin.position + self.vector_out(point)
    }

    /// An outer point in inner coordinates.
    #[inline]
    pub fn point_in(&self, point: DVec3) -> DVec3 {
        self.vector_in(point - self.origin.position)
    }

    /// An inner pose in outer coordinates.
    pub fn pose_out(&self, pose: DAffine3) -> DAffine3 {
        self.pose() * pose
    }

    /// An outer pose in inner coordinates.
    pub fn pose_in(&self, pose: DAffine3) -> DAffine3 {
        let translation = pose.translation - self.origin.position;
        DAffine3::from_quat(self.orientation.conjugate()) * DAffine3 { translation, ..pose }
    }

    /// The outer velocity of the outer `point`, if that is fixed to the frame.
    #[inline]
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.origin.velocity + self.spin.cross(point - self.origin.position)
    }

    /// An inner motion in outer coordinates.
    pub fn motion_out(&self, motion: Motion) -> Motion {
        let (arm, velocity) = (self.vector_out(motion.position), self.vector_out(motion.velocity));
        Motion {
            position: self.origin.position + arm,
            velocity: self.origin.velocity + self.spin.cross(arm) + velocity,
            acceleration: self.transport_acceleration(arm, velocity)
                + self.vector_out(motion.acceleration),
        }
    }

    /// An outer motion in inner coordinates.
    pub fn motion_in(&self, motion: Motion) -> Motion {
        let arm = motion.position - self.origin.position;
        let velocity = motion.velocity - self.origin.velocity - self.spin.cross(arm);
        Motion {
            position: self.vector_in(arm),
            velocity: self.vector_in(velocity),
            acceleration: self
                .vector_in(motion.acceleration - self.transport_acceleration(arm, velocity)),
        }
    }

    /// A frame that moves through inner coordinates, in outer ones.
    pub fn frame_out(&self, inner: &Self) -> Self {
        let spin = self.vector_out(inner.spin);
        Self {
            origin: self.motion_out(inner.origin),
            orientation: (self.orientation * inner.orientation).normalize(),
            spin: self.spin + spin,
            spin_rate: self.spin_rate + self.vector_out(inner.spin_rate) + self.spin.cross(spin),
        }
    }

    /// A frame that moves through outer coordinates, in inner ones.
    pub fn frame_in(&self, outer: &Self) -> Self {
        let spin = outer.spin - self.spin;
        Self {
            origin: self.motion_in(outer.origin),
            orientation: (self.orientation.conjugate() * outer.orientation).normalize(),
            spin: self.vector_in(spin),
            spin_rate: self.vector_in(outer.spin_rate - self.spin_rate - self.spin.cross(spin)),
        }
    }

    /// The apparent acceleration, in inner axes, of a body at the inner `point` and `velocity`
    /// whose true acceleration is `outer`. It includes the centrifugal, Coriolis and Euler terms.
    #[inline]
    pub fn apparent(&self, point: DVec3, velocity: DVec3, outer: DVec3) -> DVec3 {
        self.vector_in(
            outer - self.transport_acceleration(self.vector_out(point), self.vector_out(velocity)),
        )
    }

    /// As [`Self::apparent`], for a velocity that an engine `stored` `lag` seconds ago.
    ///
    /// Using the stored velocity for the Coriolis term would add energy to an orbit.
    #[inline]
    pub fn apparent_after(&self, point: DVec3, stored: DVec3, outer: DVec3, lag: f64) -> DVec3 {
        let early = self.apparent(point, stored, outer);
        early - self.vector_in(self.spin).cross(early) * (2.0 * lag)
    }

    /// The outer acceleration of a point at `arm` whose inner `velocity` is constant. Both
    /// arguments are in outer axes.
    #[inline]
    pub(crate) fn transport_acceleration(&self, arm: DVec3, velocity: DVec3) -> DVec3 {
        self.origin.acceleration
            + self.spin.cross(self.spin.cross(arm) + 2.0 * velocity)
            + self.spin_rate.cross(arm)
    }
}
