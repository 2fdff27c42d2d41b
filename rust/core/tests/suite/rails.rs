//! Rails, spin and binary pairs, against closed forms and numerical integration.

use std::f64::consts::{FRAC_PI_2, TAU};

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{
    Body, Law, Member, Mode, Snapshot, System, SystemError, SystemWarning,
};
use cozy_physics_core::orbit::Plane;
use proptest::prelude::*;

use crate::common::*;

fn round_the_sun(body: Body) -> [Member; 2] {
    [reference_members()[SUN], Member::child_of(SUN, body)]
}

#[test]
fn years_follow_keplers_law() {
    let system = system(Mode::Nearest, &reference_members());
    assert_abs_diff_eq!(system.rail(PLANET).unwrap().period(), 251.327412, epsilon = 1e-6);
    assert_abs_diff_eq!(system.rail(MOON).unwrap().period(), 367.982299, epsilon = 1e-6);
}

#[test]
fn each_plane_runs_its_own_way() {
    for (plane, ahead) in [(Plane::Xy, DVec3::Y), (Plane::Xz, -DVec3::Z)] {
        let system = System::new(plane, Law::default(), &reference_members()).unwrap();
        assert_abs_diff_eq!(system.motion_at(PLANET, 0.0).velocity, ahead * 100.0, epsilon = 1e-9);
        let moon = DVec3::X * 4000.0 + ahead * 700.0;
        assert_abs_diff_eq!(system.motion_at(MOON, 0.0).position, moon, epsilon = 1e-9);
    }
}

#[test]
fn angles_mean_what_they_do_in_astronomy() {
    let mut body = reference_members()[PLANET].body;
    (body.orbit_ascending_node, body.orbit_inclination, body.orbit_periapsis_angle) =
        (0.4, 0.7, 1.1);
    let (node, tilt, argument) = (0.4_f64, 0.7_f64, 1.1_f64);
    let expected = DVec3::new(
        node.cos() * argument.cos() - node.sin() * argument.sin() * tilt.cos(),
        node.sin() * argument.cos() + node.cos() * argument.sin() * tilt.cos(),
        argument.sin() * tilt.sin(),
    );
    let position = system(Mode::Nearest, &round_the_sun(body)).motion_at(PLANET, 0.0).position;
    assert_abs_diff_eq!(position, expected * 4000.0, epsilon = 1e-9);
}

#[test]
fn a_rail_has_not_drifted_after_a_million_years() {
    let mut body = reference_members()[PLANET].body;
    (body.orbit_period, body.orbit_eccentricity) = (256.0, 0.99);
    let system = system(Mode::Nearest, &round_the_sun(body));
    assert_abs_diff_eq!(system.motion_at(PLANET, 256e6).position, xy(40.0, 0.0), epsilon = 1e-9);
}

#[test]
fn a_binary_pair_circles_its_centre_of_mass_face_to_face() {
    let (mut heavy, mut light) =
        (Body::new(100.0, 30.0), Body::new(100.0, 10.0).orbiting_at(1000.0));
    (heavy.tidally_locked, light.binary) = (true, true);
    let system =
        system(Mode::Nearest, &[Member::fixed(heavy, xy(5.0, 7.0)), Member::child_of(0, light)]);
    for time in [0.0, 33.0, 500.0] {
        let (a, b) = (system.motion_at(0, time), system.motion_at(1, time));
        assert_abs_diff_eq!((a.position * 3.0 + b.position) / 4.0, xy(5.0, 7.0), epsilon = 1e-9);
        let toward = (b.position - a.position) / 1000.0;
        assert_abs_diff_eq!(a.acceleration, toward * 0.1, epsilon = 1e-12);
        assert_abs_diff_eq!(b.acceleration, toward * -0.3, epsilon = 1e-12);
        assert_abs_diff_eq!(
            system.spin_at(0, time).orientation * DVec3::X,
            toward,
            epsilon = 1e-12
        );
    }
}

#[test]
fn a_tilted_body_spins_about_its_leaning_axis() {
    let mut body = Body::new(100.0, 10.0);
    (body.day_length, body.axial_tilt) = (120.0, FRAC_PI_2);
    let system =
        System::new(Plane::Xz, Law::default(), &[Member::fixed(body, DVec3::ZERO)]).unwrap();
    assert_abs_diff_eq!(system.spin_at(0, 30.0).orientation * DVec3::X, DVec3::Y, epsilon = 1e-12);
    let velocity = Snapshot::new(system, 0.0).surface_velocity(0, DVec3::X * 100.0);
    assert_abs_diff_eq!(velocity, DVec3::Y * 100.0 * TAU / 120.0, epsilon = 1e-12);
}

#[test]
fn the_deepest_nest_works_and_one_more_body_is_refused() {
    let link = Body::new(1.0, 1.0).orbiting_at(10.0);
    let mut members = vec![Member::fixed(link, DVec3::ZERO)];
    members.extend((1..System::MAX_BODIES).map(|index| Member::child_of(index - 1, link)));
    let snapshot = Snapshot::new(system(Mode::Nearest, &members), 0.0);
    assert_abs_diff_eq!(snapshot.motions()[4095].position, xy(40_950.0, 0.0), epsilon = 1e-6);
    members.push(members[0]);
    assert_eq!(
        System::new(Plane::Xy, Law::default(), &members).unwrap_err(),
        SystemError::TooManyBodies
    );
}

