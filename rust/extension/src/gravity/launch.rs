//! Reading and setting a ship's true velocity, from any callback.

use cozy_physics_core::gravity::{Launch, Snapshot};
use cozy_physics_core::orbit::{Conic, Motion};
use cozy_physics_core::prediction::Burn;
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
    Ellipse {
        periapsis: f64,
        apoapsis: f64,
    },
    Velocity(DVec3),
    GlobalVelocity(DVec3),
    /// One whose time is just past is flown as if it had been on time.
    Burn(Burn),
}

impl Course {
    pub fn validate(self) -> Result<(), OutOfRange> {
        match self {
            Self::Circle => Ok(()),
            Self::Ellipse { periapsis, apoapsis } => {
                Limits::LENGTH.check("periapsis", periapsis)?;
                Limits::LENGTH.check("apoapsis", apoapsis).map(drop)
            }
            Self::Burn(Burn { prograde, normal, radial, .. }) => {
                let parts = [("prograde", prograde), ("normal", normal), ("radial", radial)];
                parts
                    .into_iter()
                    .try_for_each(|(name, it)| Limits::COORDINATE.check(name, it).map(drop))
            }
            Self::Velocity(velocity) | Self::GlobalVelocity(velocity) => {
                Limits::COORDINATE.check_each("velocity", velocity).map(drop)
            }
        }
    }
}

/// A ship as it is at the moment of a call.
pub(super) struct Moment {
    pub pose: DAffine3,
    /// Its centre of mass.
    pub centre: DVec3,
    /// Where the engine has its origin.
    engine_origin: DVec3,
    pub gravity_scale: f64,
    /// The factor by which it really feels the field: zero if it is exempt.
    pub felt_scale: f64,
    /// What air and water add to its acceleration.
    by_fluids: DVec3,
    pub frozen: bool,
    /// How far past the clock's time it is.
    pub lead: f64,
    /// The step that brought it there.
    pub last_step: f64,
}

impl<D: Dimension> World<D> {
    /// The true velocity of `ship` relative to `body`, or to the dominant body.
    pub fn relative_velocity(&mut self, ship: &Gd<D::RigidBody>, body: Option<usize>) -> DVec3 {
        let moment = self.moment_of(ship);
        let velocity = self.true_velocity(ship, &moment);
        let (snapshot, body) = self.seen_from(&moment, body);
        velocity - motion_of(snapshot, body).velocity
    }

    /// The conic that `ship` is on round `body`, or round the dominant body, and that body.
    pub fn conic_of(
        &mut self,
        ship: &Gd<D::RigidBody>,
        body: Option<usize>,
    ) -> Option<(Conic, usize)> {
        let (moment, velocity) = (self.moment_of(ship), self.relative_velocity(ship, body));
        let (snapshot, body) = self.seen_from(&moment, body);
        let offset = moment.centre - motion_of(snapshot, body).position;
        Some((
            Conic { gm: snapshot.system().body(body?).gm() * moment.felt_scale, offset, velocity },
            body?,
        ))
    }

    pub(super) fn true_velocity(&mut self, ship: &Gd<D::RigidBody>, moment: &Moment) -> DVec3 {
        let pull = self.seen_from(moment, Some(0)).0.gravity_at(moment.centre) * moment.felt_scale;
        let felt = if moment.frozen { DVec3::ZERO } else { pull + moment.by_fluids };
        let haste = self.fleet.debt_of(ship.instance_id()).haste().as_dvec3();
        stepping::path_velocity(D::linear_velocity(ship) - haste, felt, moment.last_step)
    }

    /// Puts `ship` on `course` relative to `body`, or to the dominant body.
    pub fn launch(
        &mut self,
        ship: &mut Gd<D::RigidBody>,
        body: Option<usize>,
        course: Course,
    ) -> Result<(), String> {
        let (handle, mut moment) = (Handle::of(ship), self.moment_of(ship));
        let velocity = self.true_velocity(ship, &moment);
        let (snapshot, body) = self.seen_from(&moment, body);
        let reference = motion_of(snapshot, body);
        let offset = moment.centre - reference.position;
        let acceleration = snapshot.gravity_at(moment.centre) * moment.felt_scale;
        let state = Motion { position: moment.centre, velocity, acceleration } - reference;
        let launch = plan(snapshot, body, state, moment.gravity_scale, course)
            .map_err(|reason| format!("{} {reason}", report::name_of(handle.id())))?;
        let felt = snapshot.gravity_at(reference.position + launch.offset) * moment.felt_scale
            + moment.by_fluids;
        let stored =
            stepping::stored_velocity(reference.velocity + launch.velocity, felt, moment.last_step);
        Limits::COORDINATE.check_each("The resulting velocity", stored)?;

        D::set_linear_velocity(ship, stored);
        if self.has_field() {
            self.fleet.enrol(ship, &self.sky);
        }
        self.fleet.limits.check_speed(handle.id(), stored.as_vec3a());
        if launch.offset != offset
            && (matches!(course, Course::Burn(_)) || !same_place(launch.offset, offset))
        {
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

    pub(super) fn moment_of(&mut self, ship: &Gd<D::RigidBody>) -> Moment {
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
    state: Motion,
    gravity_scale: f64,
    course: Course,
) -> Result<Launch, &'static str> {
    let (system, offset) = (snapshot.system(), state.position);
    let launch = match (course, body) {
        (Course::Velocity(velocity), _) => Some(Launch { offset, velocity }),
        (Course::GlobalVelocity(velocity), _) => {
            Some(Launch { offset, velocity: velocity - motion_of(snapshot, body).velocity })
        }
        (Course::Burn(burn), _) => {
            let late = (snapshot.time() - burn.time).max(0.0);
            let change = burn.change(
                system.plane(),
                offset - state.velocity * late,
                state.velocity - state.acceleration * late,
            );
            Some(Launch { offset: offset + change * late, velocity: state.velocity + change })
        }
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
