//! Godot's collision shapes and meshes, as the core's solids and as boxes.

use std::f64::consts::FRAC_PI_2;

use cozy_physics_core::aero::{Solid, SolidError};
use cozy_physics_sim::Bounds;
use glam::{DAffine3, DVec2, DVec3};
use godot::classes::mesh::ArrayType;
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, ConcavePolygonShape2D,
    ConcavePolygonShape3D, ConvexPolygonShape2D, ConvexPolygonShape3D, CylinderShape3D, Mesh,
    RectangleShape2D, Shape2D, SphereShape3D,
};
use godot::prelude::*;

use super::{D2, D3, Dimension};

pub fn solid(resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>> {
    let widen = |points: PackedVector3Array| {
        points.as_slice().iter().map(|&it| D3::widen(it)).collect::<Vec<_>>()
    };
    Some(match_class! { resource.clone(),
        it @ BoxShape3D => Solid::cuboid(D3::widen(it.get_size())),
        it @ SphereShape3D => Solid::ellipsoid(DVec3::splat(2.0 * f64::from(it.get_radius()))),
        it @ CapsuleShape3D => Solid::capsule(it.get_radius().into(), it.get_height().into()),
        it @ CylinderShape3D => Solid::cylinder(it.get_radius().into(), it.get_height().into()),
        it @ ConvexPolygonShape3D => Solid::convex(&widen(it.get_points())),
        it @ ConcavePolygonShape3D => Solid::mesh(widen(it.get_faces()).as_chunks().0),
        it @ Mesh => corners_of(&it).and_then(|corners| Solid::mesh(corners.as_chunks().0)),
        _ => return None,
    })
}

pub fn flat_solid(resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>> {
    let widen = |points: PackedVector2Array| -> Vec<DVec2> {
        points.as_slice().iter().map(|&it| D2::widen(it).truncate()).collect()
    };
    Some(match_class! { resource.clone(),
        it @ RectangleShape2D => Solid::cuboid(D2::widen(it.get_size()).with_z(1.0)),
        it @ CircleShape2D => Solid::cylinder(it.get_radius().into(), 1.0)
            .and_then(|upright| upright.posed(DAffine3::from_rotation_x(FRAC_PI_2))),
        it @ CapsuleShape2D => Solid::stadium(it.get_radius().into(), it.get_height().into(), 1.0),
        it @ ConvexPolygonShape2D => Solid::polygon(&widen(it.get_points()), 1.0),
        it @ ConcavePolygonShape2D => Solid::prism(widen(it.get_segments()).as_chunks().0, 1.0),
        _ => return None,
    })
}

pub fn bounds(resource: &Gd<Resource>) -> Option<Bounds> {
    let centred =
        |half_size: Vector3| Bounds::around([half_size, -half_size].map(D3::widen), false);
    let upright = |radius, height| centred(Vector3::new(radius, height / 2.0, radius));
    let around = |points: PackedVector3Array, is_hollow| {
        Bounds::around(points.as_slice().iter().map(|&it| D3::widen(it)), is_hollow)
    };
    match_class! { resource.clone(),
        it @ BoxShape3D => centred(it.get_size() / 2.0),
        it @ SphereShape3D => centred(Vector3::splat(it.get_radius() as real)),
        it @ CapsuleShape3D => upright(it.get_radius() as real, it.get_height() as real),
        it @ CylinderShape3D => upright(it.get_radius() as real, it.get_height() as real),
        it @ ConvexPolygonShape3D => around(it.get_points(), false),
        it @ ConcavePolygonShape3D => around(it.get_faces(), true),
        _ => None,
    }
}

pub fn flat_bounds(resource: &Gd<Resource>) -> Option<Bounds> {
    let rect = resource.clone().try_cast::<Shape2D>().ok()?.get_rect();
    let is_hollow = resource.clone().try_cast::<ConcavePolygonShape2D>().is_ok();
    Bounds::around([rect.position, rect.end()].map(D2::widen), is_hollow)
}

/// Three for each triangle. Unlike `get_faces`, this refuses a huge mesh before it does any work.
fn corners_of(mesh: &Gd<Mesh>) -> Result<Vec<DVec3>, SolidError> {
    let mut corners = Vec::new();
    for arrays in (0..mesh.get_surface_count()).map(|surface| mesh.surface_get_arrays(surface)) {
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let vertices: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
        let indices: PackedInt32Array = array(ArrayType::INDEX).try_to().unwrap_or_default();
        let (vertices, indices) = (vertices.as_slice(), indices.as_slice());
        let count = if indices.is_empty() { vertices.len() } else { indices.len() };
        if corners.len() + count > 3 * Solid::MAX_TRIANGLES {
            return Err(SolidError::TooLarge);
        }
        let vertex = |corner| vertices.get(indices.get(corner).map_or(corner, |&it| it as usize));
        corners.extend((0..count).filter_map(vertex).map(|&it| D3::widen(it)));
    }
    Ok(corners)
}
