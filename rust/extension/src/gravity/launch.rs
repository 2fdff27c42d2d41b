//! Reading and setting a ship's true velocity, from any callback.

use cozy_physics_core::gravity::{Launch, Snapshot};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::{Limits, OutOfRange, stepping};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::catch_up::CatchUp;
use super::fleet::{is_in_mask, same_place};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle, report};
use crate::world::{Phase, World};

/// The path to put a ship on.
#[derive(Clone, Copy)]
pub enum Course {
    Circle,
    Ellipse { periapsis: f64, apoapsis: f64 },
    Velocity(DVec3),
}

impl Course {
    pub fn validate(self) -> Result<(), OutOfRange> {
        match self {
            Self::Circle => Ok(()),
            Self::Ellipse { periapsis, apoapsis } => {
                Limits::LENGTH.check("periapsis", periapsis)?;
                Limits::LENGTH.check("apoapsis", apoapsis).map(drop)
            }
            Self::Velocity(velocity) => {
                Limits::COORDINATE.check_each("velocity", velocity).map(drop)
            }
        }
    }
}

/// A ship as it is at the moment of a call.
struct Moment {
    pose: DAffine3,
    /// Its centre of mass.
    centre: DVec3,
    /// Where the engine has its origin.
    engine_origin: DVec3,
    gravity_scale: f64,
    /// The factor by which it really feels the field: zero if it is exempt.
    felt_scale: f64,
    /// What air and water add to its acceleration.
    by_fluids: DVec3,
    frozen: bool,
    /// How far past the clock's time it is.
    lead: f64,
    /// The step that brought it there.
    last_step: f64,
}

impl<D: Dimension> World<D> {
    /// The true velocity of `ship` relative to `body`, or to the dominant body.
    pub fn relative_velocity(&mut self, ship: &Gd<D::RigidBody>, body: Option<usize>) -> DVec3 {
        let moment = self.moment_of(ship);
        let (snapshot, body) = self.seen_from(&moment, body);
        let felt = if moment.frozen {
            DVec3::ZERO
        } else {
            snapshot.gravity_at(moment.centre) * moment.felt_scale + moment.by_fluids
        };
        stepping::path_velocity(D::linear_velocity(ship), felt, moment.last_step)
            - motion_of(snapshot, body).velocity
    }

    /// Puts `ship` on `course` relative to `body`, or to the dominant body.
    pub fn launch(
        &mut self,
        ship: &mut Gd<D::RigidBody>,
        body: Option<usize>,
        course: Course,
    ) -> Result<(), String> {
        let (handle, mut moment) = (Handle::of(ship), self.moment_of(ship));
        let (snapshot, body) = self.seen_from(&moment, body);
        let reference = motion_of(snapshot, body);
        let offset = moment.centre - reference.position;
        let launch = plan(snapshot, body, offset, moment.gravity_scale, course)
            .map_err(|reason| format!("{} {reason}", report::name_of(handle.id())))?;
        let felt = snapshot.gravity_at(reference.position + launch.offset) * moment.felt_scale
            + moment.by_fluids;
        let stored =
            stepping::stored_velocity(reference.velocity + launch.velocity, felt, moment.last_step);
        Limits::COORDINATE.check_each("The resulting velocity", stored)?;

        D::set_linear_velocity(ship, stored);
        self.fleet.enrol(ship, &self.sky);
        self.fleet.limits.check_speed(handle.id(), stored.as_vec3a());
        if !same_place(launch.offset, offset) {
            moment.pose.translation += launch.offset - offset;
            D::set_global_pose(&mut ship.clone().upcast(), moment.pose);
        }
        match self.clock.phase() {
            Phase::Stepped | Phase::Synced if moment.lead == 0.0 => {
                let step = self.clock.lead();
                let kick = felt * (self.clock.force_scale() * step);
                let (origin, engine_origin) = (moment.pose.translation, moment.engine_origin);
                self.catch_ups.add(handle, CatchUp { origin, engine_origin, kick, step });
            }
            _ => self.pull_again(handle.id()),
        }
        Ok(())
    }

    fn moment_of(&mut self, ship: &Gd<D::RigidBody>) -> Moment {
        let (calls, mut watched) = (FastCalls::<D>::get(), Watched::of(ship));
        let (id, reading) = (ship.instance_id(), calls.read_ship_once(ship));
        let (pose, engine_origin) =
            (D::global_pose(&ship.clone().upcast()), D::server_position(D::ship_rid(ship)));
        // A ship that a script has just placed goes by the planets as they are shown.
        let is_ahead = self.clock.phase() == Phase::Synced
            && self.fleet.is_flying(id)
            && !self.catch_ups.contains(id)
            && same_place(pose.translation, engine_origin);
        let exempt = calls.has_custom_integrator(&mut watched)
            || !is_in_mask(&calls, &mut watched, self.collision_mask());
        Moment {
            pose,
            centre: pose.transform_point3(D::custom_mass_centre(ship)),
            engine_origin,
            gravity_scale: reading.gravity_scale,
            felt_scale: if exempt { 0.0 } else { reading.gravity_scale },
            by_fluids: self.hangar.lasting_acceleration(id),
            frozen: reading.frozen,
            lead: if is_ahead { self.clock.lead() } else { 0.0 },
            last_step: if is_ahead { self.clock.lead() } else { self.clock.last_step() },
        }
    }

    /// The system at the ship's moment, and the body to measure from.
    fn seen_from(&mut self, moment: &Moment, body: Option<usize>) -> (&Snapshot, Option<usize>) {
        self.sky.present();
        let snapshot = if moment.lead > 0.0 {
            self.sky.now_and_ahead(moment.lead).1
        } else {
            self.sky.present()
        };
        (snapshot, body.or_else(|| snapshot.dominant_at(moment.centre)))
    }
}

/// In empty space, velocities are relative to the world.
fn motion_of(snapshot: &Snapshot, body: Option<usize>) -> Motion {
    body.map_or_else(Motion::default, |body| snapshot.motions()[body])
}

fn plan(
    snapshot: &Snapshot,
    body: Option<usize>,
    offset: DVec3,
    gravity_scale: f64,
    course: Course,
) -> Result<Launch, &'static str> {
    let system = snapshot.system();
    let launch = match (course, body) {
        (Course::Velocity(velocity), _) => Some(Launch { offset, velocity }),
        (_, None) => return Err("is beyond the influence of every body. Move it nearer to one."),
        (Course::Circle, Some(body)) => Launch::circle(system, body, offset, gravity_scale),
        (Course::Ellipse { periapsis, apoapsis }, Some(body)) => {
            Launch::ellipse(system, body, offset, gravity_scale, periapsis, apoapsis)
        }
    };
    launch.ok_or(if offset.try_normalize().is_none() {
        "is at the very centre of the body, where there is no orbit. Set its position first."
    } else {
        "is pushed away from the body, so it cannot orbit. Use a gravity_scale above 0."
    })
}
