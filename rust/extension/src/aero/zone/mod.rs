//! `WindZone2D` and `WindZone3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{WindZone, WindZoneKind};

use crate::engine::{Dimension, Handle};
use crate::member::{Role, shown_as_constants};
use crate::world::World;

shown_as_constants!(WindZoneKind: Thermal = "KIND_THERMAL", Updraught = "KIND_UPDRAUGHT", Gust = "KIND_GUST");

impl Role for WindZone {
    fn initial(units_per_meter: f64) -> Self {
        Self::thermal(units_per_meter)
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Self::validate(self)
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.fluids.put_zone(node, self);
    }
}
