//! `FluidHull2D` and `FluidHull3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{HullSettings, SIZE, Solid, SolidError};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use once_cell::sync::Lazy;

use super::aero_bodies::Plan;
use super::wing::CHARACTER_MASS;
use crate::engine::{Dimension, Handle};
use crate::member::{Role, shown_as_constants};
use crate::world::World;

/// Where a hull's solids come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Shapes,
    Ellipsoid,
    Custom,
}

shown_as_constants!(Form: Shapes = "FORM_SHAPES", Ellipsoid = "FORM_ELLIPSOID", Custom = "FORM_CUSTOM");

#[derive(Clone)]
pub struct HullNodeSettings {
    pub settings: HullSettings,
    pub form: Form,
    pub size: DVec3,
    /// The custom form in 3D.
    pub mesh: Option<InstanceId>,
    /// The custom form in 2D, one unit deep.
    pub polygon: Option<Result<Solid, SolidError>>,
    pub depth: f64,
    pub character_mass: f64,
}

impl HullNodeSettings {
    pub fn has_the_form_of(&self, other: &Self) -> bool {
        let form = |it: &Self| (it.form, it.size, it.mesh, it.polygon.clone(), it.depth);
        form(self) == form(other)
    }

    /// In 2D it is an ellipse, one unit deep.
    pub fn ellipsoid<D: Dimension>(&self) -> Result<Solid, SolidError> {
        static DISC: Lazy<Result<Solid, SolidError>> = Lazy::new(|| Solid::stadium(0.5, 1.0, 1.0));
        match D::AXES {
            2 => DISC.clone()?.posed(DAffine3::from_scale(self.size.with_z(1.0))),
            _ => Solid::ellipsoid(self.size),
        }
    }
}

impl Role for HullNodeSettings {
    fn initial(units_per_meter: f64) -> Self {
        Self {
            settings: HullSettings::default(),
            form: Form::Shapes,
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
        world.aero_bodies.put(node, Plan::Hull(self));
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        match self.form {
            Form::Shapes => &["size", "mesh", "polygon"],
            Form::Ellipsoid => &["mesh", "polygon"],
            Form::Custom => &["size"],
        }
    }
}
