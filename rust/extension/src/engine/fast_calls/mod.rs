//! The engine calls that are made for every body on every tick. The library's only unsafe code.
//!
//! gdext proves an object alive again on each call, which costs several times the call itself
//! (`docs/benchmarks.md`). Here an object's address is kept, and it is called through Godot's
//! pointer-call interface.
//!
//! # Why this is sound
//!
//! - **The object is alive.** Godot tells us, from the destructor, whenever a [`Watched`] object is
//!   freed, and no script can stop it from doing so. An address is used only if it was looked up by
//!   instance id since the last such news. From that check to the last call, only engine methods
//!   that run no script are called, so nothing can free it. Godot forbids freeing a node that is in
//!   the tree from another thread. A physics server checks each `Rid` itself. A body's direct
//!   state lives as long as the body, and is asked for anew before each use.
//! - **It has the right class.** A [`Handle`] is only made from a `Gd` of its class, and Godot
//!   does not reuse instance ids.
//! - **The signatures match.** A method is found by the hash of its signature, and a miss panics.
//!   Pointer calls pass every float as `f64` and every integer as `i64`; vectors, transforms and
//!   `Rid`s have the layout that gdext gives them. Both [`Dimension`]s name their own types.
#![allow(unsafe_code)]

mod methods;
mod rigid_state;
mod watched;
mod whole_body;

use std::marker::PhantomData;

use glam::DAffine3;
use godot::prelude::*;
use godot::sys;
use methods::{Method, Methods, argument};
use once_cell::sync::OnceCell;
pub use watched::{Watched, prefetch};
pub use whole_body::BodyReading;

use super::{Dimension, Handle, NodeClass};

/// What gravity needs to know of a ship on every tick.
#[derive(Clone, Copy)]
pub struct ShipReading<D: Dimension> {
    pub origin: D::Vector,
    pub linear_velocity: D::Vector,
    pub mass: f64,
    pub gravity_scale: f64,
    /// A ship that has been freed reads as frozen.
    pub frozen: bool,
}

impl<D: Dimension> Default for ShipReading<D> {
    fn default() -> Self {
        let (origin, linear_velocity) = Default::default();
        Self { origin, linear_velocity, mass: 0.0, gravity_scale: 0.0, frozen: true }
    }
}

/// A pose to give a node. A local one spares the engine an inversion.
pub enum Placement {
    Global(DAffine3),
    Local(DAffine3),
}

/// The fast calls of one dimension.
pub struct FastCalls<D> {
    methods: &'static Methods,
    /// Looked up on first use. It outlives every scene, and so this value.
    server: std::cell::OnceCell<sys::GDExtensionObjectPtr>,
    dimension: PhantomData<D>,
}

impl<D: Dimension> FastCalls<D> {
    pub fn get() -> Self {
        static METHODS: [OnceCell<Methods>; 2] = [OnceCell::new(), OnceCell::new()];
        Self {
            methods: METHODS[D::AXES - 2].get_or_init(Methods::find::<D>),
            server: std::cell::OnceCell::new(),
            dimension: PhantomData,
        }
    }

    #[inline]
    fn server(&self) -> sys::GDExtensionObjectPtr {
        *self.server.get_or_init(|| self.methods.look_up(self.methods.server))
    }

    /// The addresses of a node and of its `body`'s direct state, unless it is freed or in no space.
    #[inline]
    fn node_and_state<T: NodeClass>(
        &self,
        node: &mut Watched<T>,
        body: Rid,
    ) -> Option<[sys::GDExtensionObjectPtr; 2]> {
        let (methods, server) = (self.methods, self.server());
        let mut state: sys::GDExtensionObjectPtr = std::ptr::null_mut();
        let node = Some(node.find(methods)).filter(|it| !it.is_null() && !server.is_null())?;
        // SAFETY: see the module's documentation. An object is returned as its address.
        unsafe { methods.ask_server(methods.body_get_direct_state, server, &body, &mut state) };
        (!state.is_null()).then_some([node, state])
    }

