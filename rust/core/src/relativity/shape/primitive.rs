//! The convex solids that shapes are made of, and their exact distances.

use glam::{DVec2, DVec3};

use super::convex::Convex;
use super::{Gap, ShapeError};
use crate::Limits;

/// A convex solid round the origin. Those of 2D are meant for points whose `z` is zero.
#[derive(Clone, Debug)]
pub struct Primitive(PrimitiveKind);

#[derive(Clone, Debug)]
enum PrimitiveKind {
    HalfSpace {
        normal: DVec3,
        offset: f64,
    },
    Cuboid {
        half: DVec3,
    },
    Rectangle {
        half: DVec2,
    },
    /// A capsule round the Y axis, with the centres of its ends at ±`straight`. For a ball that is
    /// zero.
    Capsule {
        radius: f64,
        straight: f64,
    },
    /// Its radius and half its height.
    Cylinder {
        half: DVec2,
    },
    Convex(Box<Convex>),
}

impl Primitive {
    /// The most points that a convex hull or polygon is made from.
    pub const MAX_POINTS: usize = 256;

    /// The half-space behind the plane that lies `offset` along `normal`.
    pub fn half_space(normal: DVec3, offset: f64) -> Result<Self, ShapeError> {
        let length = Limits::LENGTH.check("the length of its normal", normal.length())?;
        let offset = Limits::COORDINATE.check("its distance", offset)?;
        Ok(Self(PrimitiveKind::HalfSpace { normal: normal / length, offset }))
    }

    /// A sphere, or a circle.
    pub fn ball(radius: f64) -> Result<Self, ShapeError> {
        Self::capsule(radius, 2.0 * radius)
    }

    /// A box of this whole `size`.
    pub fn cuboid(size: DVec3) -> Result<Self, ShapeError> {
        Ok(Self(PrimitiveKind::Cuboid { half: Limits::LENGTH.check_each("its size", size)? / 2.0 }))
    }

    /// A box in 2D.
    pub fn rectangle(size: DVec2) -> Result<Self, ShapeError> {
        Limits::LENGTH.check_each("its size", size.extend(1.0))?;
        Ok(Self(PrimitiveKind::Rectangle { half: size / 2.0 }))
    }

    /// A capsule along Y. The `height` includes its ends.
    pub fn capsule(radius: f64, height: f64) -> Result<Self, ShapeError> {
        let half = Self::upright(radius, height)?;
        Ok(Self(PrimitiveKind::Capsule { radius, straight: (half.y - radius).max(0.0) }))
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: f64, height: f64) -> Result<Self, ShapeError> {
        Ok(Self(PrimitiveKind::Cylinder { half: Self::upright(radius, height)? }))
    }

    /// The convex hull of `points`.
    pub fn hull(points: &[DVec3]) -> Result<Self, ShapeError> {
        Ok(Self(PrimitiveKind::Convex(Convex::hull(points)?.into())))
    }

    /// The convex hull of `points` in 2D.
    pub fn polygon(points: &[DVec3]) -> Result<Self, ShapeError> {
        Ok(Self(PrimitiveKind::Convex(Convex::polygon(points)?.into())))
    }

    fn upright(radius: f64, height: f64) -> Result<DVec2, ShapeError> {
        let radius = Limits::LENGTH.check("its radius", radius)?;
        Ok(DVec2::new(radius, Limits::LENGTH.check("its height", height)? / 2.0))
    }

    #[inline(always)]
    pub(super) fn gap(&self, point: DVec3, blend: f64) -> Gap {
        match self.0 {
            PrimitiveKind::HalfSpace { normal, offset } => {
                Gap { distance: normal.dot(point) - offset, normal }
            }
            PrimitiveKind::Cuboid { half } => box_gap(point, half, blend),
            PrimitiveKind::Rectangle { half } => box_gap(point, half.extend(f64::INFINITY), blend),
            PrimitiveKind::Capsule { radius, straight } => {
                let way = point - DVec3::Y * point.y.clamp(-straight, straight);
                let (normal, length) = way.normalize_and_length();
                Gap { distance: length - radius, normal }
            }
            PrimitiveKind::Cylinder { half } => {
                let (out, radius) = point.with_y(0.0).normalize_and_length();
                let gap =
                    box_gap(DVec3::new(radius, point.y, 0.0), half.extend(f64::INFINITY), blend);
                Gap { normal: out * gap.normal.x + DVec3::Y * gap.normal.y, ..gap }
            }
            PrimitiveKind::Convex(ref convex) => convex.gap(point, blend),
        }
    }

    /// Half the size of its bounding box round the origin, or `None` if it is unbounded.
    pub(super) fn half_size(&self) -> Option<DVec3> {
        Some(match self.0 {
            PrimitiveKind::HalfSpace { .. } => return None,
            PrimitiveKind::Cuboid { half } => half,
            PrimitiveKind::Rectangle { half } => half.extend(0.0),
            PrimitiveKind::Capsule { radius, straight } => DVec3::Y * straight + radius,
            PrimitiveKind::Cylinder { half } => half.extend(half.x),
            PrimitiveKind::Convex(ref convex) => convex.half_size(),
        })
    }

    pub(super) fn thickness(&self) -> f64 {
        match self.0 {
            PrimitiveKind::HalfSpace { .. } => f64::INFINITY,
            PrimitiveKind::Cuboid { half } => 2.0 * half.min_element(),
            PrimitiveKind::Rectangle { half } | PrimitiveKind::Cylinder { half } => {
                2.0 * half.min_element()
            }
            PrimitiveKind::Capsule { radius, .. } => 2.0 * radius,
            PrimitiveKind::Convex(ref convex) => convex.thickness(),
        }
    }
}

#[inline(always)]
fn box_gap(point: DVec3, half: DVec3, blend: f64) -> Gap {
    let beyond = point.abs() - half;
    let outside = beyond.max(DVec3::ZERO);
    let (normal, distance) = if outside.length_squared() > 0.0 {
        outside.normalize_and_length()
    } else {
        let mut gap =
            Gap { distance: beyond.max_element(), normal: DVec3::AXES[beyond.max_position()] };
        if beyond.cmpgt(DVec3::splat(gap.distance * (1.0 + blend))).bitmask().count_ones() > 1 {
            let face = |axis: usize| Gap { distance: beyond[axis], normal: DVec3::AXES[axis] };
            gap = gap.blended(blend, (0..3).map(face));
        }
        (gap.normal, gap.distance)
    };
    Gap { distance, normal: normal.copysign(point) }
}
