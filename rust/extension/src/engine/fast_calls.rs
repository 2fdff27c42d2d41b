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
//!   the tree from another thread. A physics server checks each `Rid` itself.
//! - **It has the right class.** A [`Handle`] is only made from a `Gd` of its class, and Godot
//!   does not reuse instance ids.
//! - **The signatures match.** A method is found by the hash of its signature, and a miss panics.
//!   Pointer calls pass every float as `f64` and every integer as `i64`; vectors, transforms and
//!   `Rid`s have the layout that gdext gives them. Both [`Dimension`]s name their own types.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DAffine3;
use godot::prelude::*;
use godot::sys::{self, GodotFfi};
use once_cell::sync::OnceCell;

use super::{Dimension, Handle, NodeClass, scene};

/// How many ships are worked on at once: few enough to stay in the processor's first cache.
pub const BLOCK: usize = 64;

/// How many watched objects have been freed.
static DEATHS: AtomicU64 = AtomicU64::new(0);

/// A [`Handle`] that also knows where its object was last found.
pub struct Watched<T> {
    handle: Handle<T>,
    address: *mut c_void,
    /// The count of deaths when it was found there.
    deaths: u64,
}

// SAFETY: the address is only handed to Godot, as an instance id would be.
unsafe impl<T> Send for Watched<T> {}

impl<T: NodeClass> Watched<T> {
    pub fn of(object: &Gd<T>) -> Self {
        unsafe extern "C" fn bind(token: *mut c_void, _object: *mut c_void) -> *mut c_void {
            token
        }
        unsafe extern "C" fn mourn(
            _token: *mut c_void,
            _object: *mut c_void,
            _binding: *mut c_void,
        ) {
            DEATHS.fetch_add(1, Ordering::Release);
        }
        let callbacks = sys::GDExtensionInstanceBindingCallbacks {
            create_callback: Some(bind),
            free_callback: Some(mourn),
            reference_callback: None,
        };
        let (handle, deaths) = (Handle::of(object), DEATHS.load(Ordering::Acquire));
        // SAFETY: any id may be looked up, and only a live object gets a binding. Godot copies the
        // callbacks, and compares the token without reading it.
        let address = unsafe {
            let address =
                sys::interface_fn!(object_get_instance_from_id)(handle.id().to_i64() as u64);
            // The editor may unload the library, and with it `mourn`, before the object is freed.
            if !address.is_null() && !scene::in_editor() {
                let token = ptr::from_ref(&DEATHS).cast_mut().cast();
                sys::interface_fn!(object_get_instance_binding)(
                    address,
                    token,
                    &raw const callbacks,
                );
                address.cast()
            } else {
                ptr::null_mut()
            }
        };
        Self { handle, address, deaths }
    }

    pub fn handle(&self) -> Handle<T> {
        self.handle
    }

    /// The object, or null if it has been freed.
    #[inline]
    fn find(&mut self, methods: &Methods) -> sys::GDExtensionObjectPtr {
        let deaths = DEATHS.load(Ordering::Acquire);
        if deaths == self.deaths && !self.address.is_null() {
            return self.address.cast();
        }
        let found = methods.look_up(self.handle.id());
        // One that has no binding must be looked up every time.
        if !self.address.is_null() {
            (self.address, self.deaths) = (found.cast(), deaths);
        }
        found
    }

    /// Starts loading the object into the cache. Waiting for memory is most of what a call costs.
    #[inline]
    pub fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch is a hint, and is harmless at any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                self.address.cast(),
            );
        }
    }
}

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

#[derive(Clone, Copy)]
struct Method(sys::GDExtensionMethodBindPtr);

// SAFETY: a method bind never changes, and lives as long as the engine.
unsafe impl Send for Method {}
// SAFETY: as for `Send`.
unsafe impl Sync for Method {}

impl Method {
    fn find(class: &str, name: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.sys().cast(), name.sys().cast(), hash)
        };
        assert!(!bind.is_null(), "this version of Godot has no {class}.{name}");
        Self(bind)
    }
}

/// The fast calls of one dimension.
pub struct FastCalls<D> {
    methods: &'static Methods,
    dimension: PhantomData<D>,
}

