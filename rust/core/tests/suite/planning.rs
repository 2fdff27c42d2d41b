//! Lambert's problem, and the routes that start from it.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::{DQuat, DVec3};
use cozy_physics_core::gravity::{Body, Member, Mode};
use cozy_physics_core::orbit::{Conic, Lambert, Plane};
use cozy_physics_core::prediction::*;
use proptest::prelude::*;

use crate::common::*;

const DAY: f64 = 86_400.0;

fn body(radius: f64, gm: f64) -> Body {
    Body::new(radius, gm / (radius * radius))
}

fn forces_of(members: &[Member]) -> Forces {
    Forces::new(Arc::new(system(Mode::Nearest, members)))
}

fn start_near(
    forces: &Forces,
    body: usize,
    time: f64,
    offset: DVec3,
    velocity: DVec3,
) -> InitialState {
    let centre = forces.system.motion_at(body, time);
    InitialState::new(time, centre.position + offset, centre.velocity + velocity)
}

fn search(
    forces: &Forces,
    start: InitialState,
    planned: &[Burn],
    goal: Goal,
) -> Result<Route, TransferError> {
    Planner::new(forces.clone(), start, start.time + 5.0)
        .search(planned.into(), goal)
        .finish()
        .unwrap()
}

fn fly(forces: &Forces, start: InitialState, burns: &[Burn], until: f64) -> Trajectory {
    Forecast::new(forces.clone(), start, burns, until - start.time).finish()
}

fn conic_at(path: &Trajectory, body: usize, time: f64) -> Conic {
    let motion = path.motion_at(time, Some(body));
    Conic { gm: path.system().body(body).gm(), offset: motion.position, velocity: motion.velocity }
}

#[test]
fn lambert_agrees_with_an_independent_solver() {
    let (from, to) = (DVec3::new(5000.0, 10_000.0, 2100.0), DVec3::new(-14_600.0, 2500.0, 7000.0));
    let [leaving, arriving] =
        Lambert { gm: 398_600.441_8, from, to, normal: DVec3::Z }.solve(3600.0).unwrap();
    assert_abs_diff_eq!(leaving, DVec3::new(-5.992_495, 1.925_367, 3.245_638), epsilon = 1e-6);
    assert_abs_diff_eq!(arriving, DVec3::new(-3.312_459, -4.196_619, -0.385_289), epsilon = 1e-6);
}

#[test]
fn lambert_gives_hohmanns_transfer_at_half_a_turn() {
    let lambert = Lambert { gm: 1.0, from: DVec3::X, to: DVec3::X * -3.0, normal: DVec3::Z };
    assert_abs_diff_eq!(
        lambert.solve(PI * 8_f64.sqrt()).unwrap()[0],
        DVec3::Y * 1.5_f64.sqrt(),
        epsilon = 1e-7
    );
    assert_eq!(Lambert { to: DVec3::X, ..lambert }.solve(1.0), None);
    assert_eq!(lambert.solve(f64::NAN), None);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lambert_finds_the_ellipse_between_two_of_its_points(speed in 0.5..1.35, climb in -0.3..0.3, share in 0.02..0.98) {
        let conic = Conic { gm: 1.0, offset: DVec3::X, velocity: DVec3::new(climb, 0.6 * speed, 0.8 * speed) };
        let duration = share * conic.osculating(Plane::Xy).period;
        let end = conic.after(duration).unwrap();
        let lambert = Lambert { gm: 1.0, from: conic.offset, to: end.offset, normal: conic.offset.cross(conic.velocity) };
        let [leaving, arriving] = lambert.solve(duration).unwrap();
        prop_assert!(leaving.distance(conic.velocity) + arriving.distance(end.velocity) < 1e-5);
    }
}

/// The Sun, the Earth and Mars, by JPL's approximate elements.
fn to_mars(day: f64) -> (Forces, InitialState) {
    let planet =
        |mut body: Body, [axis, eccentricity, tilt, longitude, perihelion, node]: [f64; 6]| {
            (body.orbit_radius, body.orbit_eccentricity) = (axis * 1.495_978_707e11, eccentricity);
            [
                body.orbit_inclination,
                body.orbit_ascending_node,
                body.orbit_periapsis_angle,
                body.orbit_phase,
            ] = [tilt, node, perihelion - node, longitude - perihelion].map(f64::to_radians);
            Member::child_of(0, body)
        };
    let forces = forces_of(&[
        Member::fixed(body(6.957e8, 1.327_124_400_18e20), DVec3::ZERO),
        planet(
            body(6.371e6, 3.986_004_418e14),
            [1.000_002_61, 0.016_711_23, 0.0, 100.464_571_66, 102.937_681_93, 0.0],
        ),
        planet(
            body(3.3895e6, 4.282_837e13),
            [1.523_710_34, 0.093_394_1, 1.849_691_42, -4.553_432_05, -23.943_629_59, 49.559_538_91],
        ),
    ]);
    let start = start_near(
        &forces,
        1,
        (day - 70.0) * DAY,
        xy(6.571e6, 0.0),
        xy(0.0, (3.986_004_418e14_f64 / 6.571e6).sqrt()),
    );
    (forces, start)
}

