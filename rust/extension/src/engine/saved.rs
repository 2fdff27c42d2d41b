//! What every `load_state` shares.

use cozy_physics_core::saving::{LoadError, SavedState};
use godot::global::Error;
use godot::prelude::*;

use super::report;

/// What `read` makes of `text`. A refusal is reported in the name of `node` and its `method`.
pub fn parse<State>(
    node: InstanceId,
    method: &str,
    text: &GString,
    read: fn(&str) -> Result<State, LoadError>,
) -> Result<State, Error> {
    let state = match text.len() > SavedState::MAX_BYTES {
        true => Err(LoadError::TooLarge),
        false => read(&text.to_string()),
    };
    state.map_err(|error| {
        report::error(node, format!("{method}: {error}"));
        match error {
            LoadError::TooNew(_) => Error::ERR_FILE_UNRECOGNIZED,
            LoadError::Edited | LoadError::OutOfRange(_) => Error::ERR_FILE_CORRUPT,
            _ => Error::ERR_PARSE_ERROR,
        }
    })
}

/// The result of writing or reading the hidden property that a copy of `node` starts from.
pub fn running_state<T>(node: InstanceId, result: Result<T, String>) -> Option<T> {
    let advice =
        |error| format!("Its running state cannot be copied, so the copy starts afresh: {error}");
    report::or_error(node, result.map_err(advice))
}

/// The refusal of a state that names a node which is not there.
pub fn missing(class: &str, path: &str) -> String {
    format!(
        "It names \"{path}\", and there is no {class} at that path from this node. Add it first."
    )
}

/// The node at `path` from `root`, in a scene that may be a duplicate. Duplicating turns the `@` of
/// an automatic name into `_`.
pub fn find_copy(root: &Node, path: &str) -> Option<InstanceId> {
    let step = |node: Option<Gd<Node>>, name: &str| {
        let node = node?;
        node.get_node_or_null(name).or_else(|| node.get_node_or_null(&name.replace('@', "_")))
    };
    path.split('/').fold(root.get_node_or_null("."), step).map(|node| node.instance_id())
}
