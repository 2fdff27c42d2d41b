//! Seeded turbulence: a sum of a few travelling waves, with no divergence.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::Atmosphere;
use crate::lanes::*;
use crate::orbit::Plane;
use crate::random::Random;
use crate::rotation;

/// Eight waves, from two and a half gusts wide down to a fifth of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gusts {
    wave_vector: [Lanes; 3],
    amplitude: [Lanes; 3],
    frequency: Lanes,
    phase: Lanes,
}

impl Gusts {
    /// The gusts of `air`. With [`Plane::Xy`], their velocities stay in that plane.
    pub fn new(air: &Atmosphere, plane: Plane) -> Self {
        let mut random = Random::with_seed(air.gust_seed as u64);
        let mut angles = || Lanes::from_fn(|_| random.f64() * TAU);
        let (heading, slant, roll, phase) = (angles(), angles(), angles(), angles());
        let direction = |lane: usize| {
            let z = if plane == Plane::Xy { 0.0 } else { slant.0[lane] / PI - 1.0 };
            (rotation::direction(heading.0[lane]) * (1.0 - z * z).sqrt()).extend(z)
        };
        let across = |lane: usize| match plane {
            Plane::Xy => DVec3::Z.cross(direction(lane)),
            Plane::Xz => {
                rotation::about(direction(lane), roll.0[lane]) * perpendicular(direction(lane))
            }
        };
        let width = |lane: usize| 2.5 * libm::pow(0.7, lane as f64);
        let wave_number = |lane: usize| PI / (width(lane) * air.gust_size);
        // Kolmogorov's law: an eddy's speed grows as the cube root of its width.
        let mean_square: f64 = (0..LANES).map(|lane| libm::cbrt(width(lane)).powi(2) / 2.0).sum();
        let speed = |lane: usize| air.gust_strength * libm::cbrt(width(lane)) / mean_square.sqrt();
        Self {
            wave_vector: Lanes::of_vectors(|lane| direction(lane) * wave_number(lane)),
            amplitude: Lanes::of_vectors(|lane| across(lane) * speed(lane)),
            // Gusts travel at about their own speed.
            frequency: Lanes::from_fn(|lane| wave_number(lane) * air.gust_strength),
            phase,
        }
    }

    pub fn at(&self, point: DVec3, time: f64) -> DVec3 {
        in_lanes!(simd => {
            let angle = WideVec::load(simd, &self.wave_vector).dot(point)
                - self.frequency.load(simd) * time
                + self.phase.load(simd);
            let turns = angle * TAU.recip();
            (WideVec::load(simd, &self.amplitude) * sin_cos((turns - turns.floor()) * TAU).0).sum()
        })
    }
}

/// A unit vector at right angles to the unit vector `axis`, by the method of Duff et al. (2017).
///
/// A seed's gusts depend on which one it is, and `glam` does not promise to keep its choice.
fn perpendicular(axis: DVec3) -> DVec3 {
    let sign = axis.z.signum();
    let scale = -1.0 / (sign + axis.z);
    DVec3::new(axis.x * axis.y * scale, sign + axis.y * axis.y * scale, -axis.y)
}
