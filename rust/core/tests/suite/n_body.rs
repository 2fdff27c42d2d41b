//! Bodies that attract each other, beside REBOUND and the laws of conservation.

use std::sync::Arc;

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Member, Mode, Snapshot, System};
use cozy_physics_core::n_body::{Cluster, History, PointMass};
use cozy_physics_core::prediction::{Forces, Forecast, InitialState};
use proptest::prelude::*;

use crate::common::*;

/// Each planet's gm, semi-major axis, eccentricity, inclination and phase, and where REBOUND 5.2.5's
/// IAS15 has it a year later. The periapsis angle is the planet's index, in radians.
const PLANETS: [([f64; 5], [f64; 3]); 8] = [
    (
        [2.203200e+13, 5.790900e+10, 0.2056, 0.1223, 3.05],
        [-55254299915.7, -36201643706.1, -4557560201.3],
    ),
    (
        [3.248590e+14, 1.082090e+11, 0.0068, 0.0592, 0.88],
        [95522643178.5, -49277702717.9, -2953112584.6],
    ),
    ([3.986000e+14, 1.495980e+11, 0.0167, 0.0, 6.24], [-55227666300.8, 137546951547.8, 37152286.4]),
    (
        [4.282800e+13, 2.279390e+11, 0.0934, 0.0323, 0.34],
        [234871119586.8, 76392332910.3, 2468009663.2],
    ),
    (
        [1.266870e+17, 7.785700e+11, 0.0484, 0.0228, 0.35],
        [182680036075.4, -731766565363.5, -16678046100.1],
    ),
    (
        [3.793100e+16, 1.433530e+12, 0.0539, 0.0434, 5.53],
        [-420915864994.3, -1299532400820.6, -56448918146.4],
    ),
    (
        [5.794000e+15, 2.872460e+12, 0.0473, 0.0135, 2.48],
        [-2037719993566.5, 2185756529140.8, 29531986279.0],
    ),
    (
        [6.836500e+15, 4.495060e+12, 0.0086, 0.0309, 4.47],
        [2142158125561.5, -3957853614674.0, -122336741288.8],
    ),
];

fn freed(system: System, step: f64) -> System {
    let history = History::new(&system.particles_at(0.0), 0.0, step);
    system.with_history(Arc::new(history))
}

fn figure_eight() -> [PointMass; 3] {
    let (position, velocity) = (xy(0.970_004_36, -0.243_087_53), xy(-0.932_407_37, -0.864_731_46));
    [(position, velocity / -2.0), (-position, velocity / -2.0), (DVec3::ZERO, velocity)]
        .map(|(position, velocity)| PointMass { gm: 1.0, radius: 0.01, position, velocity })
}

#[test]
fn the_solar_system_agrees_with_rebound_after_a_year() {
    let body = |radius: f64, gm: f64| Body::new(radius, gm / (radius * radius));
    let mut members = vec![Member::fixed(body(7e8, 1.327_124_400_18e20), DVec3::ZERO)];
    for (index, ([gm, axis, eccentricity, inclination, phase], _)) in
        PLANETS.into_iter().enumerate()
    {
        let mut planet = body(6e6, gm).orbiting_at(axis);
        (planet.orbit_eccentricity, planet.orbit_inclination) = (eccentricity, inclination);
        (planet.orbit_phase, planet.orbit_periapsis_angle) = (phase, index as f64);
        members.push(Member::child_of(SUN, planet));
    }
    let system = freed(system(Mode::Summed, &members), 64.0);
    for (index, (elements, expected)) in PLANETS.into_iter().enumerate() {
        let error = system.motion_at(index + 1, 31_557_600.0).position.distance(expected.into())
            / elements[1];
        println!("planet {index}: {error:.1e} of its orbit");
        assert!(error < 1e-7);
    }
}