struct Methods {
    look_up: unsafe extern "C" fn(sys::GDObjectInstanceID) -> sys::GDExtensionObjectPtr,
    call: unsafe extern "C" fn(
        sys::GDExtensionMethodBindPtr,
        sys::GDExtensionObjectPtr,
        *const sys::GDExtensionConstTypePtr,
        sys::GDExtensionTypePtr,
    ),
    server: InstanceId,
    get_position: Method,
    get_global_transform: Method,
    set_global_transform: Method,
    set_transform: Method,
    set_notify_local_transform: Method,
    can_process: Method,
    get_collision_layer: Method,
    get_linear_velocity: Method,
    get_mass: Method,
    get_gravity_scale: Method,
    is_freeze_enabled: Method,
    is_using_custom_integrator: Method,
    body_apply_central_force: Method,
}

impl Methods {
    fn find<D: Dimension>() -> Self {
        // Signature hashes, from Godot's `extension_api.json`.
        const GETS_BOOL: i64 = 36873697;
        const GETS_BOOL_MUTABLY: i64 = 2240911060;
        const GETS_FLOAT: i64 = 1740695150;
        const GETS_INT: i64 = 3905245786;
        const SETS_BOOL: i64 = 2586408642;
        let (item, gets_vector, gets_transform, sets_transform, takes_rid_and_vector) =
            match D::AXES {
                2 => ("CanvasItem", 3341600327, 3814499831, 2761652528, 3201125042),
                _ => ("Node3D", 3360562783, 3229777777, 2952846383, 3227306858),
            };
        let of =
            |class: &str, name, hash| Method::find(&format!("{class}{}D", D::AXES), name, hash);
        Self {
            look_up: sys::interface_fn!(object_get_instance_from_id),
            call: sys::interface_fn!(object_method_bind_ptrcall),
            server: D::server().instance_id(),
            get_position: of("Node", "get_position", gets_vector),
            get_global_transform: Method::find(item, "get_global_transform", gets_transform),
            set_transform: of("Node", "set_transform", sets_transform),
            set_global_transform: of("Node", "set_global_transform", sets_transform),
            set_notify_local_transform: Method::find(item, "set_notify_local_transform", SETS_BOOL),
            can_process: Method::find("Node", "can_process", GETS_BOOL),
            get_collision_layer: of("CollisionObject", "get_collision_layer", GETS_INT),
            get_linear_velocity: of("RigidBody", "get_linear_velocity", gets_vector),
            get_mass: of("RigidBody", "get_mass", GETS_FLOAT),
            get_gravity_scale: of("RigidBody", "get_gravity_scale", GETS_FLOAT),
            is_freeze_enabled: of("RigidBody", "is_freeze_enabled", GETS_BOOL),
            is_using_custom_integrator: of(
                "RigidBody",
                "is_using_custom_integrator",
                GETS_BOOL_MUTABLY,
            ),
            body_apply_central_force: of(
                "PhysicsServer",
                "body_apply_central_force",
                takes_rid_and_vector,
            ),
        }
    }

    /// The object, or null if it has been freed.
    #[inline]
    fn look_up(&self, id: InstanceId) -> sys::GDExtensionObjectPtr {
        // SAFETY: any id may be asked for.
        unsafe { (self.look_up)(id.to_i64() as u64) }
    }

    /// # Safety
    ///
    /// `object` is alive and has `method`, which takes nothing and returns a `T`.
    #[inline]
    unsafe fn get<T>(&self, method: Method, object: sys::GDExtensionObjectPtr, into: &mut T) {
        // SAFETY: the caller's promise.
        unsafe { (self.call)(method.0, object, ptr::null(), ptr::from_mut(into).cast()) }
    }

    /// # Safety
    ///
    /// `object` is alive and has `method`, which takes `arguments` and returns nothing.
    #[inline]
    unsafe fn set(
        &self,
        method: Method,
        object: sys::GDExtensionObjectPtr,
        arguments: &[Argument],
    ) {
        // SAFETY: the caller's promise.
        unsafe { (self.call)(method.0, object, arguments.as_ptr(), ptr::null_mut()) }
    }
}

type Argument = sys::GDExtensionConstTypePtr;

fn argument<T>(value: &T) -> Argument {
    ptr::from_ref(value).cast()
}

impl<D: Dimension> FastCalls<D> {
    pub fn get() -> Self {
        static METHODS: [OnceCell<Methods>; 2] = [OnceCell::new(), OnceCell::new()];
        Self {
            methods: METHODS[D::AXES - 2].get_or_init(Methods::find::<D>),
            dimension: PhantomData,
        }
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
        let server = methods.look_up(methods.server);
        for (body, force) in forces.iter().filter(|_| !server.is_null()) {
            // SAFETY: see the module's documentation.
            unsafe {
                methods.set(
                    methods.body_apply_central_force,
                    server,
                    &[argument(body), argument(force)],
                )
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
