//! Kepler's third law and Kepler's equation.

use std::f64::consts::TAU;

use crate::lanes::*;

/// The time of one orbit of this semi-major axis round `gm`. Infinite where `gm` is zero.
pub fn kepler_period(semi_major_axis: f64, gm: f64) -> f64 {
    TAU * (semi_major_axis.powi(3) / gm).sqrt()
}

/// The sines and cosines of the eccentric anomalies, for mean anomalies in `-π..=π`.
#[inline(always)]
pub(super) fn eccentric_sin_cos<S: Simd>(mean: Wide<S>, e: Wide<S>) -> (Wide<S>, Wide<S>) {
    // Halley's method from Danby's first guess: at most six rounds up to eccentricity 0.99.
    let mut anomaly = mean + (e * 0.85).copysign(mean);
    for _ in 0..16 {
        let (sin, cos) = sin_cos(anomaly);
        let (error, slope) = (anomaly - e * sin - mean, 1.0 - e * cos);
        let step = -error * slope / (slope * slope - error * e * sin * 0.5);
        let is_large = step.abs().simd_gt(1e-6);
        if is_large.all_false() {
            // The method is of third order, so a small step is the last, and a series can take it.
            let kept = 1.0 - step * step * 0.5;
            return (sin * kept + cos * step, cos * kept - sin * step);
        }
        anomaly = is_large.select(anomaly + step, anomaly);
    }
    sin_cos(anomaly)
}

/// The mean anomaly at `true_anomaly`, the angle from periapsis.
pub(super) fn mean_anomaly(true_anomaly: f64, eccentricity: f64) -> f64 {
    let (sin, cos) = libm::sincos(true_anomaly);
    let eccentric =
        libm::atan2((1.0 - eccentricity * eccentricity).sqrt() * sin, eccentricity + cos);
    eccentric - eccentricity * libm::sin(eccentric)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn the_solver_inverts_keplers_equation_everywhere() {
        for eccentricity in (0..=99).map(|i| f64::from(i) / 100.0) {
            for anomaly in (-500..=500).map(|i| PI * f64::from(i) / 500.0) {
                let mean = anomaly - eccentricity * anomaly.sin();
                let (sin, cos) = in_lanes!(simd => {
                    let (sin, cos) = eccentric_sin_cos(Wide::splat(simd, mean), Wide::splat(simd, eccentricity));
                    (sin[0], cos[0])
                });
                assert_abs_diff_eq!(sin, anomaly.sin(), epsilon = 1e-13);
                assert_abs_diff_eq!(cos, anomaly.cos(), epsilon = 1e-13);
            }
        }
    }
}