#[test]
fn the_figure_eight_closes_and_keeps_its_energy() {
    let mut cluster = Cluster::new(&figure_eight());
    let energy = |cluster: &Cluster| {
        let motions: Vec<_> = cluster.motions().collect();
        let of = |i: usize| {
            motions[i].velocity.length_squared() / 2.0
                - motions[i].position.distance(motions[(i + 1) % 3].position).recip()
        };
        (0..3).map(of).sum::<f64>()
    };
    let start = energy(&cluster);
    for lap in 0..200 {
        (0..5000).for_each(|_| cluster.step(6.325_913_98 / 5000.0));
        assert_abs_diff_eq!(energy(&cluster), start, epsilon = 1e-8);
        let first = cluster.motions().next().unwrap().position;
        assert!(lap > 0 || first.distance(figure_eight()[0].position) < 1e-5);
    }
}

#[test]
fn a_ship_at_l4_leads_by_60_degrees_for_50_years() {
    let system = Arc::new(freed(system(Mode::Summed, &reference_members()[..2]), 0.0));
    let now = Snapshot::new(Arc::clone(&system), 0.0);
    let (sun, planet) = (now.motions()[SUN], now.motions()[PLANET]);
    let velocity = sun.velocity + (planet.velocity - sun.velocity).rotate_z(60_f64.to_radians());
    let start = InitialState::new(0.0, now.lagrange_points(PLANET).unwrap()[3], velocity);
    let path = Forecast::new(Forces::new(Arc::clone(&system)), start, &[], 12_566.0).finish();
    assert_eq!(path.end_time(), 12_566.0);
    for time in (0..1256).map(|i| f64::from(i) * 10.0) {
        let planet = system.motion_at(PLANET, time).position - system.motion_at(SUN, time).position;
        assert_abs_diff_eq!(
            path.motion_at(time, Some(SUN)).position.angle_between(planet).to_degrees(),
            60.0,
            epsilon = 0.01
        );
    }
}

#[test]
fn the_earth_and_moon_have_their_published_lagrange_points() {
    let moon = Member::child_of(0, Body::new(0.01, 121.505).orbiting_at(1.0));
    let system =
        system(Mode::Summed, &[Member::fixed(Body::new(0.01, 9878.495), DVec3::ZERO), moon]);
    let points =
        Snapshot::new(system, 0.0).lagrange_points(1).unwrap().map(|it| it.x - 0.012_150_5);
    assert_abs_diff_eq!(
        points[..4],
        [0.836_915, 1.155_682, -1.005_063, 0.487_850][..],
        epsilon = 2e-6
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_pull_is_the_plain_sum_at_any_count(count in prop_oneof![1..40_usize, Just(2100)], seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut particle = |_| {
            let position = DVec3::new(random.f64(), random.f64(), random.f64());
            PointMass { gm: random.f64(), radius: 0.1 * random.f64() + 1e-3, position, velocity: DVec3::ZERO }
        };
        let particles: Vec<_> = (0..count).map(&mut particle).collect();
        for (own, motion) in particles.iter().zip(Cluster::new(&particles).motions()).step_by(count / 40 + 1) {
            let pull = |it: &PointMass| (it.position - own.position) * it.gm / it.position.distance(own.position).max(it.radius).max(own.radius).powi(3);
            assert_abs_diff_eq!(motion.acceleration, particles.iter().map(pull).sum(), epsilon = 1e-9);
        }
    }

    #[test]
    fn a_history_is_smooth_and_the_same_in_any_order(times in prop::collection::vec(-3000.0..3000.0, 4)) {
        let make = || freed(system(Mode::Nearest, &reference_members()), 0.01);
        let wanderer = make();
        for time in times {
            let motion = wanderer.motion_at(MOON, time);
            prop_assert_eq!(motion, make().motion_at(MOON, time));
            let change = (wanderer.motion_at(MOON, time + 0.004) - wanderer.motion_at(MOON, time - 0.004)) * 125.0;
            assert_abs_diff_eq!(change.position, motion.velocity, epsilon = 1e-3);
            assert_abs_diff_eq!(change.velocity, motion.acceleration, epsilon = 1e-3 * motion.acceleration.length());

            let checkpoint = wanderer.history().unwrap().checkpoint(time);
            let rails = system(Mode::Nearest, &reference_members());
            let resumed = Arc::new(History::resume(&rails.particles_at(0.0), &checkpoint));
            let later = rails.with_history(resumed).motion_at(MOON, time + 20.0).position;
            assert_abs_diff_eq!(later, wanderer.motion_at(MOON, time + 20.0).position, epsilon = 1e-7);
        }
    }
}
