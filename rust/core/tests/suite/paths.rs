//! Predicted paths, beside closed forms and small fixed steps of the same law.

use std::f64::consts::{FRAC_PI_4, PI};
use std::sync::Arc;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::belt::{Belt, BeltLayout};
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Member, Mode, Snapshot, System};
use cozy_physics_core::orbit::{Conic, Plane};
use cozy_physics_core::prediction::*;
use proptest::prelude::*;

use crate::common::*;

fn reference(bodies: usize) -> Forces {
    Forces::new(Arc::new(system(Mode::Nearest, &reference_members()[..bodies])))
}

fn near(forces: &Forces, body: usize, offset: DVec3, velocity: DVec3) -> InitialState {
    let motion = forces.system.motion_at(body, 0.0);
    InitialState::new(0.0, motion.position + offset, motion.velocity + velocity)
}

fn from_planet(bodies: usize, radius: f64, velocity: DVec3, duration: f64) -> Trajectory {
    let forces = reference(bodies);
    Forecast::new(forces.clone(), near(&forces, PLANET, xy(radius, 0.0), velocity), &[], duration)
        .finish()
}

fn kinds(path: &Trajectory) -> Vec<(PathEventKind, Option<usize>)> {
    path.events().iter().map(|event| (event.kind, event.body)).collect()
}

#[test]
fn an_ellipse_has_its_point_and_its_apsides() {
    let path = from_planet(2, 200.0, xy(0.0, 26.0), 120.0);
    assert_abs_diff_eq!(
        path.motion_at(60.0, Some(PLANET)).position,
        xy(-406.485, -75.749),
        epsilon = 1e-3
    );
    assert_eq!(
        kinds(&path),
        [(PathEventKind::Apoapsis, Some(PLANET)), (PathEventKind::Periapsis, Some(PLANET))]
    );
    let axis: f64 = 1.0 / (2.0 / 200.0 - 26.0 * 26.0 / 1e5);
    assert_abs_diff_eq!(path.events()[0].time, PI * (axis.powi(3) / 1e5).sqrt(), epsilon = 1e-6);
}

#[test]
fn the_escape_ends_where_it_should_from_any_moment_of_it() {
    let path = from_planet(3, 200.0, xy(0.0, -31.0), 150.0);
    assert_abs_diff_eq!(
        path.motion_at(150.0, None).position,
        xy(-5267.814, -2387.844),
        epsilon = 2e-3
    );
    assert!(kinds(&path).contains(&(PathEventKind::Handover, Some(SUN))));
    for time in (1..60).map(|tick| f64::from(tick) / 60.0) {
        let motion = path.motion_at(time, None);
        let again = Forecast::new(
            reference(3),
            InitialState::new(time, motion.position, motion.velocity),
            &[],
            150.0 - time,
        )
        .finish();
        assert_abs_diff_eq!(
            again.motion_at(150.0, None).position,
            path.motion_at(150.0, None).position,
            epsilon = 1e-3
        );
        assert_eq!(kinds(&again), kinds(&path));
    }
}

#[test]
fn radial_circular_parabolic_hyperbolic_and_grazing_paths() {
    let drop = from_planet(2, 400.0, DVec3::ZERO, 100.0);
    assert_abs_diff_eq!(
        drop.impact().unwrap().time,
        320_f64.sqrt() * (0.1875_f64.sqrt() + PI / 3.0),
        epsilon = 1e-6
    );
    assert_eq!(kinds(&from_planet(2, 200.0, xy(0.0, 500_f64.sqrt()), 1000.0)), []);
    for speed in [1000_f64.sqrt(), 50.0, 1e6] {
        let end = from_planet(2, 200.0, xy(0.0, speed), 500.0 / speed).motion_at(1e9, Some(PLANET));
        assert_relative_eq!(
            end.velocity.length_squared() - 2e5 / end.position.length() + 1000.0,
            speed * speed,
            max_relative = 1e-8
        );
    }
    for (lowest, lands) in [(99.999_f64, true), (100.001, false)] {
        let speed = (2e5 * lowest / (400.0 * (400.0 + lowest))).sqrt();
        assert_eq!(from_planet(2, 400.0, xy(0.0, speed), 100.0).impact().is_some(), lands);
    }
    assert_eq!(from_planet(2, 0.0, DVec3::ZERO, 0.0).end_time(), 0.0);
    assert!(from_planet(2, 200.0, xy(0.0, 23.0), 1e10).is_cut_short());
}

#[test]
fn a_burn_raises_the_far_side_as_vis_viva_says() {
    let (forces, circle) = (reference(2), 500_f64.sqrt());
    let burn = Burn { time: 13.0, prograde: 26.0 - circle, ..Burn::default() };
    let path = Forecast::new(
        forces.clone(),
        near(&forces, PLANET, xy(200.0, 0.0), xy(0.0, circle)),
        &[burn],
        100.0,
    )
    .finish();
    let highest = path.motion_at(path.events()[1].time, Some(PLANET)).position.length();
    assert_abs_diff_eq!(highest, 2.0 / (0.01 - 676e-5) - 200.0, epsilon = 1e-5);
    let change = Burn { time: 0.0, prograde: 1.0, normal: 2.0, radial: 3.0 }.change(
        Plane::Xy,
        DVec3::X,
        DVec3::Y,
    );
    assert_eq!(change, DVec3::new(3.0, 1.0, 2.0));
}

