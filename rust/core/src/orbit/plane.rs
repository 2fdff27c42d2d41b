//! The plane that unturned orbits lie in.

use glam::{DQuat, DVec2, DVec3};

use crate::rotation;
use serde::{Deserialize, Serialize};

/// The reference plane of a system. Angles in it count from +X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Plane {
    /// Orbits run from +X toward +Y: a 2D game, or a 3D one with Z up.
    Xy,
    /// Orbits run from +X toward −Z: a 3D game with Y up.
    Xz,
}

impl Plane {
    /// The axis that orbits turn about, by the right-hand rule.
    pub fn normal(self) -> DVec3 {
        match self {
            Self::Xy => DVec3::Z,
            Self::Xz => DVec3::Y,
        }
    }

    /// A turn by `angle` in the direction that orbits run.
    pub fn turn(self, angle: f64) -> DQuat {
        rotation::about(self.normal(), angle)
    }

    /// The coordinates of `point` in the plane, in which orbits run from +X toward +Y.
    #[inline(always)]
    pub fn project(self, point: DVec3) -> DVec2 {
        match self {
            Self::Xy => DVec2::new(point.x, point.y),
            Self::Xz => DVec2::new(point.x, -point.z),
        }
    }
}
