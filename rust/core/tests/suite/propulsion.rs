//! Thrusters, propellers, and the tumbling of a free body.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::glam::{DMat3, DVec3};
use cozy_physics_core::gravity::System;
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::{Forces, Forecast, InitialState, Thrust, ThrustLeg};
use cozy_physics_core::propulsion::*;
use cozy_physics_core::stepping::tumbled_spin;
use proptest::prelude::*;

use crate::common::seeded;

#[test]
fn a_path_under_thrust_follows_the_rocket_equation() {
    let mut engine = Thruster::new(15e3);
    engine.specific_impulse = 300.0;
    let (flow, exhaust) = (engine.flow_in(Air::VACUUM), 300.0 * STANDARD_GRAVITY);
    let mut forces = Forces::new(Arc::new(System::empty(Plane::Xy)));
    forces.thrust = Some(Thrust::new([ThrustLeg {
        start: 0.0,
        end: 600.0 / flow,
        mass: 1000.0,
        flow,
        push: engine.push(DVec3::X),
    }]));
    let end = Forecast::new(forces, InitialState::new(0.0, DVec3::ZERO, DVec3::ZERO), &[], 200.0)
        .finish()
        .motion_at(200.0, None);
    let burning = exhaust / flow * (600.0 - 400.0 * 2.5_f64.ln());
    assert_relative_eq!(end.velocity.x, exhaust * 2.5_f64.ln(), max_relative = 1e-8);
    assert_relative_eq!(
        end.position.x,
        burning + end.velocity.x * (200.0 - 600.0 / flow),
        max_relative = 1e-8
    );
}

#[test]
fn a_rocket_loses_thrust_to_the_air_and_a_jet_needs_it() {
    let (mut engine, sea_level) = (Thruster::new(1000.0), Air { density: 1.0, pressure: 1.0 });
    (engine.specific_impulse, engine.sea_level_specific_impulse) = (300.0, 240.0);
    assert_abs_diff_eq!(engine.thrust_in(sea_level), 800.0, epsilon = 1e-9);
    assert_eq!(engine.flow_in(sea_level), engine.flow_in(Air::VACUUM));
    assert_eq!(engine.push(DVec3::X).force_in(Air { density: 90.0, pressure: 90.0 }), DVec3::ZERO);
    engine.kind = ThrusterKind::Jet;
    assert_eq!(
        [sea_level, Air::VACUUM].map(|air| engine.push(DVec3::X).force_in(air).x),
        [1000.0, 0.0]
    );
}

#[test]
fn a_thrust_curve_is_read_by_the_fuel_that_has_burnt() {
    // Thrust that rises evenly with time has burnt a quarter of the fuel at half time.
    assert_abs_diff_eq!(ThrustCurve::new(|time| time).at(0.25).0, 0.5, epsilon = 0.01);
    assert_eq!(ThrustCurve::new(|_| f64::NAN).at(0.0).0, 1e-3);
}

#[test]
fn a_small_propeller_agrees_with_the_wind_tunnel() {
    // An APC 10x7 Slow Flyer at 5,000 rpm, as measured at the University of Illinois.
    let (diameter, turns) = (0.254_f64, 5000.0 / 60.0);
    let propeller = Propeller::new(PropellerShape::new(diameter, 2, 0.025, 0.178)).unwrap();
    let mut errors = Vec::new();
    for (advance, thrust, power) in [
        (0.0, 0.1564, 0.0763),
        (0.29, 0.1245, 0.0734),
        (0.43, 0.0968, 0.0648),
        (0.578, 0.0692, 0.0546),
    ] {
        let load = propeller.sample(advance * turns * diameter, TAU * turns, 0.0, 1.0);
        let scale = turns * turns * diameter.powi(4);
        errors.push([
            (load.thrust / scale - thrust) / 0.1564,
            (load.torque * TAU / (scale * diameter) - power) / 0.0763,
        ]);
    }
    println!("errors of CT and CP: {errors:.3?}");
    assert!(errors.as_flattened().iter().all(|it| it.abs() < 0.15));
}

