//! What the field may ask of a ship, or do to it, when that is on a surface.

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::prediction::Forces;
use cozy_physics_core::surface::PointState;
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, report};
use crate::systems::surfaces::planar::{narrow, raise};
use crate::world::World;

impl<D: Dimension> World<D> {
    /// The true state of a node that is on a surface, with the velocity of its path. On flat ground,
    /// that is where it is drawn.
    pub fn state_on_surface(&mut self, node: InstanceId) -> Option<RigidState> {
        let (index, key) = self.surfaces.find(node)?;
        self.follow_planets();
        let (truth, (craft, velocity)) = (self.truth_of(index), self.craft_in_flight((index, key)));
        let (land, frame) = (&self.surfaces.list[index], self.celestials.frame());
        let resident = &land.bodies[key];
        let as_drawn = || RigidState {
            pose: raise(land.map_of(key) * resident.pose),
            mass_centre: resident.motion.mass_centre.extend(0.0),
            velocity: resident.motion.velocity.extend(0.0),
            spin: DVec3::Z * resident.motion.spin,
        };
        Some(match truth {
            Some(truth) => land.state_in_world(key, &craft, velocity, &truth.globe),
            None => frame.state_out(&as_drawn(), 0.0),
        })
    }

    /// Takes the craft of `ship` off its surface, if it is on one, so that it can be put in orbit.
    pub fn leave_surface(&mut self, ship: InstanceId) -> Result<(), String> {
        let Some(address) = self.surfaces.find(ship) else { return Ok(()) };
        self.follow_planets();
        self.surfaces.planet_of(ship).ok_or_else(|| earthbound(ship))?;
        self.surfaces.refresh_joints();
        self.lift(address);
        Ok(())
    }

    /// Gives a `ship` that is on a surface this true state's velocities, and its position if that `moves`.
    pub fn launch_on_surface(
        &mut self,
        ship: InstanceId,
        state: &RigidState,
        moves: bool,
    ) -> Result<(), String> {
        let Some((index, key)) = self.surfaces.find(ship) else { return Ok(()) };
        let globe = self.truth_of(index).ok_or_else(|| earthbound(ship))?.globe;
        let outside =
            PointState { position: state.centre().truncate(), velocity: state.velocity.truncate() };
        let (inside, surfaces) = (globe.to_strip(outside), &mut self.surfaces);
        Limits::COORDINATE.check_each("The resulting velocity", inside.velocity.extend(0.0))?;
        let land = &mut surfaces.list[index];
        if moves {
            let arm = land.bodies[key].centre() - land.bodies[key].position();
            land.place(key, inside.position - arm, &mut surfaces.joints);
        }
        let resident = &mut land.bodies[key];
        if let Some(mut body) = resident.rigid_body() {
            body.set_linear_velocity(narrow(inside.velocity));
            body.set_angular_velocity((state.spin.z - globe.spin_with(inside.velocity)) as _);
            resident.start_afresh();
        }
        self.request_update();
        Ok(())
    }

    /// A body that moves fast on a surface, and its planet. Time cannot leap past such a one, while
    /// all others just go along with their ground.
    pub fn surface_traveller(&self) -> Option<(InstanceId, InstanceId)> {
        self.surfaces.list.values().find_map(|land| {
            let (planet, mut bodies) = (land.planet?, land.bodies.iter().map(|(_, it)| it));
            // As fast as a quarter of a second's fall.
            let fast = bodies.find(|it| {
                !it.is_resting && it.motion.velocity.length() > planet.gravity.abs() / 4.0
            });
            Some((fast?.id(), planet.node))
        })
    }

    /// A path that starts in a valley or a cave must not end at once, at its planet's radius.
    pub fn lower_floor_under(&self, ship: InstanceId, forces: &mut Forces) -> Option<()> {
        let (land, key) = self.surfaces.find(ship)?;
        let land = &self.surfaces.list[land];
        let (planet, place) = (land.planet?, land.bodies[key].position());
        let level = planet.shown[0].radius - land.terrain.top_at(place.x).max(place.y + 1.0);
        let floor = Arc::make_mut(&mut forces.floors).get_mut(planet.body)?;
        // Above that radius is a sea, which still ends it.
        *floor = if *floor > planet.shown[0].radius * (1.0 + 1e-12) {
            *floor
        } else {
            floor.min(level.max(*floor / 2.0))
        };
        Some(())
    }

    /// For each surface on a planet: that planet, and the distance at which crafts come down to it.
    pub fn entry_levels(&self) -> impl Iterator<Item = (usize, f64)> {
        self.surfaces.list.values().filter_map(|land| {
            let planet = land.planet?;
            Some((
                self.celestials.registry().index_of(planet.node)?,
                planet.shown[0].radius + land.entry_height(),
            ))
        })
    }
}

fn earthbound(ship: InstanceId) -> String {
    let fix = "Use the surface's place, and the body's linear_velocity";
    format!("{} is on a PlanetSurface2D that has no planet. {fix}.", report::name_of(ship))
}
