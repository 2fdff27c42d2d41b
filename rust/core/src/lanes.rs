//! Eight numbers at a time, on the widest vector instructions that the processor has.
//!
//! The instructions are chosen at run time by [`in_lanes!`], for the code that is inlined into it;
//! hence `#[inline(always)]` on every kernel. Nothing is fused or reordered, so every choice gives
//! the same bits, and a lane's result never depends on its neighbours.

use std::f64::consts::{FRAC_1_PI, PI};
use std::ops::{Add, Mul, Sub};

pub(crate) use fearless_simd::prelude::*;
use glam::DVec3;

pub(crate) const LANES: usize = 8;

/// One number in each lane.
pub(crate) type Wide<S> = fearless_simd::f64x8<S>;

/// `in_lanes!(simd => kernel(simd))` runs the kernel with this processor's instructions.
macro_rules! in_lanes {
    ($simd:ident => $kernel:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $kernel)
    };
}
pub(crate) use in_lanes;

/// One vector in each lane.
#[derive(Clone, Copy)]
pub(crate) struct WideVec<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
    pub z: Wide<S>,
}

impl<S: Simd> WideVec<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: DVec3) -> Self {
        Self {
            x: Wide::splat(simd, vector.x),
            y: Wide::splat(simd, vector.y),
            z: Wide::splat(simd, vector.z),
        }
    }

    #[inline(always)]
    pub fn from_fn(simd: S, vector_of: impl Fn(usize) -> DVec3) -> Self {
        let [mut x, mut y, mut z] = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            (x[lane], y[lane], z[lane]) = vector_of(lane).into();
        }
        Self { x: x.simd_into(simd), y: y.simd_into(simd), z: z.simd_into(simd) }
    }

    /// Up to [`LANES`] `vectors`, of which there is at least one. The last fills any lanes left.
    #[inline(always)]
    pub fn from_slice(simd: S, vectors: &[DVec3]) -> Self {
        Self::from_fn(
            simd,
            #[inline(always)]
            |lane| vectors[lane.min(vectors.len() - 1)],
        )
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn length_squared(self) -> Wide<S> {
        self.x * self.x + self.y * self.y + self.z * self.z
    }

    /// Zero in the lanes that are not finite.
    #[inline(always)]
    pub fn finite_or_zero(self) -> Self {
        let (finite, zero) =
            ((self.x + self.y + self.z).is_finite(), Wide::splat(self.x.simd, 0.0));
        Self {
            x: finite.select(self.x, zero),
            y: finite.select(self.y, zero),
            z: finite.select(self.z, zero),
        }
    }
}

impl<S: Simd> Add for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<Wide<S>> for WideVec<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Wide<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// Turns a record of eight numbers for each lane into eight wide numbers.
#[inline(always)]
pub(crate) fn transpose<S: Simd>(mut rows: [Wide<S>; LANES]) -> [Wide<S>; LANES] {
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for i in 0..LANES / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + LANES / 2]);
        }
    }
    rows
}

/// The quintic smooth step: 0 up to `x` = 0, 1 from `x` = 1, and twice differentiable.
#[inline(always)]
pub(crate) fn smoother_step<S: Simd>(x: Wide<S>) -> Wide<S> {
    let x = x.max(0.0).min(1.0);
    // Rounding can carry the polynomial just past 1.
    (x * x * x * (x * (x * 6.0 - 15.0) + 10.0)).min(1.0)
}

/// The sines and cosines of angles of at most a few turns, to 1e-15.
#[inline(always)]
pub(crate) fn sin_cos<S: Simd>(angle: Wide<S>) -> (Wide<S>, Wide<S>) {
    /// The Taylor coefficients of cosine (even places) and sine (odd places).
    const TAYLOR: [f64; 22] = {
        let (mut terms, mut power) = ([1.0; 22], 2);
        while power < terms.len() {
            terms[power] = -terms[power - 2] / (power * (power - 1)) as f64;
            power += 1;
        }
        terms
    };
    let half_turns = (angle * FRAC_1_PI).round_ties_even();
    let x = angle - half_turns * PI;
    let sign = 1.0 - (half_turns - (half_turns * 0.5).floor() * 2.0) * 2.0;
    let [mut sin, mut cos] = [Wide::splat(angle.simd, 0.0); 2];
    for term in (0..TAYLOR.len() / 2).rev() {
        cos = cos * (x * x) + TAYLOR[2 * term];
        sin = sin * (x * x) + TAYLOR[2 * term + 1];
    }
    (sign * x * sin, sign * cos)
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn sine_and_cosine_match_the_systems() {
        for angle in (-10_000..=10_000).map(|i| f64::from(i) / 1000.0) {
            let (sin, cos) = in_lanes!(simd => {
                let (sin, cos) = sin_cos(Wide::splat(simd, angle));
                (sin[0], cos[0])
            });
            assert_abs_diff_eq!(sin, angle.sin(), epsilon = 1e-15);
            assert_abs_diff_eq!(cos, angle.cos(), epsilon = 1e-15);
        }
    }
}
