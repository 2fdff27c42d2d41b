//! The surface's defaults and limits.

use cozy_physics_core::surface::{Relief, Strip};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec2;
use godot::prelude::*;

use crate::engine::{Dimension, Handle};
use crate::member::{Role, check_color};
use crate::systems::surfaces::{GroundMaterial, GroundStyle, SurfaceSettings};
use crate::world::World;

impl Role for SurfaceSettings {
    fn initial(units_per_meter: f64) -> Self {
        Self {
            circumference: 20_000.0,
            gravity: 9.8 * units_per_meter,
            exit_height: 0.0,
            focus: None,
            turns_camera: true,
            relief: Relief::default(),
            material: GroundMaterial { collision_layer: 1, friction: 1.0, bounce: 0.0 },
            style: GroundStyle {
                color: Color::from_rgb(0.47, 0.34, 0.24),
                crust_color: Color::from_rgb(0.4, 0.62, 0.3),
                crust_depth: 12.0,
                texture: Rid::Invalid,
                texture_size: DVec2::splat(Strip::CHUNK),
            },
            planet: None,
            memory: Default::default(),
        }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        check_color("color", self.style.color)?;
        check_color("crust_color", self.style.crust_color)?;
        Strip::new(self.circumference)?;
        Limits::between(-1e6, 1e6).check("gravity", self.gravity)?;
        Limits::between(16.0, 1e12)
            .or_zero()
            .or_infinity()
            .check("exit_height", self.exit_height)?;
        Limits::between(0.0, 1.0).check("friction", self.material.friction)?;
        Limits::between(0.0, 1.0).check("bounce", self.material.bounce)?;
        Limits::between(0.0, 1e6).check("crust_depth", self.style.crust_depth)?;
        self.relief.hills.validate()
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.put_surface(node.id(), self);
    }

    fn withdraw<D: Dimension>(world: &mut World<D>, node: InstanceId) {
        world.remove_surface(node);
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        if self.planet.is_some() {
            &["circumference", "gravity"]
        } else {
            &["exit_height", "turns_camera"]
        }
    }
}
