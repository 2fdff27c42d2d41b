//! Thrust, boosts and sight, against closed forms.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::common::xy;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::glam::DQuat;
use cozy_physics_core::relativity::{Event, KinematicState, Observation, Worldline};

use super::*;

fn turn(motion: KinematicState) -> f64 {
    (motion.rotation * DVec3::X).truncate().to_angle()
}

fn thrusting(velocity: DVec3, thrust: DVec3) -> Leg {
    let mut leg = leg(DVec3::ZERO, velocity);
    leg.thrust = thrust;
    leg
}

#[test]
fn thrust_gives_the_reference_values() {
    let after_a_second = |leg: Leg| leg.after(light(), leg.time_to_age(light(), 1.0));
    let end = after_a_second(thrusting(DVec3::ZERO, DVec3::X));
    let speed = light().frame(end.proper_velocity).velocity().x;
    let expected = [1.175201194, 0.543080635, 0.761594156, 1.0];
    assert_abs_diff_eq!(
        [end.time, end.position.x, speed, end.proper_time][..],
        expected,
        epsilon = 1e-9
    );

    let end = after_a_second(thrusting(xy(0.6, 0.0), DVec3::Y));
    assert_abs_diff_eq!(end.time, 1.469001492, epsilon = 1e-9);
    assert_abs_diff_eq!(end.position, xy(0.881400895, 0.543080635), epsilon = 1e-9);
    assert_abs_diff_eq!(end.proper_velocity, xy(1.157310476, 1.175201194), epsilon = 1e-9);
    assert_abs_diff_eq!(turn(end), -0.305675523, epsilon = 1e-9);
}

#[test]
fn boosts_at_a_right_angle_turn_a_body() {
    for (first, second, across, angle) in
        [(0.6, 0.8, 0.64, -0.330297354829), (0.9, 0.9, 0.392300905, -0.748679906843)]
    {
        let end = KinematicState::default()
            .boosted(&frame(xy(first, 0.0)))
            .boosted(&frame(xy(0.0, second)));
        let velocity = light().frame(end.proper_velocity).velocity();
        assert_abs_diff_eq!(velocity, xy(first, across), epsilon = 1e-9);
        assert_abs_diff_eq!(turn(end), angle, epsilon = 1e-11);
    }
}

#[test]
fn a_lap_turns_a_body_back_by_a_quarter() {
    let mut motion = leg(DVec3::ZERO, xy(0.6, 0.0)).motion;
    for corner in 1..=10_000 {
        let next = frame(DQuat::from_rotation_z(TAU * f64::from(corner) / 1e4) * xy(0.6, 0.0));
        let kick = light().frame(motion.proper_velocity).relative(&next).proper_velocity();
        motion = motion.boosted(&light().frame(motion.rotation.inverse() * kick));
    }
    assert_abs_diff_eq!(turn(motion), -FRAC_PI_2, epsilon = 1e-6);
}

/// To keep facing along a circle, a body must steer γ turns in each lap.
#[test]
fn steering_against_the_precession_flies_a_circle() {
    let (mut world, gamma, rate) = (Spacetime::new(light()), 1.25, TAU / 10.0);
    let start = thrusting(xy(0.6, 0.0), DVec3::Y * gamma * gamma * 0.6 * rate);
    let body = world.add_body(start, ContactShape::default()).unwrap();
    world.set_spin(body, DVec3::Z * gamma * gamma * rate).unwrap();
    run(&mut world, 10.0);
    let end = world.leg(body).motion;
    assert_abs_diff_eq!(end.position, DVec3::ZERO, epsilon = 1e-6);
    assert_abs_diff_eq!([turn(end), end.proper_time][..], [0.0, 8.0], epsilon = 1e-6);
}

#[test]
fn an_hour_of_thrust_keeps_to_the_closed_form() {
    let mut world = Spacetime::new(light());
    let body =
        world.add_body(thrusting(DVec3::ZERO, DVec3::X * 10.0), ContactShape::default()).unwrap();
    run(&mut world, 3600.0);
    let end = world.leg(body).motion;
    assert_relative_eq!(end.proper_velocity.x, 36_000.0, max_relative = 1e-9);
    assert_relative_eq!(end.proper_time, 36_000_f64.asinh() / 10.0, max_relative = 1e-9);
}

#[test]
fn the_traveller_ages_less() {
    let mut world = Spacetime::new(light());
    let twin = add_point(&mut world, DVec3::ZERO, xy(0.8, 0.0));
    run(&mut world, 5.0);
    world.edit(twin, |leg| leg.motion.proper_velocity *= -1.0).unwrap();
    run(&mut world, 5.0);
    assert_abs_diff_eq!(world.leg(twin).motion.position, DVec3::ZERO, epsilon = 1e-9);
    assert_abs_diff_eq!(world.leg(twin).motion.proper_time, 6.0, epsilon = 1e-9);
}

