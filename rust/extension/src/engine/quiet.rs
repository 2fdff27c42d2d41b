//! Engine calls that notify a node, made without running its script.
//!
//! Where no script would hear the notification, each is the plain call. Otherwise the script is
//! told through the [event queue](super::callbacks).

use std::cell::Cell;

use glam::DAffine3;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{Dimension, Handle, callbacks, scene};

thread_local! {
    static IS_NOTIFYING: Cell<bool> = const { Cell::new(false) };
}

/// Whether `node` has a script that handles notifications.
pub fn is_listening(node: &Node) -> bool {
    node.get_script().is_some() && node.has_method("_notification")
}

/// Runs `work`, which may set the transform of `node`.
pub fn moving<D: Dimension, R>(
    node: &mut Gd<D::Spatial>,
    work: impl FnOnce(&mut Gd<D::Spatial>) -> R,
) -> R {
    if !(D::notifies_local_moves(node) && is_listening(node.upcast_ref())) {
        return work(node);
    }
    D::notify_local_moves(node, false);
    let result = work(node);
    D::notify_local_moves(node, true);
    notify_later(node.instance_id(), |mut node| {
        node.notify(NodeNotification::Unknown(D::LOCAL_TRANSFORM_CHANGED));
    });
    result
}

pub fn set_global_pose<D: Dimension>(node: &mut Gd<D::Spatial>, pose: DAffine3) {
    moving::<D, _>(node, |node| D::set_global_pose(node, pose));
}

/// Changes `top_level`, and keeps the node where it is. That is no move, so it is not notified as one.
pub fn set_top_level<D: Dimension>(node: &mut Gd<D::Spatial>, top_level: bool) {
    let set = move |node: &mut Gd<D::Spatial>| {
        let notifies = D::notifies_local_moves(node);
        D::notify_local_moves(node, false);
        D::set_top_level(node, top_level);
        // The script may have freed it.
        node.is_instance_valid().then(|| D::notify_local_moves(node, notifies));
    };
    // A 2D node leaves its canvas and enters it again. Any node has its interpolation reset.
    if D::AXES == 2 && is_listening(node.upcast_ref()) || hears_reset(&node.clone().upcast()) {
        let node = Handle::of(node);
        callbacks::queue(move || _ = node.get().map(|mut it| set(&mut it)));
    } else {
        set(node);
    }
}

/// Hands the transform of a body's node to the physics server now, and not at the end of the frame.
pub fn flush_pose<D: Dimension>(node: &mut Gd<D::Spatial>) {
    flush_pose_then::<D>(node, || {});
}

/// As [`flush_pose`], and then runs `finish`, which makes the server calls that the node's pending
/// notification would undo. It runs a second time if that notification has to wait.
pub fn flush_pose_then<D: Dimension>(
    node: &mut Gd<D::Spatial>,
    finish: impl Fn() + Send + Sync + 'static,
) {
    if !is_listening(node.upcast_ref()) {
        D::flush_pose(node);
        return finish();
    }
    let (handle, pose) = (Handle::of(node), D::global_pose(node));
    D::body_rid(node).into_iter().for_each(|body| D::set_server_pose(body, pose));
    finish();
    notify_later(handle.id(), move |node| {
        D::flush_pose(&mut node.cast());
        let node = callbacks::in_tree(handle.id());
        if node.is_some_and(|node| D::global_pose(&node.cast()) == pose) {
            finish();
        }
    });
}

/// Has physics interpolation start afresh from where `node` and all under it are.
pub fn reset_interpolation(node: InstanceId) {
    let Some(mut top) = scene::is_interpolated().then(|| callbacks::in_tree(node)).flatten() else {
        return;
    };
    if hears_reset(&top) {
        notify_later(node, |mut node| node.reset_physics_interpolation());
    } else {
        top.reset_physics_interpolation();
    }
}

/// Whether a script would be notified if the physics interpolation of `top` were reset.
fn hears_reset(top: &Gd<Node>) -> bool {
    scene::is_interpolated() && scene::subtree(Some(top.clone())).any(|node| is_listening(&node))
}

/// What a notification's own handler causes is not notified, since that could go on for ever.
fn notify_later(node: InstanceId, notify: impl FnOnce(Gd<Node>) + Send + Sync + 'static) {
    if !IS_NOTIFYING.get() {
        callbacks::queue(move || {
            let was_notifying = IS_NOTIFYING.replace(true);
            callbacks::in_tree(node).map(notify);
            IS_NOTIFYING.set(was_notifying);
        });
    }
}
