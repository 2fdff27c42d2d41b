//! Starts a ship round a planet that itself circles a sun, and predicts its path.

use std::error::Error;
use std::f64::consts::TAU;
use std::sync::Arc;

use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Body, Launch, Law, Member, System};
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::{Forces, Forecast, InitialState, PathEventKind};

const SUN: usize = 0;
const PLANET: usize = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let (sun, planet) = (Body::new(1000.0, 40.0), Body::new(100.0, 10.0).orbiting_at(4000.0));
    let members = [Member::fixed(sun, DVec3::ZERO), Member::child_of(SUN, planet)];
    let system = Arc::new(System::new(Plane::Xz, Law::default(), &members)?);

    let launch = Launch::ellipse(&system, PLANET, DVec3::X * 150.0, 1.0, 150.0, 250.0)
        .ok_or("there is no such orbit")?;
    let home = system.motion_at(PLANET, 0.0);
    let start =
        InitialState::new(0.0, home.position + launch.offset, home.velocity + launch.velocity);
    let path = Forecast::new(Forces::new(system), start, &[], 120.0).finish();

    let distance_at = |time| path.motion_at(time, Some(PLANET)).position.length();
    for event in path.events() {
        println!("{:7.2} s  {:?} at {:.2}", event.time, event.kind, distance_at(event.time));
    }

    // Though the planet moves, Kepler's law holds round it.
    let period = TAU * (200_f64.powi(3) / planet.gm()).sqrt();
    let top =
        path.events().iter().find(|it| it.kind == PathEventKind::Apoapsis).ok_or("no apoapsis")?;
    assert!((top.time - period / 2.0).abs() < 0.01 && (distance_at(top.time) - 250.0).abs() < 0.01);
    Ok(())
}
