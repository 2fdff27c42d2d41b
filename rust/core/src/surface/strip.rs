//! The wrap, and the grid that the ground is cut into.

use glam::{DVec2, I64Vec2};

use super::{ChunkRange, Rect};
use crate::{Limits, OutOfRange};

/// Ground that wraps in `x`, cut into a whole number of nearly square chunks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strip {
    circumference: f64,
    columns: i64,
}

impl Strip {
    /// The valid circumferences, in pixels. At the least, a body's chunks do not meet round the
    /// back. At the most, an `f64` still resolves a thousandth of a pixel.
    pub const CIRCUMFERENCE: Limits = Limits::between(1024.0, 1e12);
    /// The valid values of an `x` or a height, in pixels.
    pub const COORDINATE: Limits = Limits::between(-1e13, 1e13);
    /// The height of a chunk, and nearly its width.
    pub const CHUNK: f64 = 256.0;

    /// A strip of this length.
    pub fn new(circumference: f64) -> Result<Self, OutOfRange> {
        Self::CIRCUMFERENCE.check("circumference", circumference)?;
        Ok(Self { circumference, columns: (circumference / Self::CHUNK).round() as i64 })
    }

    /// Its length.
    pub fn circumference(self) -> f64 {
        self.circumference
    }

    /// `x` on the first lap: from zero to just short of the circumference.
    pub fn wrap(self, x: f64) -> f64 {
        let wrapped = x.rem_euclid(self.circumference);
        // The remainder of a tiny negative number rounds up to a whole lap.
        if wrapped < self.circumference { wrapped } else { 0.0 }
    }

    /// The displacement of `laps` whole laps.
    #[inline]
    pub fn laps(self, laps: i64) -> DVec2 {
        DVec2::X * (laps as f64 * self.circumference)
    }

    /// The laps that take `x` nearest to `target`.
    #[inline]
    pub fn laps_toward(self, x: f64, target: f64) -> i64 {
        ((target - x) / self.circumference).round() as i64
    }

    /// `point` on the lap that is nearest to `target`.
    #[inline]
    pub fn nearest(self, point: DVec2, target: DVec2) -> DVec2 {
        point + self.laps(self.laps_toward(point.x, target.x))
    }

    /// The laps by which `rect` can be moved to overlap `target` in `x`.
    pub fn laps_onto(self, rect: Rect, target: Rect) -> std::ops::RangeInclusive<i64> {
        let laps = |way: f64| way / self.circumference;
        laps(target.min.x - rect.max.x).ceil() as i64
            ..=laps(target.max.x - rect.min.x).floor() as i64
    }

    /// Whether two rectangles touch, on any laps.
    pub fn meet(self, a: Rect, b: Rect) -> bool {
        a.min.y <= b.max.y && b.min.y <= a.max.y && !self.laps_onto(a, b).is_empty()
    }

    /// How many chunks go round.
    pub fn columns(self) -> i64 {
        self.columns
    }

    /// The width and height of a chunk.
    pub fn chunk_size(self) -> DVec2 {
        DVec2::new(self.circumference / self.columns as f64, Self::CHUNK)
    }

    /// The top left corner of a chunk.
    pub fn corner(self, chunk: I64Vec2) -> DVec2 {
        chunk.as_dvec2() * self.chunk_size()
    }

    /// The chunks that `rect` touches.
    pub fn chunks_in(self, rect: Rect) -> ChunkRange {
        ChunkRange { min: self.chunk_at(rect.min), max: self.chunk_at(rect.max) }
    }

    /// The area that `chunks` cover.
    pub fn area_of(self, chunks: ChunkRange) -> Rect {
        Rect { min: self.corner(chunks.min), max: self.corner(chunks.max + 1) }
    }

    pub(super) fn chunk_at(self, point: DVec2) -> I64Vec2 {
        (point / self.chunk_size()).floor().as_i64vec2()
    }

    /// A chunk's column and row on the first lap, in a form that sorts.
    pub(super) fn key_of(self, chunk: I64Vec2) -> [i64; 2] {
        [chunk.x.rem_euclid(self.columns), chunk.y]
    }
}
