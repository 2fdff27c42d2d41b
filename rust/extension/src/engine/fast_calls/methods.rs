//! The engine's methods, found once by name and signature.

use std::ptr;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use crate::engine::Dimension;

#[derive(Clone, Copy)]
pub struct Method(sys::GDExtensionMethodBindPtr);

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

pub struct Methods {
    look_up: unsafe extern "C" fn(sys::GDObjectInstanceID) -> sys::GDExtensionObjectPtr,
    call: unsafe extern "C" fn(
        sys::GDExtensionMethodBindPtr,
        sys::GDExtensionObjectPtr,
        *const sys::GDExtensionConstTypePtr,
        sys::GDExtensionTypePtr,
    ),
    /// The physics server, which outlives every scene.
    pub server: sys::GDExtensionObjectPtr,
    pub get_position: Method,
    pub get_global_transform: Method,
    pub set_global_transform: Method,
    pub set_transform: Method,
    pub set_notify_local_transform: Method,
    pub notifies_local_transform: Method,
    pub can_process: Method,
    pub get_collision_layer: Method,
    pub get_linear_velocity: Method,
    pub get_angular_velocity: Method,
    pub set_linear_velocity: Method,
    pub set_angular_velocity: Method,
    pub is_sleeping: Method,
    pub get_mass: Method,
    pub get_gravity_scale: Method,
    pub is_freeze_enabled: Method,
    pub is_using_custom_integrator: Method,
    pub body_get_space: Method,
    pub body_apply_central_force: Method,
    pub body_apply_torque: Method,
    pub body_get_direct_state: Method,
    pub get_transform: Method,
    pub state: StateMethods,
}

// SAFETY: it holds only functions and the address of a singleton, none of which changes.
unsafe impl Send for Methods {}
// SAFETY: as for `Send`.
unsafe impl Sync for Methods {}

/// The methods of a body's direct state.
pub struct StateMethods {
    pub get_linear_velocity: Method,
    pub get_angular_velocity: Method,
    pub get_inverse_mass: Method,
    pub get_inverse_inertia: Method,
    pub get_center_of_mass_local: Method,
    pub get_total_gravity: Method,
    pub is_sleeping: Method,
}