#[test]
fn transfers_arrive_at_a_moon_a_sibling_and_a_parent() {
    let mut members = reference_members().to_vec();
    let mut outer = Body::new(80.0, 8.0).orbiting_at(9000.0);
    outer.orbit_inclination = 0.03;
    members.push(Member::child_of(SUN, outer));
    let forces = Forces::new(Arc::new(system(Mode::Nearest, &members)));
    for (home, radius, target, periapsis) in
        [(PLANET, 200.0, MOON, 40.0), (PLANET, 200.0, 3, 160.0), (MOON, 40.0, PLANET, 150.0)]
    {
        let speed = (forces.system.body(home).gm() / radius).sqrt();
        let start = near(&forces, home, xy(radius, 0.0), xy(0.0, speed));
        let (burn, arrival) = plan_transfer(&forces, start, target, periapsis, 5.0).unwrap();
        let pass = Forecast::new(forces.clone(), start, &[burn], arrival + 5.0)
            .finish()
            .closest_to_body(target);
        assert!(burn.time >= 5.0 && burn.prograde.abs() < 40.0, "{burn:?}");
        assert_abs_diff_eq!(pass.distance, periapsis, epsilon = 0.05);
    }
    let start = near(&forces, MOON, xy(40.0, 0.0), xy(0.0, 7.0));
    assert_eq!(plan_transfer(&forces, start, 3, 160.0, 0.0), Err(TransferError::NotANeighbour));
}

#[test]
fn a_path_takes_as_few_steps_whenever_it_starts() {
    let forces = reference(1);
    let steps = |time: f64| {
        let start = InitialState::new(time, xy(4000.0, 0.0), xy(0.0, 100.0));
        Forecast::new(forces.clone(), start, &[], 500.0).finish().knots().count()
    };
    for time in (1..200).map(|i| 7.3 * f64::from(i)) {
        assert!(steps(time).abs_diff(steps(0.0)) <= 1, "{} steps from {time}", steps(time));
    }
}

