//! Between the coordinates of a body on a flat surface and those of the world, where the fluids are.

use cozy_physics_core::aero::RigidBody;
use cozy_physics_core::surface::{Globe, PointState};
use glam::{DMat3, DVec2, DVec3};

#[derive(Clone, Copy)]
pub struct SurfaceMapping {
    /// What to add to the body's global position: on a planet to have its place in the strip, and
    /// on flat ground its place in the scene as that was laid out.
    origin: DVec2,
    /// The planet and its acceleration, in the nodes' global coordinates.
    planet: Option<(Globe, DVec2)>,
    /// The rotation from the strip to the world, and the strip's stretch, where the body was last read.
    turn: DMat3,
    stretch: f64,
    /// The velocity of the strip there, in the world.
    ground_velocity: DVec3,
    /// How far the body is above the ground. It is measured only for wings with ground effect.
    pub clearance: f64,
}

impl SurfaceMapping {
    pub fn new(origin: DVec2, planet: Option<(Globe, DVec2)>, clearance: f64) -> Self {
        Self {
            origin,
            planet,
            turn: DMat3::IDENTITY,
            stretch: 1.0,
            ground_velocity: DVec3::ZERO,
            clearance,
        }
    }

    /// Takes a `body` that has just been read from its node's coordinates to the world's.
    pub fn move_to_world(&mut self, body: &mut RigidBody) {
        let Some((globe, _)) = self.planet else {
            return body.origin += self.origin.extend(0.0);
        };
        let arm = body.axes * body.centre;
        let position = self.origin + (body.origin + arm).truncate();
        let inside = PointState { position, velocity: body.motion.linear.truncate() };
        let outside = globe.to_world(inside);
        self.ground_velocity =
            globe.to_world(PointState { position, velocity: DVec2::ZERO }).velocity.extend(0.0);
        (self.turn, self.stretch) =
            (DMat3::from_rotation_z(globe.angle_at(position.x)), globe.stretch(position.y));
        body.origin = outside.position.extend(0.0) - self.turn * arm;
        body.axes = self.turn * body.axes;
        body.motion.linear = outside.velocity.extend(0.0);
        body.motion.angular.z += globe.spin_with(inside.velocity);
    }

    /// As [`Self::move_to_world`], for a bare `point`.
    pub fn point_to_world(&mut self, point: DVec3) -> DVec3 {
        let mut body = RigidBody::new(1.0);
        body.origin = point;
        self.move_to_world(&mut body);
        body.origin
    }

    /// Whether the surface is a planet's.
    pub fn is_round(&self) -> bool {
        self.planet.is_some()
    }

    /// The gravity in the world, from the uniform one of the body's space.
    pub fn gravity(&self, uniform: DVec3) -> DVec3 {
        let carried = self.planet.map_or(DVec2::ZERO, |(_, acceleration)| acceleration);
        self.turn * uniform / self.stretch.powi(2) + carried.extend(0.0)
    }

    /// A velocity in the world, in the coordinates of the body's space.
    pub fn velocity_to_engine(self, velocity: DVec3) -> DVec3 {
        self.to_engine(velocity - self.ground_velocity)
    }

    /// A force or a change of velocity in the world, in the coordinates of the body's space.
    pub fn to_engine(self, vector: DVec3) -> DVec3 {
        self.turn.transpose() * vector * DVec3::new(self.stretch.recip(), 1.0, 1.0)
    }
}
