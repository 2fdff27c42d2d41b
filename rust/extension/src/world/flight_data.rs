//! The readings of a HUD, for a ship or a character.

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::propulsion::STANDARD_GRAVITY;
use cozy_physics_sim::autopilot::Autopilot;
use cozy_physics_sim::instruments::{
    Compass, latitude_and_longitude, time_to_fall, times_to_events,
};
use cozy_physics_sim::{Engine, Regime, ground};
use glam::{DMat3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::World;
use crate::engine::{Dimension, callbacks, physics_thread, scene};
use crate::systems::propulsion::ground_distance;

/// The ground is looked for within this many metres.
const RAY_LENGTH: f64 = 2e4;

/// Vectors are shown ones. `docs/autopilot.md` describes each reading.
pub struct FlightData {
    pub body: Option<InstanceId>,
    pub position: DVec3,
    pub compass: Compass,
    pub numbers: [(&'static str, f64); 12],
}

/// Physics on its own thread allows a ray only in a physics frame. So for a node that is asked about
/// outside one, each tick finds the ground for a while.
#[derive(Default)]
pub(super) struct GroundLevels(IndexMap<InstanceId, WatchedGround>);

#[derive(Clone, Copy)]
struct WatchedGround {
    down: DVec3,
    distance: Option<f64>,
    ticks_left: u32,
}

impl<D: Dimension> World<D> {
    pub fn flight_data(&mut self, node: InstanceId) -> Result<FlightData, String> {
        let path = self.path_start_of(node)?;
        let sample =
            self.sample_whole(node).ok_or("It is not in this world. Add it to the scene first.")?;
        let (mut state, frame, units) = (sample.state, sample.frame, D::units_per_meter());
        let is_pulled = self.feels_planets(node);
        let body = self
            .celestials
            .ephemeris()
            .after(sample.lead)
            .dominant_at(state.centre())
            .filter(|_| is_pulled);
        let ground = body.map_or(Frame::IDENTITY, |it| {
            Frame::ground(self.celestials.ephemeris().after(sample.lead), it)
        });
        // A sleeping body's stored velocity would be taken for one that gravity has yet to add to.
        if self.sim.bodies.regime(node) == Some(Regime::Resting) && body.is_some() {
            state.0.velocity = ground.velocity_at(state.centre());
        }
        let (offset, shown) =
            (state.centre() - ground.origin.position, frame.point_in(state.centre()));
        let uniform = frame.vector_out(path.forces.uniform);
        let up =
            if body.is_some() { offset } else { -uniform }.normalize_or(frame.vector_out(D::UP));

        self.refresh_fluids();
        let planet = body.map(|it| self.describe_planet(it, &ground));
        let fluids = Arc::clone(self.fluids.environment());
        let over_sea =
            fluids.ocean_near(shown, f64::MAX).map(|it| -fluids.depth_and_up(it, shown).0);
        let sea_level = body.and_then(|body| {
            fluids
                .sea_levels()
                .find(|it| it.0 == body)
                .map(|it| it.1)
                .or(planet.map(|it| it.radius))
        });
        let height =
            sea_level.map(|it| offset.length() - it).or(over_sea).unwrap_or(offset.dot(up));
        let by_land = body
            .filter(|_| !self.surfaces.holds(node))
            .and_then(|it| self.drop_to_land(state.centre(), it));
        let over_land = self
            .ground_below(node, frame.vector_in(-up))
            .into_iter()
            .chain(by_land)
            .reduce(f64::min);
        let has_sea =
            body.map_or(over_sea.is_some(), |body| fluids.sea_levels().any(|it| it.0 == body));
        let ground_height =
            over_land.map_or(planet.map_or(height, |it| offset.length() - it.radius), |it| {
                if has_sea && height > 0.0 { it.min(height) } else { it }
            });

        let velocity = state.velocity - ground.velocity_at(state.centre());
        let (density, wind) = fluids.medium_at(shown, 0.0, 0.0);
        let wind = wind + self.aero_bodies.local_wind_of(node);
        let air_speed =
            if density > 0.0 { frame.state_in(&state, 0.0).velocity.distance(wind) } else { 0.0 };
        let gravity = body.map_or(uniform.length(), |it| {
            path.forces.system.well(it).pull(offset.length()) * path.forces.gravity_scale
        });
        let parts = self.jointed_to(node);
        let mass: f64 =
            parts.iter().filter_map(|&it| Some(self.engine.mass(&self.engine.body(it)?))).sum();
        let by_fluids: DVec3 = parts.iter().map(|&it| self.aero_bodies.force_on(it)).sum();
        let felt = (by_fluids / mass.max(1e-30) + self.propulsion.acceleration_of(node)).length();
        let reach =
            callbacks::in_tree_as(node).and_then(|it| D::bounds(&it)).map_or(0.0, |it| it.reach());
        let is_landed = self.ground_of(node).is_some()
            || ground_height < reach && ground::is_slow(velocity.dot(up).abs(), gravity);
        let load = if is_landed { felt.max(gravity) } else { felt } / (STANDARD_GRAVITY * units);

        let times = match body.filter(|_| !is_landed) {
            Some(body) => times_to_events(path, Some((body, offset.length() - ground_height))),
            None => [
                f64::INFINITY,
                f64::INFINITY,
                if is_landed {
                    0.0
                } else {
                    time_to_fall(ground_height, velocity.dot(up), gravity)
                },
            ],
        };
        // In a flat 2D world, east is to the right.
        let pole = planet.map_or(if D::AXES == 2 { DVec3::Z } else { DVec3::NEG_Z }, |it| it.north);
        let nose = self.autopilot_axes(node).unwrap_or_default() * D::FLIGHT_AXES;
        let axes = scene::rotation_of(frame.pose_in(state.pose).matrix3 * nose).unwrap_or_default();
        let [latitude, longitude] = body.map_or([0.0; 2], |_| {
            latitude_and_longitude(ground.vector_in(offset), ground.vector_in(pole))
        });
        let numbers = [
            ("height", height),
            ("ground_height", ground_height),
            ("vertical_speed", velocity.dot(up)),
            ("ground_speed", velocity.reject_from_normalized(up).length()),
            ("air_speed", air_speed),
            ("latitude", latitude),
            ("longitude", longitude),
            ("load", load),
            ("dynamic_pressure", density * (air_speed / units).powi(2) / 2.0),
            ("time_to_periapsis", times[0]),
            ("time_to_apoapsis", times[1]),
            ("time_to_impact", times[2]),
        ];
        let body = body.map(|it| self.celestials.ephemeris().id_of(it));
        Ok(FlightData {
            body,
            position: shown,
            compass: Compass::new(frame.vector_in(up), frame.vector_in(pole), axes),
            numbers,
        })
    }

    pub(super) fn measure_ground_levels(&mut self) {
        for index in (0..self.ground_levels.0.len()).rev() {
            let (node, old) = (self.ground_levels.0.keys()[index], self.ground_levels.0[index]);
            self.ground_levels.0[index] = WatchedGround {
                distance: self.cast_down(node, old.down),
                ticks_left: old.ticks_left - 1,
                ..old
            };
            if old.ticks_left == 1 {
                self.ground_levels.0.swap_remove_index(index);
            }
        }
    }

    /// The axes of its craft's autopilot, in those of `ship`. One that is on `ship` itself comes first.
    fn autopilot_axes(&mut self, ship: InstanceId) -> Option<DMat3> {
        let assembly = self.propulsion.assembly_of(ship)?;
        let is_elsewhere = |it: &&Autopilot<_>| assembly.ships[it.mount.ship].id != ship;
        let autopilot = assembly.autopilots.iter().min_by_key(is_elsewhere)?.id;
        let axes = |node| scene::rotation_of(D::global_pose(&callbacks::in_tree_as(node)?).matrix3);
        Some(axes(ship)?.transpose() * axes(autopilot)?)
    }

    /// The assembly of `node`. In a world with no field, only the engines know that.
    fn jointed_to(&mut self, node: InstanceId) -> Vec<InstanceId> {
        Some(self.assembly_of_part(node))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.assembly_of(node))
    }

    /// From the centre of mass of the assembly of `node` to the land along the shown `down`.
    fn ground_below(&mut self, node: InstanceId, down: DVec3) -> Option<f64> {
        if let Some(mapping) = self.surfaces.mapping_of(node, true) {
            return Some(mapping.clearance).filter(|it| it.is_finite());
        } else if physics_thread::is_waiting::<D>() {
            return self.cast_down(node, down);
        }
        let distance = self.ground_levels.0.get(&node).and_then(|it| it.distance);
        self.has_field().then(|| {
            self.ground_levels.0.insert(node, WatchedGround { down, distance, ticks_left: 60 })
        });
        distance
    }

    fn cast_down(&mut self, node: InstanceId, down: DVec3) -> Option<f64> {
        let sample = (!self.is_far(node)).then(|| self.sample_whole(node))??;
        let spatial = callbacks::in_tree_as::<D::Spatial>;
        let own =
            self.jointed_to(node).into_iter().filter_map(|it| D::body_rid(&spatial(it)?)).collect();
        let foot = D::bounds(&spatial(node)?).map_or(0.0, |it| it.half_size.min_element());
        ground_distance::<D>(
            self.space,
            sample.frame.point_in(sample.state.centre()),
            down * (RAY_LENGTH * D::units_per_meter()),
            foot,
            own,
        )
    }
}
