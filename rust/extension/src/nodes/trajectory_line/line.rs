//! Traces the path of a ship or a celestial body as points on the screen.

use std::sync::Arc;

use cozy_physics_core::internal::trace;

use glam::DVec3;
use godot::prelude::*;

use super::lookahead::Lookahead;
use super::ribbon::{Marker, Ribbon};
use super::{LineStyle, TrajectoryLine};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, scene};
use crate::nodes::class::*;
use crate::nodes::flight_plan::CozyFlightPlan;
use crate::nodes::orbit_start::planned_path_start;
use crate::nodes::screen::ScreenScale;
use crate::nodes::trajectory::PredictedPath;
use crate::world::World;

/// A celestial body's line covers at most this many of its years.
const MAX_YEARS: f64 = 200.0;
const MAX_MARKERS: usize = 32;

pub struct Line {
    lookahead: Lookahead,
    /// The body that it was last drawn relative to.
    frame: Option<usize>,
    /// Its global points, each with its time.
    pub points: Vec<(f64, DVec3)>,
    ribbon: Ribbon,
}

impl Line {
    pub fn new<D: Dimension>(node: &Gd<Node>) -> Self {
        node.clone().set_process_internal(true);
        Self {
            lookahead: Lookahead::default(),
            frame: None,
            points: Vec::new(),
            ribbon: Ribbon::new::<D>(node),
        }
    }

    pub fn update<D: Dimension>(
        &mut self,
        owner: &TrajectoryLine<D>,
        plan: Option<&CozyFlightPlan<D>>,
    ) {
        let Some(node) = owner.node().map(Gd::upcast::<Node>).filter(|_| self.ribbon.is_visible())
        else {
            return;
        };
        let _stopwatch = Cost::Pictures.measure();
        let (style, scale) = (&owner.settings(), ScreenScale::of::<D>(&node));
        self.points.clear();
        let markers = owner.with_world(|world| {
            let chosen = style.relative_to.and_then(|body| world.registry().index_of(body));
            scene::ancestors(&node).find_map(|above| {
                match world.registry().index_of(above.instance_id()) {
                    Some(body) => Some(self.trace_body(world, body, chosen, style, &scale)),
                    None => Some(self.trace_ship(
                        world,
                        &above.try_cast().ok()?,
                        plan,
                        (chosen, style),
                        &scale,
                    )),
                }
            })
        });
        let markers = markers.flatten().flatten().filter(|_| style.show_events).unwrap_or_default();
        self.ribbon.draw::<D>(&self.points, &markers, style, &scale);
    }

    fn trace_ship<D: Dimension>(
        &mut self,
        world: &mut World<D>,
        ship: &Gd<D::RigidBody>,
        plan: Option<&CozyFlightPlan<D>>,
        (chosen, style): (Option<usize>, &LineStyle),
        scale: &ScreenScale,
    ) -> Option<Vec<Marker>> {
        let path_start = match plan.and_then(|it| it.own_start(world)) {
            Some(own) => own,
            None if scene::in_editor() => planned_path_start(world, ship).ok()?,
            None => world.path_start_of(ship.instance_id()).ok()?,
        };
        let path = self.lookahead.follow(
            path_start,
            &plan.map(CozyFlightPlan::burns).unwrap_or_default(),
            style,
        )?;
        let now = world.shown_time().clamp(path.start_time(), path.end_time());
        let (span, frame) =
            (now..(now + style.duration).min(path.end_time()), chosen.or(path.body_at(now)));
        let draw = placement(world, frame);
        let at = |time| draw(time, path.motion_at(time, frame).position);
        self.frame = frame;
        trace(
            span.clone(),
            path.knots().step_by(8),
            at,
            |piece| scale.tolerance(piece),
            &mut self.points,
        );
        let events =
            path.events().iter().filter(|event| (span.start..=span.end).contains(&event.time));
        Some(events.take(MAX_MARKERS).map(|event| (event.kind, at(event.time))).collect())
    }

    fn trace_body<D: Dimension>(
        &mut self,
        world: &mut World<D>,
        body: usize,
        chosen: Option<usize>,
        style: &LineStyle,
        scale: &ScreenScale,
    ) -> Option<Vec<Marker>> {
        let (system, now) = (world.system(), world.shown_time());
        let (frame, year) = (
            chosen.or(system.parent(body)),
            system.rail(body).map_or(f64::INFINITY, |rail| rail.period()),
        );
        // Round its own parent, a rail only repeats itself.
        let repeats = system.history().is_none() && frame == system.parent(body);
        let mut duration = style.duration.min(year * if repeats { 1.0 } else { MAX_YEARS });
        if let Some(history) = system.history() {
            duration = self.lookahead.reach(history, now, duration, style);
        }
        let draw = placement(world, frame);
        let offset = |time| {
            system.motion_at(body, time).position
                - frame.map_or(DVec3::ZERO, |it| system.motion_at(it, time).position)
        };
        let knots = (1..).map(|eighth| now + year / 8.0 * f64::from(eighth));
        trace(
            now..now + duration,
            knots,
            |time| draw(time, offset(time)),
            |piece| scale.tolerance(piece),
            &mut self.points,
        );
        None
    }

    /// The ship's path that was last drawn, unless the system has changed since.
    pub fn path<D: Dimension>(&self, world: &mut World<D>) -> Option<PredictedPath> {
        let shown =
            self.lookahead.shown().filter(|it| Arc::ptr_eq(it.system(), &world.system()))?;
        Some(PredictedPath::new(world, shown.clone(), self.frame))
    }
}

/// Where to draw the offset that something has at some time from the body `frame`, or from the
/// system's origin. Round a body whose ground is held still, that is the way over the ground.
fn placement<D: Dimension>(
    world: &mut World<D>,
    frame: Option<usize>,
) -> impl Fn(f64, DVec3) -> DVec3 + use<D> {
    let (anchor, system, shown_time) =
        (world.celestials().ephemeris().anchor(), world.system(), world.shown_time());
    let now = world.celestials().frame_at(shown_time);
    let origin = frame.map_or(now.point_in(DVec3::ZERO), |body| world.shown_position(body));
    let is_over_ground = anchor.rotates() && anchor.body() == frame;
    move |time, offset| {
        origin + if is_over_ground { anchor.frame_at(&system, time) } else { now }.vector_in(offset)
    }
}
