//! The top of the air, the surface of the sea, the edges of a lake, and the column of a wind zone.

use std::f64::consts::FRAC_PI_2;

use cozy_physics_core::aero::RiverCourse;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{level_axes, sight_across};
use crate::editor::drag::DragHandle;
use crate::editor::scan::OutlineContext;
use crate::engine::Dimension;
use crate::nodes::sketch::{palette, quantity};

const AIR: Color = Color::from_rgb(0.55, 0.92, 0.95);
/// Half the width in metres of the patch that stands for an endless plane.
const PATCH: f64 = 10.0;
const KIND_GUST: i64 = 2;

pub fn atmosphere<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let automatic = it.host().map_or(f64::INFINITY, |host| it.system.body(host).radius / 2.0);
    let height = Some(it.get("height")).filter(|it| *it > 0.0).unwrap_or(automatic);
    height.is_finite().then_some(())?;
    let handle = layer(it, "height", height, AIR);
    if it.is_selected() {
        let index = it.world.fluids().index_of(it.id())?;
        let top =
            it.shift.inverse().transform_point3(handle.position.lerp(it.pose().translation, 1e-6));
        let density = quantity(it.world.refresh_fluids().density_of(index, top), "kg/m³");
        let help = "Where it ends. If this is not small, a ship meets the air as a wall.";
        it.outline.figure("Density at Top", density, help);
        it.outline.sketch.caption(handle.position, "top of the air", AIR);
    }
    it.outline.handles.push(handle);
    Some(())
}

pub fn ocean<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let handle = layer(it, "level", it.get("level"), palette::WATER).either_way();
    // A flat sea is moved by its node.
    it.host().map(|_| it.outline.handles.push(handle))
}

pub fn volume<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (pose, size) = (it.pose(), D::widen(it.get::<D::Vector>("size")));
    let color = it.tint(if it.get("is_dry") { AIR } else { palette::WATER });
    let curve = it.get::<Variant>("curve").try_to::<Gd<D::Curve>>().ok();
    let Some(course) =
        curve.and_then(|curve| RiverCourse::new(&D::points_of(&curve), size.x / 2.0))
    else {
        it.outline.cuboid::<D>(
            pose * DAffine3::from_translation(D::UP * (-size.y / 2.0)),
            size / 2.0,
            color,
        );
        it.outline.handles.push(DragHandle::length(
            "size:y",
            pose.translation,
            pose.matrix3 * -D::UP,
            size.y,
        ));
        for (axis, property) in [(0, "size:x"), (2, "size:z")].into_iter().take(D::AXES - 1) {
            it.outline.handles.push(DragHandle::length(
                property,
                pose.translation,
                pose.matrix3.col(axis) / 2.0,
                size[axis],
            ));
        }
        return Some(());
    };
    for (side, depth) in [(-0.5, 0.0), (0.5, 0.0), (0.0, 1.0)] {
        let across = if D::AXES == 2 { 0.0 } else { side * size.x };
        let edge = course.sections().map(|(point, axes)| {
            pose.transform_point3(point + axes.x_axis * across - D::UP * (depth * size.y))
        });
        it.outline.sketch.stroke(edge, color);
    }
    Some(())
}

/// Draws the surface at `height` over the planet or the node, and gives a handle on it.
fn layer<D: Dimension>(
    it: &mut OutlineContext<D>,
    property: &'static str,
    height: f64,
    color: Color,
) -> DragHandle {
    if let Some(host) = it.host() {
        let (centre, radius) = (it.centre_of(host), it.system.body(host).radius);
        it.outline.ball::<D>(DAffine3::from_translation(centre), radius + height, it.tint(color));
        let up = level_axes::<D>(1.0, -FRAC_PI_2)[0];
        return DragHandle::length(property, centre + up * radius, up, height);
    }
    let (origin, half) = (it.pose().translation, PATCH * D::units_per_meter());
    let middle = origin + D::UP * height;
    if D::AXES == 2 {
        it.outline
            .sketch
            .stroke([-1.0, 1.0].map(|side| middle + DVec3::X * (side * half)), it.tint(color));
    } else {
        for share in [0.25, 0.5, 0.75, 1.0] {
            it.outline.ring(middle, level_axes::<D>(share * half, 0.0), it.tint(color));
        }
    }
    DragHandle::length(property, origin, D::UP, height)
}

pub fn wind_zone<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (radius, height, color) = (it.get("radius"), it.get("height"), it.tint(AIR));
    let (flight, mut pose) = (it.pose().matrix3 * D::FLIGHT_AXES, it.pose());
    pose.y_axis = flight.y_axis;
    it.outline.column::<D>(pose, radius, 0.0..height, color);
    let flow = if it.get::<i64>("kind") == KIND_GUST { -flight.z_axis } else { flight.y_axis };
    let along = flow * (it.get::<f64>("speed").signum() * radius.min(height / 4.0));
    for share in [0.25, 0.5, 0.75] {
        let from = pose.transform_point3(DVec3::Y * (share * height)) - along / 2.0;
        it.outline.sketch.arrow(from, along, sight_across::<D>(along), color);
    }
    it.outline.handles.push(DragHandle::length("radius", pose.translation, pose.x_axis, radius));
    it.outline.handles.push(DragHandle::length("height", pose.translation, pose.y_axis, height));
    Some(())
}
