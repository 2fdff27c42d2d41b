//! Questions about the scene tree and the engine that runs it.

use glam::{DAffine3, DMat3};
use godot::classes::Engine;
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

use super::Dimension;

/// Whether this is the editor, and not a running game.
pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

pub fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// The number of the physics frame that is under way, if one is.
pub fn physics_frame() -> Option<u64> {
    let engine = Engine::singleton();
    engine.is_in_physics_frame().then(|| engine.get_physics_frames())
}

/// The length that the next physics step will have unless a setting changes first. While the time
/// scale is zero, it is the length at normal speed.
pub fn expected_step() -> f64 {
    let engine = Engine::singleton();
    let scale = Some(engine.get_time_scale()).filter(|&scale| scale != 0.0).unwrap_or(1.0);
    scale / f64::from(engine.get_physics_ticks_per_second())
}

/// Every node that is in the tree and is not about to be freed, parents first.
pub fn all_nodes() -> impl Iterator<Item = Gd<Node>> {
    let root = tree().and_then(|tree| tree.get_root()).map(Gd::upcast);
    walk(root, |child| child.is_inside_tree() && !child.is_queued_for_deletion())
}

/// `top`, and every node under it that is in the tree, parents first.
pub fn subtree(top: Option<Gd<Node>>) -> impl Iterator<Item = Gd<Node>> {
    walk(top, |child| child.is_inside_tree())
}

fn walk(top: Option<Gd<Node>>, is_wanted: fn(&Gd<Node>) -> bool) -> impl Iterator<Item = Gd<Node>> {
    let mut pending: Vec<_> = top.into_iter().collect();
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        let children: Vec<_> =
            node.get_children_ex().include_internal(true).done().iter_shared().collect();
        pending.extend(children.into_iter().rev().filter(is_wanted));
        Some(node)
    })
}

/// The nodes above `node`, nearest first.
pub fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

/// Whether `queue_free` has been called on `node`, or on a node above it.
pub fn is_being_freed(node: InstanceId) -> bool {
    let Ok(node) = Gd::<Node>::try_from_instance_id(node) else { return true };
    node.is_queued_for_deletion() || ancestors(&node).any(|it| it.is_queued_for_deletion())
}

/// Whether its process mode, or the one that it inherits, is Disabled.
pub fn is_disabled(node: &Node) -> bool {
    let mut modes = std::iter::once(node.get_process_mode())
        .chain(ancestors(node).map(|it| it.get_process_mode()));
    modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
}

/// The nodes whose movement carries `node` along, nearest first, each with `node`'s pose in it.
pub fn carriers<D: Dimension>(
    node: &Gd<D::Spatial>,
) -> impl Iterator<Item = (Gd<D::Spatial>, DAffine3)> + use<D> {
    let carrier_of = |node: &Gd<D::Spatial>, pose: DAffine3| {
        let parent = node.upcast_ref::<Node>().get_parent()?.try_cast().ok()?;
        (!D::is_top_level(node)).then(|| (parent, D::local_pose(node) * pose))
    };
    let first = carrier_of(node, DAffine3::IDENTITY);
    std::iter::successors(first, move |(node, pose)| carrier_of(node, *pose))
}

/// The rotation that keeps the Z axis of `basis`, and its Y as nearly as can be. A mirror thus
/// flips X. There is none if either has been scaled to nothing.
pub fn rotation_of(basis: DMat3) -> Option<DMat3> {
    let z = basis.z_axis.try_normalize()?;
    let y = basis.y_axis.reject_from_normalized(z).try_normalize()?;
    Some(DMat3::from_cols(y.cross(z), y, z))
}

pub fn is_interpolated() -> bool {
    tree().is_some_and(|tree| tree.is_physics_interpolation_enabled())
}

/// Puts a kinematic body at `pose`, which the engine would otherwise take for a sweep to there.
pub fn teleport_kinematic<D: Dimension>(body: Rid, pose: DAffine3) {
    for is_kinematic in [false, true] {
        D::set_kinematic(body, is_kinematic);
        D::set_server_pose(body, pose);
    }
}

/// How far this frame is drawn on the way from the last tick but one to the last.
pub fn interpolation_share() -> f64 {
    if is_interpolated() { Engine::singleton().get_physics_interpolation_fraction() } else { 1.0 }
}

/// Gives `parent` a hidden child that draws for it.
pub fn hide_in<T: Inherits<Node>>(parent: &Gd<Node>, child: Gd<T>) -> Gd<T> {
    let node: Gd<Node> = child.clone().upcast();
    super::reload::adopt(parent, &node);
    parent.clone().add_child_ex(&node).internal(InternalMode::FRONT).done();
    child
}
