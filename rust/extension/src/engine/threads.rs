//! Calls from other threads than the main one.
//!
//! Godot lets no such thread read a node that the main thread may be writing, and a getter of the
//! physics server waits there for the main thread, which may itself be waiting. So on another thread
//! a query goes by what the last tick recorded, and every other call is refused.

use std::cell::Cell;

use godot::prelude::*;

use super::report;

#[inline]
pub fn is_main() -> bool {
    thread_local! {
        static IS_MAIN: Cell<Option<bool>> = const { Cell::new(None) };
    }
    IS_MAIN.get().unwrap_or_else(|| {
        IS_MAIN.set(Some(godot::init::is_main_thread()));
        is_main()
    })
}

/// Whether this thread may change `node`. As in Godot, any may while it is out of the tree.
#[inline]
pub fn may_change(node: InstanceId) -> bool {
    is_main() || super::callbacks::in_tree(node).is_none()
}

/// Whether a `call` that only the main thread may make on `node` is refused. If so, it says why.
#[inline]
pub fn refuses(node: InstanceId, call: &str) -> bool {
    let is_refused = !may_change(node);
    if is_refused {
        report::error(node, only_on_main(call));
    }
    is_refused
}

#[cold]
fn only_on_main(call: &str) -> String {
    format!("{call} works only on the main thread. Use call_deferred or set_deferred.")
}

/// Why a query about `node` has no answer on this thread.
pub fn not_recorded(node: InstanceId) -> String {
    format!(
        "On this thread, only a body that the last tick has moved is known, and {} is none. Ask on \
         the main thread.",
        report::name_of(node)
    )
}

/// Runs `work` on the main thread, as a deferred call.
pub fn defer(work: impl FnOnce() + Send + Sync + 'static) {
    once(work).call_deferred(&[]);
}

/// A callable that does `work` on its first call.
pub fn once(work: impl FnOnce() + Send + Sync + 'static) -> Callable {
    let mut work = Some(work);
    callable("CozyPhysics.once", move || _ = work.take().map(|work| work()))
}

/// A callable that any thread may call.
pub fn callable<R: ToGodot + 'static>(
    name: &'static str,
    mut work: impl FnMut() -> R + Send + Sync + 'static,
) -> Callable {
    #[cfg(not(all(target_family = "wasm", not(target_feature = "atomics"))))]
    return Callable::from_sync_fn(name, move |_| work());
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    return Callable::from_fn(name, move |_| work());
}
