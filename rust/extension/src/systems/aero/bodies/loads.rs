//! The force on a body, part by part, for the overlay.

use cozy_physics_core::aero::{FluidEnvironment, WingReading};
use glam::DVec3;
use godot::prelude::*;

use super::{AeroBodies, AeroBodyKind};
use crate::engine::Dimension;

/// The forces on one body, in global coordinates.
pub struct FluidForces {
    /// Each wing's origin, and its forces.
    pub wings: Vec<(DVec3, WingReading)>,
    /// What the last step had besides the wings' forces, if there are hulls.
    pub hulls: Option<DVec3>,
}

impl<D: Dimension> AeroBodies<D> {
    /// The ship's velocity is `lag` seconds old.
    pub fn loads_on(
        &mut self,
        ship: InstanceId,
        environment: &FluidEnvironment,
        lag: f64,
    ) -> Option<FluidForces> {
        let part = self.by_kind[AeroBodyKind::Rigid as usize].get(&ship)?.parts.first()?.id();
        let aero_body = self.refresh_body_of(part, environment)?;
        let (craft, body) = (&aero_body.craft, &aero_body.body);
        let read = |index: usize| {
            let origin = body.to_global(craft.wings[index].extent().0);
            (origin, craft.read_wing(index, body, environment, lag))
        };
        let wings: Vec<_> = (0..craft.wings.len()).map(read).collect();
        let by_wings: DVec3 = wings.iter().map(|(_, wing)| wing.lift + wing.drag).sum();
        Some(FluidForces {
            wings,
            hulls: (!craft.hulls.is_empty()).then(|| aero_body.force - by_wings),
        })
    }

    /// In the ship's own axes, once the engine has stepped it.
    pub fn mass_centre_of(&self, ship: InstanceId) -> Option<DVec3> {
        Some(self.by_kind[AeroBodyKind::Rigid as usize].get(&ship)?.body.centre)
    }
}
