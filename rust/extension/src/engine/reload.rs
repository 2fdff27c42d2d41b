//! When the editor reloads the library, each node is made anew and keeps its hidden children.

use std::sync::atomic::{AtomicI64, Ordering};

use godot::classes::Time;
use godot::prelude::*;

use super::scene;

const MARK: &str = "_cozy_physics_loaded_at";

static LOADED_AT: AtomicI64 = AtomicI64::new(0);

pub fn note_load() {
    LOADED_AT.store(Time::singleton().get_ticks_usec() as i64, Ordering::Relaxed);
}

/// Marks a new hidden `child`, and frees those that an earlier load gave `parent`.
pub(super) fn adopt(parent: &Gd<Node>, child: &Gd<Node>) {
    if !scene::in_editor() {
        return;
    }
    let mark = LOADED_AT.load(Ordering::Relaxed).to_variant();
    let children = parent.get_children_ex().include_internal(true).done();
    let stale = children.iter_shared().filter(|it| it.has_meta(MARK) && it.get_meta(MARK) != mark);
    stale.for_each(|mut it| it.queue_free());
    child.clone().set_meta(MARK, &mark);
}