#[test]
fn a_rotor_hovers_on_somewhat_more_than_the_ideal_power() {
    for (blades, chord, rpm) in
        [(2, 0.33, 380.0), (3, 0.25, 350.0), (4, 0.2, 320.0), (2, 0.27, 400.0)]
    {
        let (rotor, spin) = (
            Propeller::new(PropellerShape::new(10.0, blades, chord, 0.0)).unwrap(),
            rpm * TAU / 60.0,
        );
        let mut loads = (0..600).map(|step| rotor.sample(0.0, spin, f64::from(step) * 5e-4, 1.225));
        let hover = loads.find(|it| it.thrust >= 9807.0).unwrap();
        let ratio = hover.torque * spin / (hover.thrust.powi(3) / (2.0 * 1.225 * PI * 25.0)).sqrt();
        println!("{blades} blades: {ratio:.2} times the ideal power");
        assert!((1.25..1.7).contains(&ratio));
    }
}

#[test]
fn a_rotor_lifts_more_near_the_ground_and_windmills_in_a_wind() {
    let propeller = Propeller::new(PropellerShape::new(2.0, 2, 0.12, 1.4)).unwrap();
    let settled = |spin: f64, edit: fn(&mut RotorFlow)| {
        let (mut rotor, mut flow) = (Rotor::default(), RotorFlow::default());
        flow.density = 1.225;
        edit(&mut flow);
        let motor = Motor { spin, max_torque: 1e3, friction: 1.0 };
        (
            (0..3000).map(|_| rotor.step(&propeller, motor, &flow, 1.0 / 60.0)).last().unwrap(),
            rotor.spin,
        )
    };
    let (free, low) =
        (settled(200.0, |_| {}).0, settled(200.0, |it| it.ground_distance = Some(0.5)).0);
    assert_relative_eq!(
        -free.force.z,
        propeller.sample(0.0, 200.0, 0.0, 1.225).thrust,
        max_relative = 1e-4
    );
    assert!(low.force.z / free.force.z > 1.03 && free.torque.z > 0.0);
    // With no load it advances by somewhat more than its pitch in each turn.
    let (windmill, spin) = settled(0.0, |it| it.velocity = DVec3::NEG_Z * 40.0);
    assert!(windmill.force.z > 0.0 && (1.4..2.1).contains(&(40.0 * TAU / spin)), "{spin}");
}

#[test]
fn a_slipstream_reaches_only_the_wings_behind_the_disc() {
    let stream =
        Slipstream { hub: DVec3::ZERO, radius: 1.0, wind: DVec3::ZERO, inflow: DVec3::Z * 10.0 };
    assert_relative_eq!(
        stream.velocity_over(DVec3::Z * 8.0, DVec3::X * 0.5).z,
        20.0,
        max_relative = 0.01
    );
    assert_relative_eq!(
        stream.velocity_over(DVec3::Z * 8.0, DVec3::X * 3.4).z,
        10.0,
        max_relative = 0.01
    );
    for outside in [DVec3::NEG_Z, DVec3::new(0.0, 2.0, 3.0), DVec3::new(5.0, 0.0, 3.0)] {
        assert_eq!(stream.velocity_over(outside, DVec3::X), DVec3::ZERO);
    }
}

#[test]
fn a_brick_tumbles_as_in_nasas_check_case() {
    let inertia = DMat3::from_diagonal(DVec3::new(1.894_220, 6.211_019, 7.194_665));
    let start = DVec3::new(10.0, 20.0, 30.0).map(f64::to_radians);
    let end = (0..1800).fold(start, |spin, _| tumbled_spin(spin, inertia, 1.0 / 60.0));
    assert_abs_diff_eq!(
        end.map(f64::to_degrees),
        DVec3::new(12.618, -17.397, 31.120),
        epsilon = 0.01
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tumbling_gains_no_energy(spin in [-200.0..200.0, -200.0..200.0, -200.0..200.0], moments in [0.01..10.0, 0.01..10.0, 0.01..10.0]) {
        let (spin, inertia) = (DVec3::from(spin), DMat3::from_diagonal(DVec3::from(moments)));
        let after = tumbled_spin(spin, inertia, 1.0 / 30.0);
        prop_assert!((after.dot(inertia * after) / spin.dot(inertia * spin) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_propeller_gives_less_power_than_it_takes(speed in -80.0..80.0, spin in -300.0..300.0_f64, collective in -0.4..0.4, pitch in 0.0..4.0, chord in 0.02..0.5) {
        let load = Propeller::new(PropellerShape::new(2.0, 3, chord, pitch)).unwrap().sample(speed, spin, collective, 1.225);
        prop_assert!(load.thrust * speed <= load.torque * spin + 1e-6, "{load:?}");
    }
}
