//! The calls that take a ship from one frame to another, or look whether it sleeps.

use cozy_physics_core::frame::RigidState;
use godot::prelude::*;

use super::methods::argument;
use super::{FastCalls, Watched};
use crate::engine::{Dimension, NodeClass};

impl<D: Dimension> FastCalls<D> {
    /// The state of a body that is in the tree, unless it is freed or in no space.
    ///
    /// Only for a physics frame. Its velocities are the server's, and so include any impulse.
    pub fn read_state<T: NodeClass + Inherits<D::Spatial>>(
        &self,
        node: &mut Watched<T>,
        body: Rid,
    ) -> Option<RigidState> {
        let (methods, of_state) = (self.methods, &self.methods.state);
        let [node, state] = self.node_and_state(node, body)?;
        let (mut transform, mut centre, mut velocity, mut spin) = Default::default();
        // SAFETY: see the parent module's documentation.
        unsafe {
            methods.get::<D::Transform>(methods.get_global_transform, node, &mut transform);
            methods.get::<D::Vector>(of_state.get_center_of_mass_local, state, &mut centre);
            methods.get::<D::Vector>(of_state.get_linear_velocity, state, &mut velocity);
            methods.get::<D::Spin>(of_state.get_angular_velocity, state, &mut spin);
        }
        Some(RigidState {
            pose: D::widen_pose(transform),
            mass_centre: D::widen(centre),
            velocity: D::widen(velocity),
            spin: D::widen_spin(spin),
        })
    }

    /// Those of a ship that is in the tree, as its node has them.
    #[inline]
    pub fn read_pose_and_spin(&self, ship: &mut Watched<D::RigidBody>) -> RigidState {
        let methods = self.methods;
        // SAFETY: see the parent module's documentation.
        unsafe {
            RigidState {
                pose: D::widen_pose(self.get_or_default(methods.get_global_transform, ship)),
                spin: D::widen_spin(self.get_or_default(methods.get_angular_velocity, ship)),
                ..RigidState::default()
            }
        }
    }

    /// What its node says, which lacks the impulses since the last step.
    #[inline]
    pub fn linear_velocity(&self, ship: &mut Watched<D::RigidBody>) -> glam::DVec3 {
        // SAFETY: see the parent module's documentation.
        D::widen(unsafe { self.get_or_default(self.methods.get_linear_velocity, ship) })
    }

    /// Gives a ship that is in the tree this `state`, unless that is unsound.
    pub fn write_state(&self, ship: &mut Watched<D::RigidBody>, state: &RigidState) {
        self.write_velocities(ship, state);
        let (methods, ship) = (self.methods, ship.find(self.methods));
        if !ship.is_null() && state.fits_f32() {
            let transform = D::narrow_pose(state.pose);
            // SAFETY: see the parent module's documentation.
            unsafe { methods.set(methods.set_global_transform, ship, &[argument(&transform)]) }
        }
    }

    /// Likewise, but leaves it where it is.
    pub fn write_velocities(&self, ship: &mut Watched<D::RigidBody>, state: &RigidState) {
        let (methods, ship) = (self.methods, ship.find(self.methods));
        if ship.is_null() || !state.fits_f32() {
            return;
        }
        let (velocity, spin) = (D::narrow(state.velocity), D::narrow_spin(state.spin));
        // SAFETY: see the parent module's documentation. Neither call runs a script.
        unsafe {
            methods.set(methods.set_linear_velocity, ship, &[argument(&velocity)]);
            methods.set(methods.set_angular_velocity, ship, &[argument(&spin)]);
        }
    }

    #[inline]
    pub fn is_frozen(&self, ship: &mut Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.get_or_default(self.methods.is_freeze_enabled, ship) }
    }

    /// What its node says. A ship that has been freed is awake.
    #[inline]
    pub fn is_sleeping(&self, ship: &mut Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.get_or_default(self.methods.is_sleeping, ship) }
    }
}
