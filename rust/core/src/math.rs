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

/// Where `value` changes its sign between `low` and `high`, by the Illinois method.
pub(crate) fn root(mut low: f64, mut high: f64, mut value: impl FnMut(f64) -> f64) -> f64 {
    let (mut at_low, mut at_high, width) = (value(low), value(high), high - low);
    for _ in 0..40 {
        let share = at_high / (at_high - at_low);
        if !(0.0..=1.0).contains(&share) {
            break;
        }
        let next = high + (low - high) * share;
        let (at_next, moved) = (value(next), (next - high).abs());
        (low, at_low) = if at_next * at_high < 0.0 { (high, at_high) } else { (low, at_low / 2.0) };
        (high, at_high) = (next, at_next);
        if moved <= 1e-9 * width {
            break;
        }
    }
    high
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
pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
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
