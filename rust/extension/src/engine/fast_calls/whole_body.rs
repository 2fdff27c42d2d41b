//! The calls for a body that turns as well as moves.

use glam::DAffine3;
use godot::prelude::*;

use super::methods::argument;
use super::{FastCalls, Watched};
use crate::engine::Dimension;

/// What the fluids need to know of a body on every tick.
pub struct BodyReading<D: Dimension> {
    pub transform: D::Transform,
    /// The server's, which unlike the node's includes this frame's impulses.
    pub linear_velocity: D::Vector,
    pub angular_velocity: D::Spin,
    pub centre: D::Vector,
    /// As of the last step.
    pub gravity: D::Vector,
    /// About its principal axes.
    pub inverse_inertia: D::Spin,
    /// Godot Physics has this a step late, and as zero for a body that it does not move.
    pub inverse_mass: f64,
    pub is_asleep: bool,
}

impl<D: Dimension> Default for BodyReading<D> {
    fn default() -> Self {
        let (transform, linear_velocity, angular_velocity, centre, gravity, inverse_inertia) =
            Default::default();
        Self {
            transform,
            linear_velocity,
            angular_velocity,
            centre,
            gravity,
            inverse_inertia,
            inverse_mass: 0.0,
            is_asleep: false,
        }
    }
}

impl<D: Dimension> FastCalls<D> {
    /// Reads a body during a physics frame. Gives false if it is freed, or in no space.
    #[inline]
    pub fn read_body(
        &self,
        node: &mut Watched<D::Spatial>,
        body: Rid,
        reading: &mut BodyReading<D>,
    ) -> bool {
        let (methods, of_state) = (self.methods, &self.methods.state);
        let Some([node, state]) = self.node_and_state(node, body) else { return false };
        // SAFETY: see the parent module's documentation.
        unsafe {
            methods.get(methods.get_global_transform, node, &mut reading.transform);
            methods.get(of_state.get_linear_velocity, state, &mut reading.linear_velocity);
            methods.get(of_state.get_angular_velocity, state, &mut reading.angular_velocity);
            methods.get(of_state.get_center_of_mass_local, state, &mut reading.centre);
            methods.get(of_state.get_total_gravity, state, &mut reading.gravity);
            methods.get(of_state.get_inverse_inertia, state, &mut reading.inverse_inertia);
            methods.get(of_state.get_inverse_mass, state, &mut reading.inverse_mass);
            methods.get(of_state.is_sleeping, state, &mut reading.is_asleep);
        }
        true
    }

    /// Zero for a ship that has been freed.
    #[inline]
    pub fn mass(&self, ship: &mut Watched<D::RigidBody>) -> f64 {
        // SAFETY: see the parent module's documentation.
        unsafe { self.get_or_default(self.methods.get_mass, ship) }
    }

    #[inline]
    pub fn local_pose(&self, node: &mut Watched<D::Spatial>) -> DAffine3 {
        // SAFETY: see the parent module's documentation.
        D::widen_pose(unsafe { self.get_or_default(self.methods.get_transform, node) })
    }

    /// Adds a force and a torque for the coming step to a body that is in a space, and wakes it.
    #[inline]
    pub fn push(&self, body: Rid, force: D::Vector, torque: D::Spin) {
        let (methods, server) = (self.methods, self.server());
        if server.is_null() {
            return;
        }
        // SAFETY: see the parent module's documentation.
        unsafe {
            methods.set(
                methods.body_apply_central_force,
                server,
                &[argument(&body), argument(&force)],
            );
            if torque != D::Spin::default() {
                methods.set(
                    methods.body_apply_torque,
                    server,
                    &[argument(&body), argument(&torque)],
                );
            }
        }
    }
}
