//! A handle that edits properties, and one drag of it.

use std::f64::consts::PI;

use cozy_physics_core::orbit::{Elements, Plane};
use glam::{DQuat, DVec3};
use godot::classes::EditorInterface;
use godot::prelude::*;

use crate::engine::Handle;

/// The inspector's step for lengths, and so the least that a handle gives.
const STEP: f64 = 0.01;

#[derive(Clone, PartialEq)]
pub struct DragHandle {
    pub name: &'static str,
    pub position: DVec3,
    pub action: DragAction,
}

#[derive(Clone, PartialEq)]
pub enum DragAction {
    /// Sets a property, or a part of one as `size:x`, to the number of `unit`s from `origin`.
    Length { property: &'static str, origin: DVec3, unit: DVec3, least: f64 },
    /// Moves one end of a rail round `focus`. The other end keeps its distance.
    Apsis { focus: DVec3, plane: Plane, rail: Elements, is_near_end: bool },
}

/// The line of sight through the pointer.
#[derive(Clone, Copy)]
pub struct PointerRay {
    pub from: DVec3,
    pub along: DVec3,
}

impl DragHandle {
    /// For a length, which is `value` now.
    pub fn length(property: &'static str, origin: DVec3, unit: DVec3, value: f64) -> Self {
        let action = DragAction::Length { property, origin, unit, least: STEP };
        Self { name: property, position: origin + unit * value, action }
    }

    /// Lets a length go below zero.
    pub fn either_way(mut self) -> Self {
        if let DragAction::Length { least, .. } = &mut self.action {
            *least = f64::MIN;
        }
        self
    }

    /// The values that dragging it to `ray` gives. None if the ray is parallel to its line or plane.
    fn edits(&self, ray: PointerRay) -> Option<Vec<(&'static str, f64)>> {
        let rounded = |length: f64| (length / STEP).round() / STEP.recip();
        let edits = match self.action {
            DragAction::Length { property, origin, unit, least } => {
                let seen = unit.reject_from(ray.along);
                let value = (ray.from - origin).dot(seen) / seen.length_squared();
                (value.abs() < 1e9).then(|| vec![(property, rounded(value).max(least))])?
            }
            DragAction::Apsis { focus, plane, rail, is_near_end } => {
                let tilt =
                    plane.turn(rail.ascending_node) * DQuat::from_rotation_x(rail.inclination);
                let normal = tilt * plane.normal();
                let reach = (focus - ray.from).dot(normal) / ray.along.dot(normal);
                let end = plane.project(tilt.inverse() * (ray.from + ray.along * reach - focus));
                let side = if is_near_end { 1.0 } else { -1.0 };
                let other = rail.semi_major_axis * (1.0 + side * rail.eccentricity);
                let distance = Some(end.length()).filter(|it| (STEP..1e9).contains(it))?;
                let is_near_now = distance < other;
                let periapsis = if is_near_now { end } else { -end };
                let eccentricity = (other - distance).abs() / (other + distance);
                // When the two ends change roles, the body stays on its side.
                let phase = rail.phase + if is_near_now == is_near_end { 0.0 } else { PI };
                vec![
                    ("orbit_radius", rounded(distance.midpoint(other)).max(STEP)),
                    ("orbit_eccentricity", eccentricity.min(0.99)),
                    ("orbit_periapsis_angle", periapsis.to_angle()),
                    ("orbit_phase", phase),
                ]
            }
        };
        Some(edits)
    }
}

pub struct Drag {
    node: Handle<Node>,
    /// As it was when the drag began.
    handle: DragHandle,
    before: Vec<(&'static str, Variant)>,
}

impl Drag {
    pub fn begin(node: &Gd<Node>, handle: DragHandle) -> Self {
        let properties = match handle.action {
            DragAction::Length { property, .. } => {
                vec![property.split(':').next().unwrap_or(property)]
            }
            // With no radius, a rail runs through the position, which therefore comes last.
            DragAction::Apsis { .. } => vec![
                "orbit_eccentricity",
                "orbit_periapsis_angle",
                "orbit_phase",
                "orbit_radius",
                "position",
            ],
        };
        let before = properties.into_iter().map(|it| (it, node.get(it))).collect();
        Self { node: Handle::of(node), handle, before }
    }

    pub fn follow(&self, ray: PointerRay) {
        let Some(mut node) = self.node.get() else { return };
        for (property, value) in self.handle.edits(ray).unwrap_or_default() {
            node.set_indexed(property, &value.to_variant());
        }
    }

    /// Makes the whole drag one step in the editor's history if it `is_kept`, or else takes it back.
    pub fn end(self, is_kept: bool) -> Option<()> {
        let mut node = self.node.get()?;
        if !is_kept {
            self.before.iter().for_each(|(property, value)| node.set(*property, value));
            return None;
        }
        let mut history = EditorInterface::singleton().get_editor_undo_redo()?;
        self.before.iter().find(|(property, value)| node.get(*property) != *value)?;
        let title = format!("Drag {} of {}", self.handle.name, node.get_name());
        history.create_action_ex(&title).custom_context(&node).done();
        for (property, value) in &self.before {
            history.add_do_property(&node, *property, &node.get(*property));
            history.add_undo_property(&node, *property, value);
        }
        history.commit_action_ex().execute(false).done();
        Some(())
    }
}
