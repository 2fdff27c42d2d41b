//! Shots at ships in orbit, and through the air of a spinning planet.

use std::sync::Arc;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::aero::{Atmosphere, AtmosphereModel, Drag, FluidEnvironment, Ground};
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Law, Member, Snapshot, System};
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::*;
use proptest::prelude::*;

use crate::common;
use crate::common::xy;

const RADIUS: f64 = 230.0;
const TOP: f64 = 115.0;
const MUZZLE: DVec3 = DVec3::new(RADIUS + 4.0, 0.0, 0.0);

/// The air is as dense at its top as on the ground, and takes `drag` of the speed in each unit of length.
fn through_air(body: Body, drag: f64) -> Forces {
    let members = [Member::fixed(body, DVec3::ZERO)];
    let system = Arc::new(System::new(Plane::Xy, Law::default(), &members).unwrap());
    let (mut fluids, mut air) = (FluidEnvironment::new(Plane::Xy, 1.0), Atmosphere::earth(1.0));
    (air.model, air.density, air.height) = (AtmosphereModel::Uniform, 2.0, TOP);
    let ground = Ground::planet(&Snapshot::new(Arc::clone(&system), 0.0), 0, DVec3::Y);
    fluids.add_atmosphere(air, ground);
    let mut forces = Forces::new(system);
    forces.drag = Drag::of_ball(drag, &fluids);
    forces
}

/// A ship on a circle, going the `way` of ±1, that is where `lob` is at the time `meeting`.
fn ship_that_meets(lob: &Trajectory, meeting: f64, way: f64) -> impl Fn(f64) -> DVec3 + Copy {
    let place = lob.motion_at(meeting, None).position;
    let rate = way * (90.0 * RADIUS * RADIUS / place.length().powi(3)).sqrt();
    move |time| place.rotate_z(rate * (time - meeting))
}

proptest! {
    #![proptest_config(common::seeded(100))]

    #[test]
    fn a_shot_leaves_the_air_with_the_speed_of_the_closed_form(speed in 50.0..500.0, drag in 1e-4..1e-2_f64) {
        let forces = through_air(Body::new(RADIUS, 0.0), drag);
        let path = Forecast::new(forces, InitialState::new(0.0, MUZZLE, DVec3::X * speed), &[], 20.0).finish();
        let left = speed * (-drag * (TOP - 4.0)).exp();
        assert_relative_eq!(path.motion_at(20.0, None).velocity.x, left, max_relative = 1e-7);
    }

    #[test]
    fn a_lob_through_turning_air_hits_a_ship_in_orbit(
        (tilt, speed, drag) in (-0.5..0.5_f64, 140.0..175.0, 2e-4..1e-3),
        (share, way) in (0.7..0.85, prop_oneof![Just(-1.0), Just(1.0)]),
    ) {
        let mut body = Body::new(RADIUS, 90.0);
        body.day_length = 60.0;
        let forces = through_air(body, drag);
        let ground = xy(0.0, MUZZLE.x * std::f64::consts::TAU / 60.0);
        let fire = |velocity| {
            Forecast::new(forces.clone(), InitialState::new(0.0, MUZZLE, ground + velocity), &[], 1e3).finish()
        };
        // The ship's circle is laid through a point of a lob's descent, so a hit exists.
        let lob = fire(xy(tilt.cos(), tilt.sin()) * speed);
        let meeting = share * lob.impact().unwrap().time;
        let ship = ship_that_meets(&lob, meeting, way);

        let aimed = |arc| aim(&forces, InitialState::new(0.0, MUZZLE, ground), ship, speed, arc, 100.0);
        // That lob may be the quickest hit, and then no slower one is known.
        prop_assume!(aimed(ShotArc::Low).is_ok_and(|low| low.duration < 0.99 * meeting));
        let shot = aimed(ShotArc::High);
        prop_assert!(shot.is_ok(), "{shot:?}");
        let Shot { velocity, duration, .. } = shot.unwrap();
        assert_abs_diff_eq!(fire(velocity).motion_at(duration, None).position, ship(duration), epsilon = 0.05);
        assert_relative_eq!(velocity.length(), speed, max_relative = 1e-4);
    }

    #[test]
    fn a_lob_far_round_the_planet_is_found(
        (tilt, speed) in (prop_oneof![-1.1..-0.5_f64, 0.5..1.1], 140.0..175.0),
        (share, way) in (0.5..0.97, prop_oneof![Just(-1.0), Just(1.0)]),
    ) {
        check_far_lob(tilt, speed, share, way);
    }
}

/// The speed that a hit needs barely changes between these arcs, so noise can hide the second.
#[test]
fn a_high_arc_is_found_where_it_nearly_meets_the_low_one() {
    for (tilt, speed, share) in [(-0.815, 169.3, 0.64), (-0.657, 167.3, 0.63)] {
        for step in -8..=8 {
            check_far_lob(tilt, speed, share + f64::from(step) / 1000.0, 1.0);
        }
    }
}

/// Aims at a ship that a lob at this `tilt` from the vertical meets after a `share` of its flight.
fn check_far_lob(tilt: f64, speed: f64, share: f64, way: f64) {
    let members = [Member::fixed(Body::new(RADIUS, 90.0), DVec3::ZERO)];
    let forces = Forces::new(Arc::new(System::new(Plane::Xy, Law::default(), &members).unwrap()));
    let gun = |velocity| InitialState::new(0.0, MUZZLE, velocity);
    let fire = |velocity| Forecast::new(forces.clone(), gun(velocity), &[], 1e3).finish();
    let lob = fire(xy(tilt.cos(), tilt.sin()) * speed);
    let meeting = share * lob.impact().unwrap().time;
    let ship = ship_that_meets(&lob, meeting, way);

    let [low, high] = [ShotArc::Low, ShotArc::High]
        .map(|arc| aim(&forces, gun(DVec3::ZERO), ship, speed, arc, 100.0));
    assert_ne!(low, Err(AimError::OutOfRange));
    // Unless that lob is the quickest hit, there is a high arc.
    let is_quickest = low.is_ok_and(|low| low.duration > 0.99 * meeting);
    assert!(is_quickest || high.is_ok(), "{high:?} for the meeting at {meeting}");
    for Shot { velocity, duration, .. } in [low, high].into_iter().flatten() {
        assert_abs_diff_eq!(
            fire(velocity).motion_at(duration, None).position,
            ship(duration),
            epsilon = 0.05
        );
        assert_relative_eq!(velocity.length(), speed, max_relative = 1e-4);
    }
}
