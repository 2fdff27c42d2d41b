//! A gravity zone's shape, its reach, and which way it pulls.

use std::f64::consts::FRAC_PI_2;

use cozy_physics_core::gravity::{ZonePull, ZoneShape};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{level_axes, sight_across};
use crate::editor::drag::DragHandle;
use crate::editor::scan::OutlineContext;
use crate::engine::Dimension;
use crate::nodes::class::Setting;

const ZONE: Color = Color::from_rgb(1.0, 0.55, 0.75);

pub fn gravity_zone<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let shape: ZoneShape = Setting::from_property("shape", it.get::<i64>("shape")).ok()?;
    let pull: ZonePull = Setting::from_property("pull", it.get::<i64>("pull")).ok()?;
    let reach = if pull == ZonePull::Toward { it.get("reach") } else { 0.0 };
    let (pose, color) = (it.pose(), it.tint(ZONE));
    let (spine, half) = form(it, shape, 0.0, color);
    if it.is_selected() && reach > 0.0 {
        form(it, shape, reach, ZONE.with_alpha(0.3));
    }

    let (middle, x) = (pose.transform_point3(spine), pose.x_axis);
    let mut handle = |property, origin, unit: DVec3| {
        let value = it.node.upcast_ref::<Object>().get_indexed(property).try_to().unwrap_or(0.0);
        it.outline.handles.push(DragHandle::length(property, origin, unit, value));
    };
    if shape == ZoneShape::Box {
        let sides = ["size:x", "size:y", "size:z"].into_iter().enumerate().take(D::AXES);
        sides.for_each(|(axis, property)| handle(property, middle, pose.matrix3.col(axis) / 2.0));
    } else {
        handle("radius", middle, x);
    }
    match shape {
        ZoneShape::Capsule | ZoneShape::Cylinder => handle("height", middle, pose.y_axis / 2.0),
        ZoneShape::Torus => handle("ring_radius", pose.translation, -x),
        _ => {}
    }
    if pull == ZonePull::Toward {
        handle("reach", middle - x * half, -x);
    }

    let (sign, direction) =
        (it.get::<f64>("strength").signum(), it.vector("direction").normalize_or_zero());
    let mut arrow = |centre: DVec3, along: DVec3| {
        let along = along * sign;
        it.outline.sketch.arrow(centre - along / 2.0, along, sight_across::<D>(along), color);
    };
    for side in [x, -x] {
        match pull {
            ZonePull::Direction => {
                arrow(middle + side * half / 2.0, pose.matrix3 * direction * half)
            }
            ZonePull::Toward => arrow(middle + side * (half + reach / 2.0), side * reach * -0.7),
            _ => arrow(middle + side * half * 0.6, side * half * 0.6),
        }
    }
    Some(())
}

/// Draws the shape, grown by `margin`. Returns a point on its axis, and its half width along X.
fn form<D: Dimension>(
    it: &mut OutlineContext<D>,
    shape: ZoneShape,
    margin: f64,
    color: Color,
) -> (DVec3, f64) {
    let (pose, radius) = (it.pose(), it.get::<f64>("radius") + margin);
    let half_height = it.get::<f64>("height") / 2.0 + margin;
    let at = |point| pose * DAffine3::from_translation(point);
    let mut spine = DVec3::ZERO;
    match shape {
        ZoneShape::Box => {
            let half = it.vector("size") / 2.0 + margin;
            it.outline.cuboid::<D>(pose, half, color);
            return (spine, half.x);
        }
        ZoneShape::Cylinder => {
            it.outline.column::<D>(pose, radius, -half_height..half_height, color)
        }
        ZoneShape::Capsule => {
            let straight = (half_height - radius).max(0.0);
            it.outline.column::<D>(pose, radius, -straight..straight, color);
            for up in [pose.y_axis, -pose.y_axis] {
                for side in [pose.x_axis, pose.z_axis].into_iter().take(D::AXES - 1) {
                    let axes = [side * radius, up * radius];
                    it.outline.arc(pose.translation + up * straight, axes, 0.0..0.5, color);
                }
            }
        }
        ZoneShape::Torus => {
            let (ring, normal) = (it.get::<f64>("ring_radius"), pose.matrix3 * D::PLANE.normal());
            let axes = |size, angle| level_axes::<D>(size, angle).map(|it| pose.matrix3 * it);
            for size in [ring + radius, (ring - radius).max(0.0)] {
                it.outline.ring(pose.translation, axes(size, 0.0), color);
            }
            for quarter in (0..4).filter(|_| D::AXES == 3) {
                let [out, _] = axes(1.0, FRAC_PI_2 * f64::from(quarter));
                it.outline.ring(
                    pose.translation + out * ring,
                    [out * radius, normal * radius],
                    color,
                );
            }
            spine = DVec3::X * ring;
        }
        ZoneShape::Path => {
            let curve = it.node.upcast_ref::<Object>().get("curve").try_to::<Gd<D::Curve>>();
            let points = curve.as_ref().map(D::points_of).unwrap_or_default();
            tube::<D>(it, &points, radius, color);
            spine = points.first().copied().unwrap_or_default();
            for &end in points.first().into_iter().chain(points.last()) {
                it.outline.ball::<D>(at(end), radius, color);
            }
        }
        _ => it.outline.ball::<D>(pose, radius, color),
    }
    (spine, radius)
}

/// The lines along the sides of a tube round `points`.
fn tube<D: Dimension>(it: &mut OutlineContext<D>, points: &[DVec3], radius: f64, color: Color) {
    let pose = it.pose();
    for quarter in [0.0, 2.0, 1.0, 3.0].into_iter().take(2 * (D::AXES - 1)) {
        let side = |index: usize| {
            let ahead = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
            let out = ahead.cross(D::PLANE.normal()).normalize_or(DVec3::X);
            let out = out.rotate_axis(ahead.normalize_or(DVec3::Y), FRAC_PI_2 * quarter);
            pose.transform_point3(points[index] + out * radius)
        };
        it.outline.sketch.stroke((0..points.len()).map(side), color);
    }
}
