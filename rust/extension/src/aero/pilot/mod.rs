//! `GliderPilot2D` and `GliderPilot3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{PilotSettings, Steering};
use glam::DVec3;

use crate::engine::{Dimension, Handle};
use crate::member::{Member, Role, shown_as_constants};
use crate::systems::aero::PartSettings;
use crate::world::World;

shown_as_constants!(Steering: Surfaces = "STEERING_SURFACES", Weight = "STEERING_WEIGHT");

impl Role for PilotSettings {
    fn initial(units_per_meter: f64) -> Self {
        Self::new(units_per_meter)
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Self::validate(self)
    }

    fn publish<D: Dimension>(mut self, world: &mut World<D>, node: Handle<D::Spatial>) {
        if D::AXES == 2 {
            (self.roll, self.yaw) = (0.0, 0.0);
        }
        world.aero_bodies.put(node, PartSettings::Pilot(self));
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        const ALL: &[&str] =
            &["weight_share", "weight_travel", "assist_direction", "assist_up", "assist_response"];
        let first = if self.steering == Steering::Weight { 2 } else { 0 };
        &ALL[first..if self.assist_enabled { 2 } else { ALL.len() }]
    }
}

impl<D: Dimension> Member<D, PilotSettings> {
    /// The stick that it flies, and the swing of its weight in the node's axes.
    fn reading(&self, method: &str) -> (DVec3, DVec3) {
        let reading = self.ask(method, |world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.read_pilot(self.id(), environment)
        });
        let (stick, swing) = reading.unwrap_or_default();
        (stick, D::FLIGHT_AXES * swing)
    }
}
