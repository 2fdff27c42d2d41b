//! Pairs of a linear and an angular vector.

use std::ops::{Add, AddAssign, Mul, Sub};

use glam::{DMat3, DVec3};

/// A force, and a torque about some point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    /// The sum of the forces.
    pub force: DVec3,
    /// The sum of their torques.
    pub torque: DVec3,
}

/// The velocity of some point of a body and the body's angular velocity, or the rates of those.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Twist {
    /// The linear velocity or acceleration of the point.
    pub linear: DVec3,
    /// The angular velocity or acceleration: the axis times the rate in radians.
    pub angular: DVec3,
}

impl Wrench {
    /// A `force` that acts at `arm` from the point.
    #[inline(always)]
    pub(crate) fn at(arm: DVec3, force: DVec3) -> Self {
        Self { force, torque: arm.cross(force) }
    }

    /// The rate at which it works on a body that moves by `motion`.
    #[inline(always)]
    pub(crate) fn power(self, motion: Twist) -> f64 {
        self.force.dot(motion.linear) + self.torque.dot(motion.angular)
    }

    #[inline(always)]
    pub(crate) fn turned(self, rotation: &DMat3) -> Self {
        Self { force: *rotation * self.force, torque: *rotation * self.torque }
    }
}

impl Twist {
    /// The velocity of the point at `arm`.
    #[inline(always)]
    pub(crate) fn at(self, arm: DVec3) -> DVec3 {
        self.linear + self.angular.cross(arm)
    }

    /// The same motion in the frame whose axes are the columns of `axes`.
    #[inline(always)]
    pub(crate) fn seen_in(self, axes: &DMat3) -> Self {
        Self {
            linear: axes.mul_transpose_vec3(self.linear),
            angular: axes.mul_transpose_vec3(self.angular),
        }
    }
}

macro_rules! as_vector {
    ($pair:ident { $first:ident, $second:ident }) => {
        impl Add for $pair {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $first: self.$first + other.$first, $second: self.$second + other.$second }
            }
        }

        impl AddAssign for $pair {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $pair {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $first: self.$first - other.$first, $second: self.$second - other.$second }
            }
        }

        impl Mul<f64> for $pair {
            type Output = Self;

            #[inline(always)]
            fn mul(self, factor: f64) -> Self {
                Self { $first: self.$first * factor, $second: self.$second * factor }
            }
        }
    };
}

as_vector!(Wrench { force, torque });
as_vector!(Twist { linear, angular });
