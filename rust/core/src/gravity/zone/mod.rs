//! Shaped gravity: rooms, decks, odd little worlds and hollow ones.

mod placed;
mod shape;

use std::sync::Arc;

use glam::DVec3;
pub use placed::{Mount, Zones};

use crate::math::smooth_step;
use crate::orbit::Plane;
use crate::{Limits, OutOfRange};

/// The shape of a [`Zone`], centred on its origin. In 2D, each is its cut through `z` = 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box of `size`.
    Box,
    /// A ball of `radius`.
    Ball,
    /// A capsule of `radius` and `height`, along Y.
    Capsule,
    /// A cylinder of `radius` and `height`, along Y. Its pull is always at right angles to that
    /// axis.
    Cylinder,
    /// A tube of `radius` round a circle of `ring_radius`, in the plane of the orbits.
    Torus,
    /// A tube of `radius` round the `path`.
    Path,
}

/// Which way a [`Zone`] pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZonePull {
    /// Along `direction`, inside the shape.
    Direction,
    /// Toward the shape, from up to `reach` outside it.
    Toward,
    /// Away from the middle, inside the shape.
    Outward,
    /// As [`Self::Outward`], but fading to nothing at the middle, as in a spinning habitat.
    Spin,
}

/// A region in which gravity is replaced, or added to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its shape.
    pub shape: ZoneShape,
    /// The whole width of a box along each axis.
    pub size: DVec3,
    /// The radius of every shape but the box.
    pub radius: f64,
    /// The whole length of a capsule or a cylinder.
    pub height: f64,
    /// The distance from the centre of a torus to the middle of its tube.
    pub ring_radius: f64,
    /// The points of a polyline: at most [`Self::MAX_PATH_POINTS`].
    pub path: Arc<[DVec3]>,
    /// Which way it pulls.
    pub pull: ZonePull,
    /// The direction of [`ZonePull::Direction`], in the zone's axes. It may have any length but
    /// zero.
    pub direction: DVec3,
    /// The acceleration. A negative value reverses the pull.
    pub strength: f64,
    /// How far outside its shape [`ZonePull::Toward`] has its full strength.
    pub reach: f64,
    /// The width of the edge over which it fades, outside where it has its full strength.
    pub softness: f64,
    /// The order of zones: each acts after those of lower priority.
    pub priority: i64,
    /// Whether it takes the place of what acts before it, or adds to that.
    pub replaces: bool,
}

impl Zone {
    /// The most corners that a path has.
    pub const MAX_PATH_POINTS: usize = 1024;

    /// A room with Earth's gravity toward `down`, in a world with this many units to the metre.
    pub fn room(units_per_meter: f64, down: DVec3) -> Self {
        Self {
            shape: ZoneShape::Box,
            size: DVec3::splat(4.0 * units_per_meter),
            radius: units_per_meter,
            height: 4.0 * units_per_meter,
            ring_radius: 3.0 * units_per_meter,
            path: Arc::default(),
            pull: ZonePull::Direction,
            direction: down,
            strength: 9.8 * units_per_meter,
            reach: 3.0 * units_per_meter,
            softness: 0.5 * units_per_meter,
            priority: 0,
            replaces: true,
        }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let extent = Limits::LENGTH.or_zero();
        extent.check_each("size", self.size)?;
        Limits::LENGTH.check("radius", self.radius)?;
        extent.check("height", self.height)?;
        extent.check("ring_radius", self.ring_radius)?;
        Limits::between(0.0, Self::MAX_PATH_POINTS as f64)
            .check("The count of the curve's points", self.path.len() as f64)?;
        for &corner in self.path.iter() {
            Limits::COORDINATE.check_each("A point of the curve", corner)?;
        }
        Limits::LENGTH.check("The length of direction", self.direction.length())?;
        Limits::between(-1e9, 1e9).check("strength", self.strength)?;
        extent.check("reach", self.reach)?;
        extent.check("softness", self.softness).map(drop)
    }

    /// Its weight at a `point` of its own coordinates, its direction there, and its strength.
    fn at(&self, plane: Plane, point: DVec3) -> (f64, DVec3, f64) {
        let (distance, out) = self.distance_and_out(plane, point);
        let left = self.margin() - distance;
        let weight = if self.softness > 0.0 {
            smooth_step(left / self.softness)
        } else {
            f64::from(left >= 0.0)
        };
        let (direction, share) = match self.pull {
            ZonePull::Direction => (self.direction, 1.0),
            ZonePull::Toward => (-out, 1.0),
            ZonePull::Outward => (out, 1.0),
            ZonePull::Spin if self.shape == ZoneShape::Cylinder => {
                (out, point.with_y(0.0).length() / self.radius)
            }
            ZonePull::Spin => {
                let depth = self.thickness(plane) / 2.0 - self.margin();
                (out, (1.0 + distance / depth.max(1e-12)).min(2.0))
            }
        };
        (weight, direction, self.strength * share)
    }

    /// The distance outside its shape at which its pull ends.
    fn margin(&self) -> f64 {
        self.softness + if self.pull == ZonePull::Toward { self.reach } else { 0.0 }
    }
}
