//! A rigid body's state in the two kinds of coordinates. They are two types so that one cannot be
//! passed for the other.

use std::ops::{Deref, DerefMut};

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Motion;
use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

/// A state in the celestial system's coordinates, with the velocity of the body's path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrueState(pub RigidState);

/// A state in the engine's coordinates. Its velocity is the one that the engine stores, which
/// belongs half a step before the position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownState(pub RigidState);

macro_rules! deref_to_rigid_state {
    ($($state:ty),*) => {$(
        impl Deref for $state {
            type Target = RigidState;

            fn deref(&self) -> &RigidState {
                &self.0
            }
        }

        impl DerefMut for $state {
            fn deref_mut(&mut self) -> &mut RigidState {
                &mut self.0
            }
        }
    )*};
}
deref_to_rigid_state!(TrueState, ShownState);

impl TrueState {
    /// The frame that moves with its centre of mass and has its spin. It starts out in true axes.
    pub(crate) fn centre_frame(&self) -> Frame {
        let origin = Motion { velocity: self.velocity, ..Motion::at_rest(self.centre()) };
        Frame { spin: self.spin, ..Frame::translating(origin) }
    }
}

/// The state of a bare point.
pub fn point_state(position: DVec3, velocity: DVec3) -> RigidState {
    RigidState { velocity, ..RigidState::at_rest(DAffine3::from_translation(position)) }
}

/// The velocity of the part of a rigid body that is at `point`, in the coordinates of its `state`.
pub fn velocity_at(state: &RigidState, point: DVec3) -> DVec3 {
    state.velocity + state.spin.cross(point - state.centre())
}

/// Whether two positions differ by no more than a trip through a 32-bit transform explains.
pub fn is_same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-6 * (1.0 + a.length())
}

/// Whether two poses differ by no more than their rounding to 32 bits.
pub fn is_same_pose(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 3e-7 * a.translation.length()
        && a.matrix3.abs_diff_eq(b.matrix3, 1e-6)
}
