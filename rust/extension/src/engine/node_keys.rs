//! Names for nodes that are the same on every machine.

use cozy_physics_sim::network::NodeKey;
use godot::prelude::*;

/// The key of `node`, by its path from `root`. Godot's own names for nodes that have none differ
/// from machine to machine, so such a node goes by its place among those of its class.
pub fn key_of(node: &Gd<Node>, root: &Gd<Node>) -> NodeKey {
    let (mut path, mut next) = (String::new(), Some(node.clone()));
    while let Some(node) = next.filter(|it| it != root && !it.is_ancestor_of(root)) {
        let (name, class) = (node.get_name().to_string(), node.get_class());
        next = node.get_parent();
        let place = next.as_ref().filter(|_| name.starts_with('@')).and_then(|parent| {
            parent
                .get_children()
                .iter_shared()
                .filter(|it| it.get_class() == class)
                .position(|it| it == node)
        });
        path = format!("/{}{path}", place.map_or(name, |place| format!("@{class}@{place}")));
    }
    NodeKey::of(&path)
}
