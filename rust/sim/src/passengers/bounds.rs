//! The box round a body's collision shapes.

use glam::{DAffine3, DVec3, Vec3};

/// A box in a body's own coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// Its middle.
    pub centre: DVec3,
    /// Half its size along each axis.
    pub half_size: DVec3,
    /// Whether something can be inside the body: it is more than one convex shape.
    pub is_hollow: bool,
}

/// [`Bounds`] in 32 bits, as the table keeps them. A size of zero stands for none.
#[derive(Clone, Copy, Default)]
pub(crate) struct StoredBounds {
    centre: Vec3,
    half_size: Vec3,
    is_hollow: bool,
}

impl StoredBounds {
    pub fn new(bounds: Option<Bounds>) -> Self {
        let Bounds { centre, half_size, is_hollow } =
            bounds.filter(|it| it.reach() < 1e15).unwrap_or_default();
        Self { centre: centre.as_vec3(), half_size: half_size.as_vec3(), is_hollow }
    }

    #[inline]
    pub fn get(self) -> Option<Bounds> {
        let Self { centre, half_size, is_hollow } = self;
        (half_size != Vec3::ZERO).then(|| Bounds {
            centre: centre.into(),
            half_size: half_size.into(),
            is_hollow,
        })
    }
}

/// How near to a ship something must be to count as with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closeness {
    /// Within the bounds of a hollow ship.
    Inside,
    /// Within this distance of the bounds of any ship.
    Within(f64),
}

impl Closeness {
    pub(super) fn distance(self) -> f64 {
        match self {
            Self::Inside => 0.0,
            Self::Within(distance) => distance,
        }
    }
}

impl Bounds {
    /// The box round `points`, if there are any and they are finite.
    pub fn around(points: impl IntoIterator<Item = DVec3>, is_hollow: bool) -> Option<Self> {
        let (low, high) =
            points.into_iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), it| {
                (low.min(it), high.max(it))
            });
        let (centre, half_size) = ((low + high) / 2.0, (high - low) / 2.0);
        (centre + half_size).is_finite().then_some(Self { centre, half_size, is_hollow })
    }

    /// The box round this one, once it has been given this `pose`.
    pub fn posed(self, pose: DAffine3) -> Self {
        let half_size = pose.matrix3.abs() * self.half_size;
        Self { centre: pose.transform_point3(self.centre), half_size, ..self }
    }

    /// The box round both.
    pub fn merged(self, other: Self) -> Self {
        let corners = [self, other].map(|it| [it.centre - it.half_size, it.centre + it.half_size]);
        Self::around(corners.into_iter().flatten(), true).unwrap_or(self)
    }

    /// The distance from its middle to a corner.
    pub fn radius(&self) -> f64 {
        self.half_size.length()
    }

    /// The distance from the body's origin that it lies within.
    pub fn reach(&self) -> f64 {
        self.centre.length() + self.radius()
    }

    /// The shortest way from `point` into the box. It is zero inside.
    pub(super) fn way_in(&self, point: DVec3) -> DVec3 {
        point.clamp(self.centre - self.half_size, self.centre + self.half_size) - point
    }

    /// The distance to an `other` box in the same coordinates. It is zero if they overlap.
    pub(super) fn gap_to(&self, other: &Self) -> f64 {
        let gaps = (self.centre - other.centre).abs() - self.half_size - other.half_size;
        gaps.max(DVec3::ZERO).length()
    }

    pub(super) fn is_close(&self, point: DVec3, closeness: Closeness) -> bool {
        (self.is_hollow || closeness != Closeness::Inside)
            && self.way_in(point).length() <= closeness.distance()
    }
}
