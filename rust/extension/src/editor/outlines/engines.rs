//! Thrusters and propellers, and what they do for their craft.

use cozy_physics_core::propulsion::STANDARD_GRAVITY;
use glam::{DAffine3, DVec3};

use super::craft::own_pull;
use super::sight_across;
use crate::editor::drag::DragHandle;
use crate::editor::scan::OutlineContext;
use crate::engine::Dimension;
use crate::nodes::sketch::{palette, quantity};

/// An arrow along its push, and the cone of its gimbal.
pub fn thruster<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (pose, color) = (it.pose() * DAffine3::from_mat3(D::FLIGHT_AXES), it.tint(palette::THRUST));
    let length = (0.015 * it.get::<f64>("max_thrust").sqrt()).max(0.2) * D::units_per_meter();
    let [right, up, back] =
        [pose.x_axis, pose.y_axis, pose.z_axis].map(|axis| axis.normalize_or_zero() * length);
    it.outline.sketch.arrow(pose.translation + back, -back, sight_across::<D>(back), color);
    let (sin, cos) = it.get::<f64>("gimbal_range").sin_cos();
    if sin > 0.0 {
        for side in [up, -up, right, -right].into_iter().take(2 * (D::AXES - 1)) {
            it.outline
                .sketch
                .stroke([pose.translation, pose.translation + back * cos + side * sin], color);
        }
    }
    Some(())
}

/// Its disc, and an arrow along its push.
pub fn propeller<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let (pose, color, diameter) = (
        it.pose() * DAffine3::from_mat3(D::FLIGHT_AXES),
        it.tint(palette::THRUST),
        it.get::<f64>("diameter"),
    );
    let [right, up, back] =
        [pose.x_axis, pose.y_axis, pose.z_axis].map(|axis| axis.normalize_or_zero() / 2.0);
    match D::AXES {
        2 => {
            it.outline.sketch.stroke([up, -up].map(|end| pose.translation + end * diameter), color)
        }
        _ => it.outline.ring(pose.translation, [right * diameter, up * diameter], color),
    }
    it.outline.sketch.arrow(
        pose.translation,
        back * (-0.6 * diameter),
        sight_across::<D>(back),
        color,
    );
    it.outline.handles.push(DragHandle::length("diameter", pose.translation, up, diameter));
    Some(())
}

/// Shown while the ship or any of its parts is selected.
pub fn whole<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let id = it.is_selected().then(|| it.id())?;
    let (figures, index) = it.world.performance_of(id)?;
    let craft = it.world.propulsion().craft(index);
    let (whole, has_tanks) = (*craft.assembly.whole(), !craft.assembly.tanks.is_empty());
    let size = craft.extent(DVec3::ZERO).map_or(D::units_per_meter(), |[size, _]| size);
    let centre = it.shift.transform_point3(whole.centre);
    it.outline.mark::<D>(centre, 0.03 * size, palette::GRAVITY);
    it.outline.sketch.caption(centre, "centre of mass", palette::GRAVITY);

    let direction = figures.force.try_normalize()?;
    let offset = direction.cross(figures.torque) / figures.force.length();
    let start = centre + offset - direction * (0.7 * size);
    it.outline.sketch.arrow(
        start,
        direction * (1.6 * size),
        sight_across::<D>(direction),
        palette::THRUST,
    );
    it.outline.sketch.caption(start + direction * (1.6 * size), "line of thrust", palette::THRUST);

    let here = own_pull(it, whole.centre) + it.world.uniform_gravity().length();
    let gravity = if here > 0.0 { here } else { STANDARD_GRAVITY * D::units_per_meter() };
    let (newtons, off_centre) = (
        figures.force.length() / D::units_per_meter(),
        it.length((offset.length() * 1e4).round() / 1e4, ""),
    );
    it.outline.figure(
        "Thrust",
        quantity(newtons, "N"),
        "Of the first stage and the propellers, at rest and at full throttle.",
    );
    let ratio = quantity(figures.force.length() / (whole.mass * gravity), "");
    it.outline.figure(
        "Thrust / Weight",
        ratio,
        "In the gravity at its place, or else Earth's. Above 1, it can lift off.",
    );
    it.outline.figure(
        "Thrust Offset",
        off_centre,
        "How far the line of thrust misses the centre of mass. Any turns the craft.",
    );
    if has_tanks && figures.delta_v.is_finite() && figures.delta_v > 0.0 {
        let delta_v = it.length(figures.delta_v, "/s");
        it.outline.figure(
            "Delta-V",
            delta_v,
            "The change of velocity that all its stages can make, in the air at its place.",
        );
        it.outline.figure(
            "Burn Time",
            quantity(figures.burn_time, "s"),
            "How long that takes at full throttle.",
        );
    }
    Some(())
}
