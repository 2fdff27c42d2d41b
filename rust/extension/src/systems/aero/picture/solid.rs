//! A wing as a mesh, with one blend shape each for the flap, the ailerons and the span.

use cozy_physics_core::aero::{Controls, WingShape};
use glam::{DVec2, DVec3};

use godot::classes::mesh::{ArrayType, BlendShapeMode, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;

use super::{CONTROL_COLOR, WingStyle, hinge, outline};
use crate::engine::mesh_instance::surface_arrays;
use crate::engine::{D3, Dimension};

/// Where one half is cut. The aileron starts at 0.5, and an ellipse curves the most at its tip.
const STATIONS: [f64; 9] = [0.0, 0.25, 0.5, 0.65, 0.78, 0.88, 0.95, 0.985, 1.0];

struct Corner {
    position: DVec3,
    normal: DVec3,
    /// How far it is moved by a radian of flap, by a radian of aileron, and by twice the span.
    travel: [DVec3; 3],
}

pub fn draw(style: &WingStyle) -> Gd<MeshInstance3D> {
    let (shape, hinge, mut mesh) = (&style.shape, hinge(&style.shape), ArrayMesh::new_gd());
    mesh.set_blend_shape_mode(BlendShapeMode::NORMALIZED);
    ["flap", "aileron", "span"].into_iter().for_each(|name| mesh.add_blend_shape(name));
    add_surface(&mut mesh, &corners(shape, &outline(shape, 0.0, hinge, 5)), style.color);
    add_surface(&mut mesh, &corners(shape, &outline(shape, hinge, 1.0, 1)), CONTROL_COLOR);
    let mut picture = MeshInstance3D::new_alloc();
    picture.set_mesh(&mesh);
    picture
}

fn add_surface(mesh: &mut Gd<ArrayMesh>, corners: &[Corner], color: Color) {
    let arrays = |moved: &dyn Fn(&Corner) -> DVec3| {
        let vectors = |of: &dyn Fn(&Corner) -> DVec3| -> PackedVector3Array {
            corners.iter().map(|corner| D3::narrow(of(corner))).collect()
        };
        surface_arrays(&[
            (ArrayType::VERTEX, vectors(&|it| it.position + moved(it)).to_variant()),
            (ArrayType::NORMAL, vectors(&|it| it.normal).to_variant()),
        ])
    };
    let bent = [0, 1, 2].map(|control| arrays(&|corner| corner.travel[control]).upcast_any_array());
    let (surface, mut material) = (mesh.get_surface_count(), StandardMaterial3D::new_gd());
    if !corners.is_empty() {
        mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays(&|_| DVec3::ZERO))
            .blend_shapes(&bent.into_iter().collect())
            .done();
        material.set_albedo(color);
        mesh.surface_set_material(surface, &material);
    }
}

pub fn show_style(mut picture: Gd<MeshInstance3D>, drawn: &WingShape, style: &WingStyle) {
    let scale = style.shape.chord / drawn.chord;
    let span = style.shape.span / scale;
    let mesh = picture
        .get_mesh()
        .filter(|it| it.get_surface_count() > 0 && picture.get_blend_shape_count() == 3);
    if let Some(Ok(mut material)) =
        mesh.and_then(|it| it.surface_get_material(0)).map(Gd::try_cast::<StandardMaterial3D>)
    {
        material.set_albedo(style.color);
        picture.set_scale(Vector3::splat(scale as real));
        picture.set_blend_shape_value(2, (span / drawn.span - 1.0) as _);
        picture.set_extra_cull_margin((span - drawn.span).max(0.0) as _);
    }
}

pub fn show_deflections(mut picture: Gd<MeshInstance3D>, controls: Controls) {
    if picture.get_blend_shape_count() == 3 {
        picture.set_blend_shape_value(0, controls.flap.sin() as _);
        picture.set_blend_shape_value(1, controls.aileron.sin() as _);
    }
}

/// Each panel between two stations is a closed tube, so that a bent aileron shows no gap.
fn corners(shape: &WingShape, ring: &[DVec2]) -> Vec<Corner> {
    let (hinge, mut longer) = (hinge(shape), *shape);
    longer.span *= 2.0;
    let mut corners = Vec::new();
    for (side, panel) in
        [-1.0, 1.0].into_iter().flat_map(|side| STATIONS.windows(2).map(move |it| (side, it)))
    {
        let [inner, outer] = [panel[0], panel[1]]
            .map(|station| [shape, &longer].map(|it| it.rib(station.max(1e-9) * side)));
        let ribs = if side > 0.0 { [inner, outer] } else { [outer, inner] };
        let aileron = if panel[0] >= 0.5 { -side } else { 0.0 };

        let place = |(rib, index): (usize, usize)| {
            let ([rib, further], DVec2 { x: back, y: up }) = (&ribs[rib], ring[index % ring.len()]);
            let drop = rib.axes.y_axis * (hinge - 0.25 - back).min(0.0) * rib.chord;
            (
                rib.position + rib.axes * DVec3::new(0.0, up, back) * rib.chord,
                drop,
                further.position - rib.position,
            )
        };
        let skin = (0..ring.len())
            .flat_map(|i| [[(0, i), (1, i), (1, i + 1)], [(0, i), (1, i + 1), (0, i + 1)]]);
        let ends = (1..ring.len() - 1)
            .flat_map(|i| [[(0, 0), (0, i), (0, i + 1)], [(1, 0), (1, i + 1), (1, i)]]);
        // Godot's front faces are clockwise.
        for triangle in skin.chain(ends).map(|triangle| triangle.map(place)) {
            let [a, b, c] = triangle.map(|(position, ..)| position);
            let Some(normal) = (c - a).cross(b - a).try_normalize() else { continue };
            let corner = |(position, drop, stretch)| Corner {
                position,
                normal,
                travel: [drop, drop * aileron, stretch],
            };
            corners.extend(triangle.map(corner));
        }
    }
    corners
}