#[test]
fn a_belt_keeps_to_the_paths_that_ships_would_fly() {
    for (inner, outer) in [(150.0, 250.0), (450.0, 1200.0)] {
        let (forces, mut layout) = (reference(3), BeltLayout::default());
        (layout.count, layout.inner_radius, layout.outer_radius) = (21, inner, outer);
        let mut belt = Belt::new(&layout, &forces.system, PLANET, 0.0);
        let (before, mut snapshot) = (belt.clone(), Snapshot::new(Arc::clone(&forces.system), 0.0));
        (1..=1200).for_each(|tick| belt.advance(&mut snapshot, PLANET, f64::from(tick) / 60.0));
        for (index, offset) in belt.offsets().enumerate() {
            let ((from, velocity), mut forces) = (before.particle(index).unwrap(), forces.clone());
            forces.floors = [0.0; 3].into();
            let path =
                Forecast::new(forces.clone(), near(&forces, PLANET, from, velocity), &[], 20.0)
                    .finish();
            assert_abs_diff_eq!(
                offset,
                path.motion_at(20.0, Some(PLANET)).position,
                epsilon = 0.02
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_path_is_that_of_small_steps_through_any_system(
        members in members(6),
        (host, height, velocity) in (any::<prop::sample::Index>(), 1.2..4.0, point(30.0)),
        is_summed: bool,
    ) {
        let system = Arc::new(system(if is_summed { Mode::Summed } else { Mode::Nearest }, &members));
        let (forces, host) = (Forces::new(Arc::clone(&system)), host.index(members.len()));
        let start = near(&forces, host, DVec3::X * height * system.body(host).radius, velocity);
        let path = Forecast::new(forces, start, &[], 3.0).finish();
        let (mut snapshot, step) = (Snapshot::new(system, 0.0), path.end_time() / 1500.0);
        let mut state = (start.position, start.velocity);
        for time in (0..1500).map(|i| f64::from(i) * step) {
            assert_abs_diff_eq!(path.motion_at(time, None).position, state.0, epsilon = 1e-4);
            state = runge_kutta(state, time, step, |time, point| {
                snapshot.seek(time);
                snapshot.gravity_at(point)
            });
        }
    }

    #[test]
    fn a_belt_feels_what_ships_feel_in_any_system(
        members in prop_oneof![members(6), members(100)],
        (host, height) in (any::<prop::sample::Index>(), 1.2..20.0),
        is_summed: bool,
    ) {
        const STEP: f64 = 1e-3;
        let system = Arc::new(system(if is_summed { Mode::Summed } else { Mode::Nearest }, &members));
        let (host, mut layout) = (host.index(members.len()), BeltLayout::default());
        (layout.count, layout.inner_radius) = (21, height * system.body(host).radius);
        let before = Belt::new(&layout, &system, host, 0.0);
        let (mut after, midway) = (before.clone(), Snapshot::new(system, STEP / 2.0));
        after.advance(&mut midway.clone(), host, STEP);
        let centre = midway.motions()[host];
        for index in 0..before.count() {
            let (offset, velocity) = before.particle(index).unwrap();
            let pull = midway.gravity_at(centre.position + offset + velocity * (STEP / 2.0));
            let kick = after.particle(index).unwrap().1 - velocity;
            assert_abs_diff_eq!(kick / STEP, pull - centre.acceleration, epsilon = 1e-8);
        }
    }

    #[test]
    fn a_coast_is_the_path_whether_or_not_it_takes_the_short_cut(velocity in point(4.0), radius in 150.0..500.0) {
        let forces = reference(3);
        let start = near(&forces, PLANET, xy(radius, 0.0), velocity + xy(0.0, (1e5 / radius).sqrt()));
        let (path, mut sampler) = (Forecast::new(forces.clone(), start, &[], 300.0).finish(), ForceSampler::new(&forces.system, 0.0));
        let mut coast = Coast::new(forces, &mut sampler, start);
        while coast.horizon() < path.end_time() {
            coast.advance(&mut sampler, 1e3);
        }
        assert_abs_diff_eq!(coast.motion_at(&mut sampler, path.end_time()).position, path.motion_at(300.0, None).position, epsilon = 0.01);
    }

    #[test]
    fn osculating_elements_are_those_of_the_rail(body in body(), time in 0.0..500.0) {
        let mut body = body;
        (body.orbit_reversed, body.binary, body.orbit_inclination) = (false, false, body.orbit_inclination.abs() + 0.01);
        let system = system(Mode::Nearest, &[reference_members()[SUN], Member::child_of(SUN, body)]);
        let conic_at = |time| {
            let motion = system.motion_at(1, time);
            Conic { gm: 4e7, offset: motion.position, velocity: motion.velocity }
        };
        let found = conic_at(time).osculating(Plane::Xy);
        assert_abs_diff_eq!([found.semi_major_axis, found.eccentricity, found.inclination][..], [body.orbit_radius, body.orbit_eccentricity, body.orbit_inclination][..], epsilon = 1e-6);
        prop_assert!((found.ascending_node - body.orbit_ascending_node).cos() > 1.0 - 1e-9);
        prop_assert!(body.orbit_eccentricity == 0.0 || (found.periapsis_angle - body.orbit_periapsis_angle).cos() > 1.0 - 1e-9);
        assert_abs_diff_eq!(conic_at(0.0).after(time).unwrap().offset, conic_at(time).offset, epsilon = 1e-5);
    }

    #[test]
    fn aiming_on_level_ground_is_the_textbooks(share in prop_oneof![0.01..1.3, 0.99..1.01], speed in 5.0..300.0_f64) {
        let mut forces = Forces::new(Arc::new(System::empty(Plane::Xy)));
        forces.uniform = xy(0.0, -9.8);
        let target = xy(share * speed * speed / 9.8, 0.0);
        for (arc, side) in [(ShotArc::Low, -1.0), (ShotArc::High, 1.0)] {
            match aim(&forces, InitialState::new(0.0, DVec3::ZERO, DVec3::ZERO), |_| target, speed, arc, 100.0) {
                Ok(shot) => assert_abs_diff_eq!(shot.velocity.angle_between(DVec3::X), FRAC_PI_4 + side * f64::acos(share) / 2.0, epsilon = 1e-4),
                Err(miss) => prop_assert!(miss == AimError::OutOfRange && share > 0.9999),
            }
        }
    }

    #[test]
    fn a_lob_hits_a_ship_that_comes_round_the_planet(tilt in -0.35..0.35_f64, speed in 31.0..37.0_f64, share in 0.7..0.88, way in prop_oneof![Just(-1.0), Just(1.0)]) {
        // The ship's circle is laid through a point of a lob's descent, so a hit exists.
        let forces = reference(2);
        let planet_at = |time| forces.system.motion_at(PLANET, time).position;
        let lob = from_planet(2, 101.0, xy(tilt.cos(), tilt.sin()) * speed, 100.0);
        let meeting = share * lob.impact().unwrap().time;
        let place = lob.motion_at(meeting, Some(PLANET)).position;
        let rate = way * (1e5 / place.length().powi(3)).sqrt();
        let ship = |time| planet_at(time) + place.rotate_z(rate * (time - meeting));

        let shot = aim(&forces, near(&forces, PLANET, xy(101.0, 0.0), DVec3::ZERO), ship, speed, ShotArc::High, 100.0);
        prop_assert!(shot.is_ok(), "{shot:?}");
        let Shot { velocity, duration, .. } = shot.unwrap();
        let end = from_planet(2, 101.0, velocity, duration).motion_at(duration, None).position;
        assert_abs_diff_eq!(end, ship(duration), epsilon = 0.01);
        assert_relative_eq!(velocity.length(), speed, max_relative = 1e-4);
    }
}
