//! The flat surfaces as a [`Force`], for predictions and time warp.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::prediction::Forces;
use cozy_physics_sim::Ephemeris;
use cozy_physics_sim::forces::{Force, raise_floors};
use glam::DVec3;
use godot::prelude::*;

use super::Surfaces;

impl Force<InstanceId> for Surfaces {
    /// On a surface that has no planet, the surface's own gravity is all that there is.
    fn add_to_path(
        &mut self,
        body: Option<InstanceId>,
        _: &Ephemeris<InstanceId>,
        _: &Frame,
        path: &mut Forces,
    ) {
        let Some((body, gravity)) = body.zip(body.and_then(|body| self.gravity_on(body))) else {
            return;
        };
        match self.planet_of(body) {
            Some(_) => path.uniform = DVec3::ZERO,
            None => (path.uniform, path.gravity_scale) = (gravity, 0.0),
        }
        self.lower_floor_under(body, path);
    }

    fn limit_warp(&self, ephemeris: &Ephemeris<InstanceId>, path: &mut Forces) {
        let level = |(planet, distance)| Some((ephemeris.index_of(planet)?, distance));
        raise_floors(path, self.entry_distances().filter_map(level));
    }

    fn warp_blocker(&self) -> Option<(InstanceId, InstanceId)> {
        self.fast_body()
    }
}
