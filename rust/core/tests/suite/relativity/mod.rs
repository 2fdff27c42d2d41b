//! Special relativity. Light's speed is 1 unless a test says otherwise.

mod contact;
mod extremes;
mod frames;
mod kinematics;
mod saving;
mod shapes;
mod threads;

use cozy_physics_core::glam::DVec3;
use cozy_physics_core::relativity::{
    BodyId, ContactEvent, ContactShape, InertialFrame, Leg, Light, Material, Primitive, Shape,
    Spacetime,
};
use proptest::prelude::*;

use crate::common;

const TICK: f64 = 1.0 / 60.0;

fn light() -> Light {
    Light::new(1.0).unwrap()
}

fn frame(velocity: DVec3) -> InertialFrame {
    light().frame_at(velocity).unwrap()
}

fn leg(position: DVec3, velocity: DVec3) -> Leg {
    Leg::new(position, frame(velocity))
}

fn spring(stiffness: f64) -> Material {
    let mut material = Material::new(1.0);
    material.stiffness = stiffness;
    material
}

/// All that is behind the origin, as seen along `normal`.
fn wall(normal: DVec3) -> Shape {
    Primitive::half_space(normal, 0.0).unwrap().into()
}

fn add_point(world: &mut Spacetime, position: DVec3, velocity: DVec3) -> BodyId {
    let frame = world.light().frame_at(velocity).unwrap();
    world.add_body(Leg::new(position, frame), ContactShape::default()).unwrap()
}

fn velocity(world: &Spacetime, body: BodyId) -> DVec3 {
    world.light().frame(world.leg(body).motion.proper_velocity).velocity()
}

fn run(world: &mut Spacetime, seconds: f64) -> Vec<ContactEvent> {
    (0..(seconds / TICK).round() as usize).for_each(|_| world.advance(TICK, None));
    std::iter::from_fn(|| world.next_contact_event()).collect()
}

/// A vector no longer than `most`.
fn vectors(most: f64) -> impl Strategy<Value = DVec3> {
    let direction = [-1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(DVec3::from_array);
    (direction, 0.0..most).prop_map(|(direction, length)| direction.normalize_or(DVec3::X) * length)
}
