//! Angles and rotations by `libm`. Those of `glam` use the system's sine, whose last bit differs
//! from one system to another.

use glam::{DMat2, DMat3, DQuat, DVec2, DVec3};

/// By `angle` about a unit `axis`.
pub fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// By the length of `turn`, about its direction.
pub fn by(turn: DVec3) -> DQuat {
    let angle = turn.length();
    if angle == 0.0 { DQuat::IDENTITY } else { about(turn / angle, angle) }
}

/// As [`about`].
pub fn matrix(axis: DVec3, angle: f64) -> DMat3 {
    DMat3::from_quat(about(axis, angle))
}

/// By `angle` in the plane, from X toward Y.
pub fn flat(angle: f64) -> DMat2 {
    let x = direction(angle);
    DMat2::from_cols(x, x.perp())
}

/// The unit vector at `angle` from X.
pub fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// The inverse of [`direction`].
pub fn angle_of(vector: DVec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

/// The angle that turns `from` toward `to`, between −π and π.
pub fn angle_between(from: DVec2, to: DVec2) -> f64 {
    libm::atan2(from.perp_dot(to), from.dot(to))
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_agrees_with_glam(angle in -3.0..3.0_f64, other in -0.1..0.1_f64, x in -1.0..1.0_f64) {
            let axis = DVec3::new(x, other, 0.5).normalize();
            assert_abs_diff_eq!(by(axis * angle), DQuat::from_scaled_axis(axis * angle), epsilon = 1e-15);
            assert_abs_diff_eq!(matrix(axis, angle), DMat3::from_axis_angle(axis, angle), epsilon = 1e-14);
            assert_abs_diff_eq!(flat(angle), DMat2::from_angle(angle), epsilon = 1e-15);
            assert_abs_diff_eq!(angle_of(DVec2::from_angle(angle)), angle, epsilon = 1e-14);
            let [from, to] = [other, other + angle].map(DVec2::from_angle);
            assert_abs_diff_eq!(angle_between(from, to * 3.0), angle, epsilon = 1e-14);
        }
    }
}
