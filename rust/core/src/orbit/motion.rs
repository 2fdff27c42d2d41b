//! The state of a moving point.

use std::ops::{Add, Mul, Sub};

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The position, velocity and acceleration of a point. Motions add, so a moon's is its own plus its
/// planet's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The position.
    pub position: DVec3,
    /// The rate of change of the position.
    pub velocity: DVec3,
    /// The rate of change of the velocity.
    pub acceleration: DVec3,
}

impl Motion {
    /// A point that stays at `position`.
    #[inline]
    pub fn at_rest(position: DVec3) -> Self {
        Self { position, ..Self::default() }
    }
}

impl Add for Motion {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
            acceleration: self.acceleration + other.acceleration,
        }
    }
}

impl Sub for Motion {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Motion {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self {
            position: self.position * factor,
            velocity: self.velocity * factor,
            acceleration: self.acceleration * factor,
        }
    }
}