#[test]
fn bad_members_are_refused_and_clashes_are_reported() {
    let build = |members: &[Member]| System::new(Plane::Xy, Law::default(), members);
    let orphan = [Member::child_of(0, Body::new(1.0, 1.0))];
    assert_eq!(build(&orphan).unwrap_err(), SystemError::ParentOrder(0));
    let hollow = round_the_sun(Body::new(-1.0, 1.0));
    assert!(
        matches!(build(&hollow), Err(SystemError::Member(1, refusal)) if refusal.setting == "radius")
    );

    let mut members = reference_members();
    (members[MOON].body.orbit_radius, members[MOON].body.influence_radius) = (90.0, 5.0);
    let system = build(&members).unwrap();
    assert_eq!(system.warnings(PLANET).count(), 0);
    assert_eq!(
        system.warnings(MOON).collect::<Vec<_>>(),
        [
            SystemWarning::InsideParent { orbit_radius: 90.0, clear_radius: 120.0 },
            SystemWarning::InfluenceInsideBody
        ]
    );
}

/// Each setting is either ordinary or at one of its limits.
fn extreme_body() -> impl Strategy<Value = Body> {
    let pick = |values: &'static [f64]| prop::sample::select(values);
    let settings = [
        pick(&[1e-6, 1.0, 1e15]),
        pick(&[0.0, 1e-300, 1.0, 1e12]),
        pick(&[0.0, 1.0, 1.0000001, 8.0]),
        pick(&[0.0, 1e-6, 1.0000001, 1e15, f64::INFINITY]),
        pick(&[0.0, 0.999]),
        pick(&[0.0, 1e-6, 1e15]),
        pick(&[0.0, 1e-3, 1e15]),
    ];
    (body(), settings, any::<bool>()).prop_map(|(mut b, settings, tidally_locked)| {
        [
            b.radius,
            b.surface_gravity,
            b.falloff,
            b.influence_radius,
            b.influence_fade,
            b.orbit_radius,
            b.orbit_period,
        ] = settings;
        b.tidally_locked = tidally_locked;
        b
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_rail_is_the_path_that_newton_gives(mut body in body(), start in -1e3..1e3) {
        body.binary = false;
        let system = system(Mode::Nearest, &round_the_sun(body));
        let newton = |_, point: DVec3| point * (-4e7 / point.length().powi(3));
        let first = system.motion_at(PLANET, start);
        let (mut state, mut time) = ((first.position, first.velocity), start);
        for _ in 0..2000 {
            let step = 0.002 * (state.0.length().powi(3) / 4e7).sqrt();
            state = runge_kutta(state, time, step, newton);
            time += step;
        }
        let last = system.motion_at(PLANET, time);
        prop_assert!(last.position.distance(state.0) < 1e-6 * body.orbit_radius);
        prop_assert!(last.acceleration.distance(newton(time, last.position)) < 1e-9 * last.acceleration.length());
    }

    #[test]
    fn a_rail_with_no_radius_passes_through_its_place(
        mut body in body(),
        place in point(5000.0),
        placed_at in -1e4..1e4,
    ) {
        (body.orbit_radius, body.orbit_inclination, body.binary) = (0.0, 0.0, false);
        let mut members = round_the_sun(body);
        (members[PLANET].place, members[PLANET].placed_at) = (place.with_z(0.0), placed_at);
        let position = system(Mode::Nearest, &members).motion_at(PLANET, placed_at).position;
        prop_assert!(position.distance(place.with_z(0.0)) < 1e-6);
    }

    #[test]
    fn a_locked_body_keeps_one_face_to_its_parent(mut body in body(), time in -1e3..1e3) {
        (body.tidally_locked, body.binary) = (true, false);
        let system = system(Mode::Nearest, &round_the_sun(body));
        let (motion, spin) = (system.motion_at(PLANET, time), system.spin_at(PLANET, time));
        prop_assert!((spin.orientation * DVec3::X).distance(motion.position.normalize()) < 1e-9);
        let turn = system.spin_at(PLANET, time + 1e-7).orientation * spin.orientation.inverse();
        let rate = turn.xyz() * turn.w.signum() * 2e7;
        prop_assert!(rate.distance(spin.angular_velocity) < 1e-3 * spin.angular_velocity.length());
    }

    #[test]
    fn no_valid_settings_give_a_nan(
        bodies in [extreme_body(), extreme_body(), extreme_body()],
        mode in prop_oneof![Just(Mode::Nearest), Just(Mode::Summed)],
        time in prop_oneof![Just(0.0), Just(1e12)],
        offset in prop_oneof![Just(DVec3::ZERO), point(1.0), point(1e15)],
    ) {
        let members = [
            Member::fixed(bodies[0], DVec3::ZERO),
            Member::child_of(0, bodies[1]),
            Member::child_of(1, bodies[2]),
        ];
        let snapshot = Snapshot::new(system(mode, &members), time);
        for (body, motion) in snapshot.motions().iter().enumerate() {
            let point = motion.position + offset;
            prop_assert!(snapshot.gravity_at(point).is_finite());
            prop_assert!(snapshot.potential_at(body, point).is_finite());
            prop_assert!(snapshot.surface_velocity(body, point).is_finite());
        }
    }
}