#[test]
fn each_of_ten_real_windows_to_mars_is_found() {
    // The day of each window, and its least burn from the best plane by an independent Lambert solver.
    let days = [462, 1256, 2050, 2819, 3575, 4347, 5070, 5917, 6699, 7516];
    for (day, least) in
        days.into_iter().zip([3577, 3619, 3907, 3790, 3683, 3625, 3618, 3584, 3573, 3809])
    {
        let (forces, start) = to_mars(day.into());
        let route = search(&forces, start, &[], Goal::Transfer(2, 6.779e6)).unwrap();
        let (ratio, wait) =
            (route.delta_v() / f64::from(least), (route.burns[0].time - start.time) / DAY);
        println!("day {day}: {ratio:.3} after {wait:.0} days");
        assert!((0.98..1.3).contains(&ratio) && wait < 200.0, "{ratio} after {wait}");
        let pass = fly(&forces, start, &route.burns, route.arrival + DAY).closest_to_body(2);
        assert_abs_diff_eq!(pass.distance / 6.779e6, 1.0, epsilon = 0.01);
    }
}

#[test]
fn a_search_that_is_spread_out_or_sent_to_a_thread_gives_the_same_route() {
    let (forces, start) = to_mars(462.0);
    let begin = || {
        Planner::new(forces.clone(), start, start.time + 5.0)
            .search(Vec::new(), Goal::Transfer(2, 7e6))
    };
    let (mut spread, sent) = (begin(), begin());
    let on_a_thread = std::thread::spawn(move || sent.finish());
    let (slices, route) = (1..).find_map(|count| Some((count, spread.advance()?))).unwrap();
    assert!(slices > 500 && route.is_ok());
    assert_eq!(Some(route), on_a_thread.join().unwrap());
    assert_eq!(spread.advance(), None);
}

/// The least single burn on a fine grid of departures and flights, in one year of the moon.
fn least_burn(forces: &Forces, parking: Conic) -> f64 {
    let (year, lap) =
        (forces.system.rail(1).unwrap().period(), parking.osculating(Plane::Xy).period);
    let burn = |index: u32| {
        let departure = (f64::from(index % 60) / 60.0 * year / lap).floor() * lap
            + f64::from(index / 60 % 24) / 24.0 * lap;
        let (from, duration) =
            (parking.after(departure)?, year * (0.08 + 0.03 * f64::from(index / 1440)));
        let to = forces.system.motion_at(1, departure + duration).position;
        let [velocity, _] = Lambert {
            gm: parking.gm,
            from: from.offset,
            to,
            normal: from.offset.cross(from.velocity),
        }
        .solve(duration)?;
        Some(velocity.distance(from.velocity))
    };
    (0..1440 * 8).filter_map(burn).fold(f64::INFINITY, f64::min)
}

#[test]
fn seeded_transfers_between_tilted_stretched_and_backward_orbits_are_found() {
    let mut worst = 0.0_f64;
    let mut lost = Vec::new();
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Half are in a game's small system, and half between the Earth and the Moon.
        let (planet, mut moon, height) = match seed % 2 {
            0 => (body(100.0, 1e5), body(25.0, 1500.0).orbiting_at(1800.0), 140.0),
            _ => (body(6.371e6, 3.986e14), body(1.737e6, 4.905e12).orbiting_at(3.844e8), 6.7e6),
        };
        (moon.orbit_eccentricity, moon.orbit_inclination, moon.orbit_reversed) =
            (0.4 * random.f64(), 0.6 * random.f64(), random.u8(..4) == 0);
        [moon.orbit_phase, moon.orbit_periapsis_angle, moon.orbit_ascending_node] =
            [(); 3].map(|()| TAU * random.f64());
        let forces = forces_of(&[Member::fixed(planet, DVec3::ZERO), Member::child_of(0, moon)]);
        let turn =
            DQuat::from_rotation_z(TAU * random.f64()) * DQuat::from_rotation_x(PI * random.f64());
        let speed = (planet.gm() / height).sqrt() * (1.0 + 0.2 * random.f64());
        let parking = Conic {
            gm: planet.gm(),
            offset: turn * xy(height, 0.0),
            velocity: turn * xy(0.0, speed),
        };
        let start = InitialState::new(0.0, parking.offset, parking.velocity);

        let Ok(route) = search(&forces, start, &[], Goal::Transfer(1, 2.0 * moon.radius)) else {
            lost.push((seed, 0.0));
            continue;
        };
        let pass = fly(&forces, start, &route.burns, route.arrival * 1.001).closest_to_body(1);
        assert_abs_diff_eq!(pass.distance / moon.radius, 2.0, epsilon = 0.01);
        let ratio = route.delta_v() / least_burn(&forces, parking);
        worst = worst.max(ratio);
        lost.extend((ratio > 1.3).then_some((seed, ratio)));
    }
    println!("at most {worst:.3} times the least burn");
    assert_eq!(lost, []);
}

