//! `FluidOcean2D` and `FluidOcean3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::Ocean;

use crate::engine::{Dimension, Handle};
use crate::member::Role;
use crate::world::World;

#[derive(Clone)]
struct OceanSettings {
    ocean: Ocean,
    has_waves: bool,
}

impl Role for OceanSettings {
    fn initial(units_per_meter: f64) -> Self {
        let mut ocean = Ocean::fresh();
        ocean.wave_reach = 20.0 * units_per_meter;
        Self { ocean, has_waves: false }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        self.ocean.validate()
    }

    fn publish<D: Dimension>(mut self, world: &mut World<D>, node: Handle<D::Spatial>) {
        self.ocean.wave_reach *= f64::from(self.has_waves);
        world.fluids.put_ocean(node, self.ocean, &world.celestials);
    }
}
