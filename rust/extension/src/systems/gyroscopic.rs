//! The gyroscopic term of a spinning body, which Godot's 3D engines leave out.

use cozy_physics_core::stepping::tumbled_spin;
use cozy_physics_sim::{Bodies, Engine, MAX_FORCE, Regime};
use godot::prelude::*;

use crate::engine::{Dimension, GodotEngine, scene};

/// Slower than this, in radians a second, a body is left alone so that it can sleep.
const LEAST_SPIN: f64 = 1e-2;

/// Gives each body in flight the torque that makes it tumble in the coming `step`.
pub fn apply<D: Dimension>(bodies: &Bodies<GodotEngine<D>>, engine: &GodotEngine<D>, step: f64) {
    let torque_on = |id: InstanceId| {
        let handle = bodies.handle(id).filter(|_| bodies.is_pulled(id))?;
        let state =
            Some(engine.node_pose_and_spin(handle)).filter(|it| it.spin.length() > LEAST_SPIN)?;
        let ship = Gd::<D::RigidBody>::try_from_instance_id(id).ok()?;
        let inverse = D::inverse_inertia(D::ship_rid(&ship));
        // A locked axis takes up the term by itself.
        (inverse.diagonal().min_element() > 0.0).then_some(())?;
        let (inertia, axes) = (inverse.inverse(), scene::rotation_of(state.pose.matrix3)?);
        let spin = axes.mul_transpose_vec3(state.spin);
        let torque = axes * (inertia * (tumbled_spin(spin, inertia, step) - spin)) / step;
        (torque.length() < MAX_FORCE).then(|| engine.apply_torque(handle, torque))
    };
    bodies
        .iter()
        .filter(|&(_, regime)| regime == Regime::Simulated)
        .for_each(|(id, _)| _ = torque_on(id));
}
