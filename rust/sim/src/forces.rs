//! What acts on a body: the one list that launches, predictions, far bodies and time warp all read.
//!
//! Gravity and the engine's own gravity and damping are always on it. Any other force is a [`Force`]
//! in [`Context::forces`].

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::internal::drag_of_assembly;
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Forces, InitialState};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;

use crate::{Bodies, Context, Engine, Ephemeris, Sample};

/// A force besides gravity, such as that of the air.
pub trait Force<Id> {
    /// Adds its part to the `path` of a coasting `body`, or of a bare point. `frame` is the shown
    /// frame at the start of the path.
    fn add_to_path(
        &mut self,
        body: Option<Id>,
        ephemeris: &Ephemeris<Id>,
        frame: &Frame,
        path: &mut Forces,
    );

    /// The shown acceleration that it gives `body` from step to step.
    fn acceleration(&self, _body: Id) -> DVec3 {
        DVec3::ZERO
    }

    /// Raises the floors of a `path` to where it begins to act in ways that a warp cannot follow.
    fn limit_warp(&self, _ephemeris: &Ephemeris<Id>, _path: &mut Forces) {}

    /// The time of the clock past which a warp may not leap for now.
    fn warp_horizon(&self) -> f64 {
        f64::INFINITY
    }

    /// A body that keeps time from being warped, and the celestial body that it is near.
    fn warp_blocker(&self) -> Option<(Id, Id)> {
        None
    }
}

/// A body or a bare point, ready to have its path predicted.
#[derive(Clone)]
pub struct PathStart {
    /// What acts on it.
    pub forces: Forces,
    /// Its true state.
    pub start: InitialState,
    /// The length of the engine's step.
    pub step: f64,
}

impl PathStart {
    /// For a point with this shown `position` and `velocity`.
    pub fn of_point<E: Engine>(
        position: DVec3,
        velocity: DVec3,
        cx: &mut Context<E>,
    ) -> Result<Self, OutOfRange> {
        check(position, velocity)?;
        let frame = cx.ephemeris.frame();
        let mut forces = listed(None, f64::from(cx.field.is_some()), &frame, cx);
        forces.zones = cx.gravity.zones_except(|_, _| false, cx.ephemeris.snapshot());
        let Motion { position, velocity, .. } =
            frame.motion_out(Motion { velocity, ..Motion::at_rest(position) });
        check(position, velocity)?;
        let start = InitialState::new(cx.clock.time(), position, velocity);
        Ok(Self { forces, start, step: cx.engine.expected_step() })
    }

    /// For the centre of mass of a body, or of an assembly.
    pub fn of_body<E: Engine>(
        sample: &Sample<E>,
        bodies: &Bodies<E>,
        cx: &mut Context<E>,
    ) -> Result<Self, OutOfRange> {
        let (mut forces, step, frame) = (acting_on(sample, cx), step_of(sample, cx), sample.frame);
        forces.thrust = forces.thrust.map(|it| bodies.loaded_thrust(sample.id, it, cx.engine));
        let is_own = |bearer, _: &_| bodies.is_zone_balanced(sample.id, bearer);
        forces.zones = cx.gravity.zones_except(is_own, cx.ephemeris.snapshot());
        let (centre, mut velocity) = (sample.state.centre(), sample.state.velocity);
        if !sample.is_frozen {
            let damped = (velocity - frame.velocity_at(centre)) * forces.damping;
            velocity += (frame.vector_out(forces.uniform) - damped) * (step / 2.0);
        }
        let position = centre + sample.rounding_offset;
        check(position, velocity)?;
        let mut start = InitialState::new(cx.clock.time() + sample.lead, position, velocity);
        start.dominance = cx.ephemeris.dominance_of(sample.dominant);
        Ok(Self { forces, start, step })
    }
}

/// Makes a path end at these distances from these celestial bodies, if not before.
pub fn raise_floors(path: &mut Forces, levels: impl Iterator<Item = (usize, f64)>) {
    for (body, level) in levels {
        let floor = &mut Arc::make_mut(&mut path.floors)[body];
        *floor = floor.max(level);
    }
}

/// All that acts on a body or an assembly while it coasts, except the gravity zones.
pub(crate) fn acting_on<E: Engine>(sample: &Sample<E>, cx: &mut Context<E>) -> Forces {
    let mut forces = acting_on_one(sample, cx);
    if !sample.parts.is_empty() {
        let parts = sample.parts.iter().map(|it| (acting_on_one(it, cx), it.mass / sample.mass));
        let parts: Vec<_> = parts.collect();
        forces.damping = parts.iter().map(|(own, share)| own.damping * share).sum();
        forces.drag =
            drag_of_assembly(parts.into_iter().filter_map(|(own, share)| Some((own.drag?, share))));
    }
    forces
}

fn acting_on_one<E: Engine>(sample: &Sample<E>, cx: &mut Context<E>) -> Forces {
    let mut forces = listed(Some(sample.id), sample.felt_scale, &sample.frame, cx);
    // The engine has no part in the path of a far body.
    let (in_engine, step) = (f64::from(!sample.is_far), step_of(sample, cx));
    forces.uniform *= sample.gravity_scale * in_engine;
    // The engine takes a share of the velocity in each step, which this rate matches.
    let damping = sample.handle.as_ref().map_or(0.0, |it| cx.engine.damping(it));
    let lost = (damping * step).clamp(0.0, 0.99);
    forces.damping = -(-lost).ln_1p() / step.max(1e-12) * in_engine;
    forces
}

fn listed<E: Engine>(
    body: Option<E::Id>,
    gravity_scale: f64,
    frame: &Frame,
    cx: &mut Context<E>,
) -> Forces {
    let mut path = Forces::new(Arc::clone(cx.ephemeris.system()));
    (path.gravity_scale, path.uniform) = (gravity_scale, cx.uniform_gravity());
    path.mooring = cx.ephemeris.anchor();
    for force in cx.forces.iter_mut() {
        force.add_to_path(body, cx.ephemeris, frame, &mut path);
    }
    path
}

fn step_of<E: Engine>(sample: &Sample<E>, cx: &Context<E>) -> f64 {
    if cx.field.is_some() { sample.last_step } else { cx.engine.expected_step() }
}

fn check(position: DVec3, velocity: DVec3) -> Result<(), OutOfRange> {
    Limits::COORDINATE.check_each("position", position)?;
    Limits::COORDINATE.check_each("velocity", velocity).map(drop)
}
