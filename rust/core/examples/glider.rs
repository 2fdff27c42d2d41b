//! Builds a sailplane from two wings, reads its figures, and flies it in an engine of four lines.

use std::error::Error;
use std::sync::Arc;

use cozy_physics_core::aero::{
    Atmosphere, AtmosphereModel, Craft, FlightConditions, FluidEnvironment, Ground, Inertia,
    MountedWing, Performance, RigidBody, StepLengths, Wing, WingShape,
};
use cozy_physics_core::glam::{DMat3, DVec3};
use cozy_physics_core::orbit::Plane;

const STEP: f64 = 1.0 / 60.0;
const PITCH_INERTIA: f64 = 600.0;

fn main() -> Result<(), Box<dyn Error>> {
    // Forward is −Z. The tail is turned nose down against the wing, which makes the pair stable.
    let mut craft = Craft::default();
    for (span, chord, back, degrees) in [(12.0, 1.0, -0.2, 4.0), (3.0, 0.6, 4.5, -1.0)] {
        let wing = Arc::new(Wing::new(WingShape::new(span, chord), None)?);
        let axes = DMat3::from_rotation_x(f64::to_radians(degrees));
        craft.wings.push(MountedWing::new(wing, DVec3::Z * back, axes));
    }
    let mut body = RigidBody::new(300.0);
    body.inertia = Inertia::from_inverse(DMat3::from_diagonal(DVec3::X / PITCH_INERTIA));
    (body.gravity, body.motion.linear) = (DVec3::NEG_Y * 9.8, DVec3::NEG_Z * 25.0);
    craft.rebuild(&body);

    let figures =
        Performance::of(&craft, &body, &FlightConditions::earth(1.0, DVec3::Y)).ok_or("no lift")?;
    let trim = figures.trim.ok_or("it does not fly by itself")?;
    println!("It stalls at {:.1} m/s, and should settle at {:.1}", figures.stall_speed, trim.speed);

    let (mut fluids, mut air) = (FluidEnvironment::new(Plane::Xz, 1.0), Atmosphere::earth(1.0));
    air.model = AtmosphereModel::Uniform;
    fluids.add_atmosphere(air, Ground::flat(DVec3::ZERO, DVec3::Y));
    for _ in 0..(300.0 / STEP) as usize {
        let wrench = craft.step(&body, &fluids, StepLengths { last: STEP, next: STEP }).wrench;
        body.motion.linear += (wrench.force / body.mass + body.gravity) * STEP;
        body.motion.angular.x += wrench.torque.x / PITCH_INERTIA * STEP;
        body.origin += body.motion.linear * STEP;
        body.axes *= DMat3::from_rotation_x(body.motion.angular.x * STEP);
    }
    let (speed, DVec3 { y, z, .. }) = (body.motion.linear.length(), body.origin);
    println!("Five minutes later it flies at {speed:.1}, {:.0} m on and {:.0} m lower", -z, -y);
    assert!((speed / trim.speed - 1.0).abs() < 0.01);
    Ok(())
}