#[test]
fn a_thrusting_ball_acts_from_its_retarded_state() {
    let (mut world, ball) = (Spacetime::new(light()), Primitive::ball(1.0).unwrap());
    let block =
        world.add_block(thrusting(DVec3::ZERO, DVec3::X), ball.into(), spring(1.0)).unwrap();
    let event = Event::new(2.0, xy(1.5, 0.5));
    assert_abs_diff_eq!(
        world.path(block).retarded(light(), event).time,
        0.554013535,
        epsilon = 1e-9
    );
    assert_abs_diff_eq!(world.distance(block, event), -0.098612181, epsilon = 1e-9);
}

#[test]
fn a_moving_camera_sees_aberration_and_doppler() {
    let camera = leg(DVec3::ZERO, xy(0.6, 0.0)).motion;
    let see = |at| {
        Observation::apparent(light(), &camera, &Worldline::new(leg(at, DVec3::ZERO)), DVec3::ZERO)
    };
    let shifts = [DVec3::X, DVec3::NEG_X, DVec3::Y].map(|at| see(at).doppler);
    assert_abs_diff_eq!(shifts[..], [2.0, 0.5, 1.25], epsilon = 1e-12);
    let angle = see(DVec3::Y).offset.angle_between(DVec3::X).to_degrees();
    assert_abs_diff_eq!(angle, 53.130102354, epsilon = 1e-9);
}

#[test]
fn on_a_map_the_leading_clock_lags() {
    let (camera, barn) = (leg(DVec3::ZERO, xy(0.8, 0.0)).motion, Worldline::new(Leg::default()));
    let far_door = Observation::simultaneous(light(), &camera, &barn, xy(5.0, 0.0));
    assert_abs_diff_eq!(far_door.offset, xy(3.0, 0.0), epsilon = 1e-12);
    assert_abs_diff_eq!(far_door.proper_time, 4.0, epsilon = 1e-12);
}

#[test]
fn a_body_is_seen_where_it_was_before_it_bounced() {
    let mut world = Spacetime::new(light());
    world.add_block(Leg::default(), wall(DVec3::X), spring(1e4)).unwrap();
    let (body, eye) = (add_point(&mut world, xy(1.0, 0.0), xy(-0.5, 0.0)), xy(3.0, 0.0));
    (0..240).for_each(|_| world.advance(TICK, Some(eye)));
    // It left at t, from 1 − t/2, where t + 2 + t/2 = 4.
    let seen = world.path(body).retarded(light(), Event::new(4.0, eye));
    assert_abs_diff_eq!(seen.position.x, 1.0 / 3.0, epsilon = 1e-9);
    (0..600).for_each(|_| world.advance(TICK, Some(eye)));
    world.edit(body, |leg| leg.thrust = DVec3::X).unwrap();
    assert!(world.path(body).legs().len() < 10);
}

#[test]
fn a_planned_move_ends_where_and_when_it_should() {
    let mut world = Spacetime::new(light());
    let door = world.add_block(Leg::default(), wall(DVec3::X), spring(1.0)).unwrap();
    world.plan_move(door, xy(0.0, 0.9), 1.0, 0.5).unwrap();
    let height = |time| world.path(door).at(light(), time).motion.position.y;
    assert_abs_diff_eq!(
        [0.5, 1.0, 1.5 - 1e-9, 9.0].map(height)[..],
        [0.0, 0.45, 0.9, 0.9],
        epsilon = 1e-9
    );
    assert_eq!(world.plan_move(door, xy(0.0, 2.0), 1.0, 0.0).unwrap_err().setting, "duration");
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn a_boost_keeps_the_interval_and_can_be_undone(u in vectors(50.0), time in -9.0..9.0, x in vectors(9.0)) {
        let (frame, event) = (light().frame(u), Event::new(time, x));
        let interval = |it: Event| it.time * it.time - it.position.length_squared();
        prop_assert!((interval(frame.to_rest(event)) - interval(event)).abs() < 1e-8);
        prop_assert!(frame.to_world(frame.to_rest(event)).position.abs_diff_eq(x, 1e-9));
    }

    #[test]
    fn thrust_in_two_parts_is_thrust_in_one(v in vectors(0.99), thrust in vectors(5.0), first in 0.0..3.0) {
        let (whole, mut rest) = (thrusting(v, thrust), thrusting(v, thrust));
        rest.motion = whole.after(light(), first);
        let (a, b) = (whole.after(light(), first + 1.0), rest.after(light(), 1.0));
        prop_assert!(a.position.abs_diff_eq(b.position, 1e-9) && a.rotation.abs_diff_eq(b.rotation, 1e-9));
        prop_assert!((a.proper_time - b.proper_time).abs() < 1e-9);
    }

    #[test]
    fn observations_lie_on_the_light_cone_and_in_the_present(
        v in vectors(0.99), thrust in vectors(5.0), time in -3.0..9.0, at in vectors(9.0), own in vectors(0.99),
    ) {
        let (path, event) = (Worldline::new(thrusting(v, thrust)), Event::new(time, at));
        let seen = path.retarded(light(), event);
        prop_assert!((time - seen.time - seen.position.distance(at)).abs() < 1e-8);
        prop_assert!(path.at(light(), seen.time).motion.position.abs_diff_eq(seen.position, 1e-8));
        let now = path.simultaneous(&frame(own), event);
        prop_assert!(frame(own).to_rest(now.event() - event).time.abs() < 1e-5);
    }
}
