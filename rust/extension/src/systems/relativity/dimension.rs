//! What differs between 2D and 3D for relativity alone.

use cozy_physics_core::relativity::{Primitive, ShapeError};
use glam::{DQuat, DVec3};
use godot::classes::{
    BoxShape3D, CapsuleShape2D, CapsuleShape3D, CircleShape2D, ConvexPolygonShape2D,
    ConvexPolygonShape3D, CylinderShape3D, RectangleShape2D, SphereShape3D, WorldBoundaryShape2D,
    WorldBoundaryShape3D,
};
use godot::meta::PackedElement;
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};

pub trait Relativistic: Dimension {
    /// A rotation, as a script has it.
    type Rotation;

    /// The shapes that a block takes, for a message.
    const SHAPES: &str;

    fn show_rotation(rotation: DQuat) -> Self::Rotation;
    fn take_rotation(rotation: Self::Rotation) -> DQuat;
    /// `shape` as a primitive of the core. None if it is of a class that has no signed distance.
    fn primitive_of(shape: &Gd<Resource>) -> Option<Result<Primitive, ShapeError>>;

    fn widen_all(points: &PackedArray<Self::Vector>) -> Vec<DVec3>
    where
        Self::Vector: PackedElement,
    {
        points.as_slice().iter().map(|&point| Self::widen(point)).collect()
    }
}

impl Relativistic for D2 {
    type Rotation = f64;

    const SHAPES: &str = "a world boundary, circle, rectangle, capsule or convex polygon";

    fn show_rotation(rotation: DQuat) -> f64 {
        (rotation * DVec3::X).truncate().to_angle()
    }

    fn take_rotation(angle: f64) -> DQuat {
        DQuat::from_rotation_z(angle)
    }

    fn primitive_of(shape: &Gd<Resource>) -> Option<Result<Primitive, ShapeError>> {
        Some(match_class! { shape.clone(),
            it @ WorldBoundaryShape2D => {
                Primitive::half_space(Self::widen(it.get_normal()), it.get_distance().into())
            },
            it @ CircleShape2D => Primitive::ball(it.get_radius().into()),
            it @ RectangleShape2D => Primitive::rectangle(Self::widen(it.get_size()).truncate()),
            it @ CapsuleShape2D => Primitive::capsule(it.get_radius().into(), it.get_height().into()),
            it @ ConvexPolygonShape2D => Primitive::polygon(&Self::widen_all(&it.get_points())),
            _ => return None,
        })
    }
}

impl Relativistic for D3 {
    type Rotation = Quaternion;

    const SHAPES: &str = "a world boundary, sphere, box, capsule, cylinder or convex shape";

    fn show_rotation(DQuat { x, y, z, w }: DQuat) -> Quaternion {
        Quaternion::new(x as real, y as real, z as real, w as real)
    }

    fn take_rotation(Quaternion { x, y, z, w }: Quaternion) -> DQuat {
        DQuat::from_array([x, y, z, w].map(f64::from))
    }

    fn primitive_of(shape: &Gd<Resource>) -> Option<Result<Primitive, ShapeError>> {
        Some(match_class! { shape.clone(),
            it @ WorldBoundaryShape3D => {
                Primitive::half_space(Self::widen(it.get_plane().normal), it.get_plane().d.into())
            },
            it @ SphereShape3D => Primitive::ball(it.get_radius().into()),
            it @ BoxShape3D => Primitive::cuboid(Self::widen(it.get_size())),
            it @ CapsuleShape3D => Primitive::capsule(it.get_radius().into(), it.get_height().into()),
            it @ CylinderShape3D => Primitive::cylinder(it.get_radius().into(), it.get_height().into()),
            it @ ConvexPolygonShape3D => Primitive::hull(&Self::widen_all(&it.get_points())),
            _ => return None,
        })
    }
}
