//! The picture of a parachute: a dome on its lines.

use std::f64::consts::{FRAC_PI_2, TAU};

use cozy_physics_core::aero::Parachute;
use glam::{DAffine3, DQuat, DVec2, DVec3};
use godot::classes::base_material_3d::CullMode;
use godot::classes::{ArrayMesh, StandardMaterial3D};
use godot::prelude::*;

use super::grid_mesh::{add_grid, add_instance, add_lines};
use crate::engine::Dimension;
use crate::nodes::class::node_of;

/// The length from the node to the rim, over the diameter.
const LINES: f64 = 1.1;

pub struct CanopyPicture {
    node: InstanceId,
    /// The colour of its mesh, once it has one.
    color: Option<Color>,
}

impl CanopyPicture {
    pub fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
        Self { node: add_instance::<D>(parent), color: None }
    }

    pub fn show<D: Dimension>(&mut self, parachute: Option<Parachute>, color: Color) -> Option<()> {
        let mut node = node_of::<D::Spatial>(Some(self.node))?;
        let parachute = parachute.filter(|it| it.opening > 0.0 && it.settings.is_open);
        let shown = parachute.and_then(|it| Some((it, it.pull.try_normalize()?)));
        let mut plain = node.clone().upcast::<Node>();
        plain.set("visible", &shown.is_some().to_variant());
        let (parachute, toward) = shown?;
        if self.color.replace(color) != Some(color) {
            plain.set("mesh", &mesh::<D>().to_variant());
            if D::AXES == 2 {
                plain.set("self_modulate", &color.to_variant());
            } else {
                let mut material = StandardMaterial3D::new_gd();
                material.set_albedo(color);
                material.set_cull_mode(CullMode::DISABLED);
                plain.set("material_override", &material.to_variant());
            }
        }
        // The lines are drawn out first, and then the canopy fills.
        let (width, length) = (parachute.opening.max(0.05), (parachute.opening * 5.0).min(1.0));
        let scale = DVec3::new(width, length, width) * parachute.settings.diameter;
        let turn = if D::AXES == 2 {
            DQuat::from_rotation_z(DVec2::Y.angle_to(toward.truncate()))
        } else {
            DQuat::from_rotation_arc(DVec3::Y, toward)
        };
        D::set_local_pose(
            &mut node,
            DAffine3::from_scale_rotation_translation(
                scale.max(DVec3::splat(1e-4)),
                turn,
                DVec3::ZERO,
            ),
        );
        Some(())
    }
}

/// A canopy of unit diameter, which pulls along +Y.
fn mesh<D: Dimension>() -> Gd<ArrayMesh> {
    let dome = |uv: DVec2| {
        let (round, rise) = (DVec2::from_angle(uv.x * TAU), DVec2::from_angle(uv.y * FRAC_PI_2));
        let normal = DVec3::new(round.x * rise.x, rise.y, round.y * rise.x);
        [
            normal * DVec3::new(0.5, 0.35, if D::AXES == 2 { 0.0 } else { 0.5 }) + DVec3::Y * LINES,
            normal,
        ]
    };
    let mut mesh = ArrayMesh::new_gd();
    add_grid(&mut mesh, [24, 6], dome);
    add_lines(
        &mut mesh,
        (0..12).flat_map(|line| [DVec3::ZERO, dome(DVec2::X * f64::from(line) / 12.0)[0]]),
    );
    mesh
}
