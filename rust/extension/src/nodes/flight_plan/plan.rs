//! Predicting, planning transfers and aiming, for a flight plan.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::prediction::{Burn, Forecast, InitialState, ShotArc, aim, plan_transfer};
use cozy_physics_core::{Limits, stepping};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::engine::{Dimension, Handle, report, threads};
use crate::nodes::trajectory::PredictedPath;
use crate::world::{Membership, World};
use cozy_physics_sim::LaunchTarget;
use cozy_physics_sim::forces::PathStart;

const MAX_BURNS: usize = 1000;
/// The longest flight of a shot, in seconds.
const LONGEST_SHOT: f64 = 600.0;
/// A transfer leaves the player this many seconds before its burn.
const LEAD_TIME: f64 = 5.0;

/// What a shot is to meet.
pub enum AimTarget {
    /// A position and a velocity over the ground.
    Point(DVec3, DVec3),
    Path(Option<PredictedPath>),
}

pub struct FlightPlan<D: Dimension> {
    /// The ship, or any node of the world.
    pub node: Option<Handle<D::Spatial>>,
    /// A position and velocity to take in place of the ship's.
    pub start: Option<(DVec3, DVec3)>,
    /// For a bare point: its drag coefficient times its area, over its mass. None for a ship.
    pub area_per_mass: Option<f64>,
    /// In order of time.
    pub burns: Vec<Burn>,
}

impl<D: Dimension> Clone for FlightPlan<D> {
    fn clone(&self) -> Self {
        Self { burns: self.burns.clone(), ..*self }
    }
}

impl<D: Dimension> Default for FlightPlan<D> {
    fn default() -> Self {
        Self { node: None, start: None, area_per_mass: None, burns: Vec::new() }
    }
}

impl<D: Dimension> FlightPlan<D> {
    fn ship(&self) -> Option<Gd<D::RigidBody>> {
        self.node?.get()?.try_cast().ok().filter(|_| self.area_per_mass.is_none())
    }

    /// Answers a call of `method` on `plan`, or reports why there is no answer.
    fn ask<R>(
        &self,
        plan: InstanceId,
        method: &str,
        question: impl FnOnce(&mut World<D>, PathStart) -> Result<R, String>,
    ) -> Option<R> {
        let Some(node) = self.node.filter(|node| node.get().is_some()) else {
            report::error(
                plan,
                format!("{method}: The plan has no ship. Make one with for_ship or for_point."),
            );
            return None;
        };
        Membership::of(node).ask(node.id(), method, |world| {
            let (position, velocity) = self.start.unwrap_or_default();
            let area_per_mass = Limits::between(0.0, 1e12)
                .check("area_per_mass", self.area_per_mass.unwrap_or_default())?;
            let bare = world.path_start_from(position, velocity, area_per_mass)?;
            let path_start = match self
                .ship()
                .map(|ship| world.path_start_of(ship.instance_id()))
                .transpose()?
            {
                Some(own) if self.start.is_none() => own,
                Some(own) => PathStart { start: bare.start, ..own },
                None => bare,
            };
            question(world, path_start)
        })
    }

    pub fn add(&mut self, burn: Burn) -> Result<(), String> {
        Limits::TIME.check("time", burn.time)?;
        LaunchTarget::Burn(burn).validate()?;
        if self.burns.len() == MAX_BURNS {
            return Err(format!("A plan holds at most {MAX_BURNS} burns. Remove some."));
        }
        let burn = Burn { normal: if D::AXES == 2 { 0.0 } else { burn.normal }, ..burn };
        self.burns.insert(self.burns.partition_point(|it| it.time <= burn.time), burn);
        Ok(())
    }

    pub fn predict(
        &self,
        plan: InstanceId,
        duration: f64,
        body: Option<InstanceId>,
    ) -> Option<PredictedPath> {
        self.ask(plan, "predict", |world, path_start| {
            let frame = world.index_of_body(body)?;
            PredictedPath::predict(world, path_start, &self.burns, duration, frame)
        })
    }

    /// Plans a transfer that follows the plan's burns, and hands its burn to `add`.
    pub fn transfer(
        &self,
        plan: InstanceId,
        body: Option<InstanceId>,
        periapsis: f64,
        add: impl FnOnce(Burn) -> Result<(), String>,
    ) -> VarDictionary {
        let outcome =
            self.ask(plan, "add_transfer", |world, PathStart { forces, mut start, .. }| {
                let target = world
                    .index_of_body(body)?
                    .ok_or("body is null. Pass the GravityBody to fly to.")?;
                let periapsis = Limits::LENGTH.or_zero().check("periapsis", periapsis)?;
                let periapsis =
                    if periapsis > 0.0 { periapsis } else { 2.0 * forces.floors[target] };
                if let Some(last) = self.burns.last().filter(|last| last.time >= start.time) {
                    let before = Forecast::new(
                        forces.clone(),
                        start,
                        &self.burns,
                        last.time + 1e-3 - start.time,
                    )
                    .finish();
                    let end = before.motion_at(before.end_time(), None);
                    start = InitialState::new(before.end_time(), end.position, end.velocity);
                }
                Ok(plan_transfer(&forces, start, target, periapsis, start.time + LEAD_TIME))
            });
        let outcome = outcome.map(|it| it.map_err(|reason| reason.to_string()));
        let outcome =
            outcome.map(|it| it.and_then(|(burn, arrival)| add(burn).map(|()| (burn, arrival))));
        search_result(outcome, |(burn, arrival)| {
            let mut entry = describe(&burn);
            entry.set("arrival_time", arrival);
            entry
        })
    }

