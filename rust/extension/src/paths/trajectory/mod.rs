//! `CozyTrajectory2D` and `CozyTrajectory3D`.

mod classes;

use std::sync::Arc;

pub use classes::{CozyTrajectory2D, CozyTrajectory3D};
use cozy_physics_core::Limits;
use cozy_physics_core::frame::FrameAnchor;
use cozy_physics_core::internal::trace;
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{
    Approach, Burn, DURATION, Forecast, PathEvent, PathEventKind, Trajectory,
};
use glam::{DMat3, DVec3};
use godot::prelude::*;

use crate::engine::{Dimension, Handle};
use crate::gravity::PathStart;
use crate::world::{Membership, World};

/// A trajectory, the body that it is seen from, and the nodes that its bodies stand for.
#[derive(Clone)]
pub struct Path {
    pub trajectory: Arc<Trajectory>,
    frame: Option<usize>,
    /// What the engine was to be shown, when it was made.
    mooring: FrameAnchor,
    /// Each with its node's rotation and scale, before spin.
    bodies: Vec<(InstanceId, DMat3)>,
}

impl Path {
    pub fn new<D: Dimension>(
        world: &mut World<D>,
        trajectory: Trajectory,
        frame: Option<usize>,
    ) -> Self {
        let (mooring, registry) = (world.celestials.view().mooring, world.celestials.registry());
        let bodies = registry
            .nodes()
            .enumerate()
            .map(|(body, node)| (node, registry[body].perch.rest))
            .collect();
        Self { trajectory: Arc::new(trajectory), frame, mooring, bodies }
    }

    pub fn predict<D: Dimension>(
        world: &mut World<D>,
        path_start: PathStart,
        burns: &[Burn],
        duration: f64,
        frame: Option<usize>,
    ) -> Result<Self, String> {
        let forecast = Forecast::new(
            path_start.forces,
            path_start.start,
            burns,
            DURATION.check("duration", duration)?,
        );
        Ok(Self::new(world, forecast.finish(), frame))
    }

    fn duration(&self) -> f64 {
        self.trajectory.end_time() - self.trajectory.start_time()
    }

    fn motion_at(&self, seconds: f64) -> Result<Motion, String> {
        let seconds =
            Limits::between(f64::NEG_INFINITY, f64::INFINITY).check("seconds", seconds)?;
        Ok(self.at(self.trajectory.start_time() + seconds))
    }

    fn at(&self, time: f64) -> Motion {
        let time = time.clamp(self.trajectory.start_time(), self.trajectory.end_time());
        let (motion, engine) = (
            self.trajectory.motion_at(time, self.frame),
            self.mooring.frame_at(self.trajectory.system(), time),
        );
        let Motion { position, velocity, acceleration } = motion;
        let [position, velocity, acceleration] =
            [position, velocity, acceleration].map(|it| engine.vector_in(it));
        if self.frame.is_some() {
            Motion { position, velocity, acceleration }
        } else {
            engine.motion_in(motion)
        }
    }

    fn points(&self) -> Vec<DVec3> {
        let (path, mut points) = (&self.trajectory, Vec::new());
        let first = self.at(path.start_time()).position;
        let size =
            path.knots().map(|time| self.at(time).position.distance(first)).fold(0.0, f64::max);
        let span = path.start_time()..path.end_time();
        trace(span, path.knots(), |time| self.at(time).position, |_| 1e-4 * size, &mut points);
        points.into_iter().map(|(_, point)| point).collect()
    }

    fn describe<D: Dimension>(&self, event: &PathEvent) -> VarDictionary {
        let kind = match event.kind {
            PathEventKind::Periapsis => "periapsis",
            PathEventKind::Apoapsis => "apoapsis",
            PathEventKind::Impact => "impact",
            PathEventKind::Handover => "handover",
            _ => "burn",
        };
        let body =
            event.body.and_then(|body| Gd::<Node>::try_from_instance_id(self.bodies[body].0).ok());
        let mut entry = self.moment::<D>(event.time);
        entry.set("type", kind);
        entry.set("body", &body.to_variant());
        let offset = self.trajectory.motion_at(event.time, event.body).position;
        entry.set("distance", if event.body.is_some() { offset.length() } else { 0.0 });
        if let (PathEventKind::Impact, Some(body)) = (event.kind, event.body) {
            let spin = self.trajectory.system().spin_at(body, event.time).orientation;
            let local = self.bodies[body].1.inverse_or_zero() * (spin.inverse() * offset);
            entry.set("ground_position", &D::narrow(local).to_variant());
        }
        entry
    }

    fn moment<D: Dimension>(&self, time: f64) -> VarDictionary {
        let mut entry = VarDictionary::new();
        entry.set("time", time - self.trajectory.start_time());
        entry.set("position", &D::narrow(self.at(time).position).to_variant());
        entry
    }

    /// `target` is a celestial body or a ship, unless its path is given as `other`.
    fn approach<D: Dimension>(
        &self,
        target: Option<Gd<Object>>,
        other: Option<Self>,
    ) -> Result<VarDictionary, String> {
        let id = target.as_ref().map(Gd::instance_id);
        let ship = target.and_then(|it| it.try_cast::<D::RigidBody>().ok());
        let approach = match (self.bodies.iter().position(|body| Some(body.0) == id), ship, other) {
            (Some(body), ..) => Some(self.trajectory.closest_to_body(body)),
            (_, _, Some(other)) => self.trajectory.closest_to(&other.trajectory),
            (_, Some(ship), _) => {
                let path_start = Membership::<D>::of(Handle::of(&ship.clone().upcast()))
                    .with(|world| world.path_start_of(&ship));
                let PathStart { forces, start, .. } =
                    path_start.ok_or("The ship is not in the scene tree. Add it first.")??;
                let duration = (self.trajectory.end_time() - start.time).clamp(0.0, DURATION.max());
                self.trajectory.closest_to(&Forecast::new(forces, start, &[], duration).finish())
            }
            _ => {
                return Err(format!(
                    "Pass a GravityBody{0}D of its world, a RigidBody{0}D or a CozyTrajectory{0}D.",
                    D::AXES
                ));
            }
        };
        let Approach { time, distance, speed, .. } =
            approach.ok_or("The two paths share no time. Predict both anew.")?;
        let mut entry = self.moment::<D>(time);
        entry.set("distance", distance);
        entry.set("speed", speed);
        Ok(entry)
    }
}
