//! A wing's planform and its control surfaces.

use cozy_physics_core::aero::WingShape;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::editor::drag::DragHandle;
use crate::editor::scan::OutlineContext;
use crate::engine::Dimension;

/// Both colours are visible on a white wing.
const EDGE: Color = Color::from_rgb(0.5, 0.35, 1.0);
const HINGE: Color = Color::from_rgb(0.95, 0.2, 0.3);
/// The ailerons reach from here to the tips.
const AILERON_ROOT: f64 = 0.5;
const STATIONS: i32 = 24;

pub fn planform<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    let shape = it.world.aero_bodies().shape_of(it.id())?;
    let carrier = it.world.aero_bodies().carrier_of(it.id());
    let is_on_show = |node: &_| {
        carrier.is_some() && {
            Some(*node) == carrier || it.world.aero_bodies().carrier_of(*node) == carrier
        }
    };
    // A wing that draws itself needs no outline until its craft is worked on.
    if it.get("draw_self") && !it.is_selected() && !it.selection.iter().any(is_on_show) {
        return None;
    }
    let pose = it.pose() * DAffine3::from_mat3(D::FLIGHT_AXES);
    let (edge, hinge) = (it.tint(EDGE), 1.0 - shape.flap_chord);
    let at = |station: f64, share: f64| pose.transform_point3(point_of(&shape, station, share));
    if D::AXES == 2 {
        let (sin, cos) = it.get::<f64>("flap").sin_cos();
        let flap =
            pose.transform_vector3(DVec3::new(0.0, -sin, cos)) * shape.chord * shape.flap_chord;
        it.outline.sketch.stroke([at(0.0, 0.0), at(0.0, hinge)], edge);
        it.outline.sketch.stroke([at(0.0, hinge), at(0.0, hinge) + flap], it.tint(HINGE));
    } else {
        // An ellipse curves the most at its tips.
        let spread =
            |step| (f64::from(step) / f64::from(STATIONS) * std::f64::consts::FRAC_PI_2).sin();
        let along = |share| (-STATIONS..=STATIONS).map(move |step| at(spread(step), share));
        it.outline.sketch.stroke(along(0.0).chain(along(1.0).rev()).chain([at(-1.0, 0.0)]), edge);
        if shape.flap_chord > 0.0 {
            it.outline.sketch.stroke(along(hinge), it.tint(HINGE));
            for station in [-AILERON_ROOT, AILERON_ROOT] {
                it.outline.sketch.stroke([at(station, hinge), at(station, 1.0)], it.tint(HINGE));
            }
        }
        let to_tip = (at(1.0, 0.25) - pose.translation) / shape.span;
        it.outline.handles.push(DragHandle::length("span", pose.translation, to_tip, shape.span));
    }
    it.outline.handles.push(DragHandle::length(
        "chord",
        pose.translation,
        pose.z_axis * 0.75,
        shape.chord,
    ));
    Some(())
}

/// The point that is this `share` of the chord behind the leading edge.
fn point_of(shape: &WingShape, station: f64, share: f64) -> DVec3 {
    let rib = shape.rib(station);
    rib.position + rib.axes.z_axis * ((share - 0.25) * rib.chord)
}
