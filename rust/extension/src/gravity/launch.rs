//! Reading and setting a ship's true velocity, from any callback.

use cozy_physics_core::aero::Twist;
use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::{Launch, Snapshot};
use cozy_physics_core::orbit::{Conic, Motion};
use cozy_physics_core::prediction::Burn;
use cozy_physics_core::{Limits, OutOfRange, stepping};
use glam::DVec3;
use godot::prelude::*;

use super::catch_up::CatchUp;
use super::fleet::{is_in_mask, same_place};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle, report};
use crate::world::{Phase, World};

/// The path to put a ship on.
#[derive(Clone, Copy)]
pub enum LaunchTarget {
    Circle,
    Ellipse {
        periapsis: f64,
        apoapsis: f64,
    },
    /// In the axes that are shown.
    Velocity(DVec3),
    /// In the system's own coordinates.
    TrueVelocity(DVec3),
    /// At rest over the ground, and turning with it.
    Ground,
    /// One whose time is just past is flown as if it had been on time.
    Burn(Burn),
}

impl LaunchTarget {
    pub fn validate(self) -> Result<(), OutOfRange> {
        match self {
            Self::Circle | Self::Ground => Ok(()),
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
            Self::Velocity(velocity) | Self::TrueVelocity(velocity) => {
                Limits::COORDINATE.check_each("velocity", velocity).map(drop)
            }
        }
    }
}

/// A ship as it is at the moment of a call.
pub struct Moment {
    /// In true coordinates, with the velocity of its path.
    pub state: RigidState,
    /// What the engine is shown at that moment.
    pub frame: Frame,
    /// As the engine has it: its pose, and the velocity that it stores.
    shown: RigidState,
    /// Where the engine has its origin.
    engine_origin: DVec3,
    pub gravity_scale: f64,
    /// The factor by which it really feels the field: zero if it is exempt.
    pub felt_scale: f64,
    /// The true acceleration that the field gives it, and what air and water add.
    pub gravity: DVec3,
    by_fluids: DVec3,
    pub frozen: bool,
    /// How far past the clock's time it is.
    pub lead: f64,
    /// The step that brought it there.
    pub last_step: f64,
}

impl Moment {
    /// The true one of its centre of mass.
    fn motion(&self) -> Motion {
        Motion {
            position: self.state.centre(),
            velocity: self.state.velocity,
            acceleration: self.gravity,
        }
    }
}

impl<D: Dimension> World<D> {
    /// The true motion of the centre of mass of `ship` relative to `body`, or to the dominant body,
    /// in the axes that are shown.
    pub fn relative_motion(&mut self, ship: &Gd<D::RigidBody>, body: Option<usize>) -> [DVec3; 2] {
        let moment = self.moment_of(ship);
        let (snapshot, body) = self.seen_from(&moment, body);
        let Motion { position, velocity, .. } = moment.motion() - motion_of(snapshot, body);
        [position, velocity].map(|it| moment.frame.vector_in(it))
    }

    /// The conic that `ship` is on round `body`, or round the dominant body, and that body.
    pub fn conic_of(
        &mut self,
        ship: &Gd<D::RigidBody>,
        body: Option<usize>,
    ) -> Option<(Conic, usize)> {
        let moment = self.moment_of(ship);
        let (snapshot, body) = self.seen_from(&moment, body);
        let Motion { position: offset, velocity, .. } = moment.motion() - motion_of(snapshot, body);
        let gm = snapshot.system().body(body?).gm() * moment.felt_scale;
        Some((Conic { gm, offset, velocity }, body?))
    }

    /// Puts `ship` on `course` relative to `body`, or to the dominant body.
    pub fn launch(
        &mut self,
        ship: &mut Gd<D::RigidBody>,
        body: Option<usize>,
        course: LaunchTarget,
    ) -> Result<(), String> {
        let (handle, moment) = (Handle::of(ship), self.moment_of(ship));
        let (snapshot, body) = self.seen_from(&moment, body);
        let (reference, mut state) = (motion_of(snapshot, body), moment.state);
        let relative = moment.motion() - reference;
        let launch = plan(snapshot, body, relative, &moment, course)
            .map_err(|reason| format!("{} {reason}", report::name_of(handle.id())))?;
        let moves = launch.offset != relative.position
            && (matches!(course, LaunchTarget::Burn(_))
                || !same_place(launch.offset, relative.position));
        state.pose.translation += (launch.offset - relative.position) * f64::from(moves);
        state.velocity = reference.velocity + launch.velocity;
        if let (LaunchTarget::Ground, Some(body)) = (course, body) {
            state.spin = Frame::ground(snapshot, body).spin;
        }
        if self.surfaces.holds(handle.id()) {
            return self.with_surfaces(|it, around| it.launch(handle.id(), &state, moves, around));
        }
        let gravity =
            self.true_gravity(reference.position + launch.offset, moment.lead, Some(handle.id()));
        let felt = gravity * moment.felt_scale + moment.by_fluids;
        let stored = stepping::stored_velocity(state.velocity, felt, moment.last_step);
        let lag = moment.last_step / 2.0;
        let shown = moment.frame.state_in(&RigidState { velocity: stored, ..state }, lag);
        Limits::COORDINATE.check_each("The resulting velocity", shown.velocity)?;

        let is_far = self.reach().is_some_and(|it| it.excludes(&shown));
        if is_far && !moment.frozen || self.far.contains(handle.id()) {
            state.pose.translation -= state.velocity * moment.lead;
            self.stow(handle, state, None);
            return Ok(());
        }
        D::set_linear_velocity(ship, shown.velocity);
        if state.spin != moment.state.spin {
            D::set_angular_velocity(ship, shown.spin);
        }
        if self.has_field() {
            self.parking.forget(handle.id());
            self.fleet.enrol(ship, &self.celestials);
        }
        self.fleet.limits.check_speed(handle.id(), shown.velocity.as_vec3a());
        let pose = if moves { shown.pose } else { moment.shown.pose };
        if moves {
            D::set_global_pose(&mut ship.clone().upcast(), pose);
        }
        match self.clock.phase() {
            Phase::Stepped | Phase::Synced if moment.lead == 0.0 => {
                let (step, pulled) = (
                    self.clock.lead(),
                    moment.frame.apparent_after(shown.centre(), shown.velocity, felt, lag),
                );
                let kick = pulled * (self.clock.force_scale() * step);
                let (origin, engine_origin) = (pose.translation, moment.engine_origin);
                self.catch_ups.add(handle, CatchUp { origin, engine_origin, kick, step });
            }
            _ => self.pull_again(handle.id()),
        }
        Ok(())
    }

