//! A wing as a mesh, with one blend shape for the flap and one for the ailerons.

use cozy_physics_core::aero::Controls;
use glam::{DVec2, DVec3};
use godot::classes::base_material_3d::Flags;
use godot::classes::mesh::{ArrayType, BlendShapeMode, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use super::{CONTROL_COLOR, WingStyle, hinge, outline};
use crate::engine::{D3, Dimension};

/// Where one half is cut. The aileron starts at 0.5, and an ellipse curves the most at its tip.
const STATIONS: [f64; 9] = [0.0, 0.25, 0.5, 0.65, 0.78, 0.88, 0.95, 0.985, 1.0];

struct Corner {
    position: DVec3,
    normal: DVec3,
    color: Color,
    /// How far a radian of flap moves it, and a radian of aileron.
    travel: [DVec3; 2],
}

pub fn draw(style: &WingStyle) -> Gd<MeshInstance3D> {
    let corners = corners(style);
    let arrays = |moved: &dyn Fn(&Corner) -> DVec3| {
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        let vectors = |of: &dyn Fn(&Corner) -> DVec3| -> PackedVector3Array {
            corners.iter().map(|corner| D3::narrow(of(corner))).collect()
        };
        arrays.set(
            ArrayType::VERTEX.ord() as usize,
            &vectors(&|it| it.position + moved(it)).to_variant(),
        );
        arrays.set(ArrayType::NORMAL.ord() as usize, &vectors(&|it| it.normal).to_variant());
        arrays
    };
    let (mut mesh, mut plain) = (ArrayMesh::new_gd(), arrays(&|_| DVec3::ZERO));
    let colors: PackedColorArray = corners.iter().map(|corner| corner.color).collect();
    plain.set(ArrayType::COLOR.ord() as usize, &colors.to_variant());
    mesh.set_blend_shape_mode(BlendShapeMode::NORMALIZED);
    mesh.add_blend_shape("flap");
    mesh.add_blend_shape("aileron");
    let bent = [0, 1].map(|control| arrays(&|corner| corner.travel[control]).upcast_any_array());
    mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &plain)
        .blend_shapes(&bent.into_iter().collect())
        .done();

    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    mesh.surface_set_material(0, &material);
    let mut picture = MeshInstance3D::new_alloc();
    picture.set_mesh(&mesh);
    picture
}

pub fn show_deflections(mut picture: Gd<MeshInstance3D>, controls: Controls) {
    if picture.get_blend_shape_count() == 2 {
        picture.set_blend_shape_value(0, controls.flap.sin() as _);
        picture.set_blend_shape_value(1, controls.aileron.sin() as _);
    }
}

/// Each panel between two stations is a closed tube, so that a bent aileron shows no gap.
fn corners(style: &WingStyle) -> Vec<Corner> {
    let (shape, hinge) = (&style.shape, hinge(&style.shape));
    let parts = [
        (outline(shape, 0.0, hinge, 5), style.color),
        (outline(shape, hinge, 1.0, 1), CONTROL_COLOR),
    ];
    let mut corners = Vec::new();
    for (side, panel) in
        [-1.0, 1.0].into_iter().flat_map(|side| STATIONS.windows(2).map(move |it| (side, it)))
    {
        let [inner, outer] =
            [panel[0], panel[1]].map(|station| shape.rib(station.max(1e-9) * side));
        let ribs = if side > 0.0 { [inner, outer] } else { [outer, inner] };
        let aileron = if panel[0] >= 0.5 { -side } else { 0.0 };
        for (ring, color) in &parts {
            let place = |(rib, index): (usize, usize)| {
                let (rib, DVec2 { x: back, y: up }) = (&ribs[rib], ring[index % ring.len()]);
                let drop = rib.axes.y_axis * (hinge - 0.25 - back).min(0.0) * rib.chord;
                (rib.position + rib.axes * DVec3::new(0.0, up, back) * rib.chord, drop)
            };
            let skin = (0..ring.len())
                .flat_map(|i| [[(0, i), (1, i), (1, i + 1)], [(0, i), (1, i + 1), (0, i + 1)]]);
            let ends = (1..ring.len() - 1)
                .flat_map(|i| [[(0, 0), (0, i), (0, i + 1)], [(1, 0), (1, i + 1), (1, i)]]);
            // Godot's front faces are clockwise.
            for triangle in skin.chain(ends).map(|triangle| triangle.map(place)) {
                let [a, b, c] = triangle.map(|(position, _)| position);
                let Some(normal) = (c - a).cross(b - a).try_normalize() else { continue };
                let corner = |(position, drop)| Corner {
                    position,
                    normal,
                    color: *color,
                    travel: [drop, drop * aileron],
                };
                corners.extend(triangle.map(corner));
            }
        }
    }
    corners
}
