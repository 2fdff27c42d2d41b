//! What a planet does to the bodies on its surface, beyond the uniform gravity of their spaces.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::surface::{Globe, LastStep, PointState};
use cozy_physics_sim::MAX_FORCE;
use cozy_physics_sim::assemblies::CentreOfMass;
use glam::{DAffine2, DVec2, DVec3};

use super::Surface;
use crate::engine::D2;
use crate::engine::fast_calls::{FastCalls, prefetch};
use crate::systems::surfaces::body::PlanetForces;
use crate::systems::surfaces::planar::{narrow, raise, shifted};

/// A craft counts as one rigid thing up to this share of the planet's radius from its middle.
pub const RIGID_WITHIN: f64 = 1.0 / 16.0;

/// Rigid bodies that are jointed together. They fly as their centre of mass does, since the map
/// is exact only for a point.
#[derive(Clone, Copy)]
pub struct SurfaceCraft {
    /// Its first rigid body.
    pub leader: usize,
    /// In the strip, with the velocity that the engine stores.
    pub centre: PointState,
    pub gravity_scale: f64,
    pub last_step: Option<LastStep>,
}

impl Surface {
    /// Forgets the forces of the step that was just taken.
    pub fn begin_tick(&mut self) {
        if self.planet.is_some() {
            for (_, body) in &mut self.bodies {
                let PlanetForces { next, predicted, missed_turning, .. } = body.forces;
                body.forces = PlanetForces {
                    last: next,
                    predicted: [predicted[1], None],
                    missed_turning: [missed_turning[1], 0.0],
                    ..PlanetForces::default()
                };
            }
        }
    }

    /// The craft of a body, as last seen. There is none if the engine moves no part of it.
    pub fn craft_of(&mut self, key: usize, calls: &FastCalls<D2>) -> Option<SurfaceCraft> {
        let (mut leader, mut weight) = (None, 0.0);
        for &key in self.islands.group_of(&key) {
            let body = &mut self.bodies[key];
            let reading =
                body.rigid.as_ref().map(|it| calls.read_settings(it)).filter(|it| !it.is_frozen);
            body.motion.mass = reading.map_or(0.0, |it| it.mass);
            if let Some(reading) = reading {
                leader.get_or_insert((key, body.forces.last));
                weight += reading.mass * reading.gravity_scale;
            }
        }
        let ((leader, last_step), centre) =
            (leader?, self.centre_of_mass(self.islands.group_of(&key))?);
        let gravity_scale = weight / centre.mass;
        let centre = PointState {
            position: centre.position.truncate(),
            velocity: centre.velocity.truncate(),
        };
        Some(SurfaceCraft { leader, centre, gravity_scale, last_step })
    }

    /// The centre of mass, in the strip, of those of some bodies that forces move.
    pub fn centre_of_mass(&self, keys: &[usize]) -> Option<CentreOfMass> {
        let parts =
            keys.iter().filter_map(|&key| self.bodies.get(key)).filter(|it| it.motion.mass > 0.0);
        CentreOfMass::of(
            parts.map(|it| {
                (it.motion.mass, it.centre().extend(0.0), it.motion.velocity.extend(0.0))
            }),
        )
    }

    /// Lists the crafts that are awake.
    pub fn list_crafts(&mut self, crafts: &mut Vec<SurfaceCraft>) {
        let calls = FastCalls::get();
        for key in 0..self.bodies.capacity() {
            self.prefetch_after(key);
            let is_awake = |&it: &usize| {
                self.bodies.get(it).is_some_and(|it| !it.is_resting && it.rigid.is_some())
            };
            if self.islands.group_of(&key).iter().copied().find(is_awake) == Some(key) {
                crafts.extend(self.craft_of(key, &calls));
            }
        }
    }

