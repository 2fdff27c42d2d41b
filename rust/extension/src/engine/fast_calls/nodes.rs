//! The fast calls on nodes. Those that read a global pose are for a node that is in the tree.

use cozy_physics_sim::Reading;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::methods::argument;
use super::{FastCalls, Watched, load_singly};
use crate::engine::{Dimension, Handle, NodeClass, quiet};

/// A pose to give a node. A local one spares the engine an inversion.
pub enum Placement {
    Global(DAffine3),
    Local(DAffine3),
}

impl<D: Dimension> FastCalls<D> {
    /// A ship's local position is half the cost of its global one.
    #[inline(always)]
    pub fn position(&self, ship: &Watched<D::RigidBody>, is_local: bool) -> DVec3 {
        // SAFETY: see the parent module's documentation.
        D::widen(unsafe {
            match is_local {
                true => self.read(self.methods.get_position, ship),
                false => D::origin(&self.read(self.methods.get_global_transform, ship)),
            }
        })
    }

    #[inline(always)]
    pub fn read_ship(&self, ship: &Watched<D::RigidBody>, is_local: bool) -> Reading {
        let methods = self.methods;
        // SAFETY: see the parent module's documentation.
        unsafe {
            Reading {
                origin: self.position(ship, is_local),
                velocity: self.linear_velocity(ship),
                mass: self.mass(ship),
                gravity_scale: self.read(methods.get_gravity_scale, ship),
                is_frozen: self.is_frozen(ship),
            }
        }
    }

    /// As [`Self::read_ship`], without its motion. These getters only copy a number, so any thread
    /// may call them.
    pub fn read_settings(&self, ship: &Watched<D::RigidBody>) -> Reading {
        Reading {
            mass: self.mass(ship),
            // SAFETY: see the parent module's documentation.
            gravity_scale: unsafe { self.read(self.methods.get_gravity_scale, ship) },
            is_frozen: self.is_frozen(ship),
            ..Reading::default()
        }
    }

    #[inline]
    pub fn can_process(&self, ship: &Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read(self.methods.can_process, ship) }
    }

    #[inline]
    pub fn has_custom_integrator(&self, ship: &Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read(self.methods.is_using_custom_integrator, ship) }
    }

    #[inline]
    pub fn collision_layer(&self, ship: &Watched<D::RigidBody>) -> u32 {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read::<_, i64>(self.methods.get_collision_layer, ship) as u32 }
    }

    /// A ship that has been freed reads as frozen.
    #[inline]
    pub fn is_frozen(&self, ship: &Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read_or(self.methods.is_freeze_enabled, ship, true) }
    }

    #[inline]
    pub fn is_sleeping(&self, ship: &Watched<D::RigidBody>) -> bool {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read(self.methods.is_sleeping, ship) }
    }

    #[inline]
    pub fn mass(&self, ship: &Watched<D::RigidBody>) -> f64 {
        // SAFETY: see the parent module's documentation.
        unsafe { self.read(self.methods.get_mass, ship) }
    }

    #[inline]
    pub fn linear_velocity(&self, ship: &Watched<D::RigidBody>) -> DVec3 {
        // SAFETY: see the parent module's documentation.
        D::widen(unsafe { self.read(self.methods.get_linear_velocity, ship) })
    }

    #[inline]
    pub fn spin(&self, ship: &Watched<D::RigidBody>) -> DVec3 {
        // SAFETY: see the parent module's documentation.
        D::widen_spin(unsafe { self.read(self.methods.get_angular_velocity, ship) })
    }

    #[inline]
    pub fn set_linear_velocity(&self, ship: &Watched<D::RigidBody>, velocity: DVec3) {
        // SAFETY: see the parent module's documentation.
        unsafe {
            self.write(self.methods.set_linear_velocity, ship, argument(&D::narrow(velocity)))
        }
    }

    #[inline]
    pub fn set_spin(&self, ship: &Watched<D::RigidBody>, spin: DVec3) {
        // SAFETY: see the parent module's documentation.
        unsafe {
            self.write(self.methods.set_angular_velocity, ship, argument(&D::narrow_spin(spin)))
        }
    }

    /// As [`quiet::set_global_pose`].
    #[inline]
    pub fn set_pose(&self, ship: &Watched<D::RigidBody>, pose: DAffine3) {
        // SAFETY: see the parent module's documentation.
        if unsafe { self.read(self.methods.notifies_local_transform, ship) } {
            let ship = ship.handle().get();
            return ship
                .into_iter()
                .for_each(|it| quiet::set_global_pose::<D>(&mut it.upcast(), pose));
        }
        // SAFETY: as above.
        unsafe {
            self.write(self.methods.set_global_transform, ship, argument(&D::narrow_pose(pose)))
        }
    }

    #[inline]
    pub fn pose<T: NodeClass + Inherits<D::Spatial>>(&self, node: &Watched<T>) -> DAffine3 {
        // SAFETY: see the parent module's documentation.
        D::widen_pose(unsafe { self.read(self.methods.get_global_transform, node) })
    }

    /// As [`Self::pose`], for a node that is not watched. None if it has been freed.
    pub fn global_pose<T: Inherits<D::Spatial>>(&self, node: Handle<T>) -> Option<DAffine3> {
        let (node, mut transform) = (self.methods.look_up(node.id()), D::Transform::default());
        (!node.is_null()).then(|| {
            // SAFETY: the node has just been looked up. For the rest, see the parent module.
            unsafe {
                self.methods.get(self.methods.get_global_transform, node, &mut transform);
                D::widen_pose(load_singly(&transform))
            }
        })
    }

    #[inline]
    pub fn local_pose(&self, node: &Watched<D::Spatial>) -> DAffine3 {
        // SAFETY: see the parent module's documentation.
        D::widen_pose(unsafe { self.read(self.methods.get_transform, node) })
    }

    /// Moves one of our nodes without notifying it, and leaves it listening for moves by anyone else.
    #[inline]
    pub fn place_quietly(&self, node: &Watched<D::Spatial>, placement: Placement) {
        let methods = self.methods;
        let (setter, transform) = match placement {
            Placement::Global(pose) => (methods.set_global_transform, D::narrow_pose(pose)),
            Placement::Local(pose) => (methods.set_transform, D::narrow_pose(pose)),
        };
        // SAFETY: see the parent module's documentation.
        unsafe {
            self.write(methods.set_notify_local_transform, node, argument(&false));
            self.write(setter, node, argument(&transform));
            self.write(methods.set_notify_local_transform, node, argument(&true));
        }
    }
}
