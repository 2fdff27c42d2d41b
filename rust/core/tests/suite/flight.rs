//! Whole gliders, beside the trim and modes of the same strips found by linear algebra.

use std::f64::consts::TAU;

use approx::assert_relative_eq;
use cozy_physics_core::aero::*;
use cozy_physics_core::glam::{DMat3, DVec3};
use proptest::prelude::*;

use crate::common;
use crate::flight_rig::*;

#[test]
fn the_reference_glider_trims_itself_at_any_tick_rate() {
    for rate in [30.0, 60.0, 144.0] {
        let mut flight = with(Flight::glider(1.0, still_air()), |it| it.step = 1.0 / rate);
        flight.body.motion.linear.z = -25.0;
        flight.wait(5.0);
        assert_relative_eq!(
            flight.period_of(60.0, |it| it.velocity().length()),
            14.7,
            max_relative = 0.02
        );
        flight.wait(800.0);
        assert_relative_eq!(flight.velocity().length(), 23.67, max_relative = 2e-3);
        assert_relative_eq!(flight.velocity().z / flight.velocity().y, 21.4, max_relative = 4e-3);
    }
}

#[test]
fn a_glider_a_hundred_times_lighter_settles_at_a_tenth_of_the_speed() {
    let mut flight = Flight::glider(0.01, still_air());
    flight.wait(40.0);
    assert_relative_eq!(flight.velocity().length(), 2.367, max_relative = 0.01);
}

#[test]
fn each_input_turns_the_craft_about_its_own_axis_whatever_the_layout() {
    let v_tail = |side: f64| ([side * 0.7, 0.5, 4.5], 1.6, side * 0.6);
    let layouts: [&[([f64; 3], f64, f64)]; 3] = [
        &[([0.0; 3], 12.0, 0.0), ([0.0, 0.0, 4.5], 3.0, 0.0), ([0.0, 0.6, 4.5], 1.2, -TAU / 4.0)],
        &[
            ([0.0, 0.0, 0.5], 12.0, 0.0),
            ([0.0, 0.0, -4.0], 3.0, 0.0),
            ([0.0, 0.0, 3.0], 1.2, TAU / 4.0),
        ],
        &[([-3.0, 0.0, 0.0], 6.0, 0.0), ([3.0, 0.0, 0.0], 6.0, 0.0), v_tail(-1.0), v_tail(1.0)],
    ];
    for layout in layouts {
        let mut flight = Flight::new(300.0, DVec3::splat(1e6), still_air());
        flight.body.motion.linear.z = -25.0;
        for &(position, span, bank) in layout {
            flight.add_wing(
                WingShape::new(span, 1.0),
                position.into(),
                DMat3::from_rotation_z(bank),
            );
        }
        for (stick, axis) in
            [(DVec3::X, DVec3::X), (DVec3::Y, DVec3::NEG_Z), (DVec3::Z, DVec3::NEG_Y)]
        {
            flight.pilot(|it| (it.pitch, it.roll, it.yaw) = (stick * 0.3).into());
            assert!(
                flight.output().wrench.torque.normalize().dot(axis) > 0.9,
                "{layout:?} {stick}"
            );
        }
    }
}

fn steer(flight: &mut Flight, direction: DVec3, up: DVec3) {
    flight
        .pilot(|it| (it.assist_enabled, it.assist_direction, it.assist_up) = (true, direction, up));
}

#[test]
fn the_assist_turns_to_any_heading_and_levels_the_wings() {
    for (weight, rate) in [(1.0, 60.0), (1.0, 15.0), (0.05, 60.0), (4.0, 144.0)] {
        for heading in [0.5, -1.6, 3.1] {
            let mut flight = with(Flight::glider(weight, still_air()), |it| it.step = 1.0 / rate);
            flight.body.motion.linear *= weight.sqrt();
            let target = DVec3::new(0.0, -0.08, -1.0).normalize().rotate_y(heading);
            steer(&mut flight, target, DVec3::ZERO);
            flight.wait(45.0);
            let what = format!(
                "{weight} {rate} {heading}: {} {}",
                flight.velocity(),
                flight.body.axes.y_axis
            );
            assert!(flight.velocity().angle_between(target) < 0.03, "{what}");
            assert!(flight.body.axes.y_axis.y > 0.98, "{what}");
        }
    }
}

