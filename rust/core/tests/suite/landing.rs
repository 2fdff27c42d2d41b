//! Settling on the ground, and walking over it.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::glam::{DAffine3, DQuat, DVec3};
use cozy_physics_core::internal::MovingGround;
use cozy_physics_core::landing::{RestConstraint, RestStatus, SleepThresholds, WalkerSettings};
use cozy_physics_core::orbit::Motion;
use proptest::prelude::*;

use crate::common;
use crate::common::point;

const STEP: f64 = 1.0 / 60.0;

/// Ticks a body that `disturb` moves, and gives its state and whether its constraint still holds.
fn lie(
    weight: f64,
    mut constraint: RestConstraint,
    disturb: impl Fn(&mut RigidState),
) -> (RigidState, bool) {
    let (mut state, thresholds, mut stays) =
        (RigidState::default(), SleepThresholds::new(weight, 0.0), true);
    for tick in 1..=60_u32 {
        disturb(&mut state);
        state.pose.translation += state.velocity * STEP;
        stays = stays && constraint.hold(&mut state, DVec3::NEG_Y, thresholds, STEP);
        if tick.is_multiple_of(15) {
            constraint.count_still_check(state.pose);
        }
    }
    (state, stays && constraint.is_settled())
}

#[test]
fn what_creeps_settles_and_is_carried_until_it_is_pushed() {
    let creep = DAffine3::from_rotation_translation(DQuat::from_rotation_y(1e-5), DVec3::X * 3e-5);
    let start = RestConstraint::tentative(DAffine3::IDENTITY);
    assert!(lie(10.0, start, |state| state.pose = creep * state.pose).1);

    let (mut constraint, mut state) =
        (RestConstraint::settled(DAffine3::IDENTITY), RigidState::default());
    let thresholds = SleepThresholds::new(10.0, 0.0);
    for _ in 0..36_000 {
        state.pose = creep * state.pose;
        assert_ne!(constraint.carry(&mut state, thresholds, STEP), RestStatus::Stirred);
        assert!(state.pose.abs_diff_eq(DAffine3::IDENTITY, 0.002));
    }
    let mut pushed = (0..60).map(|_| {
        state.velocity.x += 0.2 * STEP;
        constraint.carry(&mut state, thresholds, STEP)
    });
    assert!(pushed.any(|status| status == RestStatus::Stirred));
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn a_push_of_a_tenth_of_its_weight_breaks_a_hold(decade in -4.0..4.0, share in 0.1..3.0) {
        let (weight, constraint) = (10f64.powf(decade), RestConstraint::settled(DAffine3::IDENTITY));
        let (state, stays) = lie(weight, constraint, |state| state.velocity.x += share * weight * STEP);
        prop_assert!(!stays);
        // It has lost no more than the hold's grip, and one tick's share of a calm speed.
        prop_assert!(share * weight - state.velocity.x < 2.2 * SleepThresholds::new(weight, 0.0).speed);
    }

    #[test]
    fn a_hold_is_strained_by_a_tenth_of_the_weight_and_not_by_a_fiftieth(decade in -4.0..4.0, way in point(1.0)) {
        let (weight, way) = (10f64.powf(decade), way.with_y(way.y.abs()).normalize_or(DVec3::Y));
        for (share, is_strained) in [(0.1, true), (0.02, false)] {
            let (mut constraint, mut state) = (RestConstraint::settled(DAffine3::IDENTITY), RigidState::default());
            let thresholds = SleepThresholds::new(weight, 0.0);
            for _ in 0..15 {
                state.velocity += way * share * weight * STEP;
                prop_assert!(constraint.hold(&mut state, DVec3::NEG_Y, thresholds, STEP));
            }
            prop_assert_eq!(constraint.is_strained(thresholds), is_strained);
        }
    }

    #[test]
    fn a_walker_turns_upright_at_its_turn_speed(from in point(1.0), to in prop::option::of(point(1.0))) {
        let (walker_settings, own_up) = (WalkerSettings::default(), from.normalize_or(DVec3::Y));
        let up = to.map_or(-own_up, |to| to.normalize_or(DVec3::Y));
        let turned = walker_settings.upright_rotation(own_up, up, own_up.any_orthonormal_vector(), 0.1) * own_up;
        let left = (own_up.angle_between(up) - walker_settings.turn_speed * 0.1).max(0.0);
        prop_assert!((turned.angle_between(up) - left).abs() < 1e-6);
    }

    #[test]
    fn the_tick_rate_changes_neither_a_stride_nor_a_camera(
        level in point(10.0), wants in point(10.0), is_on_floor: bool, ticks in 1..50,
    ) {
        let (mut walker_settings, step) = (WalkerSettings::default(), 0.5 / f64::from(ticks));
        walker_settings.acceleration = 8.0;
        let horizontal_velocity = (0..ticks).fold(level, |level, _| walker_settings.horizontal_velocity(level, wants, is_on_floor, step));
        let gap = level.distance(wants);
        let left = if is_on_floor { (gap - 4.0).max(0.0) } else { gap * (-walker_settings.air_control / 2.0).exp() };
        prop_assert!((horizontal_velocity.distance(wants) - left).abs() < 1e-3);
        let camera = (0..ticks).fold(DVec3::X, |camera, _| walker_settings.smoothed_camera_up(camera, DVec3::Y, DVec3::Z, step));
        let left = std::f64::consts::FRAC_PI_2 * (-0.5 / walker_settings.camera_lag).exp();
        prop_assert!((camera.angle_between(DVec3::Y) - left).abs() < 1e-6);
    }
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn moving_ground_keeps_a_body_in_place_and_lets_go_of_a_pushed_one(
        (velocity, acceleration) in (point(100.0), point(3.0)),
        (spin, place, mass_centre) in (point(0.03), point(100.0), point(1.0)),
    ) {
        let origin = Motion { position: DVec3::ZERO, velocity, acceleration };
        let start = Frame { spin, ..Frame::translating(origin) };
        let (constraint, thresholds) = (RestConstraint::settled(DAffine3::from_translation(place)), SleepThresholds::new(10.0, 0.0));
        let at_rest = RigidState { mass_centre, ..RigidState::at_rest(constraint.pose()) };
        let mut state = start.state_out(&at_rest, STEP / 2.0);
        let moving_ground = |tick: u32| MovingGround::new(start.after(f64::from(tick) * STEP), STEP, STEP);
        for tick in 0..600 {
            let push = moving_ground(tick).push(at_rest.centre(), state.velocity, thresholds);
            let is_in_place = moving_ground(tick).is_in_place(&constraint, &state, thresholds);
            prop_assert!(push.is_some() && is_in_place, "it has strayed by tick {tick}");
            // The step of an engine.
            state.velocity += push.unwrap() * STEP;
            let centre = state.centre() + state.velocity * STEP;
            state.pose = DAffine3::from_quat(DQuat::from_scaled_axis(state.spin * STEP)) * state.pose;
            state.pose.translation += centre - state.centre();
        }
        state.velocity.x += 0.1;
        prop_assert_eq!(moving_ground(600).push(at_rest.centre(), state.velocity, thresholds), None);
        state.pose.translation.x += 0.01;
        prop_assert!(!moving_ground(600).is_in_place(&constraint, &state, thresholds));
    }
}
