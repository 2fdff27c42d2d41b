//! What the user has set on a wing or a hull.

use std::sync::Arc;

use cozy_physics_core::aero::{Airfoil, Controls, HullSettings, Solid, SolidError, WingShape};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use once_cell::sync::Lazy;

use crate::engine::Dimension;

#[derive(Clone)]
pub struct WingSettings {
    pub enabled: bool,
    pub shape: WingShape,
    pub airfoil: Option<Arc<Airfoil>>,
    pub controls: Controls,
    pub control_travel: f64,
    pub ground_effect: bool,
    pub downwash_from: Option<InstanceId>,
    pub character_mass: f64,
    pub draw_self: bool,
    pub color: Color,
    /// Whether it has been in the wind tunnel, and so needs no body.
    pub is_sampled: bool,
}

impl WingSettings {
    pub fn differs_only_in_controls(&self, other: &Self) -> bool {
        let rest = |it: &Self| {
            let airfoil = it.airfoil.as_ref().map(Arc::as_ptr);
            (
                it.enabled,
                it.shape,
                airfoil,
                it.control_travel,
                it.ground_effect,
                it.downwash_from,
                it.character_mass,
            )
        };
        rest(self) == rest(other)
    }

    /// Whether it feels the ground or another wing.
    pub fn has_wakes(&self) -> bool {
        self.ground_effect || self.downwash_from.is_some()
    }

    /// A side view has no roll, and so no use for what makes or resists one.
    pub fn seen_in<D: Dimension>(mut self) -> Self {
        if D::AXES == 2 {
            (self.shape.dihedral, self.controls.aileron) = (0.0, 0.0);
        }
        self
    }
}

/// Where a hull's solids come from.
#[derive(Clone, Copy, PartialEq)]
pub enum HullForm {
    Shapes,
    Ellipsoid,
    Custom,
}

#[derive(Clone)]
pub struct HullNodeSettings {
    pub settings: HullSettings,
    pub form: HullForm,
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
