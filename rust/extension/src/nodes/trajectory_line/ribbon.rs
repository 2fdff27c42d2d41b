//! A line as triangles that face the camera, with a soft edge of one pixel.

use std::f64::consts::TAU;

use cozy_physics_core::prediction::PathEventKind;
use glam::{DAffine3, DVec3};
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{ArrayMesh, MeshInstance2D, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use super::LineStyle;
use crate::engine::mesh_instance::surface_arrays;
use crate::engine::{Dimension, scene};
use crate::nodes::screen::ScreenScale;

pub type Marker = (PathEventKind, DVec3);

/// How much of the line's colour is left at its far end.
const FAR_ALPHA: f64 = 0.35;

pub struct Ribbon {
    node: InstanceId,
    mesh: Gd<ArrayMesh>,
    vertices: Vec<DVec3>,
    colors: Vec<Color>,
    indices: Vec<i32>,
}

impl Ribbon {
    pub fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
        let mesh = ArrayMesh::new_gd();
        let mut node: Gd<Node> = if D::AXES == 2 {
            let mut node = MeshInstance2D::new_alloc();
            node.set_mesh(&mesh);
            node.set_as_top_level(true);
            node.upcast()
        } else {
            let (mut node, mut material) =
                (MeshInstance3D::new_alloc(), StandardMaterial3D::new_gd());
            material.set_shading_mode(ShadingMode::UNSHADED);
            material.set_transparency(Transparency::ALPHA);
            material.set_cull_mode(CullMode::DISABLED);
            for flag in
                [Flags::ALBEDO_FROM_VERTEX_COLOR, Flags::SRGB_VERTEX_COLOR, Flags::DISABLE_FOG]
            {
                material.set_flag(flag, true);
            }
            node.set_mesh(&mesh);
            node.set_material_override(&material);
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.set_as_top_level(true);
            node.upcast()
        };
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        let (vertices, colors, indices) = Default::default();
        Self { node: scene::hide_in(parent, node).instance_id(), mesh, vertices, colors, indices }
    }

    pub fn is_visible(&self) -> bool {
        Gd::<Node>::try_from_instance_id(self.node)
            .is_ok_and(|mut it| it.call("is_visible_in_tree", &[]).booleanize())
    }

    pub fn draw<D: Dimension>(
        &mut self,
        points: &[(f64, DVec3)],
        markers: &[Marker],
        style: &LineStyle,
        scale: &ScreenScale,
    ) {
        self.mesh.clear_surfaces();
        self.vertices.clear();
        self.colors.clear();
        self.indices.clear();
        let (Some(&(start, origin)), Some(&(end, _))) = (points.first(), points.last()) else {
            return;
        };
        let faded = |&(time, point): &(f64, DVec3)| {
            let alpha = 1.0 - (1.0 - FAR_ALPHA) * (time - start) / (end - start).max(1e-100);
            (point, style.color.with_alpha(style.color.a * alpha as f32))
        };
        self.stroke(&points.iter().map(faded).collect::<Vec<_>>(), style.width, scale);
        for &(kind, centre) in markers {
            let (corners, radius, color) = match kind {
                PathEventKind::Periapsis => (12, 2.0, style.color),
                PathEventKind::Apoapsis => (12, 6.0, style.color),
                PathEventKind::Impact => (3, 6.0, Color::from_rgb(1.0, 0.35, 0.3)),
                PathEventKind::Handover => (4, 6.0, Color::WHITE),
                _ => (12, 5.0, Color::from_rgb(1.0, 0.7, 0.25)),
            };
            let (sight, reach) = (scale.sight(centre), radius * scale.pixel_at(centre));
            let corner = |it| {
                (
                    centre
                        + sight
                            .any_orthonormal_vector()
                            .rotate_axis(sight, TAU * f64::from(it) / f64::from(corners))
                            * reach,
                    color,
                )
            };
            self.stroke(
                &(0..corners + 2).map(corner).collect::<Vec<_>>(),
                if radius < 3.0 { 5.0 } else { 2.5 },
                scale,
            );
        }

        let vertices = self.vertices.iter().map(|&vertex| D::narrow(vertex - origin));
        let arrays = surface_arrays(&[
            (ArrayType::VERTEX, vertices.collect::<PackedArray<_>>().to_variant()),
            (ArrayType::COLOR, PackedColorArray::from(&self.colors[..]).to_variant()),
            (ArrayType::INDEX, PackedInt32Array::from(&self.indices[..]).to_variant()),
        ]);
        let is_sound =
            self.vertices.iter().all(|it| it.as_vec3().is_finite()) && !self.indices.is_empty();
        if let Some(mut node) =
            Gd::<D::Spatial>::try_from_instance_id(self.node).ok().filter(|_| is_sound)
        {
            self.mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
            D::set_global_pose(&mut node, DAffine3::from_translation(origin));
        }
    }

    fn stroke(&mut self, line: &[(DVec3, Color)], width: f64, scale: &ScreenScale) {
        let core = (width / 2.0 - 0.5).max(0.0);
        for (index, &(point, color)) in line.iter().enumerate() {
            let toward =
                |other: usize| (line[other.min(line.len() - 1)].0 - point).normalize_or_zero();
            let across =
                (toward(index + 1) - toward(index.saturating_sub(1))).cross(scale.sight(point));
            let (across, first) =
                (across.normalize_or_zero() * scale.pixel_at(point), self.vertices.len() as i32);
            for (out, alpha) in [(-core - 1.0, 0.0), (-core, 1.0), (core, 1.0), (core + 1.0, 0.0)] {
                self.vertices.push(point + across * out);
                self.colors.push(color.with_alpha(color.a * alpha * width.min(1.0) as f32));
            }
            let quads = (first..first + 3).filter(|_| index > 0);
            self.indices.extend(quads.flat_map(|it| [it - 4, it - 3, it, it - 3, it + 1, it]));
        }
    }
}
