//! Messages to the user, each of which names the node or resource.
//!
//! They go through the event queue, because a game may have a `Logger` script.

use std::fmt::Display;

use godot::prelude::*;

use super::{callbacks, threads};

/// Reports something that was refused.
pub fn error(node: InstanceId, message: impl Display) {
    send(node, message.to_string(), |text| godot_error!("{text}"));
}

/// Reports something that runs, but not as the user meant.
pub fn warning(node: InstanceId, message: impl Display) {
    send(node, message.to_string(), |text| godot_warn!("{text}"));
}

fn send(node: InstanceId, message: String, log: fn(String)) {
    // A node's path is for the main thread to find.
    if threads::may_change(node) {
        let text = format!("{}: {message}", path_of(node));
        callbacks::queue(move || log(text));
    } else {
        threads::defer(move || send(node, message, log));
    }
}

/// The value of `result`, or a report of why there is none.
pub fn or_error<T>(node: InstanceId, result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|refusal| error(node, refusal)).ok()
}

/// The node's name, or its class while it has none.
pub fn name_of(node: InstanceId) -> String {
    match Gd::<Node>::try_from_instance_id(node) {
        Ok(node) if node.get_name().is_empty() => node.get_class().to_string(),
        Ok(node) => node.get_name().to_string(),
        Err(_) => "A freed node".into(),
    }
}

fn path_of(node: InstanceId) -> String {
    if let Ok(resource) = Gd::<Resource>::try_from_instance_id(node) {
        let path = resource.get_path();
        return if path.is_empty() { resource.get_class() } else { path }.to_string();
    }
    if let Ok(object) = Gd::<RefCounted>::try_from_instance_id(node) {
        return object.get_class().to_string();
    }
    // In the editor a path runs through the editor's own nodes, and helps nobody.
    match Gd::<Node>::try_from_instance_id(node) {
        Ok(node) if node.is_inside_tree() && !super::scene::in_editor() => {
            node.get_path().to_string()
        }
        _ => name_of(node),
    }
}
