//! The map between the strip and the round planet, and free flight in the strip.
//!
//! The reference planet has a radius of 10,000 and a `gm` of 1e9, and turns toward −x. The reference
//! shots were integrated in the round frame by another program.

use std::f64::consts::TAU;

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec2;
use cozy_physics_core::surface::{Globe, PointState, Strip};
use proptest::prelude::*;

use crate::common;

const GM: f64 = 1e9;
const SPIN: f64 = -0.002;

/// From figures whose y is up.
fn particle([x, height, along, upward]: [f64; 4]) -> PointState {
    PointState { position: DVec2::new(x, -height), velocity: DVec2::new(along, -upward) }
}

fn planet(centre: PointState, time: f64) -> Globe {
    Globe { radius: 1e4, centre, turn: SPIN * time, spin: SPIN }
}

fn fall_toward(centre: DVec2, gm: f64, point: DVec2) -> DVec2 {
    (centre - point).normalize() * gm / centre.distance_squared(point)
}

/// Flies as an engine would. With a `star`, the planet circles one at a distance of 1e6.
fn fly(start: [f64; 4], duration: f64, steps: u32, star: f64) -> PointState {
    let scene = |time: f64, point: DVec2| {
        let rate = -(star / 1e18).sqrt();
        let position = DVec2::from_angle(rate * time) * 1e6;
        let globe = planet(PointState { position, velocity: position.perp() * rate }, time);
        let frame = globe.frame_at(point);
        let at = frame.translation;
        let tide = fall_toward(DVec2::ZERO, star, at) - fall_toward(DVec2::ZERO, star, position);
        (globe, frame.matrix2.transpose() * (fall_toward(position, GM, at) + tide))
    };
    let (mut body, mut stride, step) = (particle(start), None, duration / f64::from(steps));
    for index in 0..steps {
        let (globe, pull) = scene(f64::from(index) * step, body.position);
        let (velocity, taken) = globe.step(body, stride, pull, step);
        (body, stride) =
            (PointState { position: body.position + velocity * step, velocity }, Some(taken));
    }
    let (globe, pull) = scene(duration, body.position);
    PointState { velocity: globe.path_velocity(body, stride, pull), ..body }
}

fn assert_near(actual: PointState, expected: [f64; 4], epsilon: f64) {
    assert_abs_diff_eq!(actual.position, particle(expected).position, epsilon = epsilon);
    assert_abs_diff_eq!(actual.velocity, particle(expected).velocity, epsilon = epsilon);
}

#[test]
fn the_reference_point_maps_to_its_place_in_the_world() {
    let globe = planet(particle([1e6, 0.0, 0.0, 500.0]), 0.0);
    let expected = [1_005_753.106_463, 10_530.990_743, 98.630_692, 480.302_625];
    assert_near(globe.to_world(particle([5000.0, 2000.0, 100.0, 30.0])), expected, 1e-6);
}

#[test]
fn the_reference_shot_is_right_alone_and_in_a_stars_tide() {
    let shot = |star| fly([0.0, 0.0, 150.0, 150.0], 30.0, 200_000, star);
    assert_near(shot(0.0), [3_747.739_440, 1_307.544_864, 121.673_252, -55.276_866], 1e-6);
    assert_near(shot(2.5e11), [3_748.334_351, 1_306.371_881, 121.732_823, -55.353_672], 1e-6);
}

#[test]
fn the_reference_shots_land_where_they_should() {
    for (along, upward, time, range) in [
        (0.0, 100.0, 21.507_219, 28.591_924),
        (150.0, 150.0, 42.960_705, 5_468.952_584),
        (-150.0, 150.0, 50.628_203, -5_874.631_279),
    ] {
        let end = fly([0.0, 0.0, along, upward], time, 400_000, 0.0);
        // The time is given to six places, in which a shot still goes some way.
        let late = end.position.y / end.velocity.y;
        assert_abs_diff_eq!(late, 0.0, epsilon = 1e-6);
        assert_abs_diff_eq!(end.position.x - end.velocity.x * late, range, epsilon = 1e-6);
    }
}

