//! A gravity body's surface, influence and rail, and a belt's edges.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use cozy_physics_core::belt::BeltLayout;
use cozy_physics_core::gravity::{Launch, Well};
use cozy_physics_core::orbit::Orbit;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::level_axes;
use crate::editor::drag::{DragAction, DragHandle};
use crate::editor::scan::OutlineContext;
use crate::engine::Dimension;
use crate::nodes::sketch::{palette, quantity};

const RAIL: Color = Color::from_rgb(0.75, 0.8, 0.95);
const INFLUENCE: Color = Color::from_rgb(0.8, 0.55, 1.0);

pub fn body<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (body, system) = (it.world.registry().index_of(it.id())?, it.system.clone());
    let (centre, radius) = (it.centre_of(body), system.body(body).radius);
    let laid_out = D::global_pose(&it.node).translation;
    // At time zero the editor shows the layout, in which a binary pair has yet to swing apart.
    let centre = if it.time > 0.0 { centre } else { laid_out };
    if it.time > 0.0 {
        let spin = system.spin_at(body, it.time).orientation;
        it.shift = DAffine3::from_rotation_translation(spin, centre)
            * DAffine3::from_translation(-laid_out);
    }
    it.outline.ball::<D>(DAffine3::from_translation(centre), radius, it.tint(palette::GRAVITY));
    it.outline.handles.push(DragHandle::length(
        "radius",
        centre,
        level_axes::<D>(1.0, FRAC_PI_4)[0],
        radius,
    ));

    let range = system.well(body).range();
    if it.is_selected() && range.is_finite() {
        let toward = level_axes::<D>(1.0, 3.0 * FRAC_PI_4)[0];
        it.outline.dashed_ring(centre, level_axes::<D>(range, 0.0), INFLUENCE);
        it.outline.sketch.caption(centre + toward * range, "influence", INFLUENCE);
        it.outline.handles.push(DragHandle::length("influence_radius", centre, toward, range));
    }
    if let Some((orbit, parent)) = system.rail(body).zip(system.parent(body)) {
        let focus = if it.time > 0.0 {
            it.centre_of(parent)
        } else {
            laid_out - orbit.motion_at(0.0).position
        };
        rail(it, orbit, focus);
    }
    it.is_selected().then(|| figures(it, body))
}

fn rail<D: Dimension>(it: &mut OutlineContext<D>, orbit: &Orbit, focus: DVec3) -> Option<()> {
    let (rail, mut unit) = (*orbit.elements(), *orbit.elements());
    (unit.phase, unit.period) = (0.0, 1.0);
    let start = Orbit::new(D::PLANE, unit).ok()?.motion_at(0.0);
    let [near, ahead] = [start.position, start.velocity].map(DVec3::normalize);
    let (axis, eccentricity) = (rail.semi_major_axis, rail.eccentricity);
    let axes = [near * axis, ahead * (axis * (1.0 - eccentricity * eccentricity).sqrt())];
    let middle = focus - axes[0] * eccentricity;
    it.outline.ring(middle, axes, it.tint(RAIL));
    it.year = orbit.period();
    it.is_selected().then_some(())?;

    let (tip, back) = (middle + axes[1], axes[0] * 0.04);
    let barb = axes[1].normalize() * (0.02 * axis);
    it.outline.sketch.stroke([tip + back + barb, tip, tip + back - barb], RAIL);
    for (name, is_near_end, position) in
        [("periapsis", true, middle + axes[0]), ("apoapsis", false, middle - axes[0])]
    {
        if eccentricity > 0.0 {
            let distance = it.length(position.distance(focus), "");
            it.outline.sketch.caption(position, format!("{name} {distance}"), RAIL);
        }
        // A handle on the body itself would hide the editor's own, which move it.
        if position.distance(it.pose().translation) > 0.02 * axis {
            let action = DragAction::Apsis { focus, plane: D::PLANE, rail, is_near_end };
            it.outline.handles.push(DragHandle { name, position, action });
        }
    }
    Some(())
}

fn figures<D: Dimension>(it: &mut OutlineContext<D>, body: usize) {
    let (system, mut settings) = (it.system.clone(), *it.system.body(body));
    if let Some(orbit) = system.rail(body).filter(|it| it.period().is_finite()) {
        let speed = it.length(TAU * orbit.elements().semi_major_axis / orbit.period(), "/s");
        it.outline.figure("Year", quantity(orbit.period(), "s"), "The time of one orbit.");
        it.outline.figure(
            "Speed on Rail",
            speed,
            "Its speed round its parent, at its mean distance.",
        );
    }
    if let Some(launch) = Launch::circle(&system, body, DVec3::X * settings.radius, 1.0) {
        let speed = it.length(launch.velocity.length(), "/s");
        it.outline.figure("Orbital Speed", speed, "The speed of a circle that skims its surface.");
    }
    settings.influence_radius = f64::INFINITY;
    let depth = Well::new(&settings).map_or(0.0, |well| -well.potential(settings.radius));
    let escape = match settings.falloff > 1.0 {
        true => it.length((2.0 * depth).sqrt(), "/s"),
        false => "none".into(),
    };
    let help = "The speed at its surface that never falls back, however far its pull reached.";
    it.outline.figure("Escape Speed", escape, help);
    let range = system.well(body).range();
    let range = if range.is_finite() { it.length(range, "") } else { "unlimited".into() };
    it.outline.figure("Influence", range, "The distance from its centre at which its pull ends.");
}

pub fn belt<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (host, mut layout) = (it.host().filter(|_| it.is_selected())?, BeltLayout::default());
    (layout.inner_radius, layout.outer_radius) = (it.get("inner_radius"), it.get("outer_radius"));
    let (centre, toward) = (it.centre_of(host), level_axes::<D>(1.0, PI / 3.0)[0]);
    let radii = layout.radii(it.system.body(host).radius);
    for (property, radius) in ["inner_radius", "outer_radius"].into_iter().zip(radii) {
        it.outline.ring(centre, level_axes::<D>(radius, 0.0), RAIL);
        it.outline.handles.push(DragHandle::length(property, centre, toward, radius));
    }
    Some(())
}
