//! Connecting our callables to the engine's signals.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

/// Connects or disconnects `callable`, unless that has been done.
pub fn set_connected(emitter: &mut Object, signal: &str, callable: &Callable, is_wanted: bool) {
    match (emitter.is_connected(signal, callable), is_wanted) {
        (false, true) => _ = emitter.connect(signal, callable),
        (true, false) => emitter.disconnect(signal, callable),
        _ => {}
    }
}

/// As [`set_connected`], for a `callable` that is to run as a deferred call.
pub fn set_connected_deferred(
    emitter: &mut Object,
    signal: &str,
    callable: &Callable,
    is_wanted: bool,
) {
    if is_wanted && !emitter.is_connected(signal, callable) {
        emitter.connect_flags(signal, callable, ConnectFlags::DEFERRED);
    } else {
        set_connected(emitter, signal, callable, is_wanted);
    }
}
