//! From a script's request to a search, and from the search's answer to a dictionary.

use std::sync::Arc;

use cozy_physics_core::prediction::{
    Goal, Planner, Route, Search, ShotArc, Trajectory, search_aim,
};
use cozy_physics_core::{Limits, stepping};
use cozy_physics_sim::forces::PathStart;
use cozy_physics_sim::point_state;
use glam::DVec3;
use godot::prelude::*;

use super::plan::{FlightPlan, describe};
use crate::engine::Dimension;

use crate::world::World;

/// The longest flight of a shot, in seconds.
const LONGEST_SHOT: f64 = 600.0;

/// What a shot is to meet.
pub enum AimTarget {
    /// A position and a velocity over the ground.
    Point(DVec3, DVec3),
    Path(Option<Arc<Trajectory>>),
}

/// A method of a plan, with its arguments unchecked.
pub enum Request {
    Transfer(Option<InstanceId>, f64),
    Correction(Option<InstanceId>, f64),
    Capture(Option<InstanceId>),
    Circularization(f64),
    PlaneChange(f64),
    Rendezvous(Option<InstanceId>, f64),
    VelocityMatch(Option<InstanceId>),
    Aim(AimTarget, f64, bool),
}

pub enum Answer {
    Route(Route),
    /// The velocity that the gun adds, the one to store, and the time of flight.
    Shot(DVec3, DVec3, f64),
}

/// A search that finds nothing is not an error, so its reason is a text.
pub type PlanSearch = Search<Result<Answer, String>>;

impl<D: Dimension> FlightPlan<D> {
    pub fn begin(
        &self,
        request: Request,
        world: &mut World<D>,
        path_start: PathStart,
    ) -> Result<PlanSearch, String> {
        let pass = |world: &World<D>, body, periapsis| {
            let body = world
                .index_of_body(body)?
                .ok_or("body is null. Pass the GravityBody to fly to.")?;
            let periapsis = Limits::LENGTH.or_zero().check("periapsis", periapsis)?;
            Ok::<_, String>((
                body,
                if periapsis > 0.0 {
                    periapsis
                } else {
                    2.0 * path_start.forces.safe_distance(body)
                },
            ))
        };
        let other = |world: &mut World<D>, ship: Option<InstanceId>| {
            let is_other = |it: &InstanceId| self.ship().is_none_or(|own| own.instance_id() != *it);
            let PathStart { forces, start, .. } = world.path_start_of(
                ship.filter(is_other).ok_or("ship is null, or is the plan's own. Pass another.")?,
            )?;
            Ok::<_, String>(Box::new((forces, start)))
        };
        let goal = match request {
            Request::Aim(target, speed, is_high) => {
                return begin_aim(world, path_start, target, speed, is_high);
            }
            Request::Transfer(body, periapsis) => {
                pass(world, body, periapsis).map(|(body, it)| Goal::Transfer(body, it))?
            }
            Request::Correction(body, periapsis) => {
                pass(world, body, periapsis).map(|(body, it)| Goal::Correction(body, it))?
            }
            Request::Capture(body) => Goal::Capture(pass(world, body, 0.0)?.0),
            Request::Circularization(time) => {
                Goal::Circularization(Limits::TIME.check("time", time)?)
            }
            Request::PlaneChange(inclination) => {
                Goal::PlaneChange(Limits::ANGLE.check("inclination", inclination)?)
            }
            Request::VelocityMatch(ship) => Goal::VelocityMatch(other(world, ship)?),
            Request::Rendezvous(ship, distance) => {
                let (other, distance) =
                    (other(world, ship)?, Limits::LENGTH.or_zero().check("distance", distance)?);
                let both = ship.into_iter().chain(self.ship().map(|it| it.instance_id()));
                let automatic = || both.map(|it| world.size_of(it)).sum::<f64>() * 2.0;
                Goal::Rendezvous(other, if distance > 0.0 { distance } else { automatic() })
            }
        };
        let PathStart { forces, start, .. } = path_start;
        let search = Planner::new(forces, start, start.time + self.lead_time)
            .search(self.burns.clone(), goal);
        Ok(search.map(|found| found.map(Answer::Route).map_err(|reason| reason.to_string())))
    }

    /// Adds the burns of an `answer`, or else none of them.
    pub fn take(&mut self, answer: Answer) -> Result<Answer, String> {
        if let Answer::Route(route) = &answer {
            let mut changed = Self { arrival: Some(route.arrival), ..self.clone() };
            route.burns.iter().try_for_each(|&burn| changed.add(burn))?;
            *self = changed;
        }
        Ok(answer)
    }
}

fn begin_aim<D: Dimension>(
    world: &mut World<D>,
    PathStart { mut forces, start, step }: PathStart,
    target: AimTarget,
    speed: f64,
    is_high: bool,
) -> Result<PlanSearch, String> {
    let speed = Limits::between(1e-6, 1e12).check("speed", speed)?;
    let (arc, frame) =
        (if is_high { ShotArc::High } else { ShotArc::Low }, world.celestials().frame());
    // A shell does not have the engines of the ship that fires it.
    forces.thrust = None;
    let search = match target {
        AimTarget::Path(path) => {
            let path = path.ok_or("path is null or was refused. Pass a predicted one.")?;
            let longest = (path.end_time() - start.time).min(LONGEST_SHOT);
            search_aim(
                forces.clone(),
                start,
                move |time| path.motion_at(time, None).position,
                speed,
                arc,
                longest,
            )
        }
        AimTarget::Point(point, velocity) => {
            Limits::COORDINATE.check_each("target", point)?;
            Limits::COORDINATE.check_each("target_velocity", velocity)?;
            let (point, velocity, system) =
                (frame.point_out(point), frame.vector_out(velocity), forces.system.clone());
            let ground =
                world.celestials().present().dominant_at(point).filter(|_| world.has_field());
            let pose =
                move |time| ground.map(|body| system.pose_at(body, time)).unwrap_or_default();
            let to_ground = pose(start.time).inverse();
            let at = move |time: f64| {
                (pose(time) * to_ground).transform_point3(point + velocity * (time - start.time))
            };
            search_aim(forces.clone(), start, at, speed, arc, LONGEST_SHOT)
        }
    };
    Ok(search.map(move |shot| {
        let (shot, mut launched) = (shot.map_err(|miss| miss.to_string())?, start);
        launched.velocity += shot.velocity;
        let velocity =
            stepping::stored_velocity(launched.velocity, forces.at_start(launched).0, step);
        let stored = point_state(start.position, velocity);
        Ok(Answer::Shot(
            frame.vector_in(shot.velocity),
            frame.state_in(&stored, step / 2.0).velocity,
            shot.duration,
        ))
    }))
}

pub fn describe_answer<D: Dimension>(answer: Result<Answer, String>) -> VarDictionary {
    let mut entry = VarDictionary::new();
    match &answer {
        Ok(Answer::Route(route)) => {
            entry = describe(&route.burns[0]);
            entry.set("arrival_time", route.arrival);
            entry.set("delta_v", route.delta_v());
        }
        &Ok(Answer::Shot(velocity, stored, duration)) => {
            entry.set("velocity", &D::narrow(velocity).to_variant());
            entry.set("linear_velocity", &D::narrow(stored).to_variant());
            entry.set("time", duration);
        }
        Err(_) => {}
    }
    entry.set("found", answer.is_ok());
    entry.set("reason", answer.err().unwrap_or_default().as_str());
    entry
}
