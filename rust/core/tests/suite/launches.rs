//! Launches, flown by numerical integration.

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Launch, Member, Mode, Snapshot};
use proptest::prelude::*;

use crate::common::*;

#[test]
fn speeds_follow_the_vis_viva_equation() {
    let system = system(Mode::Nearest, &reference_members());
    let circle = Launch::circle(&system, PLANET, xy(200.0, 0.0), 1.0).unwrap();
    assert_abs_diff_eq!(circle.velocity, xy(0.0, 500.0_f64.sqrt()), epsilon = 1e-9);
    let ellipse = Launch::ellipse(&system, PLANET, xy(150.0, 0.0), 1.0, 600.0, 200.0).unwrap();
    assert_abs_diff_eq!(ellipse.offset, xy(200.0, 0.0), epsilon = 1e-9);
    assert_abs_diff_eq!(ellipse.velocity, xy(0.0, 750.0_f64.sqrt()), epsilon = 1e-9);
}

#[test]
fn prograde_follows_the_bodys_own_rail() {
    let mut members = reference_members();
    members[PLANET].body.orbit_reversed = true;
    let system = system(Mode::Nearest, &members);
    assert!(Launch::circle(&system, PLANET, xy(200.0, 0.0), 1.0).unwrap().velocity.y < 0.0);
}

#[test]
fn degenerate_launches_have_stated_results() {
    let system = system(Mode::Nearest, &reference_members());
    assert_eq!(Launch::circle(&system, PLANET, DVec3::ZERO, 1.0), None);
    assert_eq!(Launch::circle(&system, PLANET, DVec3::X, -1.0), None);
    assert_eq!(Launch::ellipse(&system, PLANET, DVec3::X, 1.0, f64::NAN, 5.0), None);
    let polar = Launch::circle(&system, PLANET, DVec3::Z * 200.0, 1.0).unwrap();
    assert_abs_diff_eq!(polar.velocity.truncate().length(), 500.0_f64.sqrt(), epsilon = 1e-9);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_ship_turns_at_the_apsides_it_was_given(
        falloff in prop_oneof![Just(2.0), Just(1.0), Just(0.0), 0.0..2.3],
        offset in point(500.0),
        low in 120.0..300.0,
        ratio in prop_oneof![Just(1.0), 1.0..2.0],
        scale in 0.5..2.0,
    ) {
        let mut body = Body::new(100.0, 10.0);
        body.falloff = falloff;
        let snapshot = Snapshot::new(system(Mode::Nearest, &[Member::fixed(body, DVec3::ZERO)]), 0.0);
        let launch = Launch::ellipse(snapshot.system(), 0, offset, scale, low, low * ratio).unwrap();
        let mut state = (launch.offset, launch.velocity);
        let (mut nearest, mut farthest) = (f64::INFINITY, 0.0_f64);
        for _ in 0..12_000 {
            state = runge_kutta(state, 0.0, 0.05, |_, point| snapshot.gravity_at(point) * scale);
            (nearest, farthest) = (nearest.min(state.0.length()), farthest.max(state.0.length()));
        }
        prop_assert!((nearest - low).abs() < 0.01 && (farthest - low * ratio).abs() < 0.01);
    }
}
