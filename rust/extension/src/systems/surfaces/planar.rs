//! Between Godot's 2D types and the core's.

use glam::{DAffine2, DAffine3, DMat2, DVec2};
use godot::classes::AnimatableBody2D;
use godot::prelude::*;

use crate::engine::overrides::Property;
use crate::engine::{D2, Dimension, quiet, scene};

#[inline]
pub fn widen(vector: Vector2) -> DVec2 {
    D2::widen(vector).truncate()
}

#[inline]
pub fn narrow(vector: DVec2) -> Vector2 {
    D2::narrow(vector.extend(0.0))
}

#[inline]
pub fn widen_pose(transform: Transform2D) -> DAffine2 {
    DAffine2::from_cols(widen(transform.a), widen(transform.b), widen(transform.origin))
}

#[inline]
pub fn narrow_pose(pose: DAffine2) -> Transform2D {
    Transform2D::from_cols(narrow(pose.x_axis), narrow(pose.y_axis), narrow(pose.translation))
}

#[inline]
pub fn flatten(pose: DAffine3) -> DAffine2 {
    DAffine2::from_mat2_translation(DMat2::from_mat3(pose.matrix3), pose.translation.truncate())
}

pub fn raise(pose: DAffine2) -> DAffine3 {
    let [x, y, origin] = [pose.x_axis, pose.y_axis, pose.translation].map(|it| it.extend(0.0));
    DAffine3::from_cols(x, y, glam::DVec3::Z, origin)
}

#[inline]
pub fn shifted(pose: DAffine2, offset: DVec2) -> DAffine2 {
    DAffine2 { translation: pose.translation + offset, ..pose }
}

pub fn pose_of(node: &Gd<Node2D>) -> DAffine2 {
    widen_pose(node.get_global_transform())
}

/// Gives a node a new pose, and has it drawn as if it had come there by `travel` in one tick.
pub fn move_node(node: &mut Gd<Node2D>, pose: DAffine2, travel: Option<DVec2>) {
    // With `sync_to_physics`, the node would go back to where the server has it.
    let mut synced = node.clone().try_cast::<AnimatableBody2D>().ok();
    synced.take_if(|body| !body.is_sync_to_physics_enabled());
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(false));
    // Godot drops a move unless the global transform was read since the last one.
    node.get_global_transform();
    quiet::moving::<D2, _>(node, |node| {
        if let Some(travel) = travel.filter(|_| scene::is_interpolated()) {
            node.set_global_transform(narrow_pose(shifted(pose, -travel)));
            quiet::reset_interpolation(node.instance_id());
        }
        node.set_global_transform(narrow_pose(pose));
    });
    synced.iter_mut().for_each(|body| body.set_sync_to_physics(true));
}

/// `top_level`, for a node that we then place. Its value is the local transform to give back, or
/// [`IS_DETACHED`]. Writing it can run a script.
pub const DETACHED: Property = Property {
    key: "_cozy_detached",
    read: |node| {
        let node = node.cast::<Node2D>();
        if node.is_set_as_top_level() { IS_DETACHED } else { node.get_transform() }.to_variant()
    },
    write: |node, value| {
        let (mut node, transform) = (node.cast::<Node2D>(), value.try_to().unwrap_or(IS_DETACHED));
        if transform != IS_DETACHED {
            node.set_transform(transform);
        }
        node.set_as_top_level(transform == IS_DETACHED);
    },
};
const IS_DETACHED: Transform2D =
    Transform2D::from_cols(Vector2::ZERO, Vector2::ZERO, Vector2::ZERO);

pub fn detach(node: &Gd<Node2D>) {
    DETACHED.set(node, IS_DETACHED);
}
