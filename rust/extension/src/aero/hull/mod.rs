//! `FluidHull2D` and `FluidHull3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{HullSettings, SIZE};
use glam::DVec3;

use super::wing::CHARACTER_MASS;
use crate::engine::{Dimension, Handle};
use crate::member::{Role, shown_as_constants};
use crate::systems::aero::{HullForm, HullNodeSettings, PartSettings};
use crate::world::World;

shown_as_constants!(HullForm: Shapes = "FORM_SHAPES", Ellipsoid = "FORM_ELLIPSOID", Custom = "FORM_CUSTOM");

impl Role for HullNodeSettings {
    fn initial(units_per_meter: f64) -> Self {
        Self {
            settings: HullSettings::default(),
            form: HullForm::Shapes,
            size: DVec3::splat(units_per_meter),
            mesh: None,
            polygon: None,
            depth: units_per_meter,
            character_mass: 80.0,
        }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        self.settings.validate()?;
        SIZE.check_each("size", self.size)?;
        SIZE.check("depth", self.depth)?;
        CHARACTER_MASS.check("character_mass", self.character_mass).map(drop)
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.aero_bodies.put(node, PartSettings::Hull(self));
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        match self.form {
            HullForm::Shapes => &["size", "mesh", "polygon"],
            HullForm::Ellipsoid => &["mesh", "polygon"],
            HullForm::Custom => &["size"],
        }
    }
}
