//! Wells and their sum, against reference values and numerical derivatives.

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Member, Mode, Snapshot, Well, WellEdge};
use proptest::prelude::*;

use crate::common::*;

/// The body whose well goes as `-strength / r^outer`.
fn body_of(strength: f64, [radius, fade_start, range, inner, outer]: [f64; 5]) -> Body {
    let mut body = Body::new(radius, strength * outer / radius.powf(outer + 1.0));
    (body.falloff, body.core_exponent) = (outer + 1.0, inner);
    (body.influence_radius, body.influence_fade) = (range, fade_start / range);
    body
}

const A: [f64; 5] = [1.0, 2.0, 5.0, 2.0, 1.0];
const B: [f64; 5] = [0.5, 2.0, 4.0, 3.0, 2.0];
const C: [f64; 5] = [2.0, 6.0, 8.0, 4.0, 0.5];

#[test]
fn the_reference_table() {
    for (set, distance, potential, pull) in [
        (A, 0.0, -1.3, 0.0),
        (A, 0.5, -1.175, 0.5),
        (A, 1.0, -0.8, 1.0),
        (A, 1.5, -0.4666666667, 0.4444444444),
        (A, 2.0, -0.3, 0.25),
        (A, 3.0, -0.1111111111, 0.1333333333),
        (A, 4.0, -0.0222222222, 0.05),
        (A, 5.0, 0.0, 0.0),
        (B, 0.0, -6.6041666667, 0.0),
        (B, 0.25, -6.2708333333, 4.0),
        (B, 0.5, -3.9375, 16.0),
        (B, 1.0, -0.9375, 2.0),
        (B, 2.0, -0.1875, 0.25),
        (B, 3.0, -0.03125, 0.078125),
        (B, 3.5, -0.005859375, 0.02734375),
        (C, 0.0, -0.4419417382, 0.0),
        (C, 1.0, -0.4364174665, 0.0220970869),
        (C, 2.0, -0.3535533906, 0.1767766953),
        (C, 4.0, -0.1464466094, 0.0625),
        (C, 6.0, -0.0546948999, 0.0340206909),
        (C, 7.0, -0.0188422772, 0.0325160022),
        (C, 7.5, -0.0053566383, 0.0201344153),
    ] {
        let well = Well::new(&body_of(1.0, set)).unwrap();
        assert_abs_diff_eq!(well.potential(distance), potential, epsilon = 1e-9);
        assert_abs_diff_eq!(well.pull(distance), pull, epsilon = 1e-9);
    }
}

#[test]
fn the_three_edges() {
    let with_edge = |edge| {
        let mut body = body_of(1.0, [1.0, 1.0, 5.0, 2.0, 1.0]);
        body.well_edge = edge;
        Well::new(&body).unwrap()
    };
    assert_abs_diff_eq!(
        with_edge(WellEdge::Hump).potential(3.2222222222),
        0.1053497942,
        epsilon = 1e-9
    );
    assert_abs_diff_eq!(with_edge(WellEdge::Smooth).potential(3.0), -0.0864, epsilon = 1e-9);
    assert_abs_diff_eq!(with_edge(WellEdge::Smooth).pull(3.0), 0.1296, epsilon = 1e-9);
    assert_abs_diff_eq!(with_edge(WellEdge::Cliff).pull(4.8), 4.8_f64.powi(-2), epsilon = 1e-12);
}

#[test]
fn unlimited_wells_have_their_textbook_potentials() {
    for (falloff, expected) in [(2.0, -1e5 / 400.0), (1.0, 1000.0 * 4.0_f64.ln()), (0.0, 3000.0)] {
        let mut body = Body::new(100.0, 10.0);
        body.falloff = falloff;
        assert_abs_diff_eq!(Well::new(&body).unwrap().potential(400.0), expected, epsilon = 1e-9);
    }
}

#[test]
fn the_reference_sum() {
    let members =
        [Member::fixed(body_of(1.0, A), DVec3::ZERO), Member::fixed(body_of(2.0, B), xy(4.0, 0.0))];
    let (snapshot, point) = (Snapshot::new(system(Mode::Summed, &members), 0.0), xy(3.0, 1.0));
    let height = snapshot.potential_at(0, point) + snapshot.potential_at(1, point);
    assert_abs_diff_eq!(height, -0.9657670504, epsilon = 1e-9);
    assert_abs_diff_eq!(
        snapshot.gravity_at(point),
        xy(0.8884875265, -1.0371708245),
        epsilon = 1e-9
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn summed_gravity_is_the_slope_of_the_wells(
        mut members in members(10),
        offset in point(400.0),
        core_exponent in prop_oneof![Just(2.0), 1.5..6.0],
        edge in prop_oneof![Just(WellEdge::Smooth), Just(WellEdge::Hump), Just(WellEdge::Cliff)],
    ) {
        (members[0].body.core_exponent, members[0].body.well_edge) = (core_exponent, edge);
        let snapshot = Snapshot::new(system(Mode::Summed, &members), 0.0);
        let point = snapshot.motions()[0].position + offset;
        let height = |p| (0..members.len()).map(|body| snapshot.potential_at(body, p)).sum::<f64>();
        let slope = DVec3::AXES.map(|axis| (height(point + axis * 1e-4) - height(point - axis * 1e-4)) / 2e-4);
        prop_assert!(snapshot.gravity_at(point).distance(-DVec3::from(slope)) < 1e-4);
    }

    #[test]
    fn a_smooth_well_never_repels(mut body in body(), range in 1.001..1e4, fade in 0.0..0.999) {
        (body.influence_radius, body.influence_fade) = (range * body.radius, fade);
        let well = Well::new(&body).unwrap();
        for distance in (0..=200).map(|i| well.range() * f64::from(i) / 199.0) {
            prop_assert!(well.pull(distance) >= -1e-12 && well.potential(distance) <= 1e-9);
        }
    }
}
