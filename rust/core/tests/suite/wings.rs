//! Single wings in the wind tunnel, beside a vortex lattice and closed forms.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::sync::Arc;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::aero::lift_slope::{helmbold, kuchemann, prandtl};
use cozy_physics_core::aero::*;
use cozy_physics_core::glam::DVec3;
use proptest::prelude::*;

use crate::common;
use crate::flight_rig::with;

/// Lift, drag, and the moments in pitch and roll.
fn coefficients(
    wing: &Wing,
    attack: f64,
    slip: f64,
    roll_rate: f64,
    controls: Controls,
) -> [f64; 4] {
    let (shape, (sin, cos)) = (wing.shape(), attack.sin_cos());
    let linear = DVec3::new(slip.sin(), -sin * slip.cos(), -cos * slip.cos());
    let angular = DVec3::NEG_Z * roll_rate * 2.0 / shape.span;
    let Wrench { force, torque } =
        wing.sample(Twist { linear, angular }, 2.0 / shape.area(), controls);
    [
        force.y * cos - force.z * sin,
        -force.dot(linear),
        torque.x / shape.chord,
        -torque.z / shape.span,
    ]
}

fn at(wing: &Wing, degrees: f64) -> [f64; 4] {
    coefficients(wing, degrees.to_radians(), 0.0, 0.0, Controls::default())
}

fn wing(span: f64, chord: f64, change: impl FnOnce(&mut WingShape)) -> Wing {
    Wing::new(with(WingShape::new(span, chord), change), None).unwrap()
}

#[test]
fn the_three_lift_slopes_meet_where_theory_says() {
    assert_relative_eq!(prandtl(TAU, 8.0), TAU * 0.8);
    assert_relative_eq!(helmbold(TAU, 1e4), prandtl(TAU, 1e4), max_relative = 1e-7);
    // Jones's slender wing, and the endless swept one.
    assert_relative_eq!(helmbold(TAU, 1e-3), FRAC_PI_2 * 1e-3, max_relative = 1e-7);
    assert_relative_eq!(kuchemann(TAU, 1e9, PI / 3.0), PI, max_relative = 1e-7);
}

#[test]
fn six_wings_agree_with_a_vortex_lattice() {
    let raised = |it: &mut WingShape| (it.taper, it.dihedral) = (0.6, 5_f64.to_radians());
    for (wing, slope, damping, efficiency) in [
        (wing(6.0, 1.0, |_| {}), 4.21, -0.440, 0.984),
        (
            wing(8.0, FRAC_PI_4.recip(), |it| it.planform = Planform::Elliptical),
            4.80,
            -0.474,
            0.999,
        ),
        (wing(12.0, 1.25, |it| it.taper = 0.6), 5.15, -0.588, 0.984),
        (wing(12.0, 1.25, raised), 5.13, -0.596, 0.985),
        (wing(6.0, 1.0, |it| it.sweep = 35_f64.to_radians()), 3.70, -0.407, 0.921),
        (wing(2.0, 2.0, |it| it.planform = Planform::Delta), 2.20, -0.152, 0.987),
    ] {
        let [lift, drag, ..] = at(&wing, 2.0);
        assert_relative_eq!(lift / 2_f64.to_radians() / slope, 1.0, epsilon = 0.08);
        let induced = lift * lift / (PI * wing.shape().aspect_ratio() * efficiency);
        assert_relative_eq!((drag - 0.01) / induced, 1.0, epsilon = 0.04);
        let roll = coefficients(&wing, 0.0, 0.0, 0.01, Controls::default())[3];
        assert_relative_eq!(roll / 0.01 / damping, 1.0, epsilon = 0.13);
    }
    let slipping =
        coefficients(&wing(12.0, 1.25, raised), 5_f64.to_radians(), 0.01, 0.0, Controls::default());
    assert_relative_eq!(slipping[3] / 0.01 / -0.085, 1.0, epsilon = 0.05);
}

#[test]
fn a_flat_wing_keeps_three_quarters_of_its_lift_in_30_degrees_of_sideslip() {
    let wing = wing(6.0, 1.0, |_| {});
    let slipping = coefficients(&wing, 0.1, PI / 6.0, 0.0, Controls::default());
    assert_relative_eq!(slipping[0] / at(&wing, 0.1_f64.to_degrees())[0], 0.75, epsilon = 1e-9);
}

#[test]
fn a_stalled_wing_is_viternas_plate_and_no_angle_makes_a_jump() {
    let wing = wing(10.0, 1.0, |_| {});
    let [lift, drag, moment, _] = at(&wing, 90.0);
    assert_abs_diff_eq!(
        DVec3::new(lift, drag, moment),
        DVec3::new(0.0, 1.30, -1.29 / 4.0),
        epsilon = 1e-6
    );
    assert_abs_diff_eq!(at(&wing, -135.0)[0], 1.29 / 2.0, epsilon = 1e-6);
    for tenths in -1800..=1800 {
        let (here, next) =
            (at(&wing, f64::from(tenths) / 10.0), at(&wing, f64::from(tenths + 1) / 10.0));
        assert_abs_diff_eq!(here[..], next[..], epsilon = 0.015);
    }
}

