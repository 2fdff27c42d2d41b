//! How air and water, which are in the world, see a body that is on a surface.

use cozy_physics_core::aero::RigidBody;
use cozy_physics_core::surface::PointState;
use glam::{DMat3, DVec2, DVec3};

use crate::engine::Dimension;
use crate::systems::surfaces::planar::pose_of;
use crate::systems::surfaces::surface::Planet;
use crate::world::World;

#[derive(Clone, Copy)]
pub struct SurfaceMapping {
    /// What to add to the body's global position: on a planet to have its place in the strip, and
    /// on flat ground its place in the scene as that was laid out.
    origin: DVec2,
    planet: Option<Planet>,
    /// The turn from the strip to the world, and the strip's stretch, where the body was last seen.
    turn: DMat3,
    stretch: f64,
    /// How far the body is above the ground. It is measured only for wings that feel that.
    pub clearance: f64,
}

impl SurfaceMapping {
    /// Takes a `body` that has just been read from its node's coordinates to the world's.
    pub fn show(&mut self, body: &mut RigidBody) {
        let Some(Planet { shown: [globe, _], .. }) = self.planet else {
            return body.origin += self.origin.extend(0.0);
        };
        let arm = body.axes * body.centre;
        let position = self.origin + (body.origin + arm).truncate();
        let inside = PointState { position, velocity: body.motion.linear.truncate() };
        let outside = globe.to_world(inside);
        (self.turn, self.stretch) =
            (DMat3::from_rotation_z(globe.angle_at(position.x)), globe.stretch(position.y));
        body.origin = outside.position.extend(0.0) - self.turn * arm;
        body.axes = self.turn * body.axes;
        body.motion.linear = outside.velocity.extend(0.0);
        body.motion.angular.z += globe.spin_with(inside.velocity);
    }

    /// The gravity in the world, from the uniform one of the body's space.
    pub fn gravity(&self, uniform: DVec3) -> DVec3 {
        let carried = self.planet.map_or(DVec2::ZERO, |planet| planet.acceleration);
        self.turn * uniform / self.stretch.powi(2) + carried.extend(0.0)
    }

    /// A force or a change of velocity in the world, as the engine is to have it.
    pub fn to_engine(&self, vector: DVec3) -> DVec3 {
        self.turn.transpose() * vector * DVec3::new(self.stretch.recip(), 1.0, 1.0)
    }
}

impl<D: Dimension> World<D> {
    /// Brings the lenses up to date, in whatever order the hooks were connected.
    pub fn refresh_lenses(&mut self) {
        if !self.surfaces.is_empty() {
            self.begin_surface_tick();
            self.hand_out_lenses();
        }
    }

    /// Tells the fluids which of their bodies are on a surface, and where.
    pub(super) fn hand_out_lenses(&mut self) {
        let surfaces = &self.surfaces;
        self.aero_bodies.set_lenses(|body, feels_ground| {
            let (land, key) = surfaces.find(body)?;
            let (land, resident) = (&surfaces.list[land], &surfaces.list[land].bodies[key]);
            let mut origin = resident.origin;
            if land.planet.is_none() {
                let lap = land
                    .strip()
                    .laps_toward(resident.position().x, land.strip().circumference() / 2.0);
                origin += land.strip().laps(lap) + pose_of(&land.node.get()?).translation;
            }
            let ground = feels_ground.then(|| land.terrain.top_at(resident.position().x));
            let clearance = ground.map_or(f64::INFINITY, |ground| ground - resident.position().y);
            Some(SurfaceMapping {
                origin,
                planet: land.planet,
                turn: DMat3::IDENTITY,
                stretch: 1.0,
                clearance,
            })
        });
    }
}
