//! What predictions and pictures need to know of a world.

use std::sync::Arc;

use cozy_physics_core::aero::Drag;
use cozy_physics_core::gravity::System;
use cozy_physics_sim::forces::PathStart;
use glam::DVec3;
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, report, scene};

impl<D: Dimension> World<D> {
    pub fn system(&mut self) -> Arc<System> {
        Arc::clone(self.celestials.ephemeris().system())
    }

    /// For a point with a shown `position` and `velocity`. `area_per_mass` is its drag coefficient
    /// times its area, over its mass.
    pub fn path_start_from(
        &mut self,
        position: DVec3,
        velocity: DVec3,
        area_per_mass: f64,
    ) -> Result<PathStart, String> {
        self.place_zones();
        self.read_lands();
        let mut path = self.simulate(|_, cx| PathStart::of_point(position, velocity, cx))?;
        let drag =
            Drag::of_ball(area_per_mass, self.fluids.environment()).filter(|_| area_per_mass > 0.0);
        path.forces.drag = drag.map(|drag| drag.out_of(&self.celestials.frame()));
        path.start.time = self.fluid_time();
        Ok(path)
    }

    /// For the whole assembly of a ship, or for a character. One that is on a ship has that ship's path.
    pub fn path_start_of(&mut self, node: InstanceId) -> Result<PathStart, String> {
        self.check_is_known(node)?;
        self.refresh_propulsion();
        self.read_lands();
        let id = self.state_on_ship(node).map_or(node, |(ship, _)| ship);
        let sample = self.sample_whole(id).ok_or_else(|| not_in_world(id))?;
        let mut path = self.simulate(|sim, cx| PathStart::of_body(&sample, &sim.bodies, cx))?;
        path.start.time = self.fluid_time() + sample.lead;
        Ok(path)
    }

    /// The engine's own gravity, unless a field has replaced it.
    pub fn uniform_gravity(&mut self) -> DVec3 {
        self.simulate(|_, cx| cx.uniform_gravity())
    }

    /// The index of a celestial `body`, if one is given.
    pub fn index_of_body(&self, body: Option<InstanceId>) -> Result<Option<usize>, String> {
        body.map(|body| self.celestials.registry().index_of(body).ok_or_else(|| not_in_world(body)))
            .transpose()
    }

    /// Where a celestial body is drawn in this frame, which may be between two ticks.
    pub fn shown_position(&mut self, body: usize) -> DVec3 {
        let (before, share) = (self.clock.previous_time(), self.shown_share());
        let position =
            self.celestials.frame().point_in(self.celestials.present().motions()[body].position);
        if share >= 1.0 {
            return position;
        }
        let then = self.celestials.present().system().motion_at(body, before).position;
        self.celestials.frame_at(before).point_in(then).lerp(position, share)
    }

    /// The moment that this frame shows.
    pub fn shown_time(&self) -> f64 {
        self.fluid_time()
            - (self.clock.time() - self.clock.previous_time()) * (1.0 - self.shown_share())
    }

    fn shown_share(&self) -> f64 {
        if self.is_running() { scene::interpolation_share() } else { 1.0 }
    }
}

fn not_in_world(node: InstanceId) -> String {
    format!("{} is not in this world. Add it to the scene first.", report::name_of(node))
}
