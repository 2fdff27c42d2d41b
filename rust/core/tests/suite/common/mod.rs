//! Systems and generators that the tests share.

use std::f64::consts::{FRAC_PI_2, TAU};

use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Law, Member, Mode, System};
use cozy_physics_core::orbit::Plane;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const SUN: usize = 0;
pub const PLANET: usize = 1;
pub const MOON: usize = 2;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0xC02F),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn xy(x: f64, y: f64) -> DVec3 {
    DVec3::new(x, y, 0.0)
}

/// The reference system: a sun, a planet at 4,000 and its moon at 700.
pub fn reference_members() -> [Member; 3] {
    let mut moon = Body::new(20.0, 5.0).orbiting_at(700.0);
    moon.orbit_phase = FRAC_PI_2;
    [
        Member::fixed(Body::new(1000.0, 40.0), DVec3::ZERO),
        Member::child_of(SUN, Body::new(100.0, 10.0).orbiting_at(4000.0)),
        Member::child_of(PLANET, moon),
    ]
}

pub fn system(mode: Mode, members: &[Member]) -> System {
    System::new(Plane::Xy, Law::new(mode), members).unwrap()
}

/// One classical Runge-Kutta step of position and velocity.
pub fn runge_kutta(
    (x, v): (DVec3, DVec3),
    time: f64,
    step: f64,
    mut acceleration: impl FnMut(f64, DVec3) -> DVec3,
) -> (DVec3, DVec3) {
    let half = step / 2.0;
    let a1 = acceleration(time, x);
    let a2 = acceleration(time + half, x + v * half);
    let a3 = acceleration(time + half, x + (v + a1 * half) * half);
    let a4 = acceleration(time + step, x + (v + a2 * half) * step);
    (x + (v + (a1 + a2 + a3) * step / 6.0) * step, v + (a1 + 2.0 * (a2 + a3) + a4) * step / 6.0)
}

pub fn point(extent: f64) -> impl Strategy<Value = DVec3> {
    [-extent..extent, -extent..extent, -0.2 * extent..0.2 * extent].prop_map(DVec3::from)
}

prop_compose! {
    /// Any valid body of about the size of the reference planet.
    pub fn body()(
        radius in 5.0..150.0,
        surface_gravity in 0.1..30.0,
        falloff in prop_oneof![Just(2.0), Just(2.0), Just(1.0), Just(0.0), 0.0..4.0],
        influence in prop_oneof![4 => Just(0.0), 1 => 200.0..3000.0],
        fade in 0.2..0.9,
        orbit_radius in 300.0..5000.0,
        eccentricity in prop_oneof![Just(0.0), 0.0..0.99],
        angles in [0.0..TAU, 0.0..TAU, -1.0..1.0, 0.0..TAU],
        reversed: bool,
        binary in prop::bool::weighted(0.1),
    ) -> Body {
        let mut body = Body::new(radius, surface_gravity).orbiting_at(orbit_radius);
        (body.falloff, body.influence_radius, body.influence_fade) = (falloff, influence, fade);
        (body.orbit_eccentricity, body.orbit_reversed, body.binary) = (eccentricity, reversed, binary);
        [body.orbit_phase, body.orbit_periapsis_angle, body.orbit_inclination, body.orbit_ascending_node] =
            angles;
        body
    }
}

/// A crowded forest of up to `most` bodies, about a fifth of them suns.
pub fn members(most: usize) -> impl Strategy<Value = Vec<Member>> {
    let seed = (body(), point(6000.0), prop::option::weighted(0.8, any::<prop::sample::Index>()));
    prop::collection::vec(seed, 1..=most).prop_map(|seeds| {
        let member =
            |(index, (body, place, parent)): (usize, (_, _, Option<prop::sample::Index>))| {
                match parent.filter(|_| index > 0) {
                    Some(parent) => Member::child_of(parent.index(index), body),
                    None => Member::fixed(body, place),
                }
            };
        seeds.into_iter().enumerate().map(member).collect()
    })
}

/// `text` with the CRC-32 of `values` as its checksum, so that only validation can refuse it.
pub fn with_checksum(text: &str, values: &[(&str, &[f64])]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for (name, numbers) in values {
        hasher.update(name.as_bytes());
        numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    }
    text.replace("CHECKSUM", &hasher.finalize().to_string())
}
