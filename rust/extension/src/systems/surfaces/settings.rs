//! What the user has set on a surface.

use std::sync::Arc;

use cozy_physics_core::surface::Relief;
use godot::prelude::*;

use super::physics::GroundMaterial;
use super::picture::GroundStyle;

#[derive(Clone)]
pub struct SurfaceSettings {
    pub circumference: f64,
    pub gravity: f64,
    pub exit_height: f64,
    pub focus: Option<InstanceId>,
    pub turns_camera: bool,
    pub relief: Relief,
    pub material: GroundMaterial,
    pub style: GroundStyle,
    /// The celestial body above it.
    pub planet: Option<InstanceId>,
    pub memory: super::SurfaceMemory,
}

impl SurfaceSettings {
    pub fn has_the_relief_of(&self, other: &Self) -> bool {
        let (a, b) = (&self.relief, &other.relief);
        let address = |it: &Relief| it.function.as_ref().map(|it| Arc::as_ptr(it).cast::<()>());
        a.hills == b.hills && Arc::ptr_eq(&a.profile, &b.profile) && address(a) == address(b)
    }
}