    /// Queues the forces that take a craft through the coming `step`, in place of any that are
    /// queued. `pull` is its true acceleration less the planet's, in the strip's axes.
    pub fn apply_forces(
        &mut self,
        craft: &SurfaceCraft,
        globe: &Globe,
        pull: DVec2,
        step: f64,
        calls: &FastCalls<D2>,
    ) {
        self.bodies.get(craft.leader + 4).into_iter().for_each(prefetch);
        let (is_falling, centre) = (self.is_falling(craft), craft.centre);
        let is_aloft = is_falling || craft.last_step.is_none();
        let mean_tide = is_aloft.then(|| self.tide_on(craft, globe, pull)).flatten();
        let (velocity, last_step) =
            globe.step(centre, craft.last_step, pull + mean_tide.unwrap_or_default(), step);
        let acceleration = (velocity - centre.velocity) / step;
        // The strip's axes turn faster for a body that speeds up along it, and the body does not.
        let turning = -acceleration.x / globe.radius;
        let shared = acceleration - DVec2::Y * self.gravity() * craft.gravity_scale;
        let prediction = (velocity.y, (acceleration.y * step).abs());
        for &key in self.islands.group_of(&craft.leader) {
            let body = &mut self.bodies[key];
            let (motion, arm) = (body.motion, body.centre() - centre.position);
            let strain = mean_tide.map_or(DVec2::ZERO, |mean| {
                let part =
                    PointState { position: arm, velocity: motion.velocity - centre.velocity };
                globe.tide(centre.position.y, pull, arm) - mean
                    + globe.rotating_frame_kick(centre.velocity, part, step) / step
            });
            let forces = &mut body.forces;
            let force = (shared + arm.perp() * turning + strain) * motion.mass;
            let torque = (turning + forces.missed_turning[0]) * motion.inertia;
            if motion.mass > 0.0 && force.length() + torque.abs() < MAX_FORCE {
                calls.push(body.rid, narrow(force - forces.force), torque - forces.torque);
                (forces.next, forces.force, forces.torque) = (Some(last_step), force, torque);
                forces.predicted[1] = Some(prediction);
                // The engine knows a body's inertia only once it has stepped it.
                forces.missed_turning[1] = if motion.inertia == 0.0 { turning } else { 0.0 };
                body.awake_time = body.awake_time.max(2.0 * step * f64::from(is_falling));
            }
        }
        if -craft.centre.position.y > self.exit_height() {
            self.climbers.push(self.bodies[craft.leader].id());
        }
    }

    /// The mean tide on the parts of a craft. A single body has none, and nor has a long craft,
    /// which bends with the strip.
    fn tide_on(&self, craft: &SurfaceCraft, globe: &Globe, pull: DVec2) -> Option<DVec2> {
        let parts = Some(self.islands.group_of(&craft.leader)).filter(|parts| parts.len() > 1)?;
        let (mut mass, mut force) = (0.0, DVec2::ZERO);
        for part in parts.iter().map(|&it| &self.bodies[it]) {
            let arm = part.centre() - craft.centre.position;
            (arm.length() < globe.radius * RIGID_WITHIN).then_some(())?;
            force += globe.tide(craft.centre.position.y, pull, arm) * part.motion.mass;
            mass += part.motion.mass;
        }
        Some(force / mass).filter(|tide| tide.is_finite())
    }

    /// Whether it falls freely, or climbs or sinks faster than a `step` of falling would make it.
    pub fn is_flying(&self, craft: &SurfaceCraft, step: f64) -> bool {
        self.is_falling(craft) || craft.centre.velocity.y.abs() > self.gravity().abs() * step
    }

    /// Whether the last step went as predicted, and so nothing holds the craft up.
    fn is_falling(&self, craft: &SurfaceCraft) -> bool {
        let predicted = self.bodies[craft.leader].forces.predicted[0];
        predicted.is_some_and(|(speed, gain)| (craft.centre.velocity.y - speed).abs() < 0.5 * gain)
    }

    /// The craft of a body as its nodes show it. A body that the engine does not move is a craft by itself.
    pub fn read_craft(&mut self, key: usize) -> SurfaceCraft {
        self.islands.group_of(&key).iter().for_each(|&it| self.bodies[it].read_node());
        self.craft_of(key, &FastCalls::get()).unwrap_or_else(|| {
            let centre = PointState { position: self.bodies[key].centre(), velocity: DVec2::ZERO };
            SurfaceCraft { leader: key, centre, gravity_scale: 0.0, last_step: None }
        })
    }

    /// A part of a craft in the world of `globe`, if the craft's centre truly has `velocity`.
    ///
    /// The craft is mapped as one rigid thing, so that no joint is stretched.
    pub fn state_in_world(
        &self,
        key: usize,
        craft: &SurfaceCraft,
        velocity: DVec2,
        globe: &Globe,
    ) -> RigidState {
        let (body, centre) = (&self.bodies[key], craft.centre.position);
        let (frame, spin) = (globe.frame_at(centre), globe.spin_with(craft.centre.velocity));
        let own =
            body.motion.velocity - craft.centre.velocity + (body.centre() - centre).perp() * spin;
        let carried = globe.to_world(PointState { position: centre, velocity }).velocity;
        RigidState {
            pose: raise(frame * shifted(body.pose, body.origin - centre)),
            mass_centre: body.motion.mass_centre.extend(0.0),
            velocity: (carried + frame.matrix2 * own).extend(0.0),
            spin: DVec3::Z * (body.motion.spin + spin),
        }
    }

    /// From a body's global coordinates to those of the world of `globe`, about `pivot`.
    pub fn map_about(&self, key: usize, pivot: DVec2, globe: &Globe) -> DAffine2 {
        globe.frame_at(pivot) * DAffine2::from_translation(self.bodies[key].origin - pivot)
    }
}