    pub fn aim(
        &self,
        plan: InstanceId,
        target: AimTarget,
        speed: f64,
        high_arc: bool,
    ) -> VarDictionary {
        let outcome = self.ask(plan, "aim", |world, PathStart { forces, start, step }| {
            let speed = Limits::between(1e-6, 1e12).check("speed", speed)?;
            let (arc, system) =
                (if high_arc { ShotArc::High } else { ShotArc::Low }, &forces.system);
            let frame = world.celestials().frame();
            let shot = match target {
                AimTarget::Path(path) => {
                    let path = path
                        .ok_or("path is null or was refused. Pass a predicted one.")?
                        .trajectory;
                    let longest = (path.end_time() - start.time).min(LONGEST_SHOT);
                    aim(
                        &forces,
                        start,
                        |time| path.motion_at(time, None).position,
                        speed,
                        arc,
                        longest,
                    )
                }
                AimTarget::Point(point, velocity) => {
                    Limits::COORDINATE.check_each("target", point)?;
                    Limits::COORDINATE.check_each("target_velocity", velocity)?;
                    let (point, velocity) = (frame.point_out(point), frame.vector_out(velocity));
                    let ground = world
                        .celestials()
                        .present()
                        .dominant_at(point)
                        .filter(|_| world.has_field());
                    let pose =
                        |time| ground.map(|body| system.pose_at(body, time)).unwrap_or_default();
                    let to_ground = pose(start.time).inverse();
                    let at = |time: f64| {
                        (pose(time) * to_ground)
                            .transform_point3(point + velocity * (time - start.time))
                    };
                    aim(&forces, start, at, speed, arc, LONGEST_SHOT)
                }
            };
            Ok(shot.map_err(|miss| miss.to_string()).map(|shot| {
                let mut launched = start;
                launched.velocity += shot.velocity;
                let velocity =
                    stepping::stored_velocity(launched.velocity, forces.at_start(launched).0, step);
                let stored = RigidState {
                    velocity,
                    ..RigidState::at_rest(DAffine3::from_translation(start.position))
                };
                (
                    frame.vector_in(shot.velocity),
                    frame.state_in(&stored, step / 2.0).velocity,
                    shot.duration,
                )
            }))
        });
        search_result(outcome, |(velocity, stored, duration)| {
            let mut entry = VarDictionary::new();
            entry.set("velocity", &D::narrow(velocity).to_variant());
            entry.set("linear_velocity", &D::narrow(stored).to_variant());
            entry.set("time", duration);
            entry
        })
    }

    /// Gives the ship the burns whose time has come, and returns how many there were.
    pub fn fly_due_burns(&self, plan: InstanceId) -> usize {
        let is_refused = |ship: Handle<_>| threads::refuses(ship.id(), "fly_due_burns");
        if self.node.is_some_and(is_refused) || self.burns.is_empty() {
            return 0;
        }
        let flown = self.ask(plan, "fly_due_burns", |world, path_start| {
            let ship = self.ship().ok_or("The plan has no ship. Make one with for_ship.")?;
            let due = &self.burns
                [..self.burns.partition_point(|burn| burn.time <= path_start.start.time)];
            for &burn in due {
                // One that is more than a step late is simply flown now.
                let is_on_time = path_start.start.time - burn.time <= 1.5 * path_start.step;
                let time = if is_on_time { burn.time } else { f64::INFINITY };
                world.launch(
                    ship.instance_id(),
                    None,
                    LaunchTarget::Burn(Burn { time, ..burn }),
                )?;
            }
            Ok(due.len())
        });
        flown.unwrap_or_default()
    }
}

pub fn describe(burn: &Burn) -> VarDictionary {
    let mut entry = VarDictionary::new();
    for (key, value) in [
        ("time", burn.time),
        ("prograde", burn.prograde),
        ("normal", burn.normal),
        ("radial", burn.radial),
    ] {
        entry.set(key, value);
    }
    entry
}

/// A search that finds nothing is not an error, so the reason goes into the dictionary.
fn search_result<T>(
    outcome: Option<Result<T, String>>,
    describe: impl FnOnce(T) -> VarDictionary,
) -> VarDictionary {
    let outcome = outcome.unwrap_or_else(|| Err("refused".into())).map(describe);
    let mut entry = outcome.clone().unwrap_or_default();
    entry.set("found", outcome.is_ok());
    entry.set("reason", outcome.err().unwrap_or_default().as_str());
    entry
}
