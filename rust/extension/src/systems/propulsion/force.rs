//! The engines as a [`Force`], for launches, predictions and rails.

use std::sync::Arc;

use cozy_physics_core::aero::FluidEnvironment;
use cozy_physics_core::frame::Frame;
use cozy_physics_core::prediction::Forces;
use cozy_physics_sim::Ephemeris;
use cozy_physics_sim::forces::Force;
use cozy_physics_sim::propulsion::Conditions;
use glam::DVec3;
use godot::prelude::*;

use super::Propulsion;
use crate::engine::{Dimension, scene, threads};

pub struct PropulsionForce<'a, D: Dimension> {
    pub propulsion: &'a mut Propulsion<D>,
    /// None in a world with no engines.
    pub fluids: Option<Arc<FluidEnvironment>>,
    pub time: f64,
}

impl<D: Dimension> Force<InstanceId> for PropulsionForce<'_, D> {
    /// A path has the thrust of the whole assembly.
    fn add_to_path(
        &mut self,
        body: Option<InstanceId>,
        _: &Ephemeris<InstanceId>,
        frame: &Frame,
        path: &mut Forces,
    ) {
        let (Some(fluids), Some(index)) =
            (&self.fluids, body.and_then(|it| self.propulsion.index_of(it)))
        else {
            return;
        };
        let craft = &mut self.propulsion.crafts[index];
        if craft.assembly.is_idle() {
            return;
        }
        let cx = Conditions {
            fluids,
            frame: *frame,
            time: self.time,
            step: scene::expected_step(),
            lag: 0.0,
            is_flat: D::AXES == 2,
        };
        if threads::is_main() {
            craft.read_poses();
            craft.assembly.measure(&cx);
        }
        path.thrust = craft.assembly.path_thrust(&cx);
    }

    fn acceleration(&self, body: InstanceId) -> DVec3 {
        self.fluids.as_ref().map_or(DVec3::ZERO, |_| self.propulsion.acceleration_of(body))
    }

    fn warp_horizon(&self) -> f64 {
        let autopilots = self.propulsion.crafts.values().flat_map(|it| &it.assembly.autopilots);
        autopilots.map(|it| it.warp_horizon()).fold(f64::INFINITY, f64::min)
    }
}
