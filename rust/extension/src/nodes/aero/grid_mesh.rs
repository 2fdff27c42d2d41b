//! The meshes and hidden children by which water and parachutes draw themselves.

use glam::{DVec2, DVec3};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance2D, MeshInstance3D};
use godot::prelude::*;

use crate::engine::mesh_instance::surface_arrays;
use crate::engine::{D2, D3, Dimension, scene};

/// Gives `parent` a hidden mesh instance.
pub fn add_instance<D: Dimension>(parent: &Gd<Node>) -> InstanceId {
    let node: Gd<Node> = if D::AXES == 2 {
        MeshInstance2D::new_alloc().upcast()
    } else {
        MeshInstance3D::new_alloc().upcast()
    };
    scene::hide_in(parent, node).instance_id()
}

/// Adds a surface of so many `cells`. `corner` gives the position and the normal for a UV from 0 to 1.
pub fn add_grid(
    mesh: &mut Gd<ArrayMesh>,
    [columns, rows]: [i32; 2],
    corner: impl Fn(DVec2) -> [DVec3; 2],
) {
    let cells = DVec2::new(columns.into(), rows.into());
    let uvs: Vec<_> = (0..=rows)
        .flat_map(|y| (0..=columns).map(move |x| DVec2::new(x.into(), y.into()) / cells))
        .collect();
    let corners: Vec<_> = uvs.iter().map(|&it| corner(it)).collect();
    let vectors = |part: usize| {
        corners.iter().map(|it| D3::narrow(it[part])).collect::<PackedVector3Array>().to_variant()
    };
    let quad = |first: i32| [0, 1, columns + 1, 1, columns + 2, columns + 1].map(|it| first + it);
    let indices: PackedInt32Array = (0..rows)
        .flat_map(|y| (0..columns).flat_map(move |x| quad(y * (columns + 1) + x)))
        .collect();
    let uvs: PackedVector2Array = uvs.iter().map(|it| D2::narrow(it.extend(0.0))).collect();
    let arrays = [
        (ArrayType::VERTEX, vectors(0)),
        (ArrayType::NORMAL, vectors(1)),
        (ArrayType::TEX_UV, uvs.to_variant()),
        (ArrayType::INDEX, indices.to_variant()),
    ];
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &surface_arrays(&arrays));
}

/// Adds a surface of lines, each between two of these `points`.
pub fn add_lines(mesh: &mut Gd<ArrayMesh>, points: impl Iterator<Item = DVec3>) {
    let points: PackedVector3Array = points.map(D3::narrow).collect();
    let arrays = surface_arrays(&[(ArrayType::VERTEX, points.to_variant())]);
    mesh.add_surface_from_arrays(PrimitiveType::LINES, &arrays);
}