    /// Reads a ship that is in the tree. Its local position is half the cost of its global one.
    #[inline]
    pub fn read_ship(
        &self,
        ship: &mut Watched<D::RigidBody>,
        local_is_global: bool,
        reading: &mut ShipReading<D>,
    ) {
        let (methods, ship) = (self.methods, ship.find(self.methods));
        reading.frozen = true;
        if ship.is_null() {
            return;
        }
        // SAFETY: see the module's documentation.
        unsafe {
            if local_is_global {
                methods.get(methods.get_position, ship, &mut reading.origin);
            } else {
                let mut transform = D::Transform::default();
                methods.get(methods.get_global_transform, ship, &mut transform);
                reading.origin = D::origin(&transform);
            }
            methods.get(methods.get_linear_velocity, ship, &mut reading.linear_velocity);
            methods.get(methods.get_mass, ship, &mut reading.mass);
            methods.get(methods.get_gravity_scale, ship, &mut reading.gravity_scale);
            methods.get(methods.is_freeze_enabled, ship, &mut reading.frozen);
        }
    }

    /// Reads a ship that is in the tree, just once.
    pub fn read_ship_once(&self, ship: &Gd<D::RigidBody>) -> ShipReading<D> {
        let mut reading = ShipReading::default();
        self.read_ship(&mut Watched::of(ship), false, &mut reading);
        reading
    }

    #[inline]
    pub fn can_process(&self, ship: &mut Watched<D::RigidBody>) -> bool {
        // SAFETY: see the module's documentation.
        unsafe { self.get_or_default(self.methods.can_process, ship) }
    }

    #[inline]
    pub fn has_custom_integrator(&self, ship: &mut Watched<D::RigidBody>) -> bool {
        // SAFETY: see the module's documentation.
        unsafe { self.get_or_default(self.methods.is_using_custom_integrator, ship) }
    }

    #[inline]
    pub fn collision_layer(&self, ship: &mut Watched<D::RigidBody>) -> u32 {
        // SAFETY: see the module's documentation.
        unsafe { self.get_or_default::<_, i64>(self.methods.get_collision_layer, ship) as u32 }
    }

    /// # Safety
    ///
    /// `C` has `method`, which takes nothing, returns a `T` and runs no script.
    #[inline]
    unsafe fn get_or_default<C: NodeClass, T: Default>(
        &self,
        method: Method,
        object: &mut Watched<C>,
    ) -> T {
        let (object, mut value) = (object.find(self.methods), T::default());
        if !object.is_null() {
            // SAFETY: the caller's promise.
            unsafe { self.methods.get(method, object, &mut value) }
        }
        value
    }

    /// Adds each force to its body for the coming step, and wakes the body.
    pub fn apply_central_forces(&self, forces: &[(Rid, D::Vector)]) {
        let methods = self.methods;
        let server = self.server();
        // Jolt logs an error for a body that a script has just taken out of its space.
        let is_fussy = D::is_jolt();
        for (body, force) in forces.iter().filter(|_| !server.is_null()) {
            // SAFETY: see the module's documentation.
            unsafe {
                if !is_fussy || methods.is_in_a_space(server, body) {
                    methods.set(
                        methods.body_apply_central_force,
                        server,
                        &[argument(body), argument(force)],
                    );
                }
            }
        }
    }

    /// The global pose of a node that is in the tree, unless it has been freed.
    pub fn global_pose<T: Inherits<D::Spatial>>(&self, node: Handle<T>) -> Option<DAffine3> {
        let (node, mut transform) = (self.methods.look_up(node.id()), D::Transform::default());
        (!node.is_null()).then(|| {
            // SAFETY: see the module's documentation.
            unsafe { self.methods.get(self.methods.get_global_transform, node, &mut transform) };
            D::widen_pose(transform)
        })
    }

    /// Moves a node without telling it, and leaves it listening for moves by anyone else.
    #[inline]
    pub fn place_quietly(&self, node: &mut Watched<D::Spatial>, placement: Placement) {
        let (methods, node) = (self.methods, node.find(self.methods));
        let (setter, transform) = match placement {
            Placement::Global(pose) => (methods.set_global_transform, D::narrow_pose(pose)),
            Placement::Local(pose) => (methods.set_transform, D::narrow_pose(pose)),
        };
        if node.is_null() {
            return;
        }
        // SAFETY: see the module's documentation. With the notification off, no script runs.
        unsafe {
            methods.set(methods.set_notify_local_transform, node, &[argument(&false)]);
            methods.set(setter, node, &[argument(&transform)]);
            methods.set(methods.set_notify_local_transform, node, &[argument(&true)]);
        }
    }
}
