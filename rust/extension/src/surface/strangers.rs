//! Godot's own nodes that cannot do their work on a surface, since they know only the viewport's space.

use godot::classes::{RayCast2D, ShapeCast2D, TileMapLayer};
use godot::prelude::*;

const RAYS: &str = "A RayCast2D or ShapeCast2D sees nothing that is on a planet's surface. Use the \
                    surface's intersect_ray or intersect_shape.";
const TILES: &str = "A TileMapLayer neither collides on a surface nor stays in its place there. Use \
                     StaticBody2D nodes.";

/// What is wrong with having `node` under a surface.
pub fn flaw_of(node: &Gd<Node>, is_on_a_planet: bool) -> Option<&'static str> {
    match_class! { node.clone(),
        _ @ RayCast2D => is_on_a_planet.then_some(RAYS),
        _ @ ShapeCast2D => is_on_a_planet.then_some(RAYS),
        _ @ TileMapLayer => Some(TILES),
        _ => None,
    }
}
