//! A seed gives the same hills, gusts and belt in every release, since saved worlds rely on that.
//!
//! The expected values come from the same formulas written in Python, with the random numbers of
//! the C reference implementation of `wyrand`. Never update them to follow the code.

use approx::assert_abs_diff_eq;
use cozy_physics_core::aero::{Atmosphere, FluidEnvironment, Ground};
use cozy_physics_core::belt::{Belt, BeltLayout};
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Law, Member, System};
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::surface::{Relief, Strip};

#[test]
fn a_seed_keeps_its_hills() {
    for (seed, expected) in [
        (0, [-20.7602825554, -50.4473749143, -20.6478031195]),
        (7, [22.4008685767, -47.1860909673, 22.3886841947]),
        (-1, [-2.0574149833, -40.0471050826, -2.1650070909]),
    ] {
        let (mut relief, strip) = (Relief::default(), Strip::new(20_000.0).unwrap());
        (relief.hills.seed, relief.hills.height) = (seed, 300.0);
        let heights = [0.0, 1234.5, 19_999.0].map(|x| relief.height_at(strip, x));
        assert_abs_diff_eq!(&heights[..], &expected[..], epsilon = 1e-9);
    }
}

#[test]
fn a_seed_keeps_its_gusts() {
    for (plane, z, expected) in [
        (Plane::Xy, 0.0, DVec3::new(0.9947710762, -2.7348153205, 0.0)),
        (Plane::Xz, 30.0, DVec3::new(-1.3375522435, -0.2155734549, 0.6532185075)),
    ] {
        let (mut fluids, mut air) = (FluidEnvironment::new(plane, 1.0), Atmosphere::earth(1.0));
        (air.gust_seed, air.gust_strength) = (7, 3.0);
        fluids.clear(1.5);
        fluids.add_atmosphere(air, Ground::flat(DVec3::ZERO, DVec3::Y));
        assert_abs_diff_eq!(
            fluids.air_velocity(0, DVec3::new(10.0, 20.0, z)),
            expected,
            epsilon = 1e-9
        );
    }
}

#[test]
fn a_seed_keeps_its_belt() {
    let planet = Member::fixed(Body::new(100.0, 10.0), DVec3::ZERO);
    let system = System::new(Plane::Xz, Law::default(), &[planet]).unwrap();
    let mut layout = BeltLayout::default();
    (layout.seed, layout.count, layout.inner_radius) = (7, 3, 200.0);
    let offsets: Vec<_> = Belt::new(&layout, &system, 0, 0.0).offsets().collect();
    let expected = [
        DVec3::new(-48.2470369345, -0.4284325207, 276.2993187978),
        DVec3::new(-262.2558334386, 0.1287785751, 47.4338306457),
        DVec3::new(-145.5807972398, -0.1418971343, -255.9036236754),
    ];
    assert_abs_diff_eq!(&offsets[..], &expected[..], epsilon = 1e-9);
}
