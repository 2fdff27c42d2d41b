//! A rigid body's state in the two kinds of coordinates. They are two types so that one cannot be
//! passed for the other.

use std::ops::{Deref, DerefMut};

use cozy_physics_core::frame::RigidState;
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

/// Whether two positions differ by no more than a trip through a 32-bit transform explains.
pub fn is_same_place(a: DVec3, b: DVec3) -> bool {
    a.distance(b) <= 1e-6 * (1.0 + a.length())
}

/// Whether two poses differ by no more than their rounding to 32 bits.
pub fn is_same_pose(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 3e-7 * a.translation.length()
        && a.matrix3.abs_diff_eq(b.matrix3, 1e-6)
}
