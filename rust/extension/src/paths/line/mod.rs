//! `TrajectoryLine2D` and `TrajectoryLine3D`.

mod api;
mod lookahead;
mod nodes;
mod ribbon;
mod view;

use cozy_physics_core::internal::trace;
use cozy_physics_core::prediction::{Burn, DURATION};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use lookahead::Lookahead;
use ribbon::Ribbon;
pub use view::View;

use super::Path;
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, scene};
use crate::member::{Member, Role, check_color};
use crate::world::World;

/// A celestial body's line covers at most this many of its years.
const MAX_YEARS: f64 = 200.0;
const MAX_MARKERS: usize = 32;

#[derive(Clone)]
struct Style {
    duration: f64,
    relative_to: Option<InstanceId>,
    width: f64,
    color: Color,
    show_events: bool,
    time_budget: f64,
}

impl Role for Style {
    fn initial(_: f64) -> Self {
        let color = Color::from_rgb(0.45, 0.85, 1.0);
        Self {
            duration: 60.0,
            relative_to: None,
            width: 2.0,
            color,
            show_events: true,
            time_budget: 0.5,
        }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        check_color("color", self.color)?;
        DURATION.check("duration", self.duration)?;
        Limits::between(0.0, 100.0).check("width", self.width)?;
        Limits::between(0.0, 100.0).check("time_budget", self.time_budget).map(drop)
    }
}

/// All that a line does, in either dimension.
struct Line {
    lookahead: Lookahead,
    /// The body that it was last drawn relative to.
    frame: Option<usize>,
    /// Global, each with its time.
    points: Vec<(f64, DVec3)>,
    ribbon: Ribbon,
}

impl Line {
    fn new<D: Dimension>(node: &Gd<Node>) -> Self {
        node.clone().set_process_internal(true);
        Self {
            lookahead: Lookahead::default(),
            frame: None,
            points: Vec::new(),
            ribbon: Ribbon::new::<D>(node),
        }
    }

    fn update<D: Dimension>(&mut self, member: &Member<D, Style>, burns: &[Burn]) {
        let Some(node) = member.node().map(Gd::upcast::<Node>).filter(|_| self.ribbon.is_visible())
        else {
            return;
        };
        let _stopwatch = Cost::Pictures.measure();
        let (style, view) = (&member.settings, View::of::<D>(&node));
        self.points.clear();
        let markers = member.with(|world| {
            let chosen =
                style.relative_to.and_then(|body| world.celestials.registry().index_of(body));
            scene::ancestors(&node).find_map(|above| {
                match world.celestials.registry().index_of(above.instance_id()) {
                    Some(body) => Some(self.trace_body(world, body, chosen, style, &view)),
                    None => Some(self.trace_ship(
                        world,
                        &above.try_cast().ok()?,
                        burns,
                        (chosen, style),
                        &view,
                    )),
                }
            })
        });
        let markers = markers.flatten().flatten().filter(|_| style.show_events).unwrap_or_default();
        self.ribbon.draw::<D>(&self.points, &markers, style, &view);
    }

    fn trace_ship<D: Dimension>(
        &mut self,
        world: &mut World<D>,
        ship: &Gd<D::RigidBody>,
        burns: &[Burn],
        (chosen, style): (Option<usize>, &Style),
        view: &View,
    ) -> Option<Vec<ribbon::Marker>> {
        let path_start = if scene::in_editor() {
            world.opening_path_start(ship)
        } else {
            world.path_start_of(ship)
        }
        .ok()?;
        let path = self.lookahead.follow(path_start, burns, style)?;
        let now = world.shown_time().clamp(path.start_time(), path.end_time());
        let (span, frame) =
            (now..(now + style.duration).min(path.end_time()), chosen.or(path.body_at(now)));
        let draw = drawing(world, frame);
        let at = |time| draw(time, path.motion_at(time, frame).position);
        self.frame = frame;
        trace(
            span.clone(),
            path.knots().step_by(8),
            at,
            |piece| view.tolerance(piece),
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
        style: &Style,
        view: &View,
    ) -> Option<Vec<ribbon::Marker>> {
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
        let draw = drawing(world, frame);
        let offset = |time| {
            system.motion_at(body, time).position
                - frame.map_or(DVec3::ZERO, |it| system.motion_at(it, time).position)
        };
        let knots = (1..).map(|eighth| now + year / 8.0 * f64::from(eighth));
        trace(
            now..now + duration,
            knots,
            |time| draw(time, offset(time)),
            |piece| view.tolerance(piece),
            &mut self.points,
        );
        None
    }

    fn warnings<D: Dimension>(member: &Member<D, Style>) -> PackedStringArray {
        let is_lost = member.node().map(Gd::upcast::<Node>).and_then(|node| {
            let is_on_ship =
                scene::ancestors(&node).any(|it| it.try_cast::<D::RigidBody>().is_ok());
            let is_on_body =
                member.with(|world| world.celestials.registry().body_above(&node).is_some())?;
            Some(!is_on_ship && !is_on_body && node.get_owner().is_some())
        });
        let axes = D::AXES;
        let fix = format!(
            "It has nothing to follow. Put it under a RigidBody{axes}D or a GravityBody{axes}D."
        );
        is_lost.filter(|&it| it).map(|_| GString::from(&fix)).into_iter().collect()
    }

    fn path<D: Dimension>(&self, member: &Member<D, Style>) -> Option<Path> {
        member.with(|world| {
            let shown = self
                .lookahead
                .shown()
                .filter(|it| std::sync::Arc::ptr_eq(it.system(), &world.system()))?;
            Some(Path::new(world, shown.clone(), self.frame))
        })?
    }
}

/// Where to draw the offset that something has at some time from the body `frame`, or from the
/// system's origin. Round a body whose ground is held still, that is the way over the ground.
fn drawing<D: Dimension>(
    world: &mut World<D>,
    frame: Option<usize>,
) -> impl Fn(f64, DVec3) -> DVec3 + use<D> {
    let (mooring, system, shown_time) =
        (world.celestials.view().mooring, world.system(), world.shown_time());
    let now = world.celestials.frame_at(shown_time);
    let origin = frame.map_or(now.point_in(DVec3::ZERO), |body| world.shown_position(body));
    let is_over_ground = mooring.rotates() && mooring.body() == frame;
    move |time, offset| {
        origin
            + if is_over_ground { mooring.frame_at(&system, time) } else { now }.vector_in(offset)
    }
}