#[test]
fn roll_damping_turns_into_a_wing_drop_in_the_stall() {
    let wing = wing(10.0, 1.0, |_| {});
    let roll =
        |degrees: f64| coefficients(&wing, degrees.to_radians(), 0.0, 0.02, Controls::default())[3];
    assert!(roll(8.0) < 0.0 && roll(20.0) > 0.0);
}

#[test]
fn flaps_camber_and_twist_follow_thin_airfoil_theory() {
    let slope = helmbold(TAU, 8.0);
    for (share, gain) in [(0.1, 0.396), (0.2, 0.550), (0.3, 0.661), (0.5, 0.818)] {
        let wing = wing(8.0, 1.0, |it| it.flap_chord = share);
        let [lift, _, moment, _] =
            coefficients(&wing, 0.0, 0.0, 0.0, Controls { flap: 0.1, aileron: 0.0 });
        assert_relative_eq!(lift, slope * gain * 0.08, max_relative = 2e-3);
        assert_relative_eq!(
            moment,
            -2.0 * (share * (1.0 - share).powi(3)).sqrt() * 0.08,
            max_relative = 1e-6
        );
        let [lift, _, _, roll] =
            coefficients(&wing, 0.0, 0.0, 0.0, Controls { flap: 0.0, aileron: 0.1 });
        assert!(lift.abs() < 1e-12 && roll > 0.01);
    }
    let [lift, _, moment, _] = at(&wing(8.0, 1.0, |it| it.camber = 0.04), 0.0);
    assert_abs_diff_eq!([lift, moment][..], [slope * 0.08, -PI * 0.04][..], epsilon = 1e-9);
    // Four strips put the centre of an ellipse's load at 0.4344 of the way out.
    let twisted =
        wing(8.0, FRAC_PI_4.recip(), |it| (it.planform, it.twist) = (Planform::Elliptical, -0.05));
    assert_relative_eq!(at(&twisted, 0.0)[0], slope * -0.05 * 0.4344, max_relative = 1e-3);
}

#[test]
fn a_delta_with_vortex_lift_follows_polhamus() {
    let delta = wing(1.0, 2.0, |it| (it.planform, it.vortex_lift) = (Planform::Delta, true));
    // His constants for an aspect ratio of 1.
    let (sin, cos) = 20_f64.to_radians().sin_cos();
    let [lift, drag, ..] = at(&delta, 20.0);
    assert_relative_eq!(lift, 1.3 * sin * cos * cos + PI * sin * sin * cos, max_relative = 0.02);
    assert_relative_eq!(drag - 0.01, lift * sin / cos, max_relative = 1e-3);
}

#[test]
fn a_polar_is_corrected_for_the_finite_wing() {
    let file = "alpha cl cd cm\n-12 -1.0 0.02 -0.05\n0 0.3 0.006 -0.05\n6 0.9 0.008 -0.05\n12 1.4 0.02 -0.05\n18 1.0 0.1 -0.05";
    let airfoil = Arc::new(Polars::read(file.as_bytes()).unwrap().airfoil(1e6));
    let shape = with(WingShape::new(30.0, 1.0), |it| it.span_efficiency = 0.9);
    let wing = Wing::new(shape, Some(&airfoil)).unwrap();
    for (degrees, lift, drag) in [(-6.0, -0.35, 0.013), (3.0, 0.6, 0.007), (9.0, 1.15, 0.014)] {
        let found = at(&wing, degrees + (lift / (PI * 30.0)).to_degrees());
        let expected = [lift, drag + lift * lift / (PI * 0.9 * 30.0), -0.05];
        assert_relative_eq!(found[..3], expected[..], max_relative = 0.01);
    }
    assert_abs_diff_eq!(at(&wing, 90.0)[1], 0.006 + 1.11 + 0.018 * 30.0, epsilon = 1e-6);
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn any_wing_is_finite_symmetric_and_never_pulls_itself_along(
        (span, chord, taper) in (1e-3..1e3, 1e-3..1e2, 0.0..2.0),
        (sweep, dihedral, twist, camber) in (-1.4..1.4, -1.5..1.5, -0.7..0.7, -0.15..0.15),
        (planform, vortex_lift, flap, aileron) in (0..3_usize, any::<bool>(), -1.5..1.5, -1.5..1.5),
        velocity in prop::array::uniform3(-300.0..300.0),
    ) {
        let wing = wing(span, chord, |it| {
            (it.taper, it.sweep, it.dihedral, it.twist, it.camber) = (taper, sweep, dihedral, twist, camber);
            it.planform = [Planform::Elliptical, Planform::Tapered, Planform::Delta][planform];
            it.vortex_lift = vortex_lift;
        });
        let force = |linear: DVec3, aileron: f64| {
            wing.sample(Twist { linear, angular: DVec3::ZERO }, 1.225, Controls { flap, aileron }).force
        };
        let (velocity, mirror) = (DVec3::from(velocity), DVec3::new(-1.0, 1.0, 1.0));
        let plain = force(velocity, aileron);
        prop_assert!(plain.dot(velocity) < 0.0);
        prop_assert!(force(velocity * mirror, -aileron).abs_diff_eq(plain * mirror, 1e-9 * plain.length()));
        prop_assert!(force(DVec3::ZERO, aileron).length() < 1e-50);
    }
}
