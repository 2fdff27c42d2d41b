//! The fast calls on the physics server's state of a body. They are only for a physics frame.

use cozy_physics_core::frame::RigidState;
use godot::prelude::*;
use godot::sys;

use super::methods::Method;
use super::{FastCalls, Watched};
use crate::engine::{Dimension, NodeClass};

/// What the fluids and the flat surfaces need to know of a body on every tick.
pub struct BodyReading<D: Dimension> {
    pub transform: D::Transform,
    /// The server's velocity, which unlike the node's includes this frame's impulses.
    pub linear_velocity: D::Vector,
    pub angular_velocity: D::Spin,
    /// The centre of mass, in the body's own coordinates.
    pub centre: D::Vector,
    /// The engine's own gravity in the last step.
    pub gravity: D::Vector,
    /// About the body's principal axes.
    pub inverse_inertia: D::Spin,
    /// Godot Physics has this a step late, and as zero for a body that it does not move.
    pub inverse_mass: f64,
    pub is_asleep: bool,
}

impl<D: Dimension> Default for BodyReading<D> {
    fn default() -> Self {
        let (transform, linear_velocity, angular_velocity, centre) = Default::default();
        let (gravity, inverse_inertia, inverse_mass, is_asleep) = Default::default();
        Self {
            transform,
            linear_velocity,
            angular_velocity,
            centre,
            gravity,
            inverse_inertia,
            inverse_mass,
            is_asleep,
        }
    }
}

/// The server's state of the body of `node`.
struct DirectState<'a, D, T> {
    calls: &'a FastCalls<D>,
    node: &'a Watched<T>,
    /// The body, if its server may have freed the state since it gave its address.
    unkept: Option<Rid>,
    address: sys::GDExtensionObjectPtr,
}

impl<D: Dimension, T: NodeClass> DirectState<'_, D, T> {
    /// # Safety
    ///
    /// A direct state has `method`, which takes nothing and returns a `V`.
    #[inline]
    unsafe fn read<V>(&self, method: Method, into: &mut V) {
        let address = match self.unkept {
            Some(body) => self.calls.find_direct_state(self.node, body),
            None => self.address,
        };
        if !address.is_null() && !self.node.find(self.calls.methods).is_null() {
            // SAFETY: the node, and so its body, has just been found. The rest is the caller's promise.
            unsafe { self.calls.methods.get(method, address, into) }
        }
    }
}

impl<D: Dimension> FastCalls<D> {
    /// None if `node` has been freed, or its `body` is in no space.
    #[inline]
    fn direct_state<'a, T: NodeClass>(
        &'a self,
        node: &'a Watched<T>,
        body: Rid,
    ) -> Option<DirectState<'a, D, T>> {
        if D::quirks().queues_setters && !node.find(self.methods).is_null() {
            // SAFETY: see the parent module's documentation. Any getter flushes the server's queue.
            unsafe { self.methods.ask_server(self.methods.body_get_space, &body, &mut 0_u64) };
        }
        let (address, unkept) =
            (self.find_direct_state(node, body), (!D::quirks().keeps_direct_state).then_some(body));
        (!address.is_null()).then_some(DirectState { calls: self, node, unkept, address })
    }

    #[inline]
    fn find_direct_state<T: NodeClass>(
        &self,
        node: &Watched<T>,
        body: Rid,
    ) -> sys::GDExtensionObjectPtr {
        let (methods, mut address) = (self.methods, std::ptr::null_mut());
        if !node.find(methods).is_null() {
            // SAFETY: see the parent module's documentation. An object is returned as its address.
            unsafe { methods.ask_server(methods.body_get_direct_state, &body, &mut address) };
        }
        address
    }

    /// The server's centre of mass, in the body's own coordinates.
    pub fn mass_centre(&self, node: &Watched<D::RigidBody>, body: Rid) -> Option<glam::DVec3> {
        let (state, mut centre) = (self.direct_state(node, body)?, D::Vector::default());
        // SAFETY: see the parent module's documentation.
        unsafe { state.read(self.methods.state.get_center_of_mass_local, &mut centre) };
        Some(D::widen(centre))
    }

    /// The node's pose, with the server's velocities and centre of mass.
    pub fn read_state<T: NodeClass + Inherits<D::Spatial>>(
        &self,
        node: &Watched<T>,
        body: Rid,
    ) -> Option<RigidState> {
        let (state, methods) = (self.direct_state(node, body)?, &self.methods.state);
        let (mut centre, mut velocity, mut spin) = Default::default();
        // SAFETY: see the parent module's documentation.
        unsafe {
            state.read::<D::Vector>(methods.get_center_of_mass_local, &mut centre);
            state.read::<D::Vector>(methods.get_linear_velocity, &mut velocity);
            state.read::<D::Spin>(methods.get_angular_velocity, &mut spin);
        }
        let (mass_centre, velocity, spin) =
            (D::widen(centre), D::widen(velocity), D::widen_spin(spin));
        Some(RigidState { pose: self.pose(node), mass_centre, velocity, spin })
    }

    /// Fills `reading`, and says whether it could.
    #[inline]
    pub fn read_body(
        &self,
        node: &Watched<D::Spatial>,
        body: Rid,
        reading: &mut BodyReading<D>,
    ) -> bool {
        let (Some(state), methods) = (self.direct_state(node, body), &self.methods.state) else {
            return false;
        };
        // SAFETY: see the parent module's documentation.
        unsafe {
            let address = node.find(self.methods);
            if !address.is_null() {
                self.methods.get(
                    self.methods.get_global_transform,
                    address,
                    &mut reading.transform,
                );
            }
            state.read(methods.get_linear_velocity, &mut reading.linear_velocity);
            state.read(methods.get_angular_velocity, &mut reading.angular_velocity);
            state.read(methods.get_center_of_mass_local, &mut reading.centre);
            state.read(methods.get_total_gravity, &mut reading.gravity);
            state.read(methods.get_inverse_inertia, &mut reading.inverse_inertia);
            state.read(methods.get_inverse_mass, &mut reading.inverse_mass);
            state.read(methods.is_sleeping, &mut reading.is_asleep);
        }
        true
    }
}