#[test]
fn halving_the_step_quarters_the_error() {
    let exact = DVec2::new(3_747.739_440, -1_307.544_864);
    let error = |steps| fly([0.0, 0.0, 150.0, 150.0], 30.0, steps, 0.0).position.distance(exact);
    assert_abs_diff_eq!(error(450) / error(900), 4.0, epsilon = 0.05);
    assert!(error(1800) < 3e-4);
}

#[test]
fn circular_orbits_keep_their_height_in_both_directions() {
    for direction in [1.0, -1.0] {
        let along = 1e4 * (direction * (GM / 12_000_f64.powi(3)).sqrt() - SPIN);
        let end = fly([0.0, 2000.0, along, 0.0], 1200.0, 72_000, 0.0);
        assert_near(end, [along * 1200.0, 2000.0, along, 0.0], 1e-5);
    }
}

#[test]
fn a_body_that_the_ground_holds_up_does_not_creep() {
    let (globe, mut body, mut stride) =
        (planet(PointState::default(), 0.0), PointState::default(), None);
    let mut speeds = (0..600).map(|_| {
        let (velocity, taken) = globe.step(body, stride, DVec2::Y * 10.0, 1.0 / 60.0);
        (body.velocity, stride) = (velocity.with_y(0.0), Some(taken));
        velocity.x
    });
    let settled = speeds.nth(1).unwrap();
    assert_abs_diff_eq!(settled, 0.0, epsilon = 1e-5);
    assert_abs_diff_eq!(speeds.last().unwrap(), settled, epsilon = 1e-10);
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn the_map_and_its_inverse_agree(
        size in 2.3..9.0_f64, share in 0.001..0.999_f64, depth in -2.0..0.9_f64,
        velocity in [-1e3..1e3, -1e3..1e3], turn in -10.0..10.0, spin in -1e-3..1e-3,
    ) {
        let (radius, centre) = (10_f64.powf(size), particle([3e5, -2e5, 40.0, 7.0]));
        let globe = Globe { radius, centre, turn, spin };
        let point = PointState { position: DVec2::new(share * TAU, depth) * radius, velocity: velocity.into() };
        let back = globe.to_strip(globe.to_world(point));
        assert_abs_diff_eq!(back.position, point.position, epsilon = 1e-8 + 1e-13 * radius);
        assert_abs_diff_eq!(back.velocity, point.velocity, epsilon = 1e-6);
    }

    #[test]
    fn even_the_centre_gives_a_finite_step(y in 9e3..2e4, velocity in [-1e6..1e6, -1e6..1e6]) {
        let body = PointState { position: DVec2::Y * y, velocity: velocity.into() };
        let (velocity, _) = planet(PointState::default(), 0.0).step(body, None, DVec2::Y, 0.1);
        prop_assert!(velocity.is_finite());
    }

    #[test]
    fn every_x_wraps_onto_the_first_lap(size in 3.1..12.0_f64, x in -1e13..1e13_f64, scale in -40..=0) {
        let strip = Strip::new(10_f64.powf(size)).unwrap();
        prop_assert!((0.0..strip.circumference()).contains(&strip.wrap(x * 10_f64.powi(scale))));
    }
}

#[test]
fn a_crafts_parts_feel_the_tide_and_the_turning_of_its_axes() {
    let (globe, centre) =
        (planet(PointState::default(), 0.0), particle([0.0, 2000.0, 3000.0, 0.0]));
    let (arm, middle) = (DVec2::new(300.0, -200.0), globe.frame_at(centre.position).translation);
    let pull = |point| fall_toward(DVec2::ZERO, GM, point);
    let tide = globe.tide(centre.position.y, pull(middle), arm);
    assert_abs_diff_eq!(tide, pull(middle + arm) - pull(middle), epsilon = 1e-12);

    // A part that stays where it is in the world goes backward round the centre.
    let (spin, step) = (globe.spin_with(centre.velocity), 1e-4);
    let part = PointState { position: arm, velocity: -arm.perp() * spin };
    let gain = globe.rotating_frame_kick(centre.velocity, part, step);
    assert_abs_diff_eq!(gain / step, -arm * spin * spin, epsilon = 1e-2);
}
