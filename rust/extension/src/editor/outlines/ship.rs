//! The path that a ship will take when the game begins.

use cozy_physics_core::internal::trace;
use cozy_physics_core::orbit::{Conic, Motion, OsculatingElements};
use cozy_physics_core::prediction::{Forecast, PathEventKind, Trajectory};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::OutlineKind;
use crate::editor::drag::DragHandle;
use crate::editor::scan::OutlineContext;
use crate::engine::{Dimension, report};
use crate::nodes::orbit_start::planned_path_start;
use crate::nodes::sketch::{palette, quantity};
use cozy_physics_sim::forces::PathStart;

const PATH: Color = Color::from_rgb(0.45, 0.85, 1.0);
/// How far ahead a path is drawn that is no closed orbit.
const OPEN_DURATION: f64 = 60.0;
/// Enough for some hundred orbits.
const MAX_STEPS: usize = 10_000;
const MAX_CAPTIONS: usize = 4;

/// A ship's motion when the game begins.
struct InitialOrbit {
    path_start: PathStart,
    /// The body that it belongs to, and its motion and conic round that.
    round: Option<(usize, Motion, OsculatingElements)>,
}

impl InitialOrbit {
    fn of<D: Dimension>(it: &mut OutlineContext<D>, ship: &Gd<D::RigidBody>) -> Option<Self> {
        it.world.has_field().then_some(())?;
        let mut path_start = planned_path_start(it.world, ship).ok()?;
        let (system, start) = (it.world.system(), path_start.start);
        let round = path_start.forces.at_start(start).1.map(|body| {
            let own = Motion { velocity: start.velocity, ..Motion::at_rest(start.position) };
            let relative = own - system.motion_at(body, 0.0);
            let gm = system.body(body).gm() * path_start.forces.gravity_scale;
            let conic = Conic { gm, offset: relative.position, velocity: relative.velocity };
            (body, relative, conic.osculating(D::PLANE))
        });
        path_start.forces.system = it.system.clone();
        Some(Self { path_start, round })
    }

    fn period(&self) -> Option<f64> {
        self.round.map(|(.., conic)| conic.period).filter(|it| *it > 0.0 && *it < 1e9)
    }

    fn predict(&self, duration: f64) -> Trajectory {
        let PathStart { forces, start, .. } = self.path_start.clone();
        let mut forecast = Forecast::new(forces, start, &[], duration);
        (0..MAX_STEPS).for_each(|_| forecast.advance());
        forecast.trajectory().clone()
    }

    fn figures<D: Dimension>(&self, it: &mut OutlineContext<D>) -> Option<()> {
        let (body, relative, conic) = self.round?;
        let name = report::name_of(it.world.registry().id_of(body));
        it.outline.figure("Starts Near", name, "The body that pulls it when the game begins.");
        let speed = it.length(relative.velocity.length(), "/s");
        it.outline.figure("Speed", speed, "Relative to the centre of that body.");
        // Other laws have no conics.
        let period = self.period().filter(|_| it.system.body(body).falloff == 2.0)?;
        let [low, high] = [conic.periapsis, conic.apoapsis].map(|length| it.length(length, ""));
        it.outline.figure("Periapsis", low, "Its least distance from that centre.");
        it.outline.figure("Apoapsis", high, "Its greatest distance from that centre.");
        it.outline.figure("Period", quantity(period, "s"), "The time of one orbit.");
        Some(())
    }
}

/// Drawn for a ship that is selected, or that has an orbit start or a line.
pub fn path<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let ship = it.node.clone().upcast::<Node>().try_cast::<D::RigidBody>().ok()?;
    let children: Vec<_> = ship.upcast_ref::<Node>().get_children().iter_shared().collect();
    let child = |kind| children.iter().find(|child| OutlineKind::of(child) == Some(kind));
    let (start, has_line) = (child(OutlineKind::OrbitStart), child(OutlineKind::Line).is_some());
    let is_shown =
        it.is_selected() || start.is_some_and(|own| it.selection.contains(&own.instance_id()));
    let sets_out = start.is_some() || has_line;
    if !(is_shown || sets_out) || it.get("freeze") {
        return None;
    }
    let initial = InitialOrbit::of(it, &ship)?;
    if it.is_selected() {
        initial.figures(it);
    }
    let duration = initial.period().unwrap_or(OPEN_DURATION);
    let time = if sets_out { it.time } else { 0.0 };
    let path = initial.predict(time + duration);
    let (now, frame) = (time.min(path.end_time()), path.body_at(time));
    let origin = frame.map_or(DVec3::ZERO, |body| it.centre_of(body));
    let at = |time| origin + path.motion_at(time, frame).position;
    if sets_out {
        it.year = duration;
        if time > 0.0 {
            it.shift = DAffine3::from_translation(at(now) - initial.path_start.start.position);
            // A ship is too small to find among planets.
            it.outline.sketch.caption(at(now), report::name_of(it.id()), PATH);
            it.outline.mark::<D>(at(now), 0.04 * at(now).distance(origin), PATH);
        }
    }

    if !has_line || time > 0.0 {
        let (mut points, span) = (Vec::new(), now..path.end_time());
        let tolerance = |[from, _]: [DVec3; 2]| 5e-4 * from.distance(origin);
        trace(span, path.knots().step_by(8), at, tolerance, &mut points);
        let color = PATH.with_alpha(if is_shown { 0.95 } else { 0.55 });
        it.outline.sketch.stroke(points.into_iter().map(|(_, point)| point), color);
    }
    let events = path.events().iter().filter(|event| is_shown && event.time >= now);
    let events = events.filter_map(|event| match event.kind {
        PathEventKind::Impact => Some((event, "hits", palette::DRAG)),
        PathEventKind::Handover => Some((event, "passes to", PATH)),
        _ => None,
    });
    for (event, verb, color) in events.take(MAX_CAPTIONS) {
        let body = event.body.map(|body| report::name_of(it.world.registry().id_of(body)));
        let (body, time) = (body.unwrap_or("empty space".into()), quantity(event.time, "s"));
        it.outline.sketch.caption(at(event.time), format!("{verb} {body} at {time}"), color);
    }
    Some(())
}

pub fn orbit_start<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let parent = it.node.upcast_ref::<Node>().get_parent().filter(|_| it.is_selected())?;
    let initial = InitialOrbit::of(it, &parent.try_cast().ok()?)?;
    initial.figures(it);
    it.year = initial.period().unwrap_or_default();
    let (body, Motion { position: offset, .. }, _) = initial.round?;
    let radius = Some(it.get("opposite_radius")).filter(|it| *it > 0.0).unwrap_or(offset.length());
    let handle =
        DragHandle::length("opposite_radius", it.centre_of(body), -offset.try_normalize()?, radius);
    it.outline.handles.push(handle);
    Some(())
}
