//! Settling on the ground, and walking over it.

mod common;

use common::point;
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::glam::{DAffine3, DVec3};
use cozy_physics_core::landing::{Berth, Calm, Gait, Ruling};
use proptest::prelude::*;

const INTERVAL: f64 = 0.25;

fn at(place: DVec3, velocity: DVec3) -> RigidState {
    RigidState { velocity, ..RigidState::at_rest(DAffine3::from_translation(place)) }
}

#[test]
fn what_creeps_settles_and_is_put_back_and_what_is_pushed_is_let_go() {
    let (calm, creep) = (Calm::new(10.0, 100.0, INTERVAL), DVec3::X * 0.002);
    let mut berth = Berth::tentative(DAffine3::IDENTITY);
    let mut look = |count: i32| berth.look(&at(creep * f64::from(count) * INTERVAL, creep), calm);
    assert_eq!([1, 2, 3].map(&mut look), [Ruling::Settling, Ruling::Settling, Ruling::Settled]);
    assert_eq!(look(8), Ruling::Crept);
    assert_eq!(berth.pose.translation, creep * 3.0 * INTERVAL);
    assert_eq!(berth.look(&at(berth.pose.translation, DVec3::X), calm), Ruling::Moving);
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn nothing_settles_in_free_fall(decade in -4.0..4.0, distance in 0.0..1e7, top in -2.0..2.0) {
        let weight = 10f64.powf(decade);
        let state = |time: f64| {
            at(DVec3::Y * (-weight * (time - top).powi(2) / 2.0), DVec3::Y * weight * (top - time))
        };
        let mut berth = Berth::tentative(state(0.0).pose);
        for count in 1..20 {
            let now = state(f64::from(count) * INTERVAL);
            if berth.look(&now, Calm::new(weight, distance, INTERVAL)) == Ruling::Moving {
                berth = Berth::tentative(now.pose);
            }
            prop_assert!(!berth.is_settled());
        }
    }

    #[test]
    fn a_walker_turns_upright_at_its_turn_speed(from in point(1.0), to in prop::option::of(point(1.0))) {
        let (gait, own_up) = (Gait::default(), from.normalize_or(DVec3::Y));
        let up = to.map_or(-own_up, |to| to.normalize_or(DVec3::Y));
        let turned = gait.right(own_up, up, own_up.any_orthonormal_vector(), 0.1) * own_up;
        let left = (own_up.angle_between(up) - gait.turn_speed * 0.1).max(0.0);
        prop_assert!((turned.angle_between(up) - left).abs() < 1e-6);
    }

    #[test]
    fn the_tick_rate_changes_neither_a_stride_nor_a_camera(
        level in point(10.0), wants in point(10.0), is_on_floor: bool, ticks in 1..50,
    ) {
        let (mut gait, step) = (Gait::default(), 0.5 / f64::from(ticks));
        gait.acceleration = 8.0;
        let stride = (0..ticks).fold(level, |level, _| gait.stride(level, wants, is_on_floor, step));
        let gap = level.distance(wants);
        let left = if is_on_floor { (gap - 4.0).max(0.0) } else { gap * (-gait.air_control / 2.0).exp() };
        prop_assert!((stride.distance(wants) - left).abs() < 1e-3);
        let camera = (0..ticks).fold(DVec3::X, |camera, _| gait.trail(camera, DVec3::Y, DVec3::Z, step));
        let left = std::f64::consts::FRAC_PI_2 * (-0.5 / gait.camera_lag).exp();
        prop_assert!((camera.angle_between(DVec3::Y) - left).abs() < 1e-6);
    }
}
