//! A run has the same bits on every system.
//!
//! These checksums say nothing of accuracy, which other tests hold against closed forms. They are
//! the same on Linux x86-64, on Windows and on arm64. A change to a law may change one: take the new
//! value only once it is the same on two of those. `docs/contributing.md` has the commands.

use std::sync::Arc;

use cozy_physics_core::aero::{Atmosphere, FluidEnvironment, Ground};
use cozy_physics_core::belt::{Belt, BeltLayout};
use cozy_physics_core::glam::{DVec2, DVec3};
use cozy_physics_core::gravity::{Body, Law, Member, System};
use cozy_physics_core::n_body::History;
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::{Burn, Forces, Forecast, InitialState};
use cozy_physics_core::surface::{Collider, Edit, Rect, Relief, Strip, Terrain};

fn checksum(points: impl IntoIterator<Item = DVec3>) -> u32 {
    let numbers = points.into_iter().flat_map(|it| it.to_array());
    let bytes: Vec<_> = numbers.flat_map(f64::to_le_bytes).collect();
    assert!(bytes.len() > 1000);
    crc32fast::hash(&bytes)
}

/// A sun and twelve planets, on tilted ellipses and with odd laws.
fn seeded_system() -> System {
    let mut random = fastrand::Rng::with_seed(7);
    let mut members = vec![Member::fixed(Body::new(1000.0, 40.0), DVec3::ZERO)];
    for index in 1..=12 {
        let mut planet = Body::new(100.0, 10.0).orbiting_at(3000.0 * f64::from(index));
        (planet.orbit_phase, planet.orbit_periapsis_angle) = (6.0 * random.f64(), random.f64());
        (planet.orbit_eccentricity, planet.orbit_inclination) = (random.f64() / 9.0, random.f64());
        planet.falloff = 1.5 + random.f64();
        members.push(Member::child_of(0, planet));
    }
    System::new(Plane::Xz, Law::default(), &members).unwrap()
}

#[test]
fn an_n_body_run() {
    let system = seeded_system();
    let history = History::new(&system.particles_at(0.0), 0.0, 0.5);
    let system = system.with_history(Arc::new(history));
    let motions =
        (0..13).flat_map(|body| [100.0, 1000.0, 5000.0].map(|it| system.motion_at(body, it)));
    assert_eq!(checksum(motions.flat_map(|it| [it.position, it.velocity])), 0x267c_5f37);
}

#[test]
fn a_prediction() {
    let system = Arc::new(seeded_system());
    let planet = system.motion_at(2, 0.0);
    let (offset, velocity) = (DVec3::new(200.0, 10.0, 0.0), DVec3::new(0.0, 3.0, -22.0));
    let start = InitialState::new(0.0, planet.position + offset, planet.velocity + velocity);
    let burn = Burn { time: 100.0, prograde: 15.0, normal: 1.0, radial: 2.0 };
    let path = Forecast::new(Forces::new(system), start, &[burn], 600.0).finish();
    assert_eq!(path.end_time(), 600.0);
    assert_eq!(
        checksum((0..=600).map(|time| path.motion_at(time.into(), None).position)),
        0x3716_cf36
    );
}

#[test]
fn a_terrain() {
    let (mut terrain, mut relief) =
        (Terrain::new(Strip::new(20_000.0).unwrap()), Relief::default());
    (relief.hills.seed, relief.hills.height) = (7, 300.0);
    terrain.set_relief(relief);
    terrain.edit(Edit::Dig, DVec2::new(100.0, 0.0), 170.0).unwrap();
    terrain.edit(Edit::Fill, DVec2::new(-300.0, -90.0), 60.0).unwrap();
    let chunks = terrain.strip().chunks_in(Rect::around(DVec2::ZERO, DVec2::splat(900.0)));
    let corners = chunks.iter().flat_map(|chunk| match terrain.collider(chunk) {
        Collider::Level(y) => vec![DVec2::Y * y],
        Collider::Pieces(pieces) => pieces.concat(),
    });
    let tops = (0..200).map(|x| DVec2::Y * terrain.top_at(f64::from(x) * 99.0));
    assert_eq!(checksum(corners.chain(tops).map(|it| it.extend(0.0))), 0xc53f_0181);
}

#[test]
fn gusts_and_a_belt() {
    let (mut fluids, mut air) = (FluidEnvironment::new(Plane::Xz, 1.0), Atmosphere::earth(1.0));
    (air.gust_seed, air.gust_strength) = (7, 3.0);
    fluids.clear(1.5);
    fluids.add_atmosphere(air, Ground::flat(DVec3::ZERO, DVec3::Y));
    let gusts = (0..100).map(|step| fluids.air_velocity(0, DVec3::splat(step.into())));
    let mut layout = BeltLayout::default();
    (layout.seed, layout.count, layout.inner_radius) = (7, 100, 200.0);
    let belt = Belt::new(&layout, &seeded_system(), 3, 0.0);
    assert_eq!(checksum(gusts.chain(belt.offsets())), 0x4e41_125d);
}
