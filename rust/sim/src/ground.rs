//! The one test of whether a body is on the ground.
//!
//! A body is on the ground if it has settled there, or if it is [slow](is_slow) over the ground and
//! something bears it: a floor, the sea or the air.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Snapshot;
use cozy_physics_core::landing::SleepThresholds;
use cozy_physics_core::prediction::{Forces, InitialState};
use glam::DVec3;

use crate::{Bodies, Context, Engine, Floor, TrueState};

/// The engine cannot look for a floor under a far body. Within this many radii, one is assumed.
const ASSUMED_FLOOR: f64 = 1.25;
/// Where the land is known, a far body has a floor if the land is within this many of the body's
/// radii.
const KNOWN_FLOOR: f64 = 2.0;
/// The physics engine cannot bring a far body to rest, so one counts as slow at up to this many
/// times the usual speed.
const FAR_SPEED_FACTOR: f64 = 4.0;

/// Where an assembly is, relative to the ground of the celestial body at an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GroundContact {
    On(usize),
    /// Below the level at which its path ends, and too fast to count as lying there.
    Entering(usize),
    Clear,
}

/// Whether a `speed` over the ground is less than a quarter of a second's fall would give.
pub fn is_slow(speed: f64, gravity: f64) -> bool {
    speed < gravity.abs() / 4.0
}

/// How far to look for a floor: as far as a body with this `acceleration` falls in a tenth of a second.
pub fn short_fall(acceleration: DVec3) -> DVec3 {
    acceleration / 200.0
}

/// Whether this `distance` from the centre of a planet of this `radius` is well above any ground.
pub fn is_high(distance: f64, radius: f64) -> bool {
    distance > ASSUMED_FLOOR * radius
}

/// Whether a ship in this true `state` is high above its planet, or fast over its ground. None in
/// empty space.
pub fn is_under_way(state: &RigidState, snapshot: &Snapshot) -> Option<bool> {
    let position = state.centre();
    let body = snapshot.dominant_at(position)?;
    let (ground, system) = (Frame::ground(snapshot, body), snapshot.system());
    let distance = position.distance(ground.origin.position);
    let speed = state.velocity.distance(ground.velocity_at(position));
    Some(
        is_high(distance, system.body(body).radius)
            || !is_slow(speed / FAR_SPEED_FACTOR, system.well(body).pull(distance)),
    )
}

/// For a group of `members`, whose centre of mass has this true `start`, and feels these `forces`.
pub(crate) fn contact<E: Engine>(
    members: &[E::Id],
    is_far: bool,
    start: InitialState,
    forces: &Forces,
    bodies: &Bodies<E>,
    cx: &Context<E>,
) -> GroundContact {
    let Some(body) = forces.at_start(start).1 else { return GroundContact::Clear };
    let ground = Frame::ground_at(&forces.system, body, start.time);
    let offset = start.position - ground.origin.position;
    let (distance, level) = (offset.length(), forces.floors[body]);
    let speed = start.velocity.distance(ground.velocity_at(start.position));
    let gravity = forces.system.well(body).pull(distance);
    if forces.thrust.is_some() && is_lifting(forces, start, body) {
        return GroundContact::Clear;
    }
    // A thruster that only slows a fall must not pass for a floor.
    let is_powered = forces.thrust.is_some();
    let is_on = if is_far {
        let is_slow = is_slow(speed / FAR_SPEED_FACTOR, gravity * forces.gravity_scale);
        let land = forces.land_of(body);
        let drop = land
            .and_then(|it| it.drop_from(ground.vector_in(offset)))
            .filter(|&it| it < distance - level);
        let has_floor = drop
            .map_or(distance < ASSUMED_FLOOR * level, |it| it <= KNOWN_FLOOR * forces.clearance);
        distance < level || drop.is_some_and(|it| it <= 0.0) || is_slow && !is_powered && has_floor
    } else {
        // Twice as long a fall as usual, since a body that has not settled may be bouncing.
        let down = cx.ephemeris.frame().vector_in(-offset).normalize_or_zero();
        let drop = short_fall(down * gravity) * 4.0;
        let is_outside = |floor: Floor<E::Id>| {
            floor.body.map_or(members.len() == 1, |floor| !members.contains(&floor))
        };
        let is_borne = |&member: &E::Id| {
            let floor = || cx.engine.floor_under(bodies.handle(member)?, drop);
            !is_powered && cx.other_acceleration(member).dot(down) < 0.0
                || floor().is_some_and(is_outside)
        };
        is_slow(speed, gravity) && (distance < level || members.iter().any(is_borne))
    };
    match (is_on, distance < level) {
        (true, _) => GroundContact::On(body),
        (false, true) => GroundContact::Entering(body),
        (false, false) => GroundContact::Clear,
    }
}

/// Whether `forces` take a ship at `start` away from the ground of the celestial `body`.
pub(crate) fn is_lifting(forces: &Forces, start: InitialState, body: usize) -> bool {
    let ground = Frame::ground_at(&forces.system, body, start.time);
    let place = ground.point_in(start.position);
    ground.apparent(place, DVec3::ZERO, forces.at_start(start).0).dot(place) > 0.0
}

/// If `body` has settled and is still there: its celestial body, and its exact state on that.
/// `stored` is its state in true coordinates, with the velocity that the engine stores.
pub(crate) fn settled_state<E: Engine>(
    body: E::Id,
    stored: &RigidState,
    bodies: &Bodies<E>,
    cx: &mut Context<E>,
) -> Option<(usize, TrueState)> {
    let entry = bodies.rest_entry(body).filter(|entry| entry.constraint.is_settled())?;
    let (planet, lag) = (cx.ephemeris.index_of(entry.planet?)?, cx.lag());
    let ground = cx.ephemeris.true_ground(planet);
    let surface_gravity = cx.ephemeris.system().body(planet).surface_gravity;
    let weight = entry.fall.map_or(surface_gravity, DVec3::length);
    let farthest = cx.reach().map_or(f64::INFINITY, |reach| reach.distance);
    let place = RigidState::at_rest(entry.constraint.pose());
    let place = RigidState { mass_centre: stored.mass_centre, ..place };
    let is_there = entry
        .constraint
        .contains(&ground.state_in(stored, lag), SleepThresholds::new(weight, farthest));
    is_there.then(|| (planet, TrueState(ground.state_out(&place, 0.0))))
}
