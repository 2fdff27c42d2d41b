//! The air and the water as a [`Force`], for launches, predictions and rails.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::prediction::Forces;
use cozy_physics_sim::Ephemeris;
use cozy_physics_sim::forces::{Force, raise_floors};
use glam::DVec3;
use godot::prelude::*;

use super::{AeroBodies, Fluids};
use crate::engine::Dimension;

pub struct AeroForce<'a, D: Dimension> {
    pub fluids: &'a mut Fluids<D>,
    pub bodies: &'a mut AeroBodies<D>,
    /// The moment that gusts and waves show.
    pub time: f64,
    pub has_field: bool,
}

impl<D: Dimension> Force<InstanceId> for AeroForce<'_, D> {
    /// A path has its hull's drag, and ends on the sea.
    fn add_to_path(
        &mut self,
        body: Option<InstanceId>,
        ephemeris: &Ephemeris<InstanceId>,
        frame: &Frame,
        path: &mut Forces,
    ) {
        if self.fluids.read_units() {
            self.bodies.rebuild_all();
        }
        let environment = self.fluids.refresh(ephemeris, self.time, self.has_field);
        raise_floors(path, environment.sea_levels());
        path.drag =
            body.and_then(|body| self.bodies.drag_on(body, environment)).map(|it| it.out_of(frame));
    }

    fn acceleration(&self, body: InstanceId) -> DVec3 {
        self.bodies.lasting_acceleration(body)
    }

    fn limit_warp(&self, _: &Ephemeris<InstanceId>, path: &mut Forces) {
        raise_floors(path, self.fluids.environment().air_levels());
    }
}