    pub fn moment_of(&mut self, ship: &Gd<D::RigidBody>) -> Moment {
        let (calls, mut watched, id) =
            (FastCalls::<D>::get(), Watched::of(ship), ship.instance_id());
        self.note_far_edit(Handle::of(ship), &calls);
        self.place_zones();
        let (reading, Twist { linear, angular }) =
            (calls.read_ship_once(ship), D::ship_motion(ship));
        let (pose, engine_origin) =
            (D::global_pose(&ship.clone().upcast()), D::server_position(D::ship_rid(ship)));
        // A ship that a script has just placed goes by the planets as they are shown.
        let is_ahead = self.clock.phase() == Phase::Synced
            && self.fleet.is_flying(id)
            && !self.catch_ups.contains(id)
            && same_place(pose.translation, engine_origin);
        let exempt = calls.has_custom_integrator(&mut watched)
            || !is_in_mask(&calls, &mut watched, self.collision_mask());
        let felt_scale = if exempt { 0.0 } else { reading.gravity_scale };
        let on_surface = self.state_on_surface(id);
        let is_ahead = is_ahead || on_surface.is_some() && self.lead_of_surface_bodies() > 0.0;
        let lead = if is_ahead { self.clock.lead() } else { 0.0 };
        let last_step = if is_ahead { lead } else { self.clock.last_step() };

        let velocity = linear - self.fleet.debt_of(id).correction_velocity().as_dvec3();
        let shown =
            RigidState { pose, mass_centre: D::custom_mass_centre(ship), velocity, spin: angular };
        let frame = self.celestials.frame_ahead(lead);
        let by_fluids = frame.vector_out(self.aero_bodies.lasting_acceleration(id));
        // What rests has no acceleration of its own to make up for.
        let is_held = reading.frozen || self.parking.is_settled(id) && velocity == DVec3::ZERO;
        let stowed = on_surface.or_else(|| self.far.state_of(id));
        let mut state = stowed.unwrap_or_else(|| {
            frame.state_out(&shown, if is_held { 0.0 } else { last_step / 2.0 })
        });
        let gravity = self.true_gravity(state.centre(), lead, Some(id)) * felt_scale;
        if stowed.is_none() && !is_held {
            state.velocity =
                stepping::path_velocity(state.velocity, gravity + by_fluids, last_step);
        }
        let (gravity_scale, frozen) = (reading.gravity_scale, reading.frozen);
        Moment {
            state,
            frame,
            shown,
            engine_origin,
            gravity_scale,
            felt_scale,
            gravity,
            by_fluids,
            frozen,
            lead,
            last_step,
        }
    }

    /// The system at the ship's moment, and the body to measure from.
    fn seen_from(&mut self, moment: &Moment, body: Option<usize>) -> (&Snapshot, Option<usize>) {
        let snapshot = self.celestials.present_after(moment.lead);
        (snapshot, body.or_else(|| snapshot.dominant_at(moment.state.centre())))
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
    moment: &Moment,
    course: LaunchTarget,
) -> Result<Launch, &'static str> {
    let (system, offset, gravity_scale) = (snapshot.system(), state.position, moment.gravity_scale);
    let launch = match (course, body) {
        (LaunchTarget::Velocity(velocity), _) => {
            Some(Launch { offset, velocity: moment.frame.vector_out(velocity) })
        }
        (LaunchTarget::TrueVelocity(velocity), _) => {
            Some(Launch { offset, velocity: velocity - motion_of(snapshot, body).velocity })
        }
        (LaunchTarget::Burn(burn), _) => {
            let late = (snapshot.time() - burn.time).max(0.0);
            let change = burn.change(
                system.plane(),
                offset - state.velocity * late,
                state.velocity - state.acceleration * late,
            );
            Some(Launch { offset: offset + change * late, velocity: state.velocity + change })
        }
        (_, None) => return Err("is beyond the influence of every body. Move it nearer to one."),
        (LaunchTarget::Ground, Some(body)) => {
            Some(Launch { offset, velocity: Frame::ground(snapshot, body).spin.cross(offset) })
        }
        (LaunchTarget::Circle, Some(body)) => Launch::circle(system, body, offset, gravity_scale),
        (LaunchTarget::Ellipse { periapsis, apoapsis }, Some(body)) => {
            Launch::ellipse(system, body, offset, gravity_scale, periapsis, apoapsis)
        }
    };
    launch.ok_or(if offset.try_normalize().is_none() {
        "is at the very centre of the body, where there is no orbit. Set its position first."
    } else {
        "is pushed away from the body, so it cannot orbit. Use a gravity_scale above 0."
    })
}