impl Methods {
    pub fn find<D: Dimension>() -> Self {
        // Signature hashes, from Godot's `extension_api.json`.
        const GETS_BOOL: i64 = 36873697;
        const GETS_BOOL_MUTABLY: i64 = 2240911060;
        const GETS_FLOAT: i64 = 1740695150;
        const GETS_INT: i64 = 3905245786;
        const GETS_RID_OF_RID: i64 = 3814569979;
        const SETS_BOOL: i64 = 2586408642;
        const SETS_FLOAT: i64 = 373806689;
        let sets_vector = if D::AXES == 2 { 743155724 } else { 3460891852 };
        let sets_spin = if D::AXES == 2 { SETS_FLOAT } else { sets_vector };
        let (item, gets_vector, gets_transform, sets_transform, takes_rid_and_vector) =
            match D::AXES {
                2 => ("CanvasItem", 3341600327, 3814499831, 2761652528, 3201125042),
                _ => ("Node3D", 3360562783, 3229777777, 2952846383, 3227306858),
            };
        let (gets_spin, takes_rid_and_spin, gets_state) = match D::AXES {
            2 => (GETS_FLOAT, 1794382983, 1191931871),
            _ => (gets_vector, takes_rid_and_vector, 3029727957),
        };
        let of =
            |class: &str, name, hash| Method::find(&format!("{class}{}D", D::AXES), name, hash);
        let of_state = |name, hash| of("PhysicsDirectBodyState", name, hash);
        Self {
            look_up: sys::interface_fn!(object_get_instance_from_id),
            call: sys::interface_fn!(object_method_bind_ptrcall),
            server: D::server().obj_sys(),
            get_position: of("Node", "get_position", gets_vector),
            get_global_transform: Method::find(item, "get_global_transform", gets_transform),
            set_transform: of("Node", "set_transform", sets_transform),
            set_global_transform: of("Node", "set_global_transform", sets_transform),
            set_notify_local_transform: Method::find(item, "set_notify_local_transform", SETS_BOOL),
            notifies_local_transform: Method::find(
                item,
                "is_local_transform_notification_enabled",
                GETS_BOOL,
            ),
            can_process: Method::find("Node", "can_process", GETS_BOOL),
            get_collision_layer: of("CollisionObject", "get_collision_layer", GETS_INT),
            get_linear_velocity: of("RigidBody", "get_linear_velocity", gets_vector),
            get_angular_velocity: of("RigidBody", "get_angular_velocity", gets_spin),
            set_linear_velocity: of("RigidBody", "set_linear_velocity", sets_vector),
            set_angular_velocity: of("RigidBody", "set_angular_velocity", sets_spin),
            is_sleeping: of("RigidBody", "is_sleeping", GETS_BOOL),
            get_mass: of("RigidBody", "get_mass", GETS_FLOAT),
            get_gravity_scale: of("RigidBody", "get_gravity_scale", GETS_FLOAT),
            is_freeze_enabled: of("RigidBody", "is_freeze_enabled", GETS_BOOL),
            is_using_custom_integrator: of(
                "RigidBody",
                "is_using_custom_integrator",
                GETS_BOOL_MUTABLY,
            ),
            body_get_space: of("PhysicsServer", "body_get_space", GETS_RID_OF_RID),
            body_apply_central_force: of(
                "PhysicsServer",
                "body_apply_central_force",
                takes_rid_and_vector,
            ),
            body_apply_torque: of("PhysicsServer", "body_apply_torque", takes_rid_and_spin),
            body_get_direct_state: of("PhysicsServer", "body_get_direct_state", gets_state),
            get_transform: Method::find(item, "get_transform", gets_transform),
            state: StateMethods {
                get_linear_velocity: of_state("get_linear_velocity", gets_vector),
                get_angular_velocity: of_state("get_angular_velocity", gets_spin),
                get_inverse_mass: of_state("get_inverse_mass", GETS_FLOAT),
                get_inverse_inertia: of_state("get_inverse_inertia", gets_spin),
                get_center_of_mass_local: of_state("get_center_of_mass_local", gets_vector),
                get_total_gravity: of_state("get_total_gravity", gets_vector),
                is_sleeping: of_state("is_sleeping", GETS_BOOL),
            },
        }
    }

    /// The object, or null if it has been freed.
    #[inline]
    pub fn look_up(&self, id: InstanceId) -> sys::GDExtensionObjectPtr {
        // SAFETY: any id may be asked for.
        unsafe { (self.look_up)(id.to_i64() as u64) }
    }

    /// # Safety
    ///
    /// `object` is alive and has `method`, which takes nothing and returns a `T`.
    #[inline]
    pub unsafe fn get<T>(&self, method: Method, object: sys::GDExtensionObjectPtr, into: &mut T) {
        // SAFETY: the caller's promise.
        unsafe { (self.call)(method.0, object, ptr::null(), ptr::from_mut(into).cast()) }
    }

    /// # Safety
    ///
    /// `object` is alive and has `method`, which takes `arguments` and returns nothing.
    #[inline]
    pub unsafe fn set(
        &self,
        method: Method,
        object: sys::GDExtensionObjectPtr,
        arguments: &[Argument],
    ) {
        // SAFETY: the caller's promise.
        unsafe { (self.call)(method.0, object, arguments.as_ptr(), ptr::null_mut()) }
    }

    /// # Safety
    ///
    /// The server has `method`, which takes a `Rid` and returns a `T`.
    #[inline]
    pub unsafe fn ask_server<T>(&self, method: Method, body: &Rid, into: &mut T) {
        let arguments = [argument(body)];
        // SAFETY: the caller's promise.
        unsafe {
            (self.call)(method.0, self.server, arguments.as_ptr(), ptr::from_mut(into).cast())
        }
    }
}

pub type Argument = sys::GDExtensionConstTypePtr;

pub fn argument<T>(value: &T) -> Argument {
    ptr::from_ref(value).cast()
}