#[test]
fn a_rendezvous_stops_beside_the_other_ship() {
    let forces = forces_of(&[Member::fixed(body(100.0, 1e5), DVec3::ZERO)]);
    let circle = |radius: f64, phase: f64, tilt: f64| {
        let turn = DQuat::from_rotation_x(tilt) * DQuat::from_rotation_z(phase);
        InitialState::new(0.0, turn * xy(radius, 0.0), turn * xy(0.0, (1e5 / radius).sqrt()))
    };
    // Hohmann's transfer from 150 to 300 takes 3.99 and 3.35.
    for (other, most) in [
        (circle(300.0, 2.0, 0.0), 7.6),
        (circle(150.0, 0.5, 0.0), 1.5),
        (circle(200.0, 4.0, 0.4), 12.0),
    ] {
        let start = circle(150.0, 0.0, 0.0);
        let route =
            search(&forces, start, &[], Goal::Rendezvous(Box::new((forces.clone(), other)), 2.0))
                .unwrap();
        let time = route.arrival + 1e-3;
        let apart = fly(&forces, start, &route.burns, time).motion_at(time, None)
            - fly(&forces, other, &[], time).motion_at(time, None);
        assert!(route.delta_v() < most, "{route:?}");
        assert_abs_diff_eq!(apart.position.length(), 2.0, epsilon = 0.5);
        assert!(apart.velocity.length() < 1e-3);

        let goal = Goal::VelocityMatch(Box::new((forces.clone(), other)));
        let matched = search(&forces, start, &route.burns[..1], goal).unwrap();
        let time = matched.arrival + 1e-6;
        let own =
            fly(&forces, start, &[route.burns[0], matched.burns[0]], time).motion_at(time, None);
        assert!(
            own.velocity.distance(fly(&forces, other, &[], time).motion_at(time, None).velocity)
                < 1e-3
        );
    }
}

#[test]
fn a_correction_a_capture_a_change_of_plane_and_a_circle_follow_each_other() {
    let forces = forces_of(&reference_members());
    let start = start_near(&forces, PLANET, 0.0, xy(200.0, 0.0), xy(0.0, 500_f64.sqrt()));
    let mut burns = Vec::new();
    for goal in [
        Goal::Transfer(MOON, 60.0),
        Goal::Correction(MOON, 35.0),
        Goal::Capture(MOON),
        Goal::PlaneChange(0.7),
    ] {
        burns.extend(search(&forces, start, &burns, goal).unwrap().burns);
    }
    let end = burns[3].time + 50.0;
    let orbit = conic_at(&fly(&forces, start, &burns, end), MOON, end).osculating(Plane::Xy);
    assert_abs_diff_eq!(orbit.periapsis, 35.0, epsilon = 0.1);
    assert_abs_diff_eq!(orbit.apoapsis, 35.0, epsilon = 0.1);
    assert_abs_diff_eq!(orbit.inclination, 0.7, epsilon = 1e-4);

    let kick = Burn { time: 1.0, prograde: 2.0, radial: 1.0, normal: 0.0 };
    let circle = search(&forces, start, &[kick], Goal::Circularization(30.0)).unwrap().burns[0];
    assert!(
        conic_at(&fly(&forces, start, &[kick, circle], 40.0), PLANET, 40.0)
            .osculating(Plane::Xy)
            .eccentricity
            < 1e-6
    );
    assert_eq!(search(&forces, start, &[], Goal::Capture(MOON)), Err(TransferError::NoPass));
}
