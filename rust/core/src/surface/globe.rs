//! The map between the strip and the round planet. It is exact for a point.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};

use crate::rotation;

/// The position and velocity of a point, in the strip or in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PointState {
    /// The position.
    pub position: DVec2,
    /// The rate of change of the position. In the strip, the true speed over the ground is `x`
    /// times [`Globe::stretch`].
    pub velocity: DVec2,
}

/// A planet at one moment. Until it has turned, `x` = 0 is at its top, and `x` runs clockwise on a
/// screen, which is the way that positive angles go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Globe {
    /// The radius of the reference level, where `y` is 0.
    pub radius: f64,
    /// Its centre, in the world.
    pub centre: PointState,
    /// The angle by which it has turned, in radians.
    pub turn: f64,
    /// The angular velocity, in radians per second.
    pub spin: f64,
}

impl Globe {
    /// The angle from the strip's axes to the world's, at `x`.
    #[inline]
    pub fn angle_at(&self, x: f64) -> f64 {
        self.turn + (x / self.radius) % TAU
    }

    /// How fast those axes turn for a point that moves through the strip at `velocity`.
    pub fn spin_with(&self, velocity: DVec2) -> f64 {
        self.spin + velocity.x / self.radius
    }

    /// The true length of one unit of `x` at `y`.
    #[inline]
    pub fn stretch(&self, y: f64) -> f64 {
        self.distance_at(y) / self.radius
    }

    /// The strip's axes at `point`, and that point, in the world.
    #[inline]
    pub fn frame_at(&self, point: DVec2) -> DAffine2 {
        let mut frame = DAffine2::from_mat2(rotation::flat(self.angle_at(point.x)));
        frame.translation = self.centre.position - frame.y_axis * (self.radius - point.y).max(0.0);
        frame
    }

    /// A point of the strip, in the world.
    pub fn to_world(&self, point: PointState) -> PointState {
        let frame = self.frame_at(point.position);
        let along = self.spin_with(point.velocity) * self.distance_at(point.position.y);
        let velocity = self.centre.velocity + frame.matrix2 * point.velocity.with_x(along);
        PointState { position: frame.translation, velocity }
    }

    /// A point of the world, in the strip and on its first lap.
    pub fn to_strip(&self, point: PointState) -> PointState {
        let offset = point.position - self.centre.position;
        let velocity = point.velocity - self.centre.velocity;
        let (up, y) = (offset.normalize_or(DVec2::NEG_Y), self.radius - offset.length());
        let angle = (rotation::angle_of(up.perp()) - self.turn).rem_euclid(TAU);
        let spin = up.perp_dot(velocity) / self.distance_at(y);
        PointState {
            position: DVec2::new(angle * self.radius, y),
            velocity: DVec2::new((spin - self.spin) * self.radius, -up.dot(velocity)),
        }
    }

    /// The distance from the planet's centre to `y`. It has a lower bound, since the map is
    /// singular at the centre.
    #[inline]
    pub(super) fn distance_at(&self, y: f64) -> f64 {
        (self.radius - y).max(self.radius / 20.0)
    }
}
