//! `FluidAtmosphere2D` and `FluidAtmosphere3D`: their settings, their methods, and the two
//! declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{Atmosphere, AtmosphereModel};

use crate::engine::{Dimension, Handle};
use crate::member::{Role, shown_as_constants};
use crate::world::World;

shown_as_constants!(AtmosphereModel: Standard = "MODEL_STANDARD", Exponential = "MODEL_EXPONENTIAL", Uniform = "MODEL_UNIFORM");

impl Role for Atmosphere {
    fn initial(units_per_meter: f64) -> Self {
        Self::earth(units_per_meter)
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Self::validate(self)
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.fluids.put_atmosphere(node, self, &world.celestials);
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        if self.model == AtmosphereModel::Exponential { &[] } else { &["scale_height"] }
    }
}
