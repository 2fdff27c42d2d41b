//! Small functions that several laws share.

use std::ops::{Add, Mul};

use glam::{DMat3, DVec3};

/// The point in `low..high` where `is_past` turns from false to true.
pub(crate) fn bisect(mut low: f64, mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = low.midpoint(high);
        if is_past(middle) { high = middle } else { low = middle }
    }
    high
}

/// Where `value` changes its sign between `low` and `high`.
pub(crate) fn root(low: f64, high: f64, mut value: impl FnMut(f64) -> f64) -> f64 {
    let mut finder = RootFinder::new((low, value(low)), (high, value(high)));
    while let Some(guess) = finder.guess() {
        finder.accept(guess, value(guess));
    }
    finder.root()
}

/// The Illinois method, for a caller that works out each value itself.
pub(crate) struct RootFinder {
    /// A point on each side of the root, with the value there.
    older: (f64, f64),
    newer: (f64, f64),
    width: f64,
    tries_left: u32,
}

impl RootFinder {
    pub fn new(low: (f64, f64), high: (f64, f64)) -> Self {
        Self { older: low, newer: high, width: (high.0 - low.0).abs(), tries_left: 40 }
    }

    /// The point whose value it needs next, unless it has finished.
    pub fn guess(&self) -> Option<f64> {
        let share = self.newer.1 / (self.newer.1 - self.older.1);
        (self.tries_left > 0 && (0.0..=1.0).contains(&share))
            .then_some(self.newer.0 + (self.older.0 - self.newer.0) * share)
    }

    pub fn accept(&mut self, guess: f64, value: f64) {
        let has_converged = (guess - self.newer.0).abs() <= 1e-9 * self.width;
        self.tries_left = if has_converged { 0 } else { self.tries_left - 1 };
        self.older = if value * self.newer.1 < 0.0 {
            self.newer
        } else {
            (self.older.0, self.older.1 / 2.0)
        };
        self.newer = (guess, value);
    }

    pub fn root(&self) -> f64 {
        self.newer.0
    }
}

/// The cubic smooth step: 0 up to `x` = 0, and 1 from `x` = 1.
#[inline]
pub(crate) fn smooth_step(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Linear interpolation between `points`, which are in order. It is constant beyond the ends.
pub(crate) fn interpolate<T>(points: &[(f64, T)], x: f64) -> T
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    let next = points.partition_point(|point| point.0 < x).clamp(1, points.len() - 1);
    let ((from, before), (to, after)) = (points[next - 1], points[next]);
    let share = ((x - from) / (to - from)).clamp(0.0, 1.0);
    before * (1.0 - share) + after * share
}

/// The matrix that takes `v` to `a · (b · v)`.
#[inline(always)]
pub fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// `vector` crossed with each column of `matrix`.
#[inline(always)]
pub(crate) fn cross_each(vector: DVec3, matrix: &DMat3) -> DMat3 {
    let DMat3 { x_axis, y_axis, z_axis } = *matrix;
    DMat3::from_cols(vector.cross(x_axis), vector.cross(y_axis), vector.cross(z_axis))
}

/// The tensor that has these `values` along the columns of `axes`.
pub(crate) fn tensor(axes: DMat3, values: DVec3) -> DMat3 {
    axes * DMat3::from_diagonal(values) * axes.transpose()
}
