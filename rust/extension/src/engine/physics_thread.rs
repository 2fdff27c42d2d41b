//! Physics servers that run on a thread of their own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use godot::classes::object::ConnectFlags;

use super::{Dimension, scene, threads};

/// Runs `work`, and then has the server carry out what that has queued, so that a script's next ray
/// or move meets it.
#[inline]
pub fn flushing_after<D: Dimension, R>(work: impl FnOnce() -> R) -> R {
    let is_needed = D::quirks().queues_setters && threads::is_main();
    let frame = is_needed.then(scene::physics_frame).flatten();
    frame.into_iter().for_each(let_server_finish);
    let result = work();
    frame.into_iter().for_each(|_| D::flush_server());
    result
}

/// Godot can deadlock if a getter is called while the server's thread is still leaving the last
/// step: <https://github.com/godotengine/godot/issues/120941>. That thread has often just been
/// pushed off this core.
fn let_server_finish(frame: u64) {
    static LAST_FRAME: AtomicU64 = AtomicU64::new(u64::MAX);
    if LAST_FRAME.swap(frame, Relaxed) != frame {
        std::thread::yield_now();
    }
}

/// Whether the server hands out direct states now.
pub fn is_waiting<D: Dimension>() -> bool {
    !D::quirks().queues_setters || scene::physics_frame().is_some()
}

/// Runs `work` as soon as the server hands out direct states: now, or at the start of the next
/// physics frame.
pub fn when_waiting<D: Dimension>(work: impl FnOnce() + Send + Sync + 'static) {
    if is_waiting::<D>() {
        work();
    } else if let Some(mut tree) = scene::tree() {
        tree.connect_flags("physics_frame", &threads::once(work), ConnectFlags::ONE_SHOT);
    }
}
