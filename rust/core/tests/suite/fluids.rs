//! Atmospheres, winds and zones, beside published tables and closed forms.

use std::f64::consts::TAU;

use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::aero::*;
use cozy_physics_core::glam::{DAffine3, DVec3};
use cozy_physics_core::gravity::{Body, Law, Member, Snapshot, System};
use cozy_physics_core::orbit::Plane;
use proptest::prelude::*;

use crate::common;
use crate::flight_rig::*;

#[test]
fn the_standard_atmosphere_matches_its_table_in_any_unit() {
    let table = [
        (0.0, 1.2250),
        (1e3, 1.1117),
        (3e3, 0.9093),
        (5e3, 0.7364),
        (11e3, 0.3648),
        (20e3, 0.0889),
        (50e3, 1.027e-3),
    ];
    for units in [1.0, 100.0] {
        for (height, density) in table {
            let found = Atmosphere::earth(units).density_at(
                &level_ground(),
                DVec3::Y * height * units,
                units,
            );
            assert_relative_eq!(found, density, max_relative = 3e-4);
        }
    }
}

#[test]
fn wind_on_a_planet_is_east_up_and_south_whichever_way_it_turns() {
    for (day, east) in [(100.0, DVec3::NEG_Z), (-100.0, DVec3::Z)] {
        let planet = with(Body::new(1000.0, 10.0), |it| it.day_length = day);
        let system =
            System::new(Plane::Xz, Law::default(), &[Member::fixed(planet, DVec3::ZERO)]).unwrap();
        let air = with(Atmosphere::earth(1.0), |it| it.wind = DVec3::new(3.0, 2.0, 1.0));
        let mut fluids = vacuum();
        fluids.add_atmosphere(air, Ground::planet(&Snapshot::new(system, 7.0), 0, DVec3::Y));
        let expected = east * (3.0 + TAU * 11.0) + DVec3::X * 2.0 + DVec3::NEG_Y * day.signum();
        assert_abs_diff_eq!(fluids.air_velocity(0, DVec3::X * 1100.0), expected, epsilon = 1e-9);
        assert!(
            fluids.density_of(0, DVec3::X * 1499.0) > 0.0
                && fluids.density_of(0, DVec3::X * 1501.0) == 0.0
        );
    }
}

#[test]
fn a_thermal_rises_in_the_middle_and_sinks_about_as_much_round_it() {
    let fluids = with(still_air(), |it| it.add_zone(WindZone::thermal(1.0), DAffine3::IDENTITY));
    let rise = |out: f64| fluids.air_velocity(0, DVec3::new(out, 300.0, 0.0)).y;
    assert_eq!([rise(0.0), rise(100.0), rise(251.0)], [4.0, 0.0, 0.0]);
    let flux =
        |rings: std::ops::Range<i32>| rings.map(f64::from).map(|out| rise(out) * out).sum::<f64>();
    assert_relative_eq!(-flux(100..300), flux(0..100), max_relative = 0.12);
}

proptest! {
    #![proptest_config(common::seeded(30))]

    #[test]
    fn gusts_have_their_strength_follow_their_seed_and_conserve_air(seed: i64, is_2d: bool, time in 0.0..1e9) {
        let gusty = |seed| {
            let air = with(Atmosphere::earth(1.0), |it| (it.gust_strength, it.gust_seed) = (3.0, seed));
            let mut fluids = FluidEnvironment::new(if is_2d { Plane::Xy } else { Plane::Xz }, 1.0);
            fluids.clear(time);
            with(fluids, |it| it.add_atmosphere(air, level_ground()))
        };
        let (fluids, here) = (gusty(seed), DVec3::new(5.0, 70.0, 0.0));
        let at = |point| fluids.air_velocity(0, point);
        prop_assert_eq!(at(here), gusty(seed).air_velocity(0, here));
        prop_assert_ne!(at(here), gusty(seed ^ 1).air_velocity(0, here));
        prop_assert_eq!(at(here).z == 0.0, is_2d);

        let divergence: f64 = DVec3::AXES.iter().map(|&axis| (at(here + axis * 0.05) - at(here - axis * 0.05)).dot(axis) / 0.1).sum();
        prop_assert!(divergence.abs() < 1e-3);
        let mut random = fastrand::Rng::with_seed(1);
        let mut anywhere = || DVec3::new(random.f64(), random.f64(), random.f64()) * 1e4;
        let mean_square = (0..2000).map(|_| at(anywhere()).length_squared()).sum::<f64>() / 2000.0;
        assert_relative_eq!(mean_square.sqrt(), 3.0, max_relative = 0.04);
    }
}