#[test]
fn the_assist_loops_and_flies_inverted_under_any_gravity() {
    for world in [DMat3::IDENTITY, DMat3::from_rotation_z(2.0) * DMat3::from_rotation_x(1.0)] {
        let mut flight = Flight::glider(1.0, still_air());
        (flight.body.axes, flight.body.gravity) = (world, world * flight.body.gravity);
        flight.body.motion.linear = world * DVec3::NEG_Z * 55.0;
        let (mut turned, mut before) = (0.0, flight.velocity());
        flight.fly(12.0, |flight| {
            let now = flight.velocity();
            turned += before.cross(now).dot(world.x_axis).atan2(before.dot(now));
            before = now;
            steer(flight, world * DVec3::NEG_Z.rotate_x((turned + 1.0).min(TAU)), DVec3::ZERO);
            assert!(flight.body.axes.x_axis.dot(world.x_axis) > 0.99);
        });
        assert_relative_eq!(turned, TAU, epsilon = 0.05);

        let glide = world * DVec3::new(0.0, -0.15, -1.0);
        steer(&mut flight, glide, -world.y_axis);
        flight.wait(25.0);
        assert!(flight.body.axes.y_axis.dot(world.y_axis) < -0.9, "{}", flight.body.axes.y_axis);
        assert!(flight.velocity().angle_between(glide) < 0.05);
    }
}

#[test]
fn a_hanging_weight_steers_by_hand_and_under_the_assist() {
    let hang_glider = || {
        let mut flight = Flight::new(110.0, DVec3::new(110.0, 230.0, 240.0), still_air());
        let sail = with(WingShape::new(10.0, 2.2), |it| {
            (it.taper, it.sweep, it.twist, it.zero_lift_drag) = (0.4, 0.45, -0.2, 0.03);
        });
        flight.add_wing(sail, DVec3::new(0.0, 1.1, -0.75), DMat3::from_rotation_x(0.2));
        flight.add_wing(
            WingShape::new(0.8, 1.0),
            DVec3::new(0.0, 1.0, 2.0),
            DMat3::from_rotation_z(TAU / 4.0),
        );
        flight.body.motion.linear = DVec3::new(0.0, -1.0, -13.0);
        flight
    };
    let after = |pitch: f64, roll: f64| {
        let mut flight = hang_glider();
        flight.pilot(|it| (it.steering, it.pitch, it.roll) = (Steering::Weight, pitch, roll));
        flight.wait(if roll == 0.0 { 60.0 } else { 3.0 });
        assert!(flight.craft.wings.iter().all(|wing| wing.deflection().flap == 0.0));
        flight.velocity()
    };
    assert!(
        after(-0.3, 0.0).length() > 1.1 * after(0.0, 0.0).length(),
        "{} {}",
        after(-0.3, 0.0),
        after(0.0, 0.0)
    );
    assert!(after(0.0, 1.0).x > 1.0);

    let (mut flight, target) = (hang_glider(), DVec3::new(1.0, -0.12, 0.0));
    flight.pilot(|it| {
        (it.steering, it.assist_enabled, it.assist_direction) = (Steering::Weight, true, target)
    });
    flight.wait(60.0);
    assert!(flight.velocity().angle_between(target) < 0.05, "{}", flight.velocity());
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn no_controls_mass_or_tick_can_add_energy(
        (lightness, slowness) in (0.0..5.0_f64, 0.0..2.5_f64),
        velocity in prop::array::uniform3(-60.0..60.0),
        sticks in prop::collection::vec(prop::array::uniform3(-1.0..1.0), 20),
    ) {
        let mut flight = Flight::glider(10_f64.powf(-lightness), still_air());
        (flight.step, flight.body.motion.linear) = (10_f64.powf(slowness) / 300.0, velocity.into());
        let (mut least, rounding) = (flight.energy(), 1e-4 * flight.energy());
        for stick in sticks {
            flight.pilot(|it| [it.pitch, it.roll, it.yaw] = stick);
            for _ in 0..40 {
                flight.tick();
                prop_assert!(flight.energy() <= least + rounding + 1e-4 * least.abs());
                least = least.min(flight.energy());
            }
        }
    }
}
