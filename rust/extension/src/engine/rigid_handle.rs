//! A quick way to reach one rigid body, with what seldom changes about it.

use std::cell::Cell;

use glam::{DAffine3, DVec3, Vec3};
use godot::classes::{Engine, PhysicalBone2D};
use godot::prelude::*;

use super::fast_calls::{FastCalls, Watched};
use super::{Dimension, Handle, scene};

/// What a body's parent does to its transform.
#[derive(Clone, Copy)]
enum Parent<H> {
    /// It has no transform.
    NotSpatial,
    /// Its transform was the identity when last seen, which has to be checked on each tick.
    AtOrigin(H),
    /// The body's global transform has to be asked for.
    Other,
}

/// The parent that was last checked, and whether it is at the origin. Neighbours mostly share one.
pub type ParentCache<D> = Option<(Handle<<D as Dimension>::Spatial>, bool)>;

pub struct RigidHandle<D: Dimension> {
    pub(super) node: Watched<D::RigidBody>,
    pub(super) rid: Rid,
    parent: Parent<Handle<D::Spatial>>,
    /// Its centre of mass in its own axes, as of the last review.
    pub(super) mass_centre: Vec3,
    /// That in global axes, as it was last worked out.
    pub(super) last_centre_offset: Cell<Vec3>,
    /// As of the last review.
    pub(super) takes_default_damping: bool,
    /// The low bits of the physics frame in which it was made, until its body has had a step.
    made_in: Option<u8>,
    pub(super) depth: u8,
    pub(super) is_vehicle: bool,
    /// Whether it is a `PhysicalBone2D`.
    is_bone: bool,
}

// A derived version would ask the same of Godot's classes.
impl<D: Dimension> Clone for RigidHandle<D> {
    fn clone(&self) -> Self {
        Self {
            node: self.node.clone(),
            last_centre_offset: self.last_centre_offset.clone(),
            ..*self
        }
    }
}

impl<D: Dimension> RigidHandle<D> {
    /// For a `node` that is in the tree.
    pub(super) fn new(node: &Gd<D::RigidBody>, calls: &FastCalls<D>) -> Self {
        let above =
            scene::carriers::<D>(&node.clone().upcast()).filter(|(it, _)| D::is_free_body(it));
        let mut body = Self {
            node: Watched::of(node),
            rid: D::ship_rid(node),
            parent: Parent::Other,
            mass_centre: Vec3::ZERO,
            last_centre_offset: Cell::default(),
            takes_default_damping: true,
            made_in: Some(frame_bits()),
            depth: above.count().min(255) as u8,
            is_vehicle: D::is_vehicle(node),
            is_bone: D::AXES == 2
                && node.clone().upcast::<Node>().try_cast::<PhysicalBone2D>().is_ok(),
        };
        body.review(node, calls);
        body
    }

    pub(super) fn get(&self) -> Option<Gd<D::RigidBody>> {
        self.node.handle().get()
    }

    pub(super) fn in_tree(&self) -> Option<Gd<D::RigidBody>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }

    /// A disabled body is in no space, and so cannot be tested against one.
    pub(super) fn in_space(&self) -> Option<Gd<D::RigidBody>> {
        self.get().filter(|_| D::server_space(self.rid).is_valid())
    }

    pub(super) fn review(&mut self, node: &Gd<D::RigidBody>, calls: &FastCalls<D>) {
        self.parent = match node.upcast_ref::<Node>().get_parent().map(Gd::try_cast::<D::Spatial>) {
            // Godot drops a move of a 2D body unless its global transform was read since the step.
            _ if D::AXES == 2 => Parent::Other,
            Some(Ok(parent)) if D::global_pose(&parent) == DAffine3::IDENTITY => {
                Parent::AtOrigin(Handle::of(&parent))
            }
            Some(Err(_)) => Parent::NotSpatial,
            _ => Parent::Other,
        };
        self.mass_centre = self.find_mass_centre(node, calls).as_vec3();
        if scene::physics_frame().is_some() {
            self.takes_default_damping = D::takes_default_damping(self.rid);
            self.made_in = self.made_in.filter(|_| self.is_new());
        }
    }

    pub(super) fn recorded_centre_offset(&self) -> DVec3 {
        self.last_centre_offset.get().as_dvec3() * f64::from(self.mass_centre != Vec3::ZERO)
    }

    /// Whether its position relative to its parent is its global one.
    #[inline]
    pub(super) fn is_local_global(&self, cache: &mut ParentCache<D>, calls: &FastCalls<D>) -> bool {
        match (self.parent, *cache) {
            (Parent::NotSpatial, _) => true,
            (Parent::Other, _) => false,
            (Parent::AtOrigin(parent), Some((last, is_at_origin))) if parent == last => {
                is_at_origin
            }
            (Parent::AtOrigin(parent), _) => {
                cache.insert((parent, calls.global_pose(parent) == Some(DAffine3::IDENTITY))).1
            }
        }
    }

    /// Its centre of mass in its own axes, custom or automatic.
    pub(super) fn find_mass_centre(&self, node: &Gd<D::RigidBody>, calls: &FastCalls<D>) -> DVec3 {
        if let Some(custom) = D::custom_mass_centre(node) {
            return custom;
        }
        let can_ask = scene::physics_frame().is_some()
            && !(D::quirks().finds_mass_centre_late && self.is_new());
        match can_ask.then(|| calls.mass_centre(&self.node, self.rid)).flatten() {
            Some(DVec3::ZERO) if self.made_in.is_none() => DVec3::ZERO,
            Some(centre) if centre != DVec3::ZERO => {
                // Jolt finds it as a difference of global positions, with their rounding.
                let rounding = 1e-6 * (1.0 + calls.position(&self.node, false).length());
                let known = self.mass_centre.as_dvec3();
                if centre.distance(known) > rounding && centre.is_finite() { centre } else { known }
            }
            None if self.made_in.is_none() => self.mass_centre.as_dvec3(),
            _ => D::estimate_mass_centre(&node.clone().upcast()),
        }
    }

    /// Whether it is a bone that follows its skeleton. It is then static, without being frozen.
    #[inline]
    pub(super) fn is_idle_bone(&self) -> bool {
        let bone = || Gd::<PhysicalBone2D>::try_from_instance_id(self.node.handle().id()).ok();
        self.is_bone && bone().is_some_and(|it| !it.is_simulating_physics())
    }

    /// Whether the engine may have yet to step it.
    fn is_new(&self) -> bool {
        self.made_in.is_some_and(|frame| frame_bits().wrapping_sub(frame) < 2)
    }
}

fn frame_bits() -> u8 {
    Engine::singleton().get_physics_frames() as u8
}
