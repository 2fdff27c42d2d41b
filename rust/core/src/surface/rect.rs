//! Rectangles of the strip, and of its chunks.

use glam::{DAffine2, DVec2, I64Vec2};

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// Its top left corner.
    pub min: DVec2,
    /// Its bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// The one that reaches `half` to each side of `centre`.
    #[inline]
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// The one with these opposite corners.
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The rectangle with `margin` more on every side.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Moved by `offset`.
    #[inline]
    pub fn shifted(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The upright rectangle round this one when it has `pose`.
    #[inline]
    pub fn posed(self, pose: DAffine2) -> Self {
        Self::around(pose.transform_point2(self.centre()), pose.matrix2.abs() * self.size() / 2.0)
    }

    /// The smallest that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether they overlap or touch.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether all of `other` is inside it.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// The fractions of the way `from` one point `to` another at which a segment enters and leaves
    /// the rectangle.
    pub fn crossing(self, from: DVec2, to: DVec2) -> Option<(f64, f64)> {
        let way = to - from;
        let (a, b) = ((self.min - from) / way, (self.max - from) / way);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        (enters <= leaves).then_some((enters, leaves))
    }
}

/// A block of chunks, by column and row. Columns count on past the wrap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChunkRange {
    /// The first column and row.
    pub min: I64Vec2,
    /// The last column and row, inclusive.
    pub max: I64Vec2,
}

impl ChunkRange {
    /// Each chunk, row by row.
    pub fn iter(self) -> impl Iterator<Item = I64Vec2> {
        let row = move |y| (self.min.x..=self.max.x).map(move |x| I64Vec2::new(x, y));
        (self.min.y..=self.max.y).flat_map(row)
    }

    /// How many columns and rows it has.
    pub fn size(self) -> I64Vec2 {
        self.max - self.min + 1
    }

    /// The same range, moved along the ground by `columns`.
    pub fn shifted(self, columns: i64) -> Self {
        let offset = I64Vec2::X * columns;
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The chunks that are in both ranges, if any are.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmple(max).all().then_some(Self { min, max })
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}
