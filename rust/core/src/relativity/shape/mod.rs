//! The shape of a block in its rest frame, as a signed distance.

mod convex;
mod primitive;

use glam::{DAffine3, DMat3, DVec3};
pub use primitive::Primitive;

use super::index::Bounds;
use crate::OutOfRange;

/// Why a shape cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size is out of range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A convex shape has no inside.
    #[error("Its points enclose nothing. Give it points that span a solid.")]
    Flat,
    /// A convex shape has more than [`Primitive::MAX_POINTS`].
    #[error("It has more than {} points. Simplify it.", Primitive::MAX_POINTS)]
    TooManyPoints,
    /// There are more than [`Shape::MAX_PARTS`].
    #[error("It has more than {} shapes. Split it into several blocks.", Shape::MAX_PARTS)]
    TooManyParts,
    /// A part's pose is scaled or skewed.
    #[error("It is scaled. Reset its scale, and change the size of its shape.")]
    Scaled,
}

/// The signed distance to the nearest surface, and the normal there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// The distance, negative inside.
    pub distance: f64,
    /// The outward normal. It has unit length unless it is blended.
    pub normal: DVec3,
}

impl Gap {
    /// Rounds off the ridge on which this, the nearest of a convex solid's `faces`, meets others.
    ///
    /// The result is the distance D at which the faces' excesses over (1 + `blend`)·D have the norm
    /// −`blend`·D. Its normal is D's true gradient, so a bounce still gives all of its energy back.
    #[inline(never)]
    fn blended(mut self, blend: f64, faces: impl Iterator<Item = Self> + Clone) -> Self {
        // Newton's method, which here never overshoots.
        for _ in 0..12 {
            let (mut normal, mut sum, mut square) = (DVec3::ZERO, 0.0, 0.0);
            for face in faces.clone() {
                let excess = (face.distance - (1.0 + blend) * self.distance).max(0.0);
                normal += face.normal * excess;
                (sum, square) = (sum + excess, square + excess * excess);
            }
            let norm = square.sqrt();
            let slope = (1.0 + blend) * sum - blend * norm;
            if norm == 0.0 {
                break;
            }
            let change = (norm + blend * self.distance) * norm / slope;
            self = Self { distance: self.distance + change, normal: normal / slope };
            if change < -1e-14 * self.distance {
                break;
            }
        }
        self
    }
}

/// A primitive, placed in a shape.
#[derive(Clone, Debug)]
pub struct Part {
    primitive: Primitive,
    pose: DAffine3,
    is_cut: bool,
}

impl Part {
    /// A primitive that `pose` may move, turn and mirror. A part that `is_cut` is subtracted from
    /// all the others.
    pub fn new(primitive: Primitive, pose: DAffine3, is_cut: bool) -> Result<Self, ShapeError> {
        crate::Limits::COORDINATE.check_each("position", pose.translation)?;
        let is_rigid = (pose.matrix3.transpose() * pose.matrix3).abs_diff_eq(DMat3::IDENTITY, 1e-4);
        is_rigid.then_some(Self { primitive, pose, is_cut }).ok_or(ShapeError::Scaled)
    }

    #[inline(always)]
    fn gap(&self, point: DVec3, blend: f64) -> Gap {
        let axes = &self.pose.matrix3;
        let gap = self.primitive.gap(axes.mul_transpose_vec3(point - self.pose.translation), blend);
        Gap { normal: *axes * gap.normal, ..gap }
    }
}

/// The union of some parts, less some others. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    solids: Vec<Part>,
    cuts: Vec<Part>,
    /// The only primitive, if the shape is one primitive at its origin, as most are.
    plain: Option<Primitive>,
}

impl From<Primitive> for Shape {
    fn from(primitive: Primitive) -> Self {
        Self::of(vec![Part { primitive, pose: DAffine3::IDENTITY, is_cut: false }])
    }
}

impl Shape {
    /// The most parts in a shape. Each is tested on every step near the block.
    pub const MAX_PARTS: usize = 64;

    /// The shape of these `parts`, whose order makes no difference.
    pub fn new(parts: Vec<Part>) -> Result<Self, ShapeError> {
        if parts.len() > Self::MAX_PARTS {
            return Err(ShapeError::TooManyParts);
        }
        Ok(Self::of(parts))
    }

    fn of(parts: Vec<Part>) -> Self {
        let plain = match &parts[..] {
            [only] if !only.is_cut && only.pose == DAffine3::IDENTITY => {
                Some(only.primitive.clone())
            }
            _ => None,
        };
        let (cuts, solids) = parts.into_iter().partition(|part| part.is_cut);
        Self { solids, cuts, plain }
    }

    /// Whether it has no solid part.
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// The signed distance from `point` to the surface, negative inside. Where parts meet it may be
    /// too small.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.gap(point, 0.0).distance
    }

    /// The least thickness of any solid part, before anything is cut from it.
    pub fn thickness(&self) -> f64 {
        self.solids.iter().map(|part| part.primitive.thickness()).fold(f64::INFINITY, f64::min)
    }

    /// The distance and normal at `point`. Inside, the normal blends all faces that are within the
    /// fraction `blend` of the nearest one's distance, so it turns gradually from face to face.
    #[inline(always)]
    pub(super) fn gap(&self, point: DVec3, blend: f64) -> Gap {
        match &self.plain {
            Some(primitive) => primitive.gap(point, blend),
            None => self.gap_of_parts(point, blend),
        }
    }

    #[inline(never)]
    fn gap_of_parts(&self, point: DVec3, blend: f64) -> Gap {
        let mut nearest = Gap { distance: f64::INFINITY, normal: DVec3::X };
        for gap in self.solids.iter().map(|part| part.gap(point, blend)) {
            if gap.distance < nearest.distance {
                nearest = gap;
            }
        }
        for gap in self.cuts.iter().map(|part| part.gap(point, blend)) {
            if -gap.distance > nearest.distance {
                nearest = Gap { distance: -gap.distance, normal: -gap.normal };
            }
        }
        nearest
    }

    pub(super) fn is_convex(&self) -> bool {
        self.solids.len() == 1 && self.cuts.is_empty()
    }

    /// The box that holds it once it is turned by `axes`, unless it is endless.
    pub(super) fn bounds(&self, axes: DMat3) -> Option<Bounds> {
        self.solids.iter().try_fold(Bounds::EMPTY, |all, Part { primitive, pose, .. }| {
            let half = (axes * pose.matrix3).abs() * primitive.half_size()?;
            Some(all.union(Bounds::around(axes * pose.translation, half)))
        })
    }
}
